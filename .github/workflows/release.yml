# Builds the wheels and the source distribution, tries each wheel, and for a tag attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: 2_28
          rust-toolchain: stable

      - name: Play the demo pool with the wheel, in Playwright's Chromium
        working-directory: dist
        run: |
          python -m pip install ./*.whl playwright
          playwright install --with-deps --only-shell chromium
          # Ubuntu otherwise keeps Chromium from making its sandbox.
          [ "$RUNNER_OS" != Linux ] || sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          overshare run builtin:demo --out "$RUNNER_TEMP/demo"
          python -c "import overshare, sys; assert [it.leng.rate for it in overshare.open_run(sys.argv[1]).groups] == [0, 1]" "$RUNNER_TEMP/demo"

      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist/*.whl

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist/*.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: [wheel, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
