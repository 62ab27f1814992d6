---@type vim.lsp.Config
return {
  cmd = { 'darn', 'serve' },
  filetypes = { 'c' },
  root_markers = { 'darn.toml', '.git' },
}
