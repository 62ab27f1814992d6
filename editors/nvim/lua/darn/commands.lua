-- What each command of plugin/darn.lua does, by its name.

local server = require('darn.server')

local M = {}

local function list(argument)
  server.run(vim.api.nvim_get_current_buf(), 'darn.findBug', argument, function(leads, client)
    local items = {}
    for _, lead in ipairs(leads) do
      local item = vim.lsp.util.locations_to_items({ { uri = argument.uri, range = lead.range } }, client.offset_encoding)[1]
      item.text = ('%d. %s  -- %s'):format(lead.rank, vim.trim(item.text), lead.why)
      table.insert(items, item)
    end
    vim.fn.setqflist({}, ' ', { title = 'darn: where to look first', items = items })
    vim.cmd('botright copen')
  end)
end

local function mend(argument)
  argument.folder = vim.fn.getcwd()
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  server.run(buffer, 'darn.mend', argument, function(result, client)
    if #result.candidates == 0 then
      return vim.notify('darn: ' .. result.message)
    end
    local function label(c) return ('%s (%s)'):format(c.title, c.verdict) end
    vim.ui.select(result.candidates, { prompt = result.message, format_item = label }, function(chosen)
      -- A picker can stay open over an edit, and Neovim does not check an edit's version if that is 0.
      if chosen and vim.b[buffer].changedtick ~= tick then
        server.warn('darn: the buffer has changed since this patch was made, so it was not applied')
      elseif chosen then
        vim.lsp.util.apply_workspace_edit(chosen.edit, client.offset_encoding)
      end
    end)
  end)
end

function M.FindBug() list({}) end

function M.FindBugHere() list({ line = vim.fn.line('.') - 1 }) end

function M.Signs() require('darn.signs').toggle(vim.api.nvim_get_current_buf()) end

function M.FixAll()
  vim.lsp.buf.code_action({ context = { only = { 'source.fixAll.darn' }, diagnostics = {} }, apply = true })
end

function M.Mend(folder) mend({ tests = folder }) end

function M.MendWith(command) mend({ testCommand = command }) end

function M.Cancel()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'darn' })) do
    for id, request in pairs(client.requests) do
      if request.method == 'workspace/executeCommand' and request.type == 'pending' then
        client:cancel_request(id)
      end
    end
  end
end

function M.Restore()
  server.run(vim.api.nvim_get_current_buf(), 'darn.restore', {}, function(count)
    vim.notify(('darn: dismissals undone: %d'):format(count))
  end)
end

function M.Setup()
  server.run(vim.api.nvim_get_current_buf(), 'darn.setup', {}, function() vim.notify('darn: setting up the model') end)
end

return M
