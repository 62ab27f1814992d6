-- darn beside real clangd, with neither told of the other.

local support = require('support')
local await, line = support.await, support.line

local darn_has_errors = false
local default = vim.lsp.handlers['textDocument/publishDiagnostics']
local own = vim.lsp.config.darn.handlers['textDocument/publishDiagnostics']
vim.lsp.config('darn', {
  init_options = { model = false },
  handlers = {
    ['textDocument/publishDiagnostics'] = function(err, params, context)
      darn_has_errors = vim.iter(params.diagnostics):any(function(d) return d.severity == 1 end)
      own(err, params, context)
    end,
  },
})
local clangd_version
vim.lsp.config('clangd', {
  cmd = { 'clangd', '--log=error' },
  filetypes = { 'c' },
  handlers = {
    ['textDocument/publishDiagnostics'] = function(err, params, context)
      clangd_version = params.version
      default(err, params, context)
    end,
  },
})
vim.lsp.enable('darn')

--- Waits until both servers have spoken, and the errors on show come from just these sources.
local function errors_from(sources)
  await('errors from ' .. vim.inspect(sources), function()
    local version = vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()]
    return darn_has_errors
      and (not vim.lsp.is_enabled('clangd') or clangd_version == version)
      and vim.deep_equal(vim.tbl_map(function(d) return d.source end, support.diagnostics('ERROR')), sources)
  end)
end

-- clang blames line 2 for the semicolon, and gcc line 5.
local function one_error_with_a_fix()
  support.open('a.c', { 'int main(void) {', '    int sum = 0', '', '    /* Then: */', '    return sum;', '}' })
  errors_from({ 'darn' })
  vim.lsp.enable('clangd')
  vim.cmd.doautocmd('FileType') -- which enable leaves out while Neovim is starting
  errors_from({ 'clang' })
  support.act(support.diagnostics('ERROR')[1].lnum + 1, "Insert ';'")
  assert(line(2) == '    int sum = 0;', line(2))
  await('no errors', function() return not darn_has_errors and #support.diagnostics('ERROR') == 0 end)
end

local function typed_while_both_run()
  vim.api.nvim_buf_set_lines(0, 4, 5, true, { '    return smu;' })
  errors_from({ 'clang' })
end

local function what_clangd_misses()
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { 'int mian(void) {', '    return 0;', '}' })
  await('the error in linking', function()
    return vim.iter(support.diagnostics('ERROR')):any(function(d) return d.message:find('main') end)
  end)
  errors_from({ 'darn' })
end

support.run(one_error_with_a_fix, typed_while_both_run, what_clangd_misses)
