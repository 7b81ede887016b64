# The editor clients. The root Makefile includes this file and provides `build`, the
# packages, and TOOLS, the folder outside the checkout where downloaded editors are kept.

.PHONY: agent-test editor-test editor-lint editor-tools eglot-test helix-test nvim-test vscode-test

nvim_dirs       := $(TOOLS)/nvim-0.11 $(TOOLS)/nvim-0.12
gopls_dir       := $(TOOLS)/gopls-0.20
code_server_dir := $(TOOLS)/code-server-4.114
helix_dir       := $(TOOLS)/helix-25.07
emacs_dir       := $(TOOLS)/emacs-30.2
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

# All that editor-test downloads, so that .ci/run can fetch it while Go compiles.
editor-tools: $(addsuffix /.installed,$(nvim_dirs) $(gopls_dir) $(helix_dir) $(code_server_dir)) $(node_modules)
	$(call require_program,chromium,chromium)
	$(call require_program,luacheck,lua-check)
	$(call require_program,tmux,tmux)

## editor-test: lint both clients and test them in Neovim and VS Code, and the bare server in Helix
editor-test: editor-lint nvim-test helix-test vscode-test

editor-lint: $(node_modules)
	$(call require_program,luacheck,lua-check)
	cd editors/nvim && luacheck --quiet .
	cd editors/vscode && npm run --silent lint

# Both suites test what is shipped, unpacked or installed away from the checkout.
nvim-test: archive $(nvim_dirs:%=%/.installed) $(gopls_dir)/.installed
	for nvim in $(nvim_dirs); do \
		PATH="$(gopls_dir)/bin:$$PATH" "$$nvim/bin/nvim" --clean --headless -n \
			-l editors/nvim/test/run.lua dist/$(dist_name).tar.gz || exit; \
	done

vscode-test: vsix $(code_server_dir)/.installed
	$(call require_program,chromium,chromium)
	cd editors/vscode && CODE_SERVER="$(code_server_dir)/bin/code-server" VSIX="$(CURDIR)/dist/$(dist_name).vsix" npm test --silent

# Runs the command $(2), from the folder of programs $(1), in a fresh copy of the shop.
define in_shop
dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && cp -R editors/testdata/shop "$$dir" && cd "$$dir/shop" && git init --quiet && \
	PATH="$(CURDIR)/bin:$(1):$$PATH" SEXTANT_CACHE_DIR="$$dir/cache" $(2)
endef

helix-test: build $(helix_dir)/.installed
	$(call require_program,tmux,tmux)
	$(call in_shop,$(helix_dir)/bin,"$(CURDIR)/editors/plain/helix.sh")

## eglot-test: test the bare server in Emacs, which is too large (1 GB) for editor-test to install
eglot-test: build $(emacs_dir)/.installed
	$(call in_shop,$(emacs_dir)/bin,emacs --batch -Q -l "$(CURDIR)/editors/plain/eglot.el")

## agent-test: call each MCP tool with the protocol's official TypeScript client
agent-test: build editors/agents/node_modules/.package-lock.json
	cd editors/agents && SEXTANT="$(CURDIR)/bin/sextant" npm test --silent
