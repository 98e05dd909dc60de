# A tag such as v0.1.0 gives a draft release. Started by hand, it only builds the packages.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    env:
      KRATOS_WORKBENCH_TEST_ELECTRON: '1'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: The tag is the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Let Chromium's sandbox start outside an installed package
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run check
      - run: python3 -m venv .cache/release && .cache/release/bin/pip install -r workers/requirements-test.txt
      - name: Test the packages
        env:
          KRATOS_WORKBENCH_PYTHON: ${{ github.workspace }}/.cache/release/bin/python
        run: |
          npx vitest run notices npm-package
          xvfb-run -a npx playwright test packaged

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm run package -- "-c.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - if: runner.os == 'Linux'
        run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.tar.gz
            dist/*.tgz
            dist/*.exe
            dist/*.zip
            dist/*.dmg

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum kratos-workbench-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes kratos-workbench-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
