## The libraries that libtween.gdextension names.
extends "suite.gd"


## Godot takes the entry with the most tags that are all among the features.
func library_for(features: Array[String]) -> String:
	var manifest := ConfigFile.new()
	manifest.load("res://addons/libtween/libtween.gdextension")
	var is_present := func(tag: String) -> bool: return tag in features
	var best := ""
	for entry: String in manifest.get_section_keys("libraries"):
		if Array(entry.split(".")).all(is_present) and entry.count(".") >= best.count("."):
			best = entry
	return manifest.get_value("libraries", best, "") if best else ""


## Godot 4.3 exports for macOS with the feature "universal" alone, where later ones add both processors.
func test_every_mac_finds_the_universal_library() -> void:
	for processor: String in ["universal", "arm64", "x86_64"]:
		for use: String in ["editor", "template"]:
			equal(library_for(["macos", use, processor]), "bin/libtween.macos.%s.universal.dylib" % use)
