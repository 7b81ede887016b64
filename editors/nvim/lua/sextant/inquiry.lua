---Lists the files for a goal or a plan, and ranks them again as the user steers.
local format = require('sextant.format')
local server = require('sextant.server')
local ui = require('sextant.ui')

local M = {}

---@class sextant.Steer
---@field kind 'exclude'|'like'
---@field value string a file's URI, or what the user typed
---@field label string

---@class sextant.Inquiry
---@field command 'resolveGoal'|'resolvePlan'
---@field args table what was asked, less the steers and the second opinion
---@field steers sextant.Steer[] those that the list obeys, oldest first
---@field wanted sextant.Steer[] ahead of `steers` while an answer is on its way
---@field rerank? boolean a second opinion follows each answer
---@field client vim.lsp.Client
---@field request? integer the id of the request that is on its way
---@field id? integer of the quickfix list
---@field title? string
---@field entries? (sextant.RankedPlace|sextant.Place|sextant.Heading|string)[]

---By the id of their quickfix list.
---@type table<integer, sextant.Inquiry>
local inquiries = {}

local prefixes = { exclude = 'not ', like = 'like ' }

---These keys do nothing else in a list that cannot be edited.
local keys = { x = 'not', a = 'like', u = 'undo' }
local keys_hint = 'x: not this   a: more like this   u: undo'

---Gives the quickfix window the keys while it shows an inquiry, unless the user has mapped them.
local function map_keys()
  local is_ours = vim.fn.win_gettype() == 'quickfix' and inquiries[vim.fn.getqflist({ id = 0 }).id]
  for key, subcommand in pairs(keys) do
    local command = ('<Cmd>Sextant %s<CR>'):format(subcommand)
    local present = vim.fn.maparg(key, 'n', false, true)
    if is_ours and present.buffer ~= 1 then
      vim.keymap.set('n', key, command, { buffer = true })
    elseif not is_ours and present.buffer == 1 and present.rhs == command then
      vim.keymap.del('n', key, { buffer = true })
    end
  end
end

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('sextant.inquiry', {}),
  pattern = 'qf',
  callback = map_keys,
})

---Sends the question, and cancels the one before, whose answer would be out of date.
---@param inquiry sextant.Inquiry
---@param rerank boolean
---@param on_done fun(problem?: string, result?: table)
local function send(inquiry, rerank, on_done)
  local args = vim.deepcopy(inquiry.args)
  args.rerank = rerank or nil
  for _, steer in ipairs(inquiry.wanted) do
    args[steer.kind] = vim.list_extend(args[steer.kind] or {}, { steer.value })
  end
  if inquiry.request then
    inquiry.client:cancel_request(inquiry.request)
  end
  local request
  request = server.request(inquiry.client, inquiry.command, args, function(problem, result)
    if request == inquiry.request then
      inquiry.request = nil
      on_done(problem, result)
    end
  end)
  inquiry.request = request
end

---@param inquiry sextant.Inquiry
---@param result table
---@param note? string for the end of the list
local function draw(inquiry, result, note)
  local entries = vim.tbl_map(function(steer)
    return { text = 'In force: ' .. steer.label, steer = steer }
  end, inquiry.steers)
  vim.list_extend(entries, format.steering_lines(result, inquiry.args))
  if inquiry.command == 'resolvePlan' then
    inquiry.title = format.goal_title(result.goal)
    vim.list_extend(entries, format.plan_entries(result))
  else
    -- Warnings go in the title, since a picker would cover a message.
    local warnings = table.concat(result.warnings, '; ')
    inquiry.title = format.goal_title(result.goal) .. (warnings ~= '' and ' (' .. warnings .. ')' or '')
    vim.list_extend(entries, format.goal_entries(result))
  end
  inquiry.entries = vim.list_extend(entries, { note or keys_hint })
  if not inquiry.id then
    inquiry.id = ui.list(inquiry.title, {})
    inquiries[inquiry.id] = inquiry
  end
  ui.relist(inquiry.id, inquiry.title, entries, true)
end

---Lists a local answer at once. A second opinion, if one is wanted, follows.
---@param inquiry sextant.Inquiry
---@param result table
local function show(inquiry, result)
  inquiry.steers = inquiry.wanted
  inquiry.args.goal = inquiry.args.goal and result.goal -- the server may have read it again
  draw(inquiry, result, inquiry.rerank and 'Asking the model for a second opinion…' or nil)
  if inquiry.rerank then
    send(inquiry, true, function(problem, reranked)
      draw(inquiry, reranked or result)
      if problem then
        inquiry.rerank = nil
        ui.notify(problem, vim.log.levels.ERROR)
      end
    end)
  end
end

---@param inquiry sextant.Inquiry
---@param steers sextant.Steer[]
---@param on_shown? fun(inquiry: sextant.Inquiry)
local function ask_again(inquiry, steers, on_shown)
  if inquiry.client:is_stopped() then
    return ui.notify('the server that made this list has stopped; ask again.', vim.log.levels.ERROR)
  end
  inquiry.wanted = steers
  send(inquiry, false, function(problem, result)
    if not result then
      inquiry.wanted = inquiry.steers
      return ui.notify(problem or 'that is no longer a plan.', vim.log.levels.ERROR)
    end
    show(inquiry, result)
    return on_shown and on_shown(inquiry)
  end)
end

---@param inquiry sextant.Inquiry
---@param value string
---@return sextant.Steer[] steers those that are wanted, but for any of that value
local function without(inquiry, value)
  return vim.tbl_filter(function(steer)
    return steer.value ~= value
  end, inquiry.wanted)
