## Clips as resources, as steps and in players; and tracks.
extends "suite.gd"

const DROP: LibTweenClip = preload("drop.clip.json")
const CRATE := preload("player.tscn")
const SLIDE := """{"version": 1, "slots": [{"name": "x", "type": "number"}],
	"steps": [{"slot": "x", "from": 0, "to": %d, "duration": 1, "ease": "linear"}, {"signal": "%s"}]}"""


func clip_of(text: String) -> LibTweenClip:
	var clip := LibTweenClip.new()
	clip.text = text
	return clip


func save(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func test_a_file_is_a_resource_that_describes_itself() -> void:
	equal(DROP.get_slots(), PackedStringArray(["position", "alpha", "tint"]))
	equal(DROP.get_parameters(), {"rest": Vector2(60, 120), "glow": Color.RED})
	equal([DROP.get_labels(), DROP.get_signals()], [{"down": 1.0}, PackedStringArray(["landed"])])
	equal([DROP.get_length(), DROP.get_error()], [2.0, ""])


func test_a_colour_parameter_is_a_color_beside_vectors_of_its_size() -> void:
	var clip := clip_of(
		"""{"version": 1, "slots": [{"name": "position", "type": "vec3"}, {"name": "tint", "type": "color"}],
		"parameters": {"rest": [1, 2, 3], "glow": "#ff0000"}, "steps": [{"wait": 1}]}"""
	)
	equal(clip.get_parameters(), {"rest": Vector3(1, 2, 3), "glow": Color.RED})


func test_a_file_loads_on_a_thread_and_as_people_save_it() -> void:
	var path := "user://Loaded On A Thread.CLIP.JSON"
	save(path, "\ufeff" + (SLIDE % [60, "é"]).replace("\n", "\r\n"))
	ResourceLoader.load_threaded_request(path)
	equal(ResourceLoader.load_threaded_get(path).get_signals(), PackedStringArray(["é"]))
	DirAccess.remove_absolute(path)


func test_other_json_stays_json() -> void:
	save("user://clip.json", "[1]")
	check(load("user://clip.json") is JSON)
	DirAccess.remove_absolute("user://clip.json")


func test_slots_find_their_properties_by_name() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	tween.tween_clip(DROP, node)
	tween.signaled.connect(func(signal_name: StringName) -> void: note([signal_name, node.position]))
	await frames(30)
	near(node.position, Vector2(30, 60))
	await tween.completed
	equal([notes, node.modulate], [[[&"landed", Vector2(60, 120)]], Color(1, 0, 0, 0)])


func test_a_clip_among_other_steps_with_bindings_and_parameters() -> void:
	var node := sprite()
	var box := Box.new(1.0)
	var tween := LibTween.create(node)
	tween.tween_interval(1.0)
	var slots: Dictionary[String, Variant] = {"position": "scale", "alpha": [box, ^"value"], "tint": null}
	tween.tween_clip(DROP, node, slots, {rest = Vector2i(4, 8)}).set_delay(1.0)
	tween.seek(3.75)
	equal([node.scale, box.value, node.modulate, node.position], [Vector2(4, 8), 0.5, Color.WHITE, Vector2.ZERO])
	equal(tween.get_duration(), 4.0)


func test_a_lone_clip_has_its_labels_and_replaces() -> void:
	var node := sprite()
	var older := LibTween.create(node)
	older.tween_property(node, "position", Vector2.ONE, 9.0)
	await frames(1)
	var tween := LibTween.create(node)
	tween.tween_clip(DROP, node)
	tween.set_replace().seek("down")
	equal([node.position, older.get_finish_reason()], [Vector2(60, 120), LibTween.REASON_REPLACED])


func test_an_endless_clip_ends_a_tween_and_angles_find_their_unit() -> void:
	var spin := clip_of(
		"""{"version": 1, "slots": [{"name": "rotation", "type": "degrees"}],
		"steps": [{"slot": "rotation", "by": 90, "duration": 1, "ease": "linear", "repeat": "forever"}]}"""
	)
	var node := sprite()
	var inner := LibTween.create(node)
	inner.tween_interval(0.5)
	inner.tween_clip(spin, node)
	LibTween.create(node).tween_subtween(inner)
	await frames(120)
	near(node.rotation_degrees, 45.0)
	equal(spin.get_length(), INF)
	var player := LibTweenPlayer.new()
	sprite().add_child(player)
	player.clip = spin
	player.loops = 0
	equal(player.play().get_total_duration(), INF)


func test_mistakes_in_playing() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	for case: Array in [
		[[null, node], "null"],
		[[LibTweenClip.new(), node], "no text"],
		[[DROP, self], '"position"'],
		[[DROP, node, {"postion": "scale"}], '"postion"; it has ["position"'],
		[[DROP, node, {"position": "rotation"}], "Vector2"],
		[[DROP, node, {"position": 3}], "a binding is"],
		[[DROP, node, {}, {"rest": 1.0}], "2 numbers"],
		[[DROP, node, {}, {"floor": 1.0}], 'no parameter "floor"'],
	]:
		tween.callv("tween_clip", case[0])
		error_names(["tween_clip", case[1]])


func test_a_new_text_takes_over_and_a_bad_one_does_not() -> void:
	var clip := clip_of(SLIDE % [60, "old"])
	var node := sprite()
	var tween := LibTween.create(node)
	tween.tween_clip(clip, node, {"x": "position:x"})
	tween.parallel().tween_callback(func() -> void: clip.text = SLIDE % [120, "new"]).set_delay(0.25)
	tween.signaled.connect(note)
	await frames(30)
	near(node.position.x, 60.0)
	clip.text = clip.text.replace("duration", "duratoin")
	error_names(["duratoin", "line 2"])
	check("duratoin" in clip.get_error())
	await tween.completed
	equal([node.position.x, notes], [120.0, [&"new"]])


func test_a_saved_file_is_reloaded_where_it_plays() -> void:
	var path := "user://reloaded.clip.json"
	save(path, "{")
	var clip: LibTweenClip = load(path)
	error_names([path, "line 1"])
	save(path, SLIDE % [60, "end"])
	check(clip.reload())
	var node := sprite()
	LibTween.create(node).tween_clip(clip, node, {"x": "position:x"})
	await frames(15)
	save(path, SLIDE % [120, "end"])
	OS.delay_msec(600)
	await frames(15)
	near(node.position.x, 60.0 if OS.has_feature("editor") else 30.0)
	DirAccess.remove_absolute(path)


func test_a_player_in_a_scene() -> void:
	var crate: Node2D = adopt(CRATE.instantiate())
	var player: LibTweenPlayer = crate.get_node("Player")
	player.signaled.connect(note)
	player.completed.connect(note.bind("completed"))
	await frames(10)
	player.speed_scale = 2.0
	await frames(10)
	near(crate.position, Vector2(60, 30))
	check(player.is_playing())
	await player.finished
	equal([notes, crate.get_node("Lamp").self_modulate], [[&"landed", "completed"], Color.RED])
	equal([crate.modulate, player.is_playing()], [Color(1, 1, 1, 0), false])
	player.get_tween().reverse()
	await player.finished
	equal(crate.position, Vector2.ZERO)


func test_playing_again_stopping_and_looping() -> void:
	var node := sprite()
	var player := LibTweenPlayer.new()
	node.add_child(player)
	player.clip = DROP
	player.loops = 0
	player.set("slots/alpha/property", "")
	player.finished.connect(note.bind("finished"))
	var first := player.play()
	await frames(10)
	player.play()
	equal(first.get_finish_reason(), LibTween.REASON_KILLED)
	await frames(130)
	player.stop()
	await frames(2)
	near(node.position, Vector2(10, 20))
	equal([notes.size(), node.modulate.a], [2, 1.0])


func test_a_player_saves_only_what_differs_from_the_clip() -> void:
	var crate: Node = adopt(CRATE.instantiate())
	var player := crate.get_node("Player")
	player.set("parameters/rest", Vector2(60, 120))
	player.set("parameters/gone", 3.0)
	var scene := PackedScene.new()
	scene.pack(crate)
	var state := scene.get_state()
	for index: int in state.get_node_property_count(2):
		note(String(state.get_node_property_name(2, index)))
	notes.sort()
	equal(notes, ["autoplay", "clip", "parameters/gone", "slots/tint/node", "slots/tint/property"])
	equal([player.get("parameters/glow"), player.get("slots/alpha/property")], [Color.RED, "modulate:a"])


func test_a_player_that_cannot_play_says_why_and_finishes() -> void:
	var player: LibTweenPlayer = adopt(LibTweenPlayer.new())
	equal(await player.play().wait(), LibTween.REASON_KILLED)
	error_names(["clip", "null"])
	player.clip = DROP
	player.set("slots/position/node", ^"Nobody")
	player.play()
	error_names(['"position"', "Nobody"])


func test_a_track() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	var keys := [[0, Vector2.ZERO], [1, Vector2(8, 4)], [2, Vector2(16, 4), "quad.in"], [3, Vector2.ZERO, "step-end"]]
	tween.tween_track(node, "position", keys)
	tween.parallel().tween_track(node, "z_index", [[0, 0], [4, 100]], "quad.in")
	tween.parallel().tween_track(node, "rotation", [[0, 0, 0, 4], [1, 0, 0, 0], [2, 0], [3, 1]])
	for stop: Array in [[0.5, Vector2(4, 2), 2, 0.5], [1.5, Vector2(10, 4), 14, 0.0], [2.25, Vector2(16, 4), 32, 0.25]]:
		tween.seek(stop[0])
		equal([node.position, node.z_index, node.rotation], stop.slice(1))


func test_mistakes_in_a_track() -> void:
	var tween := LibTween.create(self)
	for case: Array in [[3, "Array"], [[[0]], "[time, value]"], [[[0, "a"]], "float"], [[[1, 0], [0, 0]], "time"]]:
		tween.tween_track(sprite(), "rotation", case[0])
		error_names([case[1]])
