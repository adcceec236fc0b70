# Sourced by the scripts that compile C#: installs Mono and the .NET SDK, and builds and runs for either.
# A runtime is `mono` or `dotnet`. Everything is compiled at Unity's language level.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${TWEEN_CACHE:-$HOME/.cache/libtween}
package=$root/bindings/unity
native=${CARGO_TARGET_DIR:-$root/target}/release
export DOTNET_ROOT=$cache/dotnet/lib/dotnet DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

install_runtimes() {
    if ! command -v mono >/dev/null || [[ ! -f /usr/lib/mono/4.5/System.Numerics.dll ]]; then
        local apt=(apt-get -qq -o DPkg::Lock::Timeout=600)
        ((EUID == 0)) || apt=(sudo "${apt[@]}")
        "${apt[@]}" update
        DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -y --no-install-recommends \
            mono-runtime libmono-system-core4.0-cil libmono-system-numerics4.0-cil >/dev/null
    fi
    if [[ ! -x $DOTNET_ROOT/dotnet ]]; then
        command -v micromamba >/dev/null || { echo "micromamba is needed to install the .NET SDK" >&2; return 1; }
        micromamba create -q -y -p "$cache/dotnet" -c conda-forge dotnet-sdk=10
    fi
}

build_native() {
    cargo build --quiet --release --lib --manifest-path "$root/Cargo.toml"
}

# compile RUNTIME OUTPUT [csc's arguments...]. Other assemblies are looked for beside the output.
compile() {
    local runtime=$1 output=$2 references
    shift 2
    if [[ $runtime == mono ]]; then
        references=(/usr/lib/mono/4.5/{mscorlib,System,System.Core,System.Numerics}.dll)
    else
        references=("$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll)
    fi
    mkdir -p "${output%/*}"
    local kind=library
    if [[ $output == *.exe ]]; then
        kind=exe
        echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}' \
            >"${output%.exe}.runtimeconfig.json"
    fi
    "$DOTNET_ROOT/dotnet" "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nologo -nostdlib -langversion:9 -optimize \
        -debug:portable -warn:9999 -warnaserror -target:$kind -out:"$output" -lib:"${output%/*}" \
        "${references[@]/#/-r:}" "$@"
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
