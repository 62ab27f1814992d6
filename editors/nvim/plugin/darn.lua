-- darn's commands. The server itself is configured in lsp/darn.lua.

local function run(command, line, done)
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = 'darn', bufnr = buffer })[1]
  if not client then
    return vim.notify('darn is not attached to this buffer', vim.log.levels.WARN)
  end
  local argument = { uri = vim.uri_from_bufnr(buffer), line = line }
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

vim.api.nvim_create_user_command('DarnFindBug', function()
  run('darn.findBug', nil, list)
end, { desc = "List the file's most suspicious lines" })

vim.api.nvim_create_user_command('DarnFindBugHere', function()
  run('darn.findBug', vim.fn.line('.') - 1, list)
end, { desc = "List this function's most suspicious lines" })

vim.api.nvim_create_user_command('DarnRestore', function()
  run('darn.restore', nil, function(count) vim.notify(('darn: dismissals undone: %d'):format(count)) end)
end, { desc = "Show again the findings that were dismissed in this file" })
