---Hides those of Sextant's diagnostics that another source reports too.
---
---Only the editor can tell, so the server marks the ones that may be hidden with `data`.
local M = {}

local method = 'textDocument/publishDiagnostics'

---After a use is mended, the other server may be first to say so. Sextant gets this long to agree.
local grace_ms = 2000

---@class sextant.Published
---@field params lsp.PublishDiagnosticsParams
---@field context lsp.HandlerContext
---@field shown_count integer

---What the server last published, by file name.
---@type table<string, sextant.Published>
local published = {}

---An error counts anywhere on the line, since one about arguments does not mark the name.
---Both kinds of column count bytes, which is what Neovim asks the server for.
---@param other vim.Diagnostic
---@param name lsp.Range
---@return boolean
local function is_about(other, name)
  local overlaps = other.col <= name['end'].character
    and (other.end_lnum > other.lnum or other.end_col >= name.start.character)
  local severity = vim.diagnostic.severity
  return other.source ~= 'Sextant'
    and other.lnum == name.start.line
    and (other.severity == severity.ERROR or other.severity == severity.WARN and overlaps)
end

---A compiler reports a broken import, and not each call after it. So one report stands for
---all uses of a definition.
---@param params lsp.PublishDiagnosticsParams
---@return lsp.Diagnostic[]
local function without_repeats(params)
  local others, reported = vim.diagnostic.get(vim.uri_to_bufnr(params.uri)), {}
  for _, ours in ipairs(params.diagnostics) do
    for _, other in ipairs(ours.data and others or {}) do
      reported[ours.data.uses] = reported[ours.data.uses] or is_about(other, ours.range)
    end
  end
  return vim.tbl_filter(function(ours)
    return not (ours.data and reported[ours.data.uses])
  end, params.diagnostics)
end

---@param file sextant.Published
local function display(file)
  local shown = without_repeats(file.params)
  file.shown_count = #shown
  vim.lsp.handlers[method](nil, { uri = file.params.uri, diagnostics = shown }, file.context)
end

---Follows a change in the other diagnostics of a file.
---@param name string
local function reconsider(name)
  local file = published[name]
  local function is_current()
    local client = published[name] == file and vim.lsp.get_client_by_id(file.context.client_id)
    return client and not client:is_stopped()
  end
  if not file or not is_current() then
    return
  end
  local count = #without_repeats(file.params)
  if count ~= file.shown_count then
    vim.defer_fn(function()
      if is_current() then
        display(file)
      end
    end, count < file.shown_count and 0 or grace_ms)
  end
end

---Handles textDocument/publishDiagnostics.
---@type lsp.Handler
function M.on_publish(_, params, context)
  local file = { params = params, context = context, shown_count = 0 }
  local name = vim.api.nvim_buf_get_name(vim.uri_to_bufnr(params.uri))
  published[name] = #params.diagnostics > 0 and file or nil
  display(file)
end

vim.api.nvim_create_autocmd('DiagnosticChanged', {
  group = vim.api.nvim_create_augroup('sextant.repeats', {}),
  callback = function(event)
    if vim.api.nvim_buf_is_valid(event.buf) then
      reconsider(vim.api.nvim_buf_get_name(event.buf))
    end
  end,
})

return M
