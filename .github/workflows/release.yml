# Builds each platform's archive and extension on that platform. A tag puts them in a draft release.
# actionlint checks this file (.ci/install), but it has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since a binary needs the C library that it was built with, or a later one.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      GOFLAGS: -trimpath
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag is darn's version
        if: github.ref_type == 'tag'
        run: test "$(go run ./cmd/darn version)" = "darn ${GITHUB_REF_NAME#v}"
      - name: Build
        run: .ci/archive "$RUNNER_TEMP/dist"
      - name: Mend the examples with what was built
        run: |
          cp examples/*.c "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          if [ "$RUNNER_OS" = Windows ]; then 7z x dist/*.zip; else tar -xzf dist/*.tar.gz; fi
          darn/darn bundle verify darn
          darn/darn fix --write average.c
          gcc -o average average.c
          darn/darn fix factorial.c | grep -F 'i <= n'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: ${{ runner.temp }}/dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum darn-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes darn-* SHA256SUMS
