name: Playground

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: make check-playground playground
      - run: .venv/bin/python -m playwright install --with-deps chromium
      - run: .venv/bin/python -m pytest tests/playground
        env:
          MATRIXC_REQUIRE_BROWSER: "1"
          MATRIXC_REQUIRE_PLAYGROUND: "1"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: editors/playground/dist

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
