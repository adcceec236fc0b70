## The manual's samples compile and run, and it names everything that is public.
extends "suite.gd"


func repository_file(path: String) -> String:
	return FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://").path_join("../../..").path_join(path))


func manual() -> String:
	return repository_file("docs/godot.md")


func ready_clip(clip_name: String) -> LibTweenClip:
	var clip := LibTweenClip.new()
	clip.text = repository_file("clips/%s.json" % clip_name)
	return clip


## Something of the parameter's type.
func argument_for(parameter: Dictionary) -> Variant:
	if parameter.class_name == &"LibTweenClip":
		return ready_clip(parameter.name)
	if parameter.type == TYPE_OBJECT:
		return adopt(ClassDB.instantiate(parameter.class_name))
	return type_convert(null, parameter.type)


func test_every_sample_runs() -> void:
	var pages := manual() + repository_file("README.md")
	var samples := RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(pages)
	check(not samples.is_empty())
	for sample: RegExMatch in samples:
		var script := GDScript.new()
		var code := sample.get_string(1)
		script.source_code = code if code.begins_with("extends") else "extends Node\n" + code
		equal(script.reload(), OK)
		var host := adopt(script.new())
		for method: Dictionary in script.get_script_method_list():
			host.callv(method.name, method.args.map(argument_for))
	await frames(200)


func test_every_method_and_signal_is_in_the_manual() -> void:
	var text := manual()
	for type: String in ["LibTween", "LibTweener", "LibTweenClock", "LibTweenClip", "LibTweenPlayer"]:
		var properties := ClassDB.class_get_property_list(type, true).map(
			func(of: Dictionary) -> String: return of.name
		)
		for member: Dictionary in ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true):
			var accessed := RegEx.create_from_string("^(get|set|is)_").sub(member.name, "")
			var mention := RegEx.create_from_string("[`.]%s\\b" % (accessed if accessed in properties else member.name))
			check(member.name.begins_with("_") or mention.search(text) != null, member.name)


func test_each_ready_clip_plays_on_a_sprite_and_a_control_with_no_setup() -> void:
	for clip_name: String in ["pop", "fade", "slide", "pulse", "hit", "damage-number"]:
		for node: CanvasItem in [sprite(), adopt(Control.new())]:
			node.modulate.a = 0.5
			var before := [node.get_transform(), node.modulate]
			var player := LibTweenPlayer.new()
			node.add_child(player)
			player.clip = ready_clip(clip_name)
			player.play().seek(0.1)
			check([node.get_transform(), node.modulate] != before, clip_name)
