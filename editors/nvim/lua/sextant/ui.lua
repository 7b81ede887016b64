---The editor's side of a result: messages, choices, the quickfix list and scratch windows.
local M = {}

---@class sextant.Place
---@field uri string
---@field line? integer from 1
---@field column? integer from 1, in bytes
---@field text string why it is listed

---A line of a list that opens nothing.
---@class sextant.Heading
---@field text string

---@param message string
---@param level? vim.log.levels
function M.notify(message, level)
  vim.notify('Sextant: ' .. M.printable(message), level or vim.log.levels.INFO)
end

---Spells out control characters, which goals, file names and commit messages may hold.
---@param text string
---@return string
function M.printable(text)
  return (text:gsub('%c', function(character)
    return '^' .. string.char(bit.bxor(character:byte(), 64))
  end))
end

---@param location lsp.Location
---@param encoding lsp.PositionEncodingKind
function M.show(location, encoding)
  if vim.bo.buftype == 'quickfix' then
    vim.cmd.wincmd('p')
  end
  vim.lsp.util.show_document(location, encoding, { focus = true })
end

---@param place { uri: string, line?: integer }
function M.jump(place)
  local position = { line = (place.line or 1) - 1, character = 0 }
  M.show({ uri = place.uri, range = { start = position, ['end'] = position } }, 'utf-8')
  vim.cmd('normal! ^')
end

---@param title string
---@param entries (sextant.Place|string)[]
---@return vim.fn.setqflist.what
local function quickfix(title, entries)
  local items = vim.tbl_map(function(entry)
    if type(entry) == 'string' or not entry.uri then
      return { text = M.printable(type(entry) == 'string' and entry or entry.text), valid = false }
    end
    local filename = vim.uri_to_fname(entry.uri)
    return { filename = filename, lnum = entry.line or 1, col = entry.column, text = M.printable(entry.text) }
  end, entries)
  return { title = 'Sextant: ' .. M.printable(title), items = items }
end

---Fills a new quickfix list. A string among the entries is a heading.
---@param title string
---@param entries (sextant.Place|string)[]
---@return integer id
function M.list(title, entries)
  vim.fn.setqflist({}, ' ', quickfix(title, entries))
  return vim.fn.getqflist({ id = 0 }).id
end

---Where an entry of a list is among new ones: the same entry, or else one of the same file, or else
---the nearest before it that is still there, so that :cnext skips none.
---@param old table[]
---@param index integer
---@param new table[]
---@param by_file boolean
---@return integer?
local function follow(old, index, new, by_file)
  local function find(accept)
    return (vim.iter(ipairs(new)):find(function(_, item)
      return accept(item)
    end))
  end
  for before = index, 1, -1 do
    local was = old[before]
    local kept = find(function(item)
      return item.bufnr == was.bufnr and item.lnum == was.lnum and item.text == was.text
    end) or by_file and was.valid == 1 and find(function(item)
      return item.bufnr == was.bufnr
    end)
    if kept then
      return kept
    end
  end
end

---Replaces the entries of a quickfix list. The current entry, and the cursor, stay on what they were on.
---@param id integer
---@param title string
---@param entries (sextant.Place|sextant.Heading|string)[]
---@param by_file? boolean an entry stands for its file, whatever its line and text become
function M.relist(id, title, entries, by_file)
  local old = vim.fn.getqflist({ id = id, idx = 0, items = true })
  local current = vim.fn.getqflist({ id = 0, winid = true })
  local row = current.id == id and current.winid ~= 0 and vim.api.nvim_win_get_cursor(current.winid)[1]
  vim.fn.setqflist({}, 'r', vim.tbl_extend('error', quickfix(title, entries), { id = id }))
  local new = vim.fn.getqflist({ id = id, items = true }).items
  local index = follow(old.items, old.idx, new, by_file)
  if index then
    vim.fn.setqflist({}, 'a', { id = id, idx = index })
  end
  row = row and follow(old.items, math.min(row, #old.items), new, by_file)
  if row then
    vim.api.nvim_win_set_cursor(current.winid, { row, 0 })
  end
end

function M.open_list()
  vim.cmd('botright copen')
  vim.cmd('setlocal nowrap') -- the evidence for one file would fill the window
end

---@generic T
---@param prompt string
---@param items T[]
---@param format fun(item: T): string
---@param on_choice fun(item: T, index: integer) not called if the user cancels
function M.choose(prompt, items, format, on_choice)
  vim.ui.select(items, {
    prompt = M.printable(prompt),
    kind = 'sextant',
    format_item = function(item)
      return M.printable(format(item))
    end,
  }, function(item, index)
    if item then
      on_choice(item, index)
    end
  end)
end

---Shows text in a new window, in a buffer that goes away with it.
---@param lines string[]
---@param filetype? string
---@return integer bufnr
function M.scratch(lines, filetype)
  local bufnr = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, false, lines)
  vim.bo[bufnr].bufhidden = 'wipe'
  vim.bo[bufnr].modeline = false -- the text comes from the workspace
  vim.api.nvim_open_win(bufnr, true, { split = 'below', win = -1 })
  vim.bo[bufnr].filetype = filetype or ''
  return bufnr
end

return M
