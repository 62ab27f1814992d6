-- A search with tests, and the choice among its patches.

local server = require('darn.server')

local M = {}

local function label(candidate) return ('%s (%s)'):format(candidate.title, candidate.verdict) end

--- The goal holds the arguments of darn.mend that say what a patch must pass.
function M.search(buffer, goal)
  goal.folder = vim.fn.getcwd()
  local tick = vim.b[buffer].changedtick
  server.run(buffer, 'darn.mend', goal, function(result, client)
    if #result.candidates == 0 then
      return vim.notify('darn: ' .. result.message)
    end
    local prompt = vim.split(result.message, '\n')[1] -- a picker has room for one line
    vim.ui.select(result.candidates, { prompt = prompt, format_item = label }, function(chosen)
      -- A picker can stay open over an edit, and Neovim does not check an edit's version if that is 0.
      if chosen and vim.b[buffer].changedtick ~= tick then
        server.warn('darn: the buffer has changed since this patch was made, so it was not applied')
      elseif chosen then
        vim.lsp.util.apply_workspace_edit(chosen.edit, client.offset_encoding)
      end
    end)
  end)
  if #vim.lsp.get_clients({ name = 'darn', bufnr = buffer }) > 0 then
    vim.notify('darn: searching for a patch; :DarnCancel stops it') -- Neovim shows no progress by default
  end
end

return M
