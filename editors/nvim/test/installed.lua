-- What a user finds after vim.pack has installed the plugin.

local support = require('support')

local function fixes()
  support.open('a.c', { 'int main(void) {', '    return 0 }' })
  support.await('an error', function() return #support.diagnostics('ERROR') > 0 end)
  support.act(2, "Insert ';'")
  vim.cmd.write()
end

local function help()
  local commands = vim.tbl_keys(vim.api.nvim_buf_get_commands(0, {}))
  assert(#commands > 0)
  vim.cmd.help('darn')
  assert(vim.fn.expand('%:t') == 'darn.txt', vim.fn.expand('%'))
  for _, command in ipairs(commands) do
    vim.cmd.help(':' .. command)
    assert(vim.fn.getline('.'):find('*:' .. command .. '*', 1, true), command .. ' has no help')
  end
  -- vim.pack makes tags only for a doc folder at a repository's top, so ours are committed.
  local folder = vim.fn.expand('%:h')
  local committed = vim.fn.readfile(folder .. '/tags')
  vim.cmd.helptags(folder)
  assert(vim.deep_equal(committed, vim.fn.readfile(folder .. '/tags')), 'run :helptags editors/nvim/doc')
end

local function report()
  vim.cmd.checkhealth('darn')
  support.await('the report', function() return vim.bo.filetype == 'checkhealth' end)
  local text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
  vim.cmd.bwipeout()
  return text
end

local function health()
  local text = report()
  assert(text:find('OK running in') and text:find('OK c: ') and text:find('OK model: '), text)
  assert(not text:find('ERROR'), text)
  vim.env.DARN_CACHE = vim.fn.tempname()
  text = report()
  assert(text:find("WARNING model: [^\n]*darn setup"), text)
  vim.lsp.config('darn', { cmd = { 'no-such-darn', 'serve' } })
  text = report()
  assert(text:find('ERROR no%-such%-darn was not found') and text:find('go install'), text)
end

support.run(fixes, help, health)
