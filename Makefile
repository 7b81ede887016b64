# Building and testing need Go, a C compiler and git. Other tools are fetched on first use.

.PHONY: build install test race lint record-release help

# A release sets VERSION. Without it, the binary reports what Go knows of the commit.
VERSION ?=
ldflags := $(if $(VERSION),-ldflags '-X main.version=$(VERSION)')

TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sextant-tools
linter_version := v2.12.2
linter := $(TOOLS)/golangci-lint-$(linter_version)/golangci-lint
workflow_linter_version := v1.7.12

## build: build bin/sextant
build:
	go build $(ldflags) -o bin/ ./cmd/sextant

## install: put sextant in Go's folder of programs
install:
	go install $(ldflags) ./cmd/sextant

## test: run the Go tests
test:
	go test ./...

# The tests that it leaves out are slow under the detector, and those of the commands run the same code.
## race: run the Go tests under the race detector, but for those of single languages and of packs
race:
	GORACE=atexit_sleep_ms=0 go test -race $$(go list ./... | grep -v -e /index/lang/internal/ -e /internal/pack)

## lint: run gofmt, go vet, golangci-lint and actionlint
lint: $(linter)
	@unformatted=$$(gofmt -l cmd engine index lsp testdata) && [ -z "$$unformatted" ] || \
		{ echo "Run gofmt on:" $$unformatted >&2; exit 1; }
	go vet ./...
	"$(linter)" run
	go run github.com/rhysd/actionlint/cmd/actionlint@$(workflow_linter_version) .github/workflows/*.yml

$(linter):
	GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(linter_version)

## record-release: record what the release VERSION promises; see docs/dev/releases.md
record-release:
	$(if $(VERSION),,$(error name the release, as in: make record-release VERSION=v1.0.0))
	go test ./cmd/sextant -run TestReleasedInterface -record $(VERSION)

## help: list these targets
help:
	@sed -n 's/^## //p' $(MAKEFILE_LIST)

include editors/editors.mk cmd/dist/dist.mk
