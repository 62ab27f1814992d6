-- From :DarnRun in a real terminal, through a crash or a wrong output, to an applied patch. And calm typing.

local support = require('support')
local await, diagnostics, line = support.await, support.diagnostics, support.line

vim.lsp.config('darn', { init_options = { delayMs = 3600000 } })
vim.lsp.enable('darn')

local function screen() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n') end

local function press(keys) vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false) end

--- Runs the current buffer, types into its terminal, and waits for the bar to offer something.
local function run(arguments, typed, offered)
  local before = vim.api.nvim_get_current_buf()
  vim.cmd('DarnRun ' .. arguments)
  await('the terminal', function() return vim.api.nvim_get_current_buf() ~= before and vim.bo.buftype == 'terminal' end)
  vim.fn.chansend(vim.bo.channel, typed)
  await('the end of the run', function() return vim.wo.winbar ~= '' end)
  assert(vim.wo.winbar:find(offered, 1, true), vim.wo.winbar .. '\n' .. screen())
end

--- Takes the first patch that a search offers, and returns its label.
local function patched(search)
  local label
  vim.ui.select = function(items, options, choose)
    label = options.format_item(items[1])
    choose(items[1])
  end
  search()
  await('the patches', function() return label ~= nil end)
  return label
end

local function crash()
  support.open("it's $HOME %.py", {
    'marks = [int(input()) for _ in range(3)]',
    'total = 0',
    'for i in range(len(marks) + 1):',
    '    total += marks[i]',
    'print(total)',
  })
  local program = vim.api.nvim_get_current_buf()
  local function errors() return vim.diagnostic.get(program, { severity = 'ERROR' }) end
  run('', '2\n3\n4\n', 'crashed on line 4.  [f] Fix this crash')
  await('the crash in the terminal', function() return screen():find('marks is [2, 3, 4]', 1, true) end)
  await('the crash on its line', function() return #errors() == 1 end)
  assert(errors()[1].lnum == 3 and errors()[1].message:find('i is 3', 1, true), vim.inspect(errors()))

  local label = patched(function() press('f') end)
  assert(label:find('stops the crash', 1, true), label)
  await('the crash to go', function() return #errors() == 0 end)
  run('', '2\n3\n4\n', 'has finished.  [w] The output is wrong')
  press('q')
  assert(vim.api.nvim_get_current_buf() == program, 'the terminal stayed')
end

local function wrong_output()
  support.open('area.py', { 'width = int(input())', 'height = int(input())', 'print(width + height)' })
  local program = vim.api.nvim_get_current_buf()
  run([['$(touch x) y' %]], '3\n4\n', '[w]')
  press('w')
  await('the output', function() return vim.fn.expand('%:t') == 'example1.out' end)
  assert(line(1) == '7', screen())
  assert(vim.deep_equal(vim.fn.readfile('area-py-tests/example1.in'), { '3', '4' }))
  assert(vim.fn.readfile('area-py-tests/example1.args')[1] == [['$(touch x) y' '%']])
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { '12' })
  local label = patched(vim.cmd.DarnMend)
  assert(label:find('passes 1 of 1', 1, true), label)
  vim.cmd.close()
  assert(vim.api.nvim_get_current_buf() == program and vim.bo.modified, 'no patch was applied')
  run('', '3\n4\n', '[w]')
  await('the right output', function() return screen():find('\n12\n', 1, true) end)
  press('q')
end

local function proven_line()
  vim.fn.mkdir('course/tests', 'p')
  vim.fn.writefile({ 'model = false', 'reveal.logic = "hint"' }, 'course/darn.toml')
  vim.fn.writefile({ '5' }, 'course/tests/a.in')
  vim.fn.writefile({ '2.5' }, 'course/tests/a.out')
  support.open('course/half.py', { 'n = int(input())', 'print(n // 2)' })
  local notify, said = vim.notify, ''
  vim.notify = function(message) said = message end
  vim.cmd('DarnMend course/tests')
  await('the last word', function() return said:find('a change on line 2 makes the test pass', 1, true) end)
  vim.notify = notify
  await('the warning', function() return #diagnostics('WARN') == 1 end)
  assert(diagnostics('WARN')[1].message:find('drops the fraction', 1, true), vim.inspect(diagnostics('WARN')))
  press('A <Esc>')
  await('the warning to go', function() return #diagnostics('WARN') == 0 end)
  vim.cmd.write()
end

local function typing()
  support.open('typed.py', { 'print(1)', 'print(2)' })
  press('A +<Esc>')
  await('the error, on leaving Insert mode', function() return #diagnostics('ERROR') == 1 end)
  press('A 1<Esc>')
  await('the error to go', function() return #diagnostics('ERROR') == 0 end)
end

support.run(crash, wrong_output, proven_line, typing)
