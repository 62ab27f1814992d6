-- The server holds new errors back while a line is being typed. This tells it when the user has moved on.

local M = {}

local group = vim.api.nvim_create_augroup('darn.cursor', {})

--- With no line, it says that the typing is over.
local function tell(buffer, line)
  for _, client in ipairs(vim.lsp.get_clients({ name = 'darn', bufnr = buffer })) do
    client:notify('darn/cursor', { textDocument = { uri = vim.uri_from_bufnr(buffer) }, line = line })
  end
end

function M.detach(buffer)
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  end
end

function M.attach(buffer)
  M.detach(buffer)
  local last_line, last_tick
  local function moved()
    local line, tick = vim.fn.line('.') - 1, vim.b[buffer].changedtick
    if line ~= last_line and tick == last_tick then -- the server sees for itself where an edit leaves the cursor
      tell(buffer, line)
    end
    last_line, last_tick = line, tick
  end
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI' }, { group = group, buffer = buffer, callback = moved })
  vim.api.nvim_create_autocmd('InsertLeave', { group = group, buffer = buffer, callback = function() tell(buffer) end })
end

return M
