-- Tests the plugin and the server of a release archive, in this Neovim:
--
--   nvim --clean --headless -n -l test/run.lua ARCHIVE [PATTERN]
local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. '/?.lua;' .. package.path

local t = require('harness')
t.install(assert(arg[1], 'usage: run.lua ARCHIVE [PATTERN]'), vim.fs.joinpath(here, '../../testdata/shop'))
vim.lsp.enable('sextant')

dofile(here .. '/commands.lua')
dofile(here .. '/features.lua')
dofile(here .. '/impact.lua')
dofile(here .. '/map.lua')
dofile(here .. '/names.lua')
dofile(here .. '/steering.lua')
dofile(here .. '/written.lua')
os.exit(t.run(arg[2]) and 0 or 1)
