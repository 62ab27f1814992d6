version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - nolintlint
    - unconvert
  exclusions:
    presets:
      - std-error-handling
  settings:
    # Imports go one way: cmd, lsp, engines, then analysis and models, which do not know each other.
    depguard:
      rules:
        analysis:
          files: ["**/analysis/**"]
          deny: [{ pkg: darn/models }, { pkg: darn/engines }, { pkg: darn/lsp }, { pkg: go.lsp.dev }]
        models:
          files: ["**/models/**"]
          deny: [{ pkg: darn/analysis }, { pkg: darn/engines }, { pkg: darn/lsp }, { pkg: go.lsp.dev }]
        engines:
          files: ["**/engines/**"]
          deny: [{ pkg: darn/lsp }, { pkg: go.lsp.dev }]

formatters:
  enable:
    - gofmt
