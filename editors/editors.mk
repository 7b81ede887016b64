# The editor clients. The root Makefile includes this file and provides `build`,
# VERSION and TOOLS, the folder outside the checkout where downloaded editors are kept.

.PHONY: agent-test archive dist editor-test editor-lint nvim-test vscode-test vsix

nvim_dir        := $(TOOLS)/nvim-0.12
gopls_dir       := $(TOOLS)/gopls-0.20
code_server_dir := $(TOOLS)/code-server-4.114
node_modules    := editors/vscode/node_modules/.package-lock.json

# Platforms are spelt as VS Code does. The server uses cgo, so each is built on its own kind of machine.
dist_version  = $(or $(VERSION:v%=%),$(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' editors/vscode/package.json))
dist_platform = $(subst windows,win32,$(shell go env GOOS))-$(subst amd64,x64,$(shell go env GOARCH))
dist_name     = sextant-$(dist_version)-$(dist_platform)
dist_binary   = bin/sextant$(shell go env GOEXE)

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
	cd editors/agents && SEXTANT="$(CURDIR)/$(dist_binary)" npm test --silent

## dist: build an archive with the binary and the Neovim plugin, and the VS Code extension
dist: archive vsix

# The layout is the checkout's, so the plugin finds the binary in the same way in both.
archive: build
	rm -rf dist/$(dist_name)
	mkdir -p dist/$(dist_name)/bin dist/$(dist_name)/editors/nvim
	cp $(dist_binary) dist/$(dist_name)/bin/
	cp LICENSE dist/$(dist_name)/
	cd editors/nvim && cp -R README.md doc lsp lua plugin ../../dist/$(dist_name)/editors/nvim/
	tar -C dist -czf dist/$(dist_name).tar.gz $(dist_name)
	rm -rf dist/$(dist_name)

vsix: build $(node_modules)
	mkdir -p dist editors/vscode/bin
	cp $(dist_binary) editors/vscode/bin/
	cp LICENSE editors/vscode/
	cd editors/vscode && npm run --silent build && npx --no vsce package $(dist_version) --target $(dist_platform) \
		--no-update-package-json --no-git-tag-version \
		--no-dependencies --allow-missing-repository --no-rewrite-relative-links --out ../../dist/$(dist_name).vsix
