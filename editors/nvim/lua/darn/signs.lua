-- Signs for the scores of lines: the taller the bar, the hotter the line.
-- They follow the edits, or with onSave the writes.

local server = require('darn.server')

local M = {}

local namespace = vim.api.nvim_create_namespace('darn.signs')
local bars = { '▂', '▄', '▆', '█' }
local pause = 750 -- milliseconds after an edit
local below_diagnostics = 5

for heat, link in ipairs({ 'NonText', 'Comment', 'DiagnosticSignWarn', 'DiagnosticSignWarn' }) do
  vim.api.nvim_set_hl(0, 'DarnHeat' .. heat, { link = link, default = true })
end

local watchers = {} -- an autocommand for each buffer that has signs

local function draw(buffer, leads)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, lead in ipairs(leads) do
    if lead.heat > 0 then
      local colour = 'DarnHeat' .. lead.heat
      local sign = { sign_text = bars[lead.heat], sign_hl_group = colour, priority = below_diagnostics }
      vim.api.nvim_buf_set_extmark(buffer, namespace, lead.range.start.line, 0, sign)
    end
  end
end

--- An answer for text that has changed since is dropped, and the edit asks again.
local function score(buffer, failed)
  local tick = vim.b[buffer].changedtick
  local function if_current(handle)
    return function(answer)
      if watchers[buffer] and vim.b[buffer].changedtick == tick then
        handle(answer)
      end
    end
  end
  server.run(buffer, 'darn.scores', {}, if_current(function(leads) draw(buffer, leads) end), if_current(failed))
end

local function follow(buffer)
  local tick = vim.b[buffer].changedtick
  vim.defer_fn(function()
    if watchers[buffer] and vim.b[buffer].changedtick == tick then
      score(buffer, function() draw(buffer, {}) end) -- text that is being typed often does not build
    end
  end, pause)
end

local function on_save(client)
  return vim.iter({ client.config.init_options or {}, client.settings }):any(function(given)
    return (given.darn or given).onSave
  end)
end

function M.hide(buffer)
  if watchers[buffer] then
    pcall(vim.api.nvim_del_autocmd, watchers[buffer]) -- a wiped buffer takes it along
    watchers[buffer] = nil
    draw(buffer, {})
  end
end

function M.toggle(buffer)
  if watchers[buffer] then
    return M.hide(buffer)
  end
  local client = server.client(buffer)
  if client then
    local events = on_save(client) and { 'BufWritePost' } or { 'TextChanged', 'TextChangedI' }
    local function changed() follow(buffer) end
    watchers[buffer] = vim.api.nvim_create_autocmd(events, { buffer = buffer, callback = changed })
    score(buffer, function(err)
      M.hide(buffer)
      server.warn(err.message)
    end)
  end
end

return M
