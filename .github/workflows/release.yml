name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x # The newest patch; go.mod names the oldest that builds.
          check-latest: true
      - run: go test ./...
      - uses: goreleaser/goreleaser-action@v7
        with:
          version: v2.11.2
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          HOOKCTL_OWNER: ${{ github.repository_owner }}
          HOOKCTL_TAP: ${{ vars.HOOKCTL_TAP || 'homebrew-tap' }}
          HOOKCTL_TAP_TOKEN: ${{ secrets.HOOKCTL_TAP_TOKEN }}
