name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test-and-bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, bundle: svmgui, program: svmgui/svmgui }
          - { os: windows-latest, bundle: svmgui, program: svmgui/svmgui-console.exe }
          - { os: macos-latest, bundle: svmgui.app, program: svmgui.app/Contents/MacOS/svmgui }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - name: Test
        run: python packaging/bootstrap.py test
      - name: Lint and check types
        if: runner.os == 'Linux'
        run: python packaging/bootstrap.py check
      - name: Check the wheel
        run: python packaging/check_wheel.py
      - name: Build the bundle
        run: python packaging/bootstrap.py bundle
      - name: Try the bundle
        run: |
          dist/${{ matrix.program }} fit --example iris
          dist/${{ matrix.program }} export --example iris -o dist/iris.png
      # An artifact on its own would lose symbolic links and execute permissions.
      - name: Pack the bundle
        run: tar -czf svmgui-${{ runner.os }}.tar.gz -C dist ${{ matrix.bundle }}
      - uses: actions/upload-artifact@v4
        with:
          name: svmgui-${{ runner.os }}
          path: svmgui-${{ runner.os }}.tar.gz
