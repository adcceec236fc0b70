# Sourced by the scripts that write Unity's .meta files.

# Linux has md5sum, and macOS has md5.
md5_tool=$(command -v md5sum || command -v md5) || { echo "md5sum or md5 is needed for Unity's GUIDs" >&2 && exit 1; }

# meta_header PACKAGE ASSET. The GUID comes from the path, so it is the same in every release.
meta_header() {
    local guid
    guid=$(printf 'org.libtween.unity/%s' "${2#"$1"/}" | "$md5_tool" | cut -c-32) || guid=
    [[ $guid =~ ^[0-9a-f]{32}$ ]] || { echo "$md5_tool gave no GUID for $2" >&2 && exit 1; }
    printf 'fileFormatVersion: 2\nguid: %s\n' "$guid"
}

# write_metas PACKAGE: gives each asset that has no .meta file one, and removes those whose asset is gone.
write_metas() {
    local asset importer
    # Unity does not import hidden files, nor a folder whose name ends in a tilde, but it copies the samples out of that.
    find "$1" -mindepth 1 ! -name '.*' ! -name '*~' ! -regex '.*~/[^/]*' | while read -r asset; do
        if [[ $asset == *.meta ]]; then
            [[ -e ${asset%.meta} ]] || rm "$asset"
        elif [[ ! -e $asset.meta ]]; then
            case $asset in
            *.cs) importer=MonoImporter ;;
            *.asmdef) importer=AssemblyDefinitionImporter ;;
            */package.json) importer=PackageManifestImporter ;;
            *.md | *.json) importer=TextScriptImporter ;;
            *) importer=DefaultImporter ;;
            esac
            {
                meta_header "$1" "$asset"
                [[ ! -d $asset ]] || echo 'folderAsset: yes'
                printf '%s:\n  externalObjects: {}\n' "$importer"
                [[ $asset != *.cs ]] || printf '  %s\n' 'serializedVersion: 2' 'defaultReferences: []' \
                    'executionOrder: 0' 'icon: {instanceID: 0}'
                printf '  %s:\n' userData assetBundleName assetBundleVariant
            } >"$asset.meta"
        fi
    done
}

# plugin_platform NAME ENABLED SETTINGS...
plugin_platform() {
    printf '  - first:\n      %s\n    second:\n      enabled: %s\n      settings:' "$1" "$2"
    if (($# > 2)); then printf '\n        %s' "${@:3}" && echo; else echo ' {}'; fi
}

# write_plugin_meta PACKAGE LIBRARY PLATFORM CPU [EDITOR_OS]: the library is for that one platform.
write_plugin_meta() {
    local in_editor=0 editor_cpu=AnyCPU
    [[ -z ${5:-} ]] || in_editor=1 editor_cpu=$4
    {
        meta_header "$1" "$2"
        echo 'PluginImporter:'
        printf '  %s\n' 'externalObjects: {}' 'serializedVersion: 2' 'isPreloaded: 0' 'isOverridable: 0' platformData:
        plugin_platform 'Any:' 0
        plugin_platform 'Editor: Editor' "$in_editor" "CPU: $editor_cpu" 'DefaultValueInitialized: true' "OS: ${5:-AnyOS}"
        plugin_platform "$3" 1 "CPU: $4"
    } >"$2.meta"
}
