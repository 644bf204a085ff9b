# Builds the wheels, tests each on its own system, and for a tag attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash -leo pipefail {0} # a login shell, which activates the conda environment

jobs:
  linux:
    name: Build for Linux and Windows, and test on Linux
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --privileged # for the mounts of the bare root
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git make python3
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: make wheels test-wheel test-arm
      - run: build/wheel-tools/bin/python -m build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-linux-and-windows
          path: dist

  windows:
    name: Test on Windows
    needs: linux
    runs-on: windows-2025
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: test
          create-args: python=${{ matrix.python }} pip mesalib=25.0.5
      - uses: actions/download-artifact@v4
        with:
          name: dist-linux-and-windows
          path: dist
      - run: python -m pip install "$(echo dist/*win_amd64.whl)[test]" build
      # A runner has no graphics driver. The packaging tests build from source, with Zig.
      - run: python -m pytest -n auto -m "not browser and not tools and not wgl"

  macos:
    name: Build and test on macOS
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: test
          # From conda-forge, Numba is there for both processors.
          create-args: python=3.11 pip mesalib=25.0.5 numba
      - run: python -m pip install build && python -m build --wheel
      - run: python -m pip install "$(echo dist/*.whl)[test]"
      - run: python -m pytest -n auto -m "not browser and not tools"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
