---`:checkhealth sextant`
local server = require('sextant.server')

local M = {}

local timeout_ms = 5000

local function check_binary()
  local cmd = vim.lsp.config.sextant.cmd
  if type(cmd) ~= 'table' then
    return vim.health.info('cmd is a function, so the binary is not checked')
  elseif vim.fn.executable(cmd[1]) == 0 then
    return vim.health.error('cannot run ' .. cmd[1], server.install_advice)
  end
  local run = vim.system({ cmd[1], 'version' }, { text = true }):wait(timeout_ms)
  if run.code ~= 0 then
    return vim.health.error(('`%s version` failed: %s'):format(cmd[1], run.stderr), server.install_advice)
  end
  vim.health.ok(('%s (%s)'):format(vim.trim(run.stdout), vim.fn.exepath(cmd[1])))
end

---@param program string
---@param consequence string
local function check_optional(program, consequence)
  if vim.fn.executable(program) == 1 then
    vim.health.ok(program .. ' is on PATH')
  else
    vim.health.info(('%s is not on PATH: %s'):format(program, consequence))
  end
end

local function check_workspaces()
  local clients = vim.lsp.get_clients({ name = 'sextant' })
  if #clients == 0 then
    vim.health.info('no server is running; one starts when you open a file or run :Sextant')
  end
  for _, client in ipairs(clients) do
    local name = client.root_dir or 'open files outside any project'
    local status = server.execute_sync(client, 'status', {}, timeout_ms)
    if status then
      vim.health.ok(('%s: %d files indexed, %d skipped'):format(name, status.files, #status.skipped))
      for _, problem in ipairs(status.problems) do
        vim.health.warn(problem.message, 'That source of settings is not applied until this is mended.')
      end
    else
      vim.health.warn(name .. ': no answer yet', 'It may still be indexing. The log is ' .. vim.lsp.log.get_filename())
    end
  end
end

function M.check()
  vim.health.start('Set-up')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Sextant needs Neovim 0.11 or later')
  end
  check_binary()
  if not vim.lsp.is_enabled then
    vim.health.info("Neovim before 0.11.2 does not tell whether vim.lsp.enable('sextant') was called")
  elseif vim.lsp.is_enabled('sextant') then
    vim.health.ok('enabled')
  else
    vim.health.warn('not enabled: there are no lenses, hovers or definitions', "Add vim.lsp.enable('sextant').")
  end
  check_optional('git', 'history is left out of the ranking')
  check_optional('rg', 'the built-in scan answers during a first index')

  vim.health.start('Workspaces')
  check_workspaces()
end

return M
