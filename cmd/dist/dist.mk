# Packages, and the test of the Windows program. The root Makefile includes this file.
# GOOS, GOARCH and CC in the environment choose the platform of `archive` and `vsix`.

.PHONY: archive dist dist-binary dist-native dist-linux-amd64 dist-linux-arm64 dist-windows notices-test vsix windows-test

# Platforms are spelt as VS Code does.
dist_version  = $(or $(VERSION:v%=%),$(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' editors/vscode/package.json))
dist_platform = $(subst windows,win32,$(shell go env GOOS))-$(subst amd64,x64,$(shell go env GOARCH))
dist_name     = sextant-$(dist_version)-$(dist_platform)
dist_tree     = dist/unpacked/$(dist_name)

for_windows := CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc
checksums   := cd dist && shasum -a 256 sextant-* >SHA256SUMS

## dist: on Linux, build the archives and VS Code extensions for Linux on x64 and arm64, and Windows
dist: dist-linux-amd64 dist-linux-arm64 dist-windows
	$(checksums)

## dist-native: build the archive and the extension for this machine alone
dist-native: archive vsix
	$(checksums)

dist-linux-amd64:
	$(call require_program,x86_64-linux-gnu-gcc,gcc-x86-64-linux-gnu libc6-dev-amd64-cross)
	CGO_ENABLED=1 GOOS=linux GOARCH=amd64 CC=x86_64-linux-gnu-gcc $(MAKE) archive vsix

dist-linux-arm64:
	$(call require_program,aarch64-linux-gnu-gcc,gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
	CGO_ENABLED=1 GOOS=linux GOARCH=arm64 CC=aarch64-linux-gnu-gcc $(MAKE) archive vsix

dist-windows:
	$(call require_program,x86_64-w64-mingw32-gcc,gcc-mingw-w64-x86-64-win32)
	$(for_windows) $(MAKE) archive vsix

# The layout is the checkout's, so the Neovim plugin finds the binary in the same way in both.
dist-binary:
	rm -rf $(dist_tree)
	go build $(ldflags) -o $(dist_tree)/bin/ ./cmd/sextant
	cp LICENSE $(dist_tree)/
	cmd/dist/notices go >$(dist_tree)/NOTICES.txt

# Windows has had tar since 2018.
archive: dist-binary
	mkdir -p $(dist_tree)/editors/nvim
	cd editors/nvim && cp -R README.md doc lsp lua plugin ../../$(dist_tree)/editors/nvim/
	tar -C $(dir $(dist_tree)) -czf dist/$(dist_name).tar.gz $(dist_name)

vsix: dist-binary $(node_modules)
	rm -rf editors/vscode/bin
	cp -R $(addprefix $(dist_tree)/,bin LICENSE NOTICES.txt) editors/vscode/
	cmd/dist/notices npm >>editors/vscode/NOTICES.txt
	cd editors/vscode && npm run --silent build && npx --no vsce package $(dist_version) --target $(dist_platform) \
		--no-update-package-json --no-git-tag-version \
		--no-dependencies --allow-missing-repository --no-rewrite-relative-links --out ../../dist/$(dist_name).vsix

## notices-test: check the licence notices of the packages, without building them
notices-test:
	cmd/dist/notices-test

wine_env  := WINEPREFIX="$(TOOLS)/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
wine_prng := $(TOOLS)/wine/drive_c/windows/system32/bcryptprimitives.dll

## windows-test: cross-compile for Windows, and run under Wine the tests that need no git
windows-test: $(wine_prng)
	$(wine_env) $(for_windows) go test -exec wine -tags wine -ldflags -checklinkname=0 -count 1 ./cmd/sextant \
		-run 'Portable|ServerAnswersAsTheCommandLine|ShareAWorkspace|WhatReleasesStored'; \
		status=$$?; $(wine_env) wineserver -k; exit $$status

$(wine_prng): testdata/wine/prng.c
	$(call require_program,x86_64-w64-mingw32-gcc,gcc-mingw-w64-x86-64-win32)
	$(call require_program,wine,wine wine64)
	mkdir -p "$(TOOLS)" && $(wine_env) wineboot --init
	x86_64-w64-mingw32-gcc -shared -o "$@" $< -ladvapi32
