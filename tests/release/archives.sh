# Sourced by .ci/release: the checks of the archives in $DIST.
# shellcheck shell=bash disable=SC2154

# unpack ARCHIVE DIRECTORY
unpack() {
    mkdir -p "$2"
    case $1 in
    *.zip) unzip -q "$1" -d "$2" ;;
    *) tar -xzf "$1" -C "$2" ;;
    esac
}

# take_sdk PLATFORM: unpacks it to `sdk`, which has a space in its path, beside a project in `game`.
take_sdk() {
    unpack "$DIST/libtween-$version-$1".* "$scratch/third party"
    sdk="$scratch/third party/libtween-$version-$1"
    game=$scratch/game
    cp -r tests/release/sdk "$game"
    cp c-tests/platforms/*.h c-tests/platforms/same_bits.c cpp-examples/chain.cpp "$game"
}

# Leaves the system's programs on the PATH, less Rust's, and leaves the checkout.
become_a_user() {
    mkdir "$scratch/bin"
    ln -s /usr/bin/* "$scratch/bin"
    ln -sf "$(command -v cmake)" "$scratch/bin"
    rm -f "$scratch"/bin/{cargo,rust}*
    unset CARGO_HOME RUSTUP_HOME
    export PATH=$scratch/bin HOME=$scratch
    cd "$scratch" || return
}

# build_game [cmake's arguments...]
build_game() {
    cmake -S "$game" -B "$game/build" -DCMAKE_PREFIX_PATH="$sdk" "$@"
    cmake --build "$game/build"
}

gives_the_pin() {
    # Not a pipe, which Wine's services would hold open.
    timeout 300 "$@" >"$scratch/checksum"
    diff --strip-trailing-cr "$scratch/checksum" "$root/c-tests/platforms/same_bits.pin"
}

declared_functions() { grep -oP '^\w.*?\b\Ktween_\w+(?=\()' "$sdk/include/tween.h" | sort; }

needs_only_glibc_2_17() {
    [[ $(readelf --version-info "$1" | grep -oP 'GLIBC_\K[\d.]+' | cat - <(echo 2.17) | sort -V | tail -n 1) == 2.17 ]]
    diff /dev/null <(readelf --dynamic "$1" | grep NEEDED | sed -E '/\[(lib(c|m|dl|pthread)\.so|ld-linux)/d')
}

checksums_cover_every_archive() {
    cd "$DIST" || return
    sha256sum --check --strict SHA256SUMS
    diff <(cut -c67- SHA256SUMS | sort) <(printf '%s\n' *"$version"* | sort)
}

every_archive_has_its_licences() {
    local archive notices
    for archive in "$DIST"/*"$version"*; do
        rm -rf "$scratch/unpacked"
        unpack "$archive" "$scratch/unpacked"
        notices=$core_notices
        [[ $archive != */libtween-godot-* ]] || notices=$godot_notices
        cmp LICENSE "$(find "$scratch/unpacked" -name LICENSE -o -name LICENSE.md)"
        cmp "$notices" "$(find "$scratch/unpacked" -iname 'third?party?notices.*' ! -name '*.meta')"
    done
}

every_archive_has_the_clips() {
    local archive clip name
    for archive in "$DIST"/*"$version"*; do
        unpack "$archive" "$scratch/${archive##*/}"
        for clip in clips/*.json; do
            name=${clip#clips/}
            [[ $archive != */libtween-godot-* || $name == *.schema.json ]] || name=${name%.json}.clip.json
            cmp "$clip" "$(find "$scratch/${archive##*/}" -name "$name")"
        done
    done
}

linux_sdk_runs() {
    take_sdk linux-x86_64
    diff -r include "$sdk/include"
    become_a_user
    # The flag stands for a compiler whose default is older than tween.hpp needs.
    build_game -DWITH_CXX=ON -DCMAKE_CXX_FLAGS=-std=c++14
    gives_the_pin "$game/build/scene"
    "$game/build/chain"
    "$game/build/cpp11"
    [[ $(readelf --dynamic "$game/build/scene") == *'[libtween.so.1]'* ]]
    diff <(declared_functions) <(nm --dynamic --defined-only --just-symbols "$sdk/lib/libtween.so" | sort)

    mv "$sdk" moved
    gives_the_pin "$game/build/scene_static"
    # shellcheck disable=SC2046
    c++ "$game/cpp11.cpp" -std=c++11 -o by_pkg_config $(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --cflags --libs tween)
    LD_LIBRARY_PATH=moved/lib ./by_pkg_config
}

# The C library is CentOS 7's.
linux_sdk_runs_on_glibc_2_17() {
    local programs old
    programs=$(.ci/tools/fetch-program conda sysroot_linux-64=2.17)
    old=${programs%/bin}/x86_64-conda-linux-gnu/sysroot
    take_sdk linux-x86_64
    needs_only_glibc_2_17 "$sdk/lib/libtween.so"
    cc --sysroot="$old" -B"$old/usr/lib64" -L"$old/usr/lib64" -ffp-contract=off "$game/same_bits.c" -o "$game/scene" \
        -I"$sdk/include" -L"$sdk/lib" -ltween -pthread -ldl
    gives_the_pin "$old/lib64/ld-2.17.so" --library-path "$old/lib64:$sdk/lib" "$game/scene"
}

