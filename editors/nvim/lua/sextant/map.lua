---Shows the map of a folder or a file in a buffer that folds and jumps.
local server = require('sextant.server')
local ui = require('sextant.ui')

local M = {}

---@class sextant.MapLine
---@field name string
---@field note? string shown faintly after the name
---@field depth integer a line folds those after it that are deeper
---@field place? { uri: string, line?: integer } what it opens
---@field zoom? string the path whose map it leads to

---@class sextant.MapView
---@field client vim.lsp.Client
---@field args table what was asked
---@field origin integer the window in which files open
---@field map table the result of sextant.map
---@field lines sextant.MapLine[]

---By buffer.
---@type table<integer, sextant.MapView>
local views = {}

local namespace = vim.api.nvim_create_namespace('sextant.map')

---A buffer folds, so it has room for more than the one screen of the command line.
local default_budget = 3000

---@param n integer
---@param noun string
---@return string
local function count(n, noun)
  return ('%d %s%s'):format(n, noun, n == 1 and '' or 's')
end

---@param area table
---@return string
local function size_of(area)
  local size = area.is_file and ('%d KB'):format(math.ceil(area.bytes / 1000)) or count(area.files, 'file')
  return table.concat({ size, unpack(area.languages) }, ', ')
end

---@param part table
---@param map table
---@param add fun(depth: integer, name: string, note?: string, line?: table)
local function add_part(part, map, add)
  local note = size_of(part) .. (map.commits > 0 and ', ' .. count(part.commits, 'commit') or '')
  local name = part.path .. (part.is_file and '' or '/') .. (part.rest and ' (the rest)' or '')
  add(1, name, note, { zoom = part.path, place = part.is_file and part or nil })
  if part.purpose then
    add(2, '', ('"%s"'):format(part.purpose.text), { place = part.purpose })
  end
  for _, definition in ipairs(part.definitions) do
    add(2, definition.name, ('%s, %s'):format(definition.kind, count(definition.users, 'user')), { place = definition })
  end
  for _, use in ipairs(part.uses) do
    add(2, '→ ' .. use.path, 'from ' .. count(use.files, 'file'), { zoom = use.path })
  end
  for _, held in ipairs(part.contents) do
    local file = not vim.endswith(held, '/') and vim.fs.joinpath(vim.uri_to_fname(part.uri), held)
    local path = (part.path == '.' and '' or part.path .. '/') .. held:gsub('/$', '')
    add(2, held, nil, { zoom = path, place = file and { uri = vim.uri_from_fname(file) } or nil })
  end
  if part.more_contents > 0 then
    add(2, '', ('and %d more'):format(part.more_contents))
  end
end

---@param map table
---@return sextant.MapLine[]
local function lines_of(map)
  local lines = {}
  local function add(depth, name, note, line)
    table.insert(lines, vim.tbl_extend('error', line or {}, { depth = depth, name = name, note = note }))
  end
  local function section(title, key, add_item)
    if #map[key] > 0 then
      local omitted = map.omitted[key] or 0
      add(0, title, omitted > 0 and ('%d more are left out'):format(omitted) or nil)
      vim.iter(map[key]):each(add_item)
    end
  end

  local name = map.path == '.' and vim.fs.basename(vim.uri_to_fname(map.uri)) or map.path
  add(0, name, size_of(map), { place = map.is_file and map or nil })
  if map.purpose then
    add(0, '', ('"%s"'):format(map.purpose.text), { place = map.purpose })
  end
  section('Entry points', 'entry_points', function(entry)
    add(1, entry.name, ('%s, %s:%d'):format(entry.kind, entry.path, entry.line), { place = entry })
  end)
  section('Parts', 'parts', function(part)
    add_part(part, map, add)
  end)
  section('Outline', 'outline', function(item)
    add(1 + item.depth, item.name, ('%s, %s'):format(item.kind, count(item.users, 'user')), { place = item })
  end)
  section('Routes', 'routes', function(group)
    add(1, group.prefix, ('%s, %s'):format(count(group.count, 'route'), group.path), { place = group })
  end)
  section('In no part', 'aside', function(aside)
    add(1, aside.role, table.concat({ count(aside.files, 'file'), unpack(aside.paths) }, '  '))
  end)
  for _, warning in ipairs(map.warnings) do
    add(0, '', 'Warning: ' .. warning)
  end
  add(0, '', '<CR>: open or zoom in   +: zoom in   -: zoom out   za: fold   r: refresh   q: close')
  return lines
end

