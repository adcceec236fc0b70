# Sourced by packaging/build. `use_PLATFORM` sets up that platform's tools, and describes it:
#   targets      its Rust triples
#   cargo        the program that builds for them
#   configure    the command that configures a CMake build for it
#   godot_files  the add-on's libraries, as `SYSTEM.USE.PROCESSOR.SUFFIX`
# shellcheck shell=bash disable=SC2034,SC2154

cargo=cargo
configure=(cmake)

# These four are built on Debian 12 for x86-64, with tools that are fetched.

# The add-on needs a later Rust than the library does.
use_fetched_rust() {
    [[ $(uname -sm) == 'Linux x86_64' ]] || fail "$platform is built on Linux for x86-64"
    need cc make
    rust=$("$root/.ci/tools/fetch-rust" 1.94.0 {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin})
    export PATH=$rust/bin:$PATH
    configure+=(-DTWEEN_RUSTC="$rust/bin/rustc")
}

# use_zig ZIG_TARGET. Zig links for an old glibc and for macOS, with neither at hand.
use_zig() {
    local programs
    use_fetched_rust
    programs=$(fetch_zig)
    export PATH=$programs:$PATH
    cargo='cargo-zigbuild'
    configure+=(-DCMAKE_C_COMPILER="$programs/python-zig;cc;-target;$1" -DCMAKE_C_COMPILER_WORKS=ON)
}

use_linux() {
    targets=("$1-unknown-linux-gnu.2.17")
    godot_files=(linux.{editor,template}."$2".so)
    use_zig "$1-linux-gnu.2.17"
    configure+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$1" -DTWEEN_RUST_TARGET="${targets[0]}")
}

use_linux-x86_64() { use_linux x86_64 x86_64; }
use_linux-arm64() { use_linux aarch64 arm64; }

use_macos-universal() {
    local llvm
    targets=({aarch64,x86_64}-apple-darwin)
    godot_files=(macos.{editor,template}.universal.dylib)
    use_zig aarch64-macos
    llvm=$(fetch_llvm)
    export PATH=$PATH:$llvm MACOSX_DEPLOYMENT_TARGET=11.0
    # With a root for each processor, CMake does not look for Apple's SDKs.
    configure+=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_OSX_ARCHITECTURES='arm64;x86_64' -DCMAKE_APPLE_ARCH_SYSROOTS='/;/')
}

# conda-forge has no standard library for MinGW, so it is compiled from source and added to the toolchain.
add_standard_library() {
    local libraries=$rust/lib/rustlib/$1/lib crate=$builds/std
    [[ ! -d $libraries ]] || return 0
    rm -rf "$crate" "$libraries.new"
    mkdir -p "$crate/src" "$libraries.new"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$crate/Cargo.toml"
    : >"$crate/src/lib.rs"
    # It is kept for later releases, so it is optimised even for a trial that is not.
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes CARGO_PROFILE_RELEASE_OPT_LEVEL=3 cargo build --quiet --release \
        --target "$1" --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target" \
        -Zbuild-std=std,panic_unwind -Zbuild-std-features=panic-unwind
    find "$crate/target/$1" -name '*.rlib' ! -name 'libempty*' -exec cp -t "$libraries.new" {} +
    mv "$libraries.new" "$libraries"
    rm -r "$crate"
}

use_windows-x86_64-mingw() {
    local cross compiler=x86_64-w64-mingw32-gcc-posix
    targets=(x86_64-pc-windows-gnu)
    godot_files=(windows.{editor,template}.x86_64.dll)
    use_fetched_rust
    cross=$("$root/.ci/tools/fetch-cross")
    export PATH=$PATH:$cross/usr/bin LD_LIBRARY_PATH=$cross/usr/lib/x86_64-linux-gnu
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=$compiler
    add_standard_library "${targets[0]}"
    configure+=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$compiler")
}

# The rest take their makers' tools, and the installed Rust with their targets.

use_installed_rust() {
    local target
    need cargo rustc
    for target in "${targets[@]}"; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || fail "$platform needs: rustup target add $target"
    done
}

use_windows-x86_64-msvc() {
    [[ ${OS:-} == Windows_NT ]] || fail "$platform is built on Windows, with Visual Studio"
    targets=(x86_64-pc-windows-msvc)
    godot_files=(windows.{editor,template}.x86_64.dll)
    use_installed_rust
    configure+=(-A x64)
}

# use_android TRIPLE ABI GODOT_PROCESSOR
use_android() {
    local level=21 ndk=${ANDROID_NDK_HOME:-} linker
    [[ -f $ndk/build/cmake/android.toolchain.cmake ]] || fail "$platform needs the Android NDK, in ANDROID_NDK_HOME"
    targets=("$1")
    godot_files=("android.template.$3.so")
    use_installed_rust
    linker=("$ndk"/toolchains/llvm/prebuilt/*/bin/"${1/armv7/armv7a}$level-clang")
    export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$1")_LINKER=${linker[0]}"
    configure+=(--toolchain "$ndk/build/cmake/android.toolchain.cmake" -DANDROID_ABI="$2" -DANDROID_PLATFORM="$level")
}

use_android-arm64() { use_android aarch64-linux-android arm64-v8a arm64; }
use_android-armv7() { use_android armv7-linux-androideabi armeabi-v7a arm32; }
use_android-x86_64() { use_android x86_64-linux-android x86_64 x86_64; }

use_ios-arm64() {
    [[ $(uname -s) == Darwin ]] || fail "$platform is built on macOS, with Xcode"
    targets=(aarch64-apple-ios)
    godot_files=(ios.template.arm64.dylib)
    use_installed_rust
    export IPHONEOS_DEPLOYMENT_TARGET=12.0
    configure+=(-DCMAKE_SYSTEM_NAME=iOS -DCMAKE_OSX_ARCHITECTURES=arm64)
}

# This is Unity's build, which old and new versions of Emscripten can link. The add-on has none for the web, where
# Godot loads only what was linked by the same Emscripten as the engine.
use_web() {
    targets=(wasm32-unknown-emscripten)
    godot_files=()
    need emcmake
    use_fetched_rust
    # shellcheck disable=SC1091
    (source "$root/bindings/dotnet/toolchain.sh" && build_for_webgl --locked --target-dir "$builds/cargo")
    configure=(emcmake "${configure[@]}" -DTWEEN_RUN_CARGO=OFF)
}
