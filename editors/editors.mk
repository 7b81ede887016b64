# The editor clients. The root Makefile includes this file and provides `build`, the
# packages, and TOOLS, the folder outside the checkout where downloaded editors are kept.

.PHONY: agent-test editor-test editor-lint nvim-test vscode-test

nvim_dir        := $(TOOLS)/nvim-0.12
gopls_dir       := $(TOOLS)/gopls-0.20
code_server_dir := $(TOOLS)/code-server-4.114
node_modules    := editors/vscode/node_modules/.package-lock.json

# Installs the Debian package $(2) unless the program $(1) is on PATH.
define require_program
@command -v $(1) >/dev/null || { \
	command -v apt-get >/dev/null || { echo "Install $(1) and put it on PATH." >&2; exit 1; }; \
	sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	$$sudo apt-get update -qq && \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $(2) >/dev/null; }
endef

# NAME-VERSION from conda-forge. The stamp comes last, so a broken download is started afresh.
$(TOOLS)/%/.installed:
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches $*." >&2; exit 1; }
	rm -rf "$(@D)"
	micromamba create --yes --quiet --prefix "$(@D)" --channel conda-forge "$$(echo $* | sed 's/-\([0-9.]*\)$$/=\1/')"
	@touch "$@"

editors/%/node_modules/.package-lock.json: editors/%/package-lock.json
	cd editors/$* && npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error

## editor-test: lint both clients and test them in Neovim and VS Code, installing what that needs
editor-test: editor-lint nvim-test vscode-test

editor-lint: $(node_modules)
	$(call require_program,luacheck,lua-check)
	cd editors/nvim && luacheck --quiet .
	cd editors/vscode && npm run --silent lint

# Both suites test what is shipped, unpacked or installed away from the checkout.
nvim-test: archive $(nvim_dir)/.installed $(gopls_dir)/.installed
	PATH="$(gopls_dir)/bin:$$PATH" "$(nvim_dir)/bin/nvim" --clean --headless -n \
		-l editors/nvim/test/run.lua dist/$(dist_name).tar.gz

# Driving a browser sometimes times out, for a cause that is not known. So a failed
# run is repeated once, whole and from a fresh profile, and the log says so.
vscode-test: vsix $(code_server_dir)/.installed
	$(call require_program,chromium,chromium)
	cd editors/vscode && export CODE_SERVER="$(code_server_dir)/bin/code-server" VSIX="$(CURDIR)/dist/$(dist_name).vsix" && \
		{ npm test --silent || { echo "The VS Code suite failed; running it once more." >&2; npm test --silent; }; }

## agent-test: call each MCP tool with the protocol's official TypeScript client
agent-test: build editors/agents/node_modules/.package-lock.json
	cd editors/agents && SEXTANT="$(CURDIR)/bin/sextant" npm test --silent
