-- darn's commands. The server itself is configured in lsp/darn.lua.

local function run(command, argument, done)
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = 'darn', bufnr = buffer })[1]
  if not client then
    return vim.notify('darn is not attached to this buffer', vim.log.levels.WARN)
  end
  argument.uri = vim.uri_from_bufnr(buffer)
  client:request('workspace/executeCommand', { command = command, arguments = { argument } }, function(err, result)
    if err then
      return vim.notify(err.message, vim.log.levels.WARN)
    end
    done(result, argument.uri, client.offset_encoding)
  end, buffer)
end

local function list(leads, uri, encoding)
  local items = {}
  for _, lead in ipairs(leads) do
    local item = vim.lsp.util.locations_to_items({ { uri = uri, range = lead.range } }, encoding)[1]
    item.text = ('%d. %s  -- %s'):format(lead.rank, vim.trim(item.text), lead.why)
    table.insert(items, item)
  end
  vim.fn.setqflist({}, ' ', { title = 'darn: where to look first', items = items })
  vim.cmd('botright copen')
end

local function offer(result, _, encoding)
  if #result.candidates == 0 then
    return vim.notify('darn: ' .. result.message)
  end
  local function label(c)
    return ('%s (%s)'):format(c.title, c.passes and c.passes .. '; passing is not proof' or 'does not pass')
  end
  vim.ui.select(result.candidates, { prompt = result.message, format_item = label }, function(chosen)
    if chosen then
      vim.lsp.util.apply_workspace_edit(chosen.edit, encoding)
    end
  end)
end

vim.api.nvim_create_user_command('DarnMend', function(given)
  run('darn.mend', { tests = given.args, folder = vim.fn.getcwd() }, offer)
end, { nargs = '?', complete = 'dir', desc = "Find a patch that passes a folder's examples, or darn.toml's tests" })

vim.api.nvim_create_user_command('DarnMendWith', function(given)
  run('darn.mend', { testCommand = given.args, folder = vim.fn.getcwd() }, offer)
end, { nargs = 1, complete = 'shellcmd', desc = 'Find a patch that makes a command succeed' })

vim.api.nvim_create_user_command('DarnCancel', function()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'darn' })) do
    for id, request in pairs(client.requests) do
      if request.method == 'workspace/executeCommand' and request.type == 'pending' then
        client:cancel_request(id)
      end
    end
  end
end, { desc = "Stop darn's search" })

vim.api.nvim_create_user_command('DarnFindBug', function()
  run('darn.findBug', {}, list)
end, { desc = "List the file's most suspicious lines" })

vim.api.nvim_create_user_command('DarnFindBugHere', function()
  run('darn.findBug', { line = vim.fn.line('.') - 1 }, list)
end, { desc = "List this function's most suspicious lines" })

vim.api.nvim_create_user_command('DarnRestore', function()
  run('darn.restore', {}, function(count) vim.notify(('darn: dismissals undone: %d'):format(count)) end)
end, { desc = "Show again the findings that were dismissed in this file" })
