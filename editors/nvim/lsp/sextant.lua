-- Plugin managers may extend 'runtimepath' too late for plugin/ to be sourced.
vim.cmd.runtime('plugin/sextant.lua')

local server = require('sextant.server')

---Runs a lens or a code action with the plugin's pickers instead of the server's prompts.
---@param action string a function of `sextant.actions`
---@return fun(command: lsp.Command, context: lsp.HandlerContext)
local function intercept(action)
  return function(command, context)
    local args = vim.deepcopy(command.arguments[1])
    args.show = nil
    require('sextant.actions')[action](context.bufnr, args)
  end
end

---@type vim.lsp.Config
return {
  cmd = { server.binary(), 'lsp' },
  filetypes = require('sextant.filetypes'),
  root_dir = function(bufnr, on_dir)
    local file = server.file(bufnr)
    if file then
      on_dir(server.root(file))
    end
  end,
  capabilities = {
    -- Neovim 0.11 does not offer this by itself.
    workspace = { codeLens = { refreshSupport = true } },
    experimental = { sextantSettled = true, sextantDropsRepeats = true },
  },
  handlers = {
    ['sextant/settled'] = require('sextant.impact').on_settled,
    ['textDocument/publishDiagnostics'] = require('sextant.repeats').on_publish,
    ['workspace/codeLens/refresh'] = require('sextant.lenses').on_refresh,
  },
  commands = {
    ['sextant.resolveGoal'] = intercept('goal'),
    ['sextant.resolvePlan'] = intercept('plan'),
    ['sextant.gotoNode'] = intercept('node'),
    ['sextant.dependencies'] = intercept('deps'),
  },
}
