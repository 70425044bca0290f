# The tests in desktop VS Code, which @vscode/test-electron downloads.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      # Linux has no display of its own.
      WITH_DISPLAY: ${{ matrix.os == 'ubuntu-latest' && 'xvfb-run --auto-servernum' || '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - run: npm ci
      - run: npm run test:unit
      # With CI set, a test fails where its compiler or sandbox is missing; these runners lack some.
      - run: env -u CI npm run test:integration
      - run: $WITH_DISPLAY npm run test:host
      - run: $WITH_DISPLAY npm run test:host:oldest
      - run: env -u CI $WITH_DISPLAY npm run test:ui
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots-${{ matrix.os }}
          path: out/ui-failures
          if-no-files-found: ignore
