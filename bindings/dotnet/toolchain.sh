# Sourced by the scripts that compile C#: installs Mono and the .NET SDK, and builds and runs for either.
# A runtime is `mono`, `dotnet` or, for compiling only, `netstandard`.
# Everything is compiled at Unity's language level.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${TWEEN_CACHE:-$HOME/.cache/libtween}
netstandard=$cache/netstandard-2.1.dll
package=$root/bindings/unity
native=${CARGO_TARGET_DIR:-$root/target}/release
export DOTNET_ROOT=$cache/dotnet/lib/dotnet DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_HOST_PATH=$DOTNET_ROOT/dotnet

install_debian() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# install_conda FOLDER [micromamba's arguments...]
install_conda() {
    command -v micromamba >/dev/null || { echo "micromamba is needed to install the .NET SDK" >&2; return 1; }
    micromamba create -q -y -c conda-forge -p "$@"
}

install_runtimes() {
    if ! command -v mono >/dev/null || [[ ! -f /usr/lib/mono/4.5/System.Numerics.dll ]]; then
        install_debian mono-runtime libmono-system-core4.0-cil libmono-system-numerics4.0-cil
    fi
    [[ -x $DOTNET_ROOT/dotnet ]] || install_conda "$cache/dotnet" dotnet-sdk=10
}

# .NET Standard 2.1 is Unity's API profile. Later SDKs than 6 download its reference assembly on demand.
install_netstandard() {
    [[ ! -f $netstandard ]] || return 0
    rm -rf "$cache/dotnet-6"
    install_conda "$cache/dotnet-6" --no-deps dotnet-sdk=6
    mv "$cache"/dotnet-6/lib/dotnet/packs/NETStandard.Library.Ref/2.1.0/ref/*/netstandard.dll "$netstandard"
    rm -r "$cache/dotnet-6"
}

build_native() {
    cargo build --quiet --release --lib --manifest-path "$root/Cargo.toml"
}

# build_for_webgl [cargo's arguments...]
# Rust's prebuilt standard library needs a later Emscripten than Unity's, for its unwinding and its instructions. So
# that is compiled here too, with neither.
build_for_webgl() {
    if [[ ! -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]; then
        echo "WebGL needs the standard library's source: rustup component add rust-src" >&2
        return 1
    fi
    RUSTC_BOOTSTRAP=1 RUSTFLAGS='-Ctarget-cpu=mvp -Cpanic=abort' cargo rustc --quiet --release --lib \
        --target wasm32-unknown-emscripten --crate-type staticlib \
        -Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size "$@"
}

# compile RUNTIME OUTPUT [csc's arguments...]. Other assemblies are looked for beside the output.
compile() {
    local runtime=$1 output=$2 references
    shift 2
    case $runtime in
    mono) references=(/usr/lib/mono/4.5/{mscorlib,System,System.Core,System.Numerics}.dll) ;;
    dotnet) references=("$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll) ;;
    netstandard) references=("$netstandard") ;;
    esac
    mkdir -p "${output%/*}"
    local kind=library
    if [[ $output == *.exe ]]; then
        kind=exe
        echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}' \
            >"${output%.exe}.runtimeconfig.json"
    fi
    # Starting the compiler costs more than compiling, so one server does it all, and ends when it has been idle.
    "$DOTNET_ROOT/dotnet" "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -shared -keepalive:30 -nologo -nostdlib \
        -langversion:9 -optimize -debug:portable -warn:9999 -warnaserror -target:$kind -out:"$output" \
        -lib:"${output%/*}" "${references[@]/#/-r:}" "$@"
}

# compile_core RUNTIME FOLDER [csc's arguments...]
compile_core() {
    compile "$1" "$2/LibTween.dll" -unsafe -recurse:"$package/Runtime/Core/*.cs" "${@:3}"
}

# run RUNTIME PROGRAM [arguments...]
run() {
    local host=(mono --debug)
    [[ $1 == mono ]] || host=("$DOTNET_ROOT/dotnet")
    LD_LIBRARY_PATH=$native timeout 600 "${host[@]}" "${@:2}"
}

# benchmark RUNTIME FOLDER FRAMES, where the folder has LibTween.dll
benchmark() {
    compile "$1" "$2/Benchmark.exe" -r:LibTween.dll "$root"/bindings/dotnet/benchmark/*.cs
    # Unity computes floats in single precision; Debian's Mono has to be told to.
    MONO_ENV_OPTIONS=-O=float32 run "$1" "$2/Benchmark.exe" "$3"
}
