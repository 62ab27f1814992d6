---@type vim.lsp.Config
return {
  cmd = { 'darn', 'serve' },
  filetypes = { 'c', 'python', 'java' },
  root_markers = { 'darn.toml', '.git' },
}
