# Hooks for the pre-commit tool. docs/impact.md shows how to use them.
- id: sextant-check
  name: sextant finds no broken use
  description: Stops a commit that breaks a use of a definition. Builds Sextant, which needs a C compiler.
  language: golang
  entry: sextant impact --check
  args: [--staged]
  # Sextant asks git for the change, which may be nothing but removed files.
  pass_filenames: false
  always_run: true
  # A hook that passes may still have doubts or warnings to show.
  verbose: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0

- id: sextant-check-system
  name: sextant finds no broken use
  description: The same, with the sextant that is on PATH.
  language: system
  entry: sextant impact --check
  args: [--staged]
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0
