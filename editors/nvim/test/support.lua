-- What the sessions share.

local M = {}

function M.await(what, ready)
  assert(vim.wait(120000, ready, 20), 'timed out waiting for ' .. what)
end

function M.diagnostics(severity)
  return vim.diagnostic.get(0, { severity = severity })
end

function M.line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

--- Writes a file, opens it, and waits for darn.
function M.open(name, lines)
  vim.fn.writefile(lines, name)
  vim.cmd.edit(vim.fn.fnameescape(name))
  M.await('the server', function() return vim.fn.exists(':LspDarnMend') == 2 end)
end

--- Opens the code action menu on a line, and picks darn's entry whose title starts with `wanted`.
function M.act(number, wanted)
  local titles
  vim.ui.select = function(items, _, choose)
    items = vim.tbl_filter(function(item) return vim.lsp.get_client_by_id(item.ctx.client_id).name == 'darn' end, items)
    titles = vim.tbl_map(function(item) return item.action.title end, items)
    choose(vim.iter(items):find(function(item) return vim.startswith(item.action.title, wanted) end))
  end
  local before = vim.b.changedtick
  vim.api.nvim_win_set_cursor(0, { number, 4 })
  vim.lsp.buf.code_action()
  M.await('the menu', function() return titles ~= nil end)
  local fixes = vim.tbl_filter(function(title) return not vim.startswith(title, 'Dismiss') end, titles)
  assert(#fixes <= 3, 'too many fixes: ' .. vim.inspect(titles))
  assert(vim.iter(titles):any(function(title) return vim.startswith(title, wanted) end), vim.inspect(titles))
  M.await('the edit', function() return vim.b.changedtick ~= before or vim.startswith(wanted, 'Dismiss') end)
end

--- Runs the steps in order, and leaves Neovim with a status that says how they went.
function M.run(...)
  for _, step in ipairs({ ... }) do
    local ok, err = xpcall(step, debug.traceback)
    if not ok or vim.v.errmsg ~= '' then
      io.stderr:write(err or vim.v.errmsg, '\n')
      vim.cmd('cquit 1')
    end
  end
  vim.cmd('qall!')
end

return M
