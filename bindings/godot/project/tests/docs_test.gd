## The manual's samples compile and run, and it names everything that is public.
extends "suite.gd"


func manual() -> String:
	return FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://").path_join("../../../docs/godot.md"))


## Something of the parameter's type.
func argument_for(parameter: Dictionary) -> Variant:
	if parameter.type == TYPE_OBJECT:
		return adopt(ClassDB.instantiate(parameter.class_name))
	return type_convert(null, parameter.type)


func test_every_sample_runs() -> void:
	var samples := RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(manual())
	check(not samples.is_empty())
	for sample: RegExMatch in samples:
		var script := GDScript.new()
		script.source_code = "extends Node\n" + sample.get_string(1)
		equal(script.reload(), OK)
		var host := adopt(script.new())
		for method: Dictionary in script.get_script_method_list():
			host.callv(method.name, method.args.map(argument_for))
	await frames(200)


func test_every_method_and_signal_is_in_the_manual() -> void:
	var text := manual()
	for type: String in ["LibTween", "LibTweener"]:
		for member: Dictionary in ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true):
			var mention := RegEx.create_from_string("[`.]%s\\b" % member.name)
			check(member.name.begins_with("_") or mention.search(text) != null, member.name)