# become_a_cross_user: as become_a_user, with the tools in `cross`.
become_a_cross_user() {
    cross=$(.ci/tools/fetch-cross)
    become_a_user
    export PATH=$PATH:$cross/usr/bin LD_LIBRARY_PATH=$cross/usr/lib/x86_64-linux-gnu
}

arm64_sdk_runs_under_qemu() {
    local program
    take_sdk linux-arm64
    needs_only_glibc_2_17 "$sdk/lib/libtween.so"
    become_a_cross_user
    build_game -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_C_FLAGS="--sysroot=$cross"
    for program in scene scene_static; do
        gives_the_pin qemu-aarch64 -cpu cortex-a72 -L "$cross/usr/aarch64-linux-gnu" "$game/build/$program"
    done
}

windows_sdk_runs_under_wine() {
    local compiler=x86_64-w64-mingw32-gcc-posix
    take_sdk windows-x86_64-mingw
    become_a_cross_user
    build_game -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$compiler
    $compiler -shared "$root/c-tests/platforms/bcryptprimitives.c" -ladvapi32 -o "$game/build/bcryptprimitives.dll"
    export WINEPREFIX=$cross/wine-prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
    gives_the_pin "$cross/usr/lib/wine/wine64" "$game/build/scene_static.exe"
    cp "$sdk/bin/tween.dll" "$game/build"
    gives_the_pin "$cross/usr/lib/wine/wine64" "$game/build/scene.exe"
    "$cross/usr/lib/wine/wineserver" --wait
}

# Nothing here can run it.
macos_sdk_links() {
    local llvm zig cpu library
    llvm=$(fetch_llvm)
    zig=$(fetch_zig)/python-zig
    take_sdk macos-universal
    for cpu in arm64 x86_64; do
        "$llvm/llvm-lipo" "$sdk/lib/libtween.dylib" -thin $cpu -output "$scratch/libtween.dylib"
        "$llvm/llvm-lipo" "$sdk/lib/libtween.a" -thin $cpu -output "$scratch/libtween.a"
        [[ $("$llvm/llvm-otool" -D "$scratch/libtween.dylib") == *@rpath/libtween.1.dylib ]]
        diff <(declared_functions) <("$llvm/llvm-nm" -gUj "$scratch/libtween.dylib" | sed -n 's/^_tween_/tween_/p' | sort)
        for library in "$scratch"/libtween.{dylib,a}; do
            "$zig" cc -target ${cpu/arm64/aarch64}-macos -I"$sdk/include" "$game/same_bits.c" "$library" -o "$game/scene"
        done
    done
}

unity_package_holds_every_desktop() {
    local library
    unpack "$DIST/org.libtween.unity-$version.tgz" "$scratch"
    for library in "$scratch"/package/Plugins/{Linux/x86_64/libtween.so,Windows/x86_64/tween.dll,macOS/AnyCPU/libtween.dylib}; do
        grep -q tween_manager_update "$library"
        grep -q PluginImporter "$library.meta"
    done
}

godot_addon_holds_every_desktop() {
    local addon=$scratch/addons/libtween library
    unpack "$DIST/libtween-godot-$version.zip" "$scratch"
    diff <(grep -oP '"\Kbin/[^"]+' "$addon/libtween.gdextension" | sort) <(cd "$addon" && printf '%s\n' bin/* | sort)
    for library in "$addon"/bin/libtween.{linux.{editor,template}.{x86_64,arm64}.so,windows.{editor,template}.x86_64.dll} \
        "$addon"/bin/libtween.macos.{editor,template}.universal.dylib; do
        grep -q libtween_init "$library"
        [[ $library != *.so ]] || needs_only_glibc_2_17 "$library"
        [[ $library != *.dylib ]] || "$(fetch_llvm)/llvm-lipo" "$library" -verify_arch arm64 x86_64
    done
}

arrives() {
    timeout 120 "$@" --headless --fixed-fps 60 2>&1 | tee "$scratch/output"
    grep -qx 'Arrived at (640.0, 360.0), with a clip' "$scratch/output"
    diff /dev/null <(sed -nE '/ERROR|WARNING/p' "$scratch/output")
}

# The editor finds the add-on by itself. Then the project is played there, and as the exported game.
godot_addon_runs_in_a_new_project() {
    local engine=${TWEEN_CACHE:-$HOME/.cache/libtween}/godot-engine
    GODOT='' bindings/godot/tools/godot --headless --version
    cp -r tests/release/godot "$scratch/project"
    sed -i "s|TEMPLATE|$engine/template|" "$scratch/project/export_presets.cfg"
    unpack "$DIST/libtween-godot-$version.zip" "$scratch/project"
    become_a_user
    # Godot 4.6 aborts as it exits from a project's first headless import with an extension.
    timeout 300 "$engine/godot" --headless --path project --import || true
    grep libtween project/.godot/extension_list.cfg
    mkdir exported
    timeout 300 "$engine/godot" --headless --path project --export-release Linux "$scratch/exported/game.bin"
    arrives "$engine/godot" --path project
    rm -r project
    arrives "$engine/play" "$scratch/exported/game.bin"
}
