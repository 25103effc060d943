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
          - { os: ubuntu-24.04, name: linux-x86_64, binary: blitzbot }
          - { os: windows-latest, name: windows-x86_64, binary: blitzbot.exe }
          - { os: macos-latest, name: macos-arm64, binary: blitzbot }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      FOLDER: blitzbot-${{ matrix.name }}
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: scripts/setup
      - run: cargo build --release --locked
      - name: Play a short game in memory
        run: '"$BINARY" demo --seconds 5 --gif smoke.gif'
      - name: Pack it with its licences
        run: |
          mkdir "$FOLDER"
          cp "$BINARY" README.md LICENSE "$FOLDER"
          cp ~/.cargo/registry/src/*/dejavu-*/assets/*/LICENSE "$FOLDER/LICENSE-DejaVu"
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.FOLDER }}
          path: ${{ env.FOLDER }}.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
