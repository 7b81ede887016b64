---The editor's side of a result: messages, choices, the quickfix list and scratch windows.
local M = {}

---@class sextant.Place
---@field uri string
---@field line? integer from 1
---@field column? integer from 1, in bytes
---@field text string why it is listed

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

---Fills a new quickfix list. A string among the entries is a heading.
---@param title string
---@param entries (sextant.Place|string)[]
function M.list(title, entries)
  local items = vim.tbl_map(function(entry)
    if type(entry) == 'string' then
      return { text = M.printable(entry), valid = false }
    end
    local filename = vim.uri_to_fname(entry.uri)
    return { filename = filename, lnum = entry.line or 1, col = entry.column, text = M.printable(entry.text) }
  end, entries)
  vim.fn.setqflist({}, ' ', { title = 'Sextant: ' .. M.printable(title), items = items })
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
function M.scratch(lines, filetype)
  local bufnr = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, false, lines)
  vim.bo[bufnr].bufhidden = 'wipe'
  vim.bo[bufnr].modeline = false -- the text comes from the workspace
  vim.api.nvim_open_win(bufnr, true, { split = 'below', win = -1 })
  vim.bo[bufnr].filetype = filetype or ''
end

return M
