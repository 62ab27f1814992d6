-- A user's session, through Neovim's own commands: fix a compile error, hover a suspicious line, apply a patch,
-- list the ranked lines, patch one mark and dismiss another, and mend a program against its examples.
-- nvim_test.go runs it on a copy of examples/factorial.c that has lost a semicolon.

local function await(what, ready)
  assert(vim.wait(120000, ready, 20), 'timed out waiting for ' .. what)
end

local function diagnostics(severity)
  return vim.diagnostic.get(0, { severity = severity })
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

--- Opens the code action menu on a line, and picks the entry whose title starts with `wanted`.
local function act(number, wanted)
  local titles
  vim.ui.select = function(items, _, choose)
    titles = vim.tbl_map(function(item) return item.action.title end, items)
    choose(vim.iter(items):find(function(item) return vim.startswith(item.action.title, wanted) end))
  end
  local before = vim.b.changedtick
  vim.api.nvim_win_set_cursor(0, { number, 4 })
  vim.lsp.buf.code_action()
  await('the menu', function() return titles ~= nil end)
  local fixes = vim.tbl_filter(function(title) return not vim.startswith(title, 'Dismiss') end, titles)
  assert(#fixes <= 3, 'too many fixes: ' .. vim.inspect(titles))
  assert(vim.iter(titles):any(function(title) return vim.startswith(title, wanted) end), vim.inspect(titles))
  await('the edit', function() return vim.b.changedtick ~= before or vim.startswith(wanted, 'Dismiss') end)
end

local function patches()
  -- A slow machine gets the same patches, later.
  vim.lsp.config('darn', { init_options = { patchBudgetMs = 100000 } })
  vim.lsp.enable('darn')
  vim.cmd.edit('factorial.c')

  await('an error', function() return #diagnostics('ERROR') > 0 end)
  act(diagnostics('ERROR')[1].lnum + 1, "Insert ';'")
  assert(line(7) == '    /* café 😀 */ scanf("%d", &n);', line(7))

  await('hints', function() return #diagnostics('HINT') > 0 end)
  assert(#diagnostics('ERROR') == 0, 'the error is still shown')
  assert(vim.iter(diagnostics('HINT')):any(function(d) return d.lnum == 7 end), vim.inspect(diagnostics('HINT')))

  vim.api.nvim_win_set_cursor(0, { 8, 4 })
  vim.lsp.buf.hover()
  await('the hover', function() return vim.b.lsp_floating_preview ~= nil end)
  local popup = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
  local hover = table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, true), ' ')
  assert(hover:match('this line ranks %d of 11'), hover)

  act(8, "Change to 'for (int i = 1; i <= n; i++) {'")
  vim.cmd.write()
end

local function marks()
  local function warnings(count)
    await(count .. ' warnings', function() return #diagnostics('WARN') == count end)
  end
  vim.fn.writefile({
    'def grow(items, limit):',
    '    items = items.append(1)',
    '    if limit is 1000:',
    '        return []',
    '    return items',
  }, 'grow.py')
  vim.cmd.edit('grow.py')
  warnings(2)

  local window = vim.api.nvim_get_current_win()
  vim.cmd.DarnFindBug()
  await('the list', function() return #vim.fn.getqflist() == 5 end)
  local first = vim.fn.getqflist()[1]
  assert(first.lnum == 2 or first.lnum == 3, vim.inspect(first))
  vim.api.nvim_set_current_win(window)

  act(3, 'Dismiss identity-of-literal on this line')
  await('the dismissal', function() return #diagnostics('WARN') == 1 and diagnostics('WARN')[1].lnum == 1 end)
  vim.cmd.DarnRestore()
  warnings(2)
  act(2, 'Change to')
  assert(line(2) == '    items.append(1)', line(2))
  warnings(1)
end

local function tested()
  vim.fn.mkdir('cases')
  for name, text in pairs({ ['a.in'] = '5', ['a.out'] = '15', ['b.in'] = '7', ['b.out'] = '21' }) do
    vim.fn.writefile({ text }, 'cases/' .. name)
  end
  vim.fn.writefile({ 'n = int(input())', 'print(n + 3)' }, 'triple.py')
  vim.cmd.edit('triple.py')
  await('the server', function() return #vim.lsp.get_clients({ name = 'darn', bufnr = 0 }) == 1 end)
  local label
  vim.ui.select = function(items, options, choose)
    label = options.format_item(items[1])
    choose(items[1])
  end
  vim.cmd.DarnMend('cases')
  await('the patches', function() return label ~= nil end)
  assert(label:match('passes 2 of 2 examples'), label)
  assert(line(2) == 'print(n * 3)', line(2))
end

local function session()
  patches()
  marks()
  tested()
end

local ok, err = xpcall(session, debug.traceback)
if not ok then
  io.stderr:write(err, '\n')
end
vim.cmd(ok and 'qall!' or 'cquit 1')
