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

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
