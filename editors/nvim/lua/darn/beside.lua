-- Running beside clangd or another main server. While that shows errors in a buffer, darn holds its own back and
-- still offers their fixes. What the other misses, such as an error in linking, is shown.

local M = {}

local ERROR = vim.diagnostic.severity.ERROR

local published = {} -- by buffer: the server's last word, and the errors in it that are held back

local function others_errors(buffer)
  return vim.tbl_filter(function(d) return d.source ~= 'darn' end, vim.diagnostic.get(buffer, { severity = ERROR }))
end

--- Two compilers often blame different lines for one slip, so any error of a main server's holds back all of darn's.
--- A linter's holds back only those on its line. A crash is never held back.
local function twins(buffer, diagnostics)
  local others = others_errors(buffer)
  local has_main = #vim.lsp.get_clients({ bufnr = buffer, method = 'textDocument/definition' }) > 0
  return vim.tbl_filter(function(d)
    local is_crash = vim.tbl_get(d, 'data', 'kind') == 'runtime'
    local function hides(other) return has_main or other.lnum == d.range.start.line end
    return d.severity == ERROR and not is_crash and vim.iter(others):any(hides)
  end, diagnostics)
end

local function show(last)
  local shown = vim.tbl_filter(function(d) return not vim.list_contains(last.held, d) end, last.params.diagnostics)
  local params = vim.tbl_extend('force', last.params, { diagnostics = shown })
  vim.lsp.handlers['textDocument/publishDiagnostics'](nil, params, last.context)
end

function M.publish(_, params, context)
  local buffer = vim.uri_to_bufnr(params.uri)
  local last = { params = params, context = context, held = twins(buffer, params.diagnostics) }
  published[buffer] = #params.diagnostics > 0 and last or nil
  show(last)
end

vim.api.nvim_create_autocmd('DiagnosticChanged', {
  group = vim.api.nvim_create_augroup('darn.beside', {}),
  callback = vim.schedule_wrap(function(heard)
    local last = published[heard.buf]
    if last and vim.api.nvim_buf_is_loaded(heard.buf) then
      local held = twins(heard.buf, last.params.diagnostics)
      if not vim.deep_equal(held, last.held) then
        last.held = held
        show(last)
      end
    end
  end),
})

--- On a line where another server shows an error, asks for the fixes of the nearest one that is held back.
local function redirect(params)
  local buffer, range = vim.uri_to_bufnr(params.textDocument.uri), params.range
  local held = published[buffer] and published[buffer].held or {}
  local function within(line) return range.start.line <= line and line <= range['end'].line end
  if #held == 0 or not vim.iter(others_errors(buffer)):any(function(other) return within(other.lnum) end) then
    return params
  end
  local function distance(d)
    return within(d.range.start.line) and 0 or math.abs(d.range.start.line - range.start.line)
  end
  local nearest = vim.iter(held):fold(held[1], function(best, d) return distance(d) < distance(best) and d or best end)
  return distance(nearest) == 0 and params or vim.tbl_extend('force', params, { range = nearest.range })
end

local redirected = setmetatable({}, { __mode = 'k' })

function M.attach(client)
  if redirected[client] then
    return
  end
  redirected[client] = true
  local request = client.request -- Neovim has no hook for the parameters of a request
  function client:request(method, params, ...)
    return request(self, method, method == 'textDocument/codeAction' and redirect(params) or params, ...)
  end
end

function M.detach(buffer)
  published[buffer] = nil
end

return M
