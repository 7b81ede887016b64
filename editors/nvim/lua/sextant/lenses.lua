---Shows Sextant's lenses and no others. Neovim's own switch is for all the servers of a buffer.
local M = {}

local method = 'textDocument/codeLens'
local typing_pause_ms = 200
local namespace = vim.api.nvim_create_namespace('sextant.lenses')

---Neovim 0.11 runs only the lenses that it has stored, and can be given those of one server.
local is_stored = vim.lsp.codelens.enable == nil

---@param bufnr integer
local function clear(bufnr)
  vim.api.nvim_buf_clear_namespace(bufnr, namespace, 0, -1)
end

---@param client vim.lsp.Client
---@param bufnr integer
---@return boolean
local function neovim_shows_them(client, bufnr)
  return not is_stored and vim.lsp.codelens.is_enabled({ bufnr = bufnr, client_id = client.id })
end

---@param bufnr integer
---@param lenses lsp.CodeLens[]
local function draw(bufnr, lenses)
  local titles = {}
  for _, lens in ipairs(lenses) do
    local row = lens.range.start.line
    titles[row] = (titles[row] and titles[row] .. ' | ' or '') .. lens.command.title
  end
  clear(bufnr)
  for row, title in pairs(titles) do
    vim.api.nvim_buf_set_extmark(bufnr, namespace, row, 0, {
      virt_text = { { title, 'LspCodeLens' } },
      hl_mode = 'combine',
      strict = false,
    })
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
local function refresh(client, bufnr)
  if vim.g.sextant_lenses == false or not client.attached_buffers[bufnr] or neovim_shows_them(client, bufnr) then
    return
  end
  local tick = vim.b[bufnr].changedtick
  client:request(method, { textDocument = { uri = vim.uri_from_bufnr(bufnr) } }, function(err, lenses, context)
    if err or not client.attached_buffers[bufnr] or vim.b[bufnr].changedtick ~= tick then
      return -- the change asks again
    elseif is_stored then
      vim.lsp.codelens.on_codelens(nil, lenses or {}, context)
    elseif not neovim_shows_them(client, bufnr) then
      draw(bufnr, lenses or {})
    end
  end, bufnr)
end

---Keeps the lenses of a buffer up to date until the client leaves it.
---@param client vim.lsp.Client
---@param bufnr integer
function M.attach(client, bufnr)
  local changes = 0
  local function refresh_soon()
    changes = changes + 1
    local latest = changes
    vim.defer_fn(function()
      if changes == latest then
        refresh(client, bufnr)
      end
    end, typing_pause_ms)
    return not client.attached_buffers[bufnr] -- true ends the subscription
  end
  vim.api.nvim_buf_attach(bufnr, false, {
    on_lines = refresh_soon,
    on_reload = refresh_soon,
    on_changedtick = refresh_soon,
  })

  local group = vim.api.nvim_create_augroup('sextant.lenses.' .. bufnr, {})
  vim.api.nvim_create_autocmd({ 'LspDetach', 'LspRequest' }, {
    group = group,
    buffer = bufnr,
    callback = function(event)
      if event.data.client_id == client.id and (event.event == 'LspDetach' or neovim_shows_them(client, bufnr)) then
        clear(bufnr)
      end
    end,
  })
  refresh(client, bufnr)
end

---Handles workspace/codeLens/refresh.
---@type lsp.Handler
function M.on_refresh(err, result, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for bufnr in pairs(client and client.attached_buffers or {}) do
    refresh(client, bufnr)
  end
  local builtin = vim.lsp.handlers['workspace/codeLens/refresh']
  return builtin and builtin(err, result, context) or vim.NIL
end

return M
