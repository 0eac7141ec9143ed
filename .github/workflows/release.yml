name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-14]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: graalvm/setup-graalvm@v1
        with:
          java-version: "25"
          distribution: graalvm-community
          cache: maven
      - run: native/build
      - name: Run the scenarios that need no other program
        run: mvn --batch-mode test -Dcrib.binary="$PWD/target/dist/bin/crib" -Dgroups=scenario -DexcludedGroups=tools
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/crib-*.tar.gz
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - uses: actions/attest-build-provenance@v2
        with:
          subject-path: crib-*.tar.gz
      - run: |
          sha256sum crib-*.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." crib-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
