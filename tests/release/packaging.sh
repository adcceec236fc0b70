# Sourced by .ci/release: the checks of the packagers, the recipes and the workflow.
# shellcheck shell=bash disable=SC2154

enter_a_copy() {
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -xC "$scratch"
    cd "$scratch" || return
}

# refuses MESSAGE COMMAND...
refuses() {
    if "${@:2}" >"$scratch/refusal" 2>&1; then return 1; fi
    grep -F "$1" "$scratch/refusal"
}

drift_in_the_notices_is_noticed() {
    enter_a_copy
    sed -i '/^Crate: godot-core /d' bindings/godot/THIRD-PARTY-NOTICES.txt
    refuses 'bindings/godot/THIRD-PARTY-NOTICES.txt is out of date' packaging/notices --check
    sed -i 's/^Crate: slotmap [^ ]*/Crate: slotmap 0.1.0/' THIRD-PARTY-NOTICES.txt
    refuses ': THIRD-PARTY-NOTICES.txt is out of date' packaging/notices --check
}

packagers_refuse_without_licences() {
    local missing packager
    enter_a_copy
    rm {.,bindings/godot}/THIRD-PARTY-NOTICES.txt
    for missing in THIRD-PARTY-NOTICES.txt LICENSE; do
        rm -f $missing
        for packager in packaging/{release,archive} bindings/{dotnet,godot/tools}/package; do
            refuses "$missing is missing" "$packager"
        done
    done
}

# tests/header.rs compares the header's version.
versions_agree() {
    local file
    for file in bindings/{godot,dotnet/generator}/Cargo.toml bindings/unity/package.json packaging/vcpkg/*/vcpkg.json; do
        grep -E "^ *\"?version\"?( =|:) \"$version\"" "$file"
    done
}

linters_pass() {
    local programs
    programs=$(.ci/tools/fetch-program conda actionlint=1.7.12 shellcheck=0.11.0)
    export PATH=$programs:$PATH
    actionlint .github/workflows/*.yml
    shellcheck --external-sources --source-path=packaging --source-path=. --severity=warning \
        packaging/{archive,build,notices,release,*.sh} bindings/godot/tools/package tests/release/*.sh .ci/release
}

# chooses TRIPLES [cmake's arguments...]
chooses() {
    [[ $(cmake "${@:2}" -P "$scratch/print.cmake" 2>&1) == "$1" ]]
}

# With the variables that each platform's toolchain sets.
cmake_chooses_rust_targets() {
    # shellcheck disable=SC2016
    printf 'cmake_minimum_required(VERSION 3.21)\ninclude("%s")\nmessage("${rust_targets}")\n' \
        "$root/cmake/rust-targets.cmake" >"$scratch/print.cmake"
    local mac=-DCMAKE_SYSTEM_NAME=Darwin ios=(-DCMAKE_SYSTEM_NAME=iOS -DIOS=1 -DCMAKE_OSX_ARCHITECTURES=arm64)
    chooses '' $mac
    chooses x86_64-apple-darwin $mac -DCMAKE_OSX_ARCHITECTURES=x86_64
    chooses 'aarch64-apple-darwin;x86_64-apple-darwin' $mac -DCMAKE_OSX_ARCHITECTURES='arm64;x86_64'
    chooses aarch64-apple-ios "${ios[@]}" -DCMAKE_OSX_SYSROOT=iphoneos
    chooses aarch64-apple-ios-sim "${ios[@]}" -DCMAKE_OSX_SYSROOT=iphonesimulator
    chooses aarch64-linux-android -DANDROID=1 -DCMAKE_SYSTEM_PROCESSOR=aarch64
    chooses armv7-linux-androideabi -DANDROID=1 -DCMAKE_SYSTEM_PROCESSOR=armv7-a
    chooses i686-pc-windows-msvc -DMSVC=1 -DCMAKE_C_COMPILER_ARCHITECTURE_ID=X86
    refuses 'has ppc' cmake $mac -DCMAKE_OSX_ARCHITECTURES=ppc -P "$scratch/print.cmake"
    refuses 'Set TWEEN_RUST_TARGET' cmake -DCMAKE_CROSSCOMPILING=1 -P "$scratch/print.cmake"
}

# Optimising the library would take most of the time, and changes nothing about a package.
build_unoptimised() { export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off; }

# Zig takes minutes to set up, so the installed compilers stand in for packaging/build. The add-on's library is a text.
archives_are_made() {
    local stage=$scratch/packaging/staging/linux-x86_64
    build_unoptimised
    cmake -B "$scratch/build" -DCMAKE_INSTALL_LIBDIR=lib
    cmake --build "$scratch/build"
    cmake --install "$scratch/build" --prefix "$stage/sdk"
    install -D README.md "$stage/godot/libtween.linux.editor.x86_64.so"
    CARGO_TARGET_DIR=$scratch packaging/archive
    ls "$DIST"/{"libtween-$version-linux-x86_64.tar.gz","libtween-godot-$version.zip","org.libtween.unity-$version.tgz"}
}

conan_package_works() {
    local programs shared
    programs=$(.ci/tools/fetch-program pypi conan==2.26.2)
    build_unoptimised
    enter_a_copy
    export CONAN_HOME=$scratch.conan
    "$programs/conan" profile detect
    for shared in False True; do
        "$programs/conan" create packaging/conan --no-remote --options "libtween/*:shared=$shared"
    done
}

vcpkg_port_works() {
    local programs
    programs=$(.ci/tools/fetch-program conda vcpkg=2023.04.15)
    build_unoptimised
    export PATH=$PATH:$programs VCPKG_ROOT=${programs%/bin}/share/vcpkg VCPKG_FORCE_SYSTEM_BINARIES=1
    vcpkg install libtween --disable-metrics --no-binarycaching --enforce-port-checks --overlay-ports=packaging/vcpkg \
        --x-install-root="$scratch/vcpkg" --x-buildtrees-root="$scratch/builds" --x-packages-root="$scratch/packages" \
        --downloads-root="$scratch/downloads"
    cmake -S packaging/conan/test_package -B "$scratch/game" -DCMAKE_PREFIX_PATH="$scratch/vcpkg/x64-linux"
    cmake --build "$scratch/game"
    "$scratch/game/game"
}
