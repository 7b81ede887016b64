---Keeps Sextant's definitions, references, implementations and call hierarchies out of the
---way of a language's own server.
---
---Neovim and pickers add up the answers of all clients, so the choice is made
---inside Sextant's client, where it holds for every way of asking.
local M = {}

local methods = {
  ['textDocument/definition'] = true,
  ['textDocument/implementation'] = true,
  ['textDocument/prepareCallHierarchy'] = true,
  ['textDocument/references'] = true,
}

---@type table<vim.lsp.Client, true>
local wrapped = setmetatable({}, { __mode = 'k' })

---@param params lsp.TextDocumentPositionParams in the position encoding of `from`
---@param bufnr integer
---@param from vim.lsp.Client
---@param to vim.lsp.Client
---@return lsp.TextDocumentPositionParams
local function reencode(params, bufnr, from, to)
  local row = params.position.line
  local line = vim.api.nvim_buf_get_lines(bufnr, row, row + 1, false)[1] or ''
  local byte = vim.str_byteindex(line, from.offset_encoding, params.position.character, false)
  return vim.tbl_extend('force', params, {
    position = { line = row, character = vim.str_utfindex(line, to.offset_encoding, byte, false) },
  })
end

---@param result any
---@return boolean
local function has_locations(result)
  return type(result) == 'table' and next(result) ~= nil
end

---Asks the buffer's other servers in turn, until one has an answer.
---@param sextant vim.lsp.Client
---@param method string
---@param params lsp.TextDocumentPositionParams
---@param bufnr integer
---@param on_done fun(answered: boolean)
local function ask_others(sextant, method, params, bufnr, on_done)
  local others = vim.iter(vim.lsp.get_clients({ bufnr = bufnr, method = method })):filter(function(client)
    return client.name ~= sextant.name
  end)
  local function ask_next()
    local other = others:next()
    if not other then
      return on_done(false)
    end
    local sent = other:request(method, reencode(params, bufnr, sextant, other), function(_, result)
      if has_locations(result) then
        return on_done(true)
      end
      ask_next()
    end, bufnr)
    if not sent then
      ask_next()
    end
  end
  ask_next()
end

---Makes the client give locations only where no other server does.
---@param client vim.lsp.Client
function M.install(client)
  if wrapped[client] then
    return
  end
  wrapped[client] = true

  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(...)
    -- Neovim still accepts client.request(), with no self.
    local first = select(1, ...) == client and 2 or 1
    local name, params, handler, bufnr = select(first, ...)
    if not methods[name] or not handler then
      return request(...)
    end
    return request(client, name, params, function(err, result, context)
      if not has_locations(result) then
        return handler(err, result, context)
      end
      ask_others(client, name, params, context.bufnr, function(answered)
        handler(nil, answered and {} or result, context)
      end)
    end, bufnr)
  end
end

return M
