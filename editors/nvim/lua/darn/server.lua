-- Requests to the server.

local M = {}

-- The server itself says why a command was stopped.
local stopped = { vim.lsp.protocol.ErrorCodes.ContentModified, vim.lsp.protocol.ErrorCodes.RequestCancelled }

function M.warn(message)
  vim.notify(message, vim.log.levels.WARN)
end

--- Returns darn's client for a buffer, or says that there is none.
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'darn', bufnr = buffer })[1] or M.warn('darn is not attached to this buffer')
end

--- Runs one of the server's commands on a buffer. `done` gets its result and the client.
function M.run(buffer, command, argument, done, failed)
  local client = M.client(buffer)
  if not client then
    return
  end
  argument.uri = vim.uri_from_bufnr(buffer)
  client:request('workspace/executeCommand', { command = command, arguments = { argument } }, function(err, result)
    if not err then
      done(result, client)
    elseif failed then
      failed(err)
    elseif not vim.list_contains(stopped, err.code) then
      M.warn(err.message)
    end
  end, buffer)
end

return M
