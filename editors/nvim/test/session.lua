-- A user's session, through Neovim's own commands: fix a compile error, hover a suspicious line, apply a patch,
-- list the ranked lines, patch one mark and dismiss another, show signs, and mend programs against their tests.
-- nvim_test.go runs it on a copy of examples/factorial.c that has lost a semicolon.

local support = require('support')
local await, diagnostics, line, act = support.await, support.diagnostics, support.line, support.act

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

local function signs()
  local function bars()
    local namespace = vim.api.nvim_create_namespace('darn.signs')
    local marks = vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
    return vim.tbl_map(function(mark) return { row = mark[2], text = vim.trim(mark[4].sign_text) } end, marks)
  end
  local function full_from(row)
    return vim.iter(bars()):any(function(bar) return bar.text == '█' and bar.row >= row end)
  end
  local function edit(first, last, lines)
    vim.api.nvim_buf_set_lines(0, first, last, true, lines)
    vim.api.nvim_exec_autocmds('TextChanged', { buffer = 0 }) -- which a script's edit does not fire
  end
  vim.cmd.LspDarnSigns()
  await('signs', function() return full_from(0) end)
  edit(0, 0, { 'def (' })
  await('no signs on what does not build', function() return #bars() == 0 end)
  edit(0, 1, { '', '', '', '', '', '' })
  await('signs on the lines that moved', function() return full_from(6) end)
  vim.cmd.LspDarnSigns()
  assert(#bars() == 0, 'the signs stayed')
  vim.cmd.write()

  local client = require('darn.server').client(0)
  client.settings = { darn = { onSave = true } }
  vim.cmd.LspDarnSigns()
  await('signs again', function() return full_from(6) end)
  edit(0, 0, { 'def (' })
  assert(not vim.wait(1500, function() return #bars() == 0 end), 'with onSave, typing asked for scores')
  vim.cmd.write()
  await('the signs to follow a write', function() return #bars() == 0 end)
  client.settings = {}
end

--- Runs a command that mends, takes its first patch, and returns that patch's label.
local function mend(command, meanwhile)
  local label
  vim.ui.select = function(items, options, choose)
    label = options.format_item(items[1])
    if meanwhile then
      vim.cmd(meanwhile)
    end
    choose(items[1])
  end
  vim.cmd(command)
  await('the patches', function() return label ~= nil end)
  vim.cmd.write()
  return label
end

local function tested()
  vim.fn.mkdir('cases')
  for name, text in pairs({ ['a.in'] = '5', ['a.out'] = '15', ['b.in'] = '7', ['b.out'] = '21' }) do
    vim.fn.writefile({ text }, 'cases/' .. name)
  end
  support.open('triple.py', { 'n = int(input())', 'print(n + 3)' })
  local label = mend('DarnMend cases')
  assert(label:match('passes 2 of 2 examples'), label)
  assert(line(2) == 'print(n * 3)', line(2))

  support.open('area.py', { 'def area(width, height):', '    return width + height' })
  label = mend([[LspDarnMendWith python3 -c "from area import area; assert area(3, 4) == 12 and area(5, 2) == 10"]])
  assert(label:match('passes the test command'), label)
  assert(line(2) == '    return width * height', line(2))

  support.open('hopeless.c', {
    'int main(void) {', '  return 0', '}', '#error one', '#error two', '_Static_assert(0, "three");',
  })
  label = mend('LspDarnMend cases')
  assert(label:match('still does not build'), label)

  support.open('stale.py', { 'n = int(input())', 'print(n * 3' })
  mend('LspDarnMend cases', 'normal! Oimport sys')
  assert(line(2) == 'n = int(input())' and line(3) == 'print(n * 3', 'a stale patch was applied')
end

local function project()
  vim.fn.mkdir('shop/tests', 'p')
  vim.fn.writefile({ 'def fee(weight):', '    return 5 if weight > 10 else 2' }, 'shop/post.py')
  vim.cmd.cd('shop')
  support.open('tests/test_post.py', {
    'import unittest, post',
    'class Post(unittest.TestCase):',
    '    def test_fee(self):',
    '        self.assertEqual([post.fee(w) for w in (9, 10, 11)], [2, 5, 5])',
  })
  mend('DarnMendWith python3 -m unittest tests.test_post')
  assert(vim.fn.expand('%:t') == 'post.py' and line(2) == '    return 5 if weight >= 10 else 2', line(2))
  local first = vim.fn.getqflist()[1]
  assert(first.bufnr == vim.api.nvim_get_current_buf() and first.lnum == 2, vim.inspect(first))
  vim.cmd.cd('..')
end

local function fix_all()
  support.open('two.c', { 'int main(void) {', '  int a = 1', '  int b = 2', '  return a + b;', '}' })
  vim.cmd.LspDarnFixAll()
  await('both fixes', function() return line(2) == '  int a = 1;' and line(3) == '  int b = 2;' end)
  vim.cmd.write()
  vim.cmd.edit('notes.txt')
  assert(vim.fn.exists(':LspDarnMend') == 0, 'a buffer that darn does not serve has its commands')
end

support.run(patches, marks, signs, tested, project, fix_all)
