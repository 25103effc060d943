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
      matrix:
        include:
          # In Debian 12, since a binary needs a C library as new as the one that it was linked to.
          - { os: ubuntu-24.04, name: linux-x86_64, binary: blitzbot, container: "rust:1-bookworm" }
          - { os: windows-latest, name: windows-x86_64, binary: blitzbot.exe }
          - { os: macos-latest, name: macos-arm64, binary: blitzbot }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    env:
      FOLDER: blitzbot-${{ matrix.name }}
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        run: scripts/setup
      - run: cargo build --release --locked
      - name: Play a short game in memory
        run: '"$BINARY" demo --seconds 5 --gif smoke.gif'
      - name: Pack it with its licences
        run: |
          mkdir "$FOLDER"
          cp "$BINARY" README.md LICENSE "$FOLDER"
          cp "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/dejavu-*/assets/*/LICENSE "$FOLDER/LICENSE-DejaVu"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar -czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.FOLDER }}
          path: ${{ env.FOLDER }}.*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./blitzbot-* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
