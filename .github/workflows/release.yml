# On a tag such as v1.1.0, builds every platform and drafts a release of the archives. See docs/platforms.md.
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
          - { name: linux, platforms: linux-x86_64 linux-arm64, runner: ubuntu-24.04, container: "rust:1.94-bookworm" }
          - { name: macos, platforms: macos-universal, runner: ubuntu-24.04, container: "rust:1.94-bookworm" }
          - { name: mingw, platforms: windows-x86_64-mingw, runner: ubuntu-24.04, container: "rust:1.94-bookworm" }
          - { name: web, platforms: web, runner: ubuntu-24.04, container: "rust:1.94-bookworm", packages: emscripten }
          - { name: msvc, platforms: windows-x86_64-msvc, runner: windows-2022, targets: x86_64-pc-windows-msvc }
          - { name: ios, platforms: ios-arm64, runner: macos-15, targets: aarch64-apple-ios }
          - name: android
            platforms: android-arm64 android-armv7 android-x86_64
            runner: ubuntu-24.04
            targets: aarch64-linux-android,armv7-linux-androideabi,x86_64-linux-android
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      PLATFORMS: ${{ matrix.platforms }}
      PACKAGES: ${{ matrix.packages }}
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.container
        run: apt-get update && xargs apt-get install -y --no-install-recommends cmake python3-venv <<<"$PACKAGES"
      - if: matrix.container
        uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - if: matrix.targets
        run: rustup toolchain install 1.94.0 --profile minimal --target "$TARGETS" && rustup default 1.94.0
      - run: xargs bash packaging/build <<<"$PLATFORMS"
      - name: Run the MSVC SDK, with each C runtime
        if: matrix.name == 'msvc'
        run: |
          for runtime in MultiThreaded MultiThreadedDebugDLL; do
            cp -r tests/release/sdk "$runtime"
            cp c-tests/platforms/*.h c-tests/platforms/same_bits.c "$runtime"
            sdk=$PWD/target/packaging/staging/windows-x86_64-msvc/sdk
            cmake -S "$runtime" -B "$runtime/build" -DCMAKE_PREFIX_PATH="$sdk" -DCMAKE_MSVC_RUNTIME_LIBRARY="$runtime"
            cmake --build "$runtime/build" --config Debug
            for program in scene scene_static; do
              PATH=$sdk/bin:$PATH "$runtime/build/Debug/$program" |
                diff --strip-trailing-cr - c-tests/platforms/same_bits.pin
            done
          done
      # An artifact would lose the symbolic links.
      - run: tar -cf "staging-${{ matrix.name }}.tar" target/packaging/staging
      - uses: actions/upload-artifact@v4
        with: { name: "staging-${{ matrix.name }}", path: "staging-*.tar", if-no-files-found: error }

  archive:
    needs: build
    runs-on: ubuntu-24.04
    container: rust:1.94-bookworm
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: apt-get update && apt-get install -y --no-install-recommends cmake python3-venv zip
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - uses: actions/download-artifact@v4
        with: { pattern: "staging-*", merge-multiple: true }
      - run: for staged in staging-*.tar; do tar -xf "$staged"; done
      - run: packaging/notices --diff
      - run: packaging/archive
      # In a container the checkout belongs to another user.
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/release --trial dist
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist, if-no-files-found: error }

  publish:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: dist, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "libtween ${GITHUB_REF_NAME#v}"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
