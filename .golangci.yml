version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - nolintlint
    - usestdlibvars
  exclusions:
    rules:
      # MCP has deprecated roots, but they are how today's clients name the workspace.
      - path: cmd/sextant/(internal/mcp/roots|mcp_test|mcp_trees_test)\.go
        linters: [staticcheck]
        text: the roots feature is deprecated

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
