-- A search with tests, and the choice among its patches.

local server = require('darn.server')

local M = {}

local function label(candidate) return ('%s (%s)'):format(candidate.title, candidate.verdict) end

local function list(suspects, client)
  local items = {}
  for _, suspect in ipairs(suspects) do
    local item = vim.lsp.util.locations_to_items({ suspect }, client.offset_encoding)[1]
    item.text = ('%d. %s  -- %s'):format(suspect.rank, suspect.code, suspect.why)
    table.insert(items, item)
  end
  vim.fn.setqflist({}, ' ', { title = 'darn: where the failing tests point', items = items })
end

--- Shows the file that a project's patches change, and reports whether it still has the text that they were made for.
local function show(patched)
  local buffer = vim.uri_to_bufnr(patched.uri)
  vim.fn.bufload(buffer)
  vim.bo[buffer].buflisted = true
  local window = vim.fn.win_findbuf(buffer)[1]
  if window then
    vim.api.nvim_set_current_win(window)
  else
    vim.cmd('hide buffer ' .. buffer)
  end
  local lines = vim.split((patched.text:gsub('\r?\n$', '')), '\r?\n')
  return vim.deep_equal(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), lines)
end

--- The goal holds the arguments of darn.mend that say what a patch must pass.
function M.search(buffer, goal)
  goal.folder = vim.fn.getcwd()
  local tick = vim.b[buffer].changedtick
  server.run(buffer, 'darn.mend', goal, function(result, client)
    if result.suspects then
      list(result.suspects, client)
    end
    if #result.candidates == 0 then
      if result.suspects then
        vim.cmd('botright copen')
      end
      return vim.notify('darn: ' .. result.message)
    end
    local prompt = vim.split(result.message, '\n')[1] -- a picker has room for one line
    if result.patched then
      prompt = ('%s (%s)'):format(vim.fn.fnamemodify(vim.uri_to_fname(result.patched.uri), ':.'), prompt)
    end
    vim.ui.select(result.candidates, { prompt = prompt, format_item = label }, function(chosen)
      if not chosen then
        return
      end
      -- A picker can stay open over an edit, and Neovim does not check an edit's version if that is 0.
      local is_fresh
      if result.patched then
        is_fresh = show(result.patched)
      else
        is_fresh = vim.b[buffer].changedtick == tick
      end
      if not is_fresh then
        return server.warn('darn: the buffer has changed since this patch was made, so it was not applied')
      end
      vim.lsp.util.apply_workspace_edit(chosen.edit, client.offset_encoding)
      local change = result.patched and chosen.edit.documentChanges
      if change then
        vim.fn.cursor(change[1].edits[1].range.start.line + 1, 1)
      end
    end)
  end)
  if #vim.lsp.get_clients({ name = 'darn', bufnr = buffer }) > 0 then
    vim.notify('darn: searching for a patch; :DarnCancel stops it') -- Neovim shows no progress by default
  end
end

return M