---For 'foldexpr'. A line starts the fold of those under it.
---@return string|integer
function M.fold_level()
  local lines = (views[vim.api.nvim_get_current_buf()] or {}).lines or {}
  local line, following = lines[vim.v.lnum], lines[vim.v.lnum + 1]
  if line and following and following.depth > line.depth then
    return '>' .. line.depth + 1
  end
  return line and line.depth or 0
end

---@param bufnr integer
---@param map table
local function draw(bufnr, map)
  local view = views[bufnr]
  local left = view.map and view.map.path
  view.map, view.lines = map, lines_of(map)
  local heads, texts, cursor = {}, {}, 1
  for row, line in ipairs(view.lines) do
    heads[row] = ('  '):rep(line.depth) .. ui.printable(line.name)
    texts[row] = heads[row] .. (line.note and (line.name ~= '' and '  ' or '') .. ui.printable(line.note) or '')
    -- After zooming out, the cursor is on the part that was left.
    if line.depth == 1 and line.zoom and vim.startswith((left or '') .. '/', line.zoom .. '/') then
      cursor = row
    end
  end
  vim.bo[bufnr].modifiable = true
  vim.api.nvim_buf_clear_namespace(bufnr, namespace, 0, -1)
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, false, texts)
  vim.bo[bufnr].modifiable = false
  for row, line in ipairs(view.lines) do
    local group = line.depth == 0 and 'Title' or line.zoom and not line.place and 'Directory' or 'Identifier'
    local split = #heads[row]
    vim.api.nvim_buf_set_extmark(bufnr, namespace, row - 1, 0, { end_col = split, hl_group = group })
    vim.api.nvim_buf_set_extmark(bufnr, namespace, row - 1, split, { end_col = #texts[row], hl_group = 'Comment' })
  end
  for _, window in ipairs(vim.fn.win_findbuf(bufnr)) do
    vim.api.nvim_win_set_cursor(window, { cursor, 0 })
    vim.api.nvim_win_call(window, function()
      vim.cmd('normal! zX') -- back to 'foldlevel'
    end)
  end
end

---@param bufnr integer
---@param path string
local function zoom(bufnr, path)
  local view = views[bufnr]
  local args = vim.tbl_extend('force', view.args, { path = path, uri = view.map.uri })
  view.args = args
  server.request(view.client, 'map', args, function(problem, map)
    if problem then
      ui.notify(problem, vim.log.levels.ERROR)
    elseif views[bufnr] and view.args == args then
      draw(bufnr, map)
    end
  end)
end

---@param bufnr integer
local function map_keys(bufnr)
  local view = views[bufnr]
  local function on(key, description, run)
    vim.keymap.set('n', key, function()
      run(view.lines[vim.fn.line('.')])
    end, { buffer = bufnr, desc = description, nowait = true })
  end
  local function zoom_in(line)
    if line.zoom and line.zoom ~= view.map.path then
      zoom(bufnr, line.zoom)
    else
      vim.cmd('silent! normal! za')
    end
  end
  on('<CR>', 'Open, or zoom in', function(line)
    if not line.place then
      return zoom_in(line)
    end
    if not vim.api.nvim_win_is_valid(view.origin) then
      view.origin = vim.api.nvim_open_win(0, false, { split = 'above' })
    end
    vim.api.nvim_set_current_win(view.origin)
    ui.jump(line.place)
  end)
  on('+', 'Zoom in', zoom_in)
  on('-', 'Zoom out', function()
    zoom(bufnr, vim.fs.dirname(view.map.path))
  end)
  on('r', 'Refresh', function()
    zoom(bufnr, view.map.path)
  end)
  on('q', 'Close', function()
    vim.api.nvim_buf_delete(bufnr, {})
  end)
end

---@param bufnr integer
---@param args table as for sextant.map
function M.show(bufnr, args)
  args.budget = args.budget or default_budget
  server.execute(bufnr, 'map', args, function(map, client)
    local origin = vim.api.nvim_get_current_win()
    local buffer = vim.api.nvim_get_current_buf()
    if not views[buffer] then
      buffer = ui.scratch({}, 'sextantmap')
      views[buffer] = { origin = origin }
      vim.api.nvim_create_autocmd('BufWipeout', { buffer = buffer, callback = function()
        views[buffer] = nil
      end })
      map_keys(buffer)
      vim.cmd("setlocal foldmethod=expr foldexpr=v:lua.require'sextant.map'.fold_level()")
      vim.cmd('setlocal foldenable foldlevel=1 foldtext= nowrap')
    end
    views[buffer].client, views[buffer].args = client, args
    draw(buffer, map)
  end)
end

return M
