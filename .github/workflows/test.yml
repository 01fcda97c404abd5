name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install -c constraints.txt --group dev -e .
      - run: python -m playwright install --with-deps chromium
      - run: python -m matrixc build sheets/ --check
      - run: python -m pytest -n auto --dist loadfile
        env:
          MATRIXC_REQUIRE_BROWSER: "1"

  checks:
    name: Style, types, packaging and the lowest versions
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # pip cannot install from a shallow clone's URL.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make check
      - run: bash .ci/installed
      - run: bash .ci/lowest
