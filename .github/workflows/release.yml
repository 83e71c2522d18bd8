# Builds a release's files. For a tag, it then drafts the release and publishes the site.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

concurrency: release

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  site:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install --yes clang llvm
      - run: web/make
      - name: Check that the crates can be packaged
        run: scripts/crates.py
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: web/dist
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  programs:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    env:
      # Without this, Windows would need the Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - name: Keep the files' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: web/dist
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install --requirement scripts/requirements.txt
      - run: python scripts/archive.py
      - run: python scripts/try_installed.py target/archive/*/
      - run: python scripts/build_wheel.py
      - name: Try the wheel
        run: |
          python -m pip install target/wheel/*.whl
          python -c 'import starboard; assert starboard.solve(starboard.Connect4()).score == 1'
          starboard --version
      - uses: actions/upload-artifact@v6
        with:
          name: programs-${{ matrix.runner }}
          path: |
            target/archive/*.tar.gz
            target/archive/*.zip
            target/wheel/*.whl
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: programs
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: programs-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          mkdir files && mv archive/* wheel/* files && cd files
          sha256sum starboard* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag \
            --title "Starboard ${GITHUB_REF_NAME#v}" \
            --notes "See [the changelog]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)."

  pages:
    if: github.ref_type == 'tag'
    needs: programs
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
