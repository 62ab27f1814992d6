---@type vim.lsp.Config
return {
  cmd = { 'darn', 'serve' },
  filetypes = { 'c', 'cpp', 'python', 'java' },
  root_markers = { 'darn.toml', '.git' },
  handlers = {
    ['textDocument/publishDiagnostics'] = function(...) require('darn.beside').publish(...) end,
  },
}
