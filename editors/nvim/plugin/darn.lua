-- darn's commands: :DarnX everywhere, and :LspDarnX in the buffers that it serves. The server is in lsp/darn.lua.

local commands = {
  Run = { nargs = '*', desc = 'Run this program in a terminal, and explain a crash' },
  FixCrash = { desc = "Find a patch that stops the last run's crash" },
  WrongOutput = { desc = 'Keep the last run as an example, and correct its output' },
  FindBug = { desc = "List the file's most suspicious lines" },
  FindBugHere = { desc = "List this function's most suspicious lines" },
  Signs = { desc = 'Toggle signs for the scores of lines' },
  FixAll = { desc = 'Make the compile fixes that darn is sure of' },
  Mend = { nargs = '?', complete = 'dir', desc = "Find a patch that passes your examples, or darn.toml's tests" },
  MendWith = { nargs = 1, complete = 'shellcmdline', desc = 'Find the file and the patch that make a command succeed' },
  Cancel = { desc = "Stop darn's search" },
  Restore = { desc = 'Show again the findings that were dismissed in this file' },
  Setup = { desc = "Download darn's model" },
}

local function action(name)
  return function(given) require('darn.commands')[name](given.args) end
end

for name, options in pairs(commands) do
  vim.api.nvim_create_user_command('Darn' .. name, action(name), options)
end

local group = vim.api.nvim_create_augroup('darn', {})

local function on(event, handle)
  vim.api.nvim_create_autocmd(event, {
    group = group,
    callback = function(heard)
      local client = vim.lsp.get_client_by_id(heard.data.client_id)
      if client and client.name == 'darn' then
        handle(heard.buf, client)
      end
    end,
  })
end

on('LspAttach', function(buffer, client)
  for name, options in pairs(commands) do
    vim.api.nvim_buf_create_user_command(buffer, 'LspDarn' .. name, action(name), options)
  end
  require('darn.beside').attach(client)
  require('darn.cursor').attach(buffer)
end)

on('LspDetach', function(buffer)
  for name in pairs(commands) do
    pcall(vim.api.nvim_buf_del_user_command, buffer, 'LspDarn' .. name) -- an unloaded buffer has lost them
  end
  require('darn.beside').detach(buffer)
  require('darn.cursor').detach(buffer)
  require('darn.signs').hide(buffer)
end)
