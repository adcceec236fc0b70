# Sourced by the packagers. It keeps to what macOS's bash 3.2 has.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
dist=${DIST:-$root/dist}
[[ $dist == /* ]] || dist=$PWD/$dist
builds=${CARGO_TARGET_DIR:-$root/target}/packaging
[[ $builds == /* ]] || builds=$PWD/$builds
# Each platform's directory here holds its sdk/ and the add-on's libraries in godot/.
staging=$builds/staging
core_notices=$root/THIRD-PARTY-NOTICES.txt
godot_notices=$root/bindings/godot/THIRD-PARTY-NOTICES.txt
# Where two fill the same place in a plugin, the later one is taken.
platforms=(
    linux-{x86_64,arm64} macos-universal windows-x86_64-{mingw,msvc} android-{arm64,armv7,x86_64} ios-arm64 web
)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# need PROGRAM...
need() {
    local program missing=''
    for program; do command -v "$program" >/dev/null || missing="$missing $program"; done
    [[ -z $missing ]] || fail "these programs are needed, and are not on the PATH:$missing"
}

# need_platforms PLATFORM...
need_platforms() {
    local platform
    for platform; do
        [[ " ${platforms[*]} " == *" $platform "* ]] || fail "$platform is not one of the platforms: ${platforms[*]}"
    done
}

# need_licences NOTICES: nothing may be shipped without them.
need_licences() {
    [[ -s $root/LICENSE ]] || fail "LICENSE is missing or empty"
    [[ -s $1 ]] || fail "${1#"$root"/} is missing or empty; packaging/notices writes it"
}

# Each prints the directory of its programs.
fetch_zig() { "$root/.ci/tools/fetch-program" pypi cargo-zigbuild==0.24.0 ziglang==0.15.2; }
fetch_llvm() { "$root/.ci/tools/fetch-program" conda llvm-tools=22.1.2; }

# copy_manual PAGE FILE. Its pictures and links lead into the repository, so they go or become plain text.
copy_manual() {
    sed -E '/^!\[/d; s/\[([^]]+)\]\([^)]+\.md[^)]*\)/\1/g' "$root/docs/$1" >"$2"
}
