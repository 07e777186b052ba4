version: "2"
run:
  build-tags: [e2e]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, errorlint, misspell, nolintlint, unconvert]
  settings:
    misspell:
      mode: restricted # comments only: tests misspell gates on purpose
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