end

---@param inquiry sextant.Inquiry
---@param kind 'exclude'|'like'
---@param value string
---@param name string
---@return sextant.Steer[]
local function with(inquiry, kind, value, name)
  return vim.list_extend(without(inquiry, value), { { kind = kind, value = value, label = prefixes[kind] .. name } })
end

---Offers the ranked files, and the ways to steer.
---@param inquiry sextant.Inquiry
local function offer(inquiry)
  local files, choices = {}, {}
  local function label_of(choice)
    return choice.label
  end
  for index, entry in ipairs(inquiry.entries) do
    if entry.label then
      table.insert(files, entry)
      table.insert(choices, { label = entry.label, run = function()
        vim.fn.setqflist({}, 'a', { id = inquiry.id, idx = index })
        ui.jump(entry)
      end })
    end
  end
  for _, way in ipairs(#files > 0 and { { 'exclude', 'Not this…' }, { 'like', 'More like this…' } } or {}) do
    table.insert(choices, { label = way[2], run = function()
      ui.choose(way[2], files, label_of, function(file)
        ask_again(inquiry, with(inquiry, way[1], file.uri, file.path), offer)
      end)
    end })
  end
  for _, steer in ipairs(inquiry.steers) do
    table.insert(choices, { label = 'Undo: ' .. steer.label, run = function()
      ask_again(inquiry, without(inquiry, steer.value), offer)
    end })
  end
  ui.choose(inquiry.title, choices, label_of, function(choice)
    choice.run()
  end)
end

---@param bufnr integer
---@param command 'resolveGoal'|'resolvePlan'
---@param args table
---@param on_result fun(result?: table, inquiry: sextant.Inquiry)
local function start(bufnr, command, args, on_result)
  local rerank = args.rerank or command == 'resolveGoal' and vim.g.sextant_rerank == true
  args = server.in_folder_of(bufnr, args)
  args.rerank = nil
  server.execute(bufnr, command, args, function(result, client)
    on_result(result, { command = command, args = args, steers = {}, wanted = {}, rerank = rerank, client = client })
  end)
end

---Lists the files for a goal, and offers them.
---@param bufnr integer
---@param args table as for sextant.resolveGoal
---@param list_only? boolean open the quickfix window instead of asking
function M.goal(bufnr, args, list_only)
  start(bufnr, 'resolveGoal', args, function(result, inquiry)
    if #result.files == 0 then
      return ui.notify(table.concat(result.warnings, '; '), vim.log.levels.WARN)
    end
    show(inquiry, result)
    -- A picker cannot change while it is open, so only the list can take a second opinion.
    if list_only or inquiry.rerank then
      return ui.open_list()
    end
    offer(inquiry)
  end)
end

---Lists the files for each step of a plan.
---@param bufnr integer
---@param args table as for sextant.resolvePlan
function M.plan(bufnr, args)
  local function ask()
    vim.ui.input({ prompt = 'Plan: ' }, function(text)
      if text and text ~= '' then
        args.text, args.origin, args.ifPlan = text, nil, nil
        M.plan(bufnr, args)
      end
    end)
  end
  if args.ifPlan and vim.trim(args.text) == '' then
    return ask()
  end
  start(bufnr, 'resolvePlan', args, function(plan, inquiry)
    if not plan then
      return ask()
    end
    show(inquiry, plan)
    ui.open_list()
    if args.ifPlan and args.origin then -- the plan is a whole file, which the server reads from now on
      inquiry.args.text, inquiry.args.origin, inquiry.args.ifPlan = nil, nil, nil
    end
  end)
end

---Makes a command that acts on the current list.
---@param act fun(inquiry: sextant.Inquiry, entry: table, ...) gets the entry at the cursor, or else the current one
---@return fun(...)
local function on_list(act)
  return function(...)
    local list = vim.fn.getqflist({ id = 0, idx = 0 })
    local inquiry = inquiries[list.id]
    if not inquiry then
      return ui.notify('the quickfix list is not that of a goal or a plan.', vim.log.levels.ERROR)
    end
    local entry = inquiry.entries[vim.fn.win_gettype() == 'quickfix' and vim.fn.line('.') or list.idx]
    act(inquiry, type(entry) == 'table' and entry or {}, ...)
  end
end

---Says "not this" or "more like this" of a result, or of what is typed.
---@type fun(kind: 'exclude'|'like', typed: string)
M.steer = on_list(function(inquiry, entry, kind, typed)
  if typed ~= '' then
    return ask_again(inquiry, with(inquiry, kind, typed, typed))
  elseif not entry.uri then
    return ui.notify('this line is no file.', vim.log.levels.WARN)
  end
  ask_again(inquiry, with(inquiry, kind, entry.uri, entry.path))
end)

---Takes back the steer at the cursor, or else the last.
M.undo = on_list(function(inquiry, entry)
  local steer = vim.fn.win_gettype() == 'quickfix' and entry.steer or inquiry.wanted[#inquiry.wanted]
  if not steer then
    return ui.notify('there is nothing to undo.')
  end
  ask_again(inquiry, without(inquiry, steer.value))
end)

M.refresh = on_list(function(inquiry)
  ask_again(inquiry, inquiry.wanted)
end)

M.rerank = on_list(function(inquiry)
  inquiry.rerank = true
  ask_again(inquiry, inquiry.wanted)
end)

return M
