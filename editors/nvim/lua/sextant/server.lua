---Finds the server for a buffer and sends it commands.
local ui = require('sextant.ui')

local M = {}

local start_timeout_ms = 10000

---What to do about a missing binary.
M.install_advice = 'Put `sextant` on PATH, or set its place with '
  .. "vim.lsp.config('sextant', { cmd = { '/path/to/sextant', 'lsp' } })."

---The binary of the archive or checkout that holds this plugin, or else the one on PATH.
---@return string
function M.binary()
  local this_file = vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))
  local bundled = vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(this_file), '../../../../bin/sextant'))
  return vim.fn.executable(bundled) == 1 and vim.fn.exepath(bundled) or 'sextant'
end

---@param bufnr integer
---@return string? path nil unless the buffer stands for a file
function M.file(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  if name ~= '' and vim.bo[bufnr].buftype == '' and not name:match('^%a[%w+.-]+://') then
    return name
  end
end

---The workspace around a path: its project, or else the current directory if that holds it.
---@param path string
---@return string? root never the home folder or the top of the file system
function M.root(path)
  local function usable(dir)
    return dir and dir ~= vim.fs.normalize('~') and dir ~= vim.fs.dirname(dir)
  end
  for _, marker in ipairs({ '.git', '.sextant.toml' }) do
    local dir = vim.fs.root(path, marker)
    if usable(dir) then
      return dir
    end
  end
  local cwd = vim.fs.normalize(vim.fn.getcwd())
  if usable(cwd) and vim.fs.relpath(cwd, path) then
    return cwd
  end
end

---The client of the buffer's workspace, started if need be. A buffer that is in
---no workspace, such as an empty one, gets that of the current directory.
---@param bufnr integer
---@return vim.lsp.Client? client
---@return string? problem
function M.client(bufnr)
  local attached = vim.lsp.get_clients({ name = 'sextant', bufnr = bufnr })[1]
  if attached and attached.root_dir and not attached:is_stopped() then
    return attached
  end

  local config = vim.deepcopy(vim.lsp.config.sextant)
  if type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0 then
    return nil, ('cannot run %s. %s'):format(config.cmd[1], M.install_advice)
  end
  if type(config.root_dir) ~= 'string' then
    local file = M.file(bufnr)
    config.root_dir = file and M.root(file) or M.root(vim.fn.getcwd())
  end
  if not config.root_dir then
    return nil, 'no workspace here. Open a file of a project, or :cd into one.'
  end

  local id = vim.lsp.start(config, { attach = false })
  local client = id and vim.lsp.get_client_by_id(id)
  if client then
    vim.wait(start_timeout_ms, function()
      return client.initialized or client:is_stopped()
    end, 5)
  end
  if not client or not client.initialized then
    return nil, 'the server did not start. See :checkhealth sextant.'
  end
  return client
end

---@param bufnr integer
---@return string? id nil unless the buffer is a file of a workspace
function M.node_of_file(bufnr)
  local file = M.file(bufnr)
  local client = file and M.client(bufnr)
  local path = client and vim.fs.relpath(M.root(file) or client.root_dir, file)
  return path and 'mod:' .. path
end

---The cursor, as the buffer's server counts it.
---@param bufnr integer the current buffer
---@return lsp.Position? position nil unless the server has the buffer's text
function M.cursor(bufnr)
  local client = vim.lsp.get_clients({ name = 'sextant', bufnr = bufnr })[1]
  return client and client.root_dir and vim.lsp.util.make_position_params(0, client.offset_encoding).position
end

---Replaces JSON's nulls, which Lua takes for true, with nil.
---@generic T
---@param value T
---@return T
local function without_nulls(value)
  if value == vim.NIL then
    return nil
  end
  if type(value) == 'table' then
    for key, item in pairs(value) do
      value[key] = without_nulls(item)
    end
  end
  return value
end

---@param command string without the `sextant.` prefix
---@param args table
---@return lsp.ExecuteCommandParams
local function params(command, args)
  return { command = 'sextant.' .. command, arguments = { next(args) and args or vim.empty_dict() } }
end

---Adds to a command's argument what picks the buffer's workspace folder.
---@param bufnr integer
---@param args table
---@return table
function M.in_folder_of(bufnr, args)
  local file = M.file(bufnr)
  return vim.tbl_extend('keep', args, { uri = file and vim.uri_from_fname(file) })
end

---Runs a command of the server.
---@param client vim.lsp.Client
---@param command string without the `sextant.` prefix
---@param args table
---@param on_done fun(problem?: string, result?: table)
---@return integer? id
function M.request(client, command, args, on_done)
  -- With no buffer number, Neovim first sends the pending edits of every buffer.
  local _, id = client:request('workspace/executeCommand', params(command, args), function(err, result)
    on_done(err and err.message, without_nulls(result))
  end)
  return id
end

---Runs a command of the buffer's server. Errors go to the user.
---@param bufnr integer
---@param command string without the `sextant.` prefix
---@param args table
---@param on_result fun(result: table, client: vim.lsp.Client)
function M.execute(bufnr, command, args, on_result)
  local client, problem = M.client(bufnr)
  if not client then
    return ui.notify(assert(problem), vim.log.levels.ERROR)
  end
  M.request(client, command, M.in_folder_of(bufnr, args), function(failure, result)
    if failure then
      return ui.notify(failure, vim.log.levels.ERROR)
    end
    on_result(result, client)
  end)
end

---Runs a command of the server and waits for it, for callers that cannot be called back.
---@param client vim.lsp.Client
---@param command string without the `sextant.` prefix
---@param args table
---@param timeout_ms integer
---@return table? result nil after an error or a timeout
function M.execute_sync(client, command, args, timeout_ms)
  local response = client:request_sync('workspace/executeCommand', params(command, args), timeout_ms)
  return response and not response.err and without_nulls(response.result) or nil
end

return M
