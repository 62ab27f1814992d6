-- Running a program in a terminal, and what can follow: a search that stops its crash, or an example made from the run.

local patches = require('darn.patches')
local server = require('darn.server')

local M = {}

local last_runs = {} -- by the program's buffer: the server's report, with the record
local terminal -- the buffer of the latest run

--- Returns the buffer of the program that the user is working on, which a run's terminal or an example stands for.
function M.program()
  local program = vim.b.darn_program
  return program and vim.api.nvim_buf_is_loaded(program) and program or vim.api.nvim_get_current_buf()
end

local function set_bar(buffer, text)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.wo[window][0].winbar = text:gsub('%%', '%%%%')
  end
end

local function close_terminal()
  if terminal and vim.api.nvim_buf_is_valid(terminal) then
    vim.api.nvim_buf_delete(terminal, { force = true })
  end
end

--- Shows the keys for what can be done after a run.
local function offer(program, run)
  local keys = {}
  local function key(letter, title, act)
    vim.keymap.set('n', letter, act, { buffer = terminal, nowait = true, desc = title })
    table.insert(keys, ('[%s] %s'):format(letter, title))
  end
  if run.fixable then
    key('f', run.ending == 'crashed' and 'Fix this crash' or 'Make it finish', function() M.fix_crash(program) end)
  elseif run.ending == 'finished' then
    key('w', 'The output is wrong', function() M.correct_output(program) end)
  end
  key('q', 'Close', close_terminal)
  set_bar(terminal, ('%s.  %s'):format(run.message, table.concat(keys, '  ')))
end

local function finished(program, buffer, record_file)
  local file = io.open(record_file, 'rb')
  local record = file and file:read('*a')
  if file then
    file:close()
    os.remove(record_file)
  end
  if buffer == vim.api.nvim_get_current_buf() then
    vim.cmd.stopinsert() -- or the next key would close the terminal
  end
  if not record or not vim.api.nvim_buf_is_valid(buffer) or not vim.api.nvim_buf_is_loaded(program) then
    return
  end
  server.run(program, 'darn.ran', { record = record }, function(run)
    run.record = record
    last_runs[program] = run
    if buffer == terminal and vim.api.nvim_buf_is_valid(buffer) then
      offer(program, run)
    end
  end)
end

--- Writes the program and the files of its kind beside it, since darn reads them from the disk.
local function write(program, folder)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local name = vim.api.nvim_buf_get_name(buffer)
    local is_source = vim.bo[buffer].filetype == vim.bo[program].filetype or vim.endswith(name, '.h')
    if buffer == program or vim.bo[buffer].modified and is_source and vim.fs.dirname(name) == folder then
      vim.api.nvim_buf_call(buffer, function() vim.cmd('silent update') end)
    end
  end
end

function M.start(program, arguments)
  if vim.api.nvim_buf_get_name(program) == '' then
    return server.warn('darn: write this buffer to a file first')
  end
  local record_file = vim.fn.tempname()
  server.run(program, 'darn.prepareRun', { recordFile = record_file, arguments = arguments }, function(plan, client)
    write(program, vim.fs.normalize(plan.folder, { expand_env = false }))
    close_terminal()
    vim.cmd('botright 12new')
    local buffer = vim.api.nvim_get_current_buf()
    terminal = buffer
    vim.b.darn_program = program
    local darn = type(client.config.cmd) == 'table' and client.config.cmd[1] or 'darn'
    vim.fn.jobstart(vim.list_extend({ vim.fn.exepath(darn) }, plan.args), { -- a list, which no shell reads
      term = true,
      cwd = plan.folder,
      env = client.config.cmd_env,
      on_exit = function() finished(program, buffer, record_file) end,
    })
    vim.cmd.startinsert()
  end)
end

--- Returns a program's last run if it built, or says why there is none to go on.
local function last_run(program)
  local run = last_runs[program]
  if not run then
    return server.warn('darn: use :DarnRun first, so that darn can see what goes wrong')
  elseif run.ending == 'unbuilt' then
    return server.warn('darn: ' .. run.message)
  end
  return run
end

function M.fix_crash(program)
  local run = last_run(program)
  if run and run.ending == 'finished' then
    server.warn('darn: the last run did not crash. If it printed the wrong thing, use :DarnWrongOutput')
  elseif run then
    patches.search(program, { record = run.record })
  end
end

function M.correct_output(program)
  local run = last_run(program)
  if not run then
    return
  end
  server.run(program, 'darn.saveExample', { record = run.record }, function(example)
    close_terminal()
    local buffer = vim.fn.bufadd(example.output)
    vim.bo[buffer].buflisted = true
    vim.api.nvim_open_win(buffer, true, { split = 'below', win = -1, height = 12 })
    vim.b[buffer].darn_program = program
    vim.b[buffer].darn_examples = example.folder
    set_bar(buffer, 'Change this to what the program should print. Then :DarnMend searches for a patch')
  end)
end

return M
