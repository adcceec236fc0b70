## Every mistake is named in the console, and the script goes on.
extends "suite.gd"


func test_an_unknown_property() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	tween.tween_property(node, "postion", Vector2.ONE, 1.0).set_trans(Tween.TRANS_SINE).from(Vector2.ZERO)
	error_names(["tween_property", "Node2D", '"postion"'])
	tween.tween_shake(node, "position:z", 1.0, 1.0)
	error_names(["tween_shake", '"position:z"'])
	tween.tween_property(node, "rotation", 1.0, 0.1)
	equal(await tween.wait(), LibTween.REASON_COMPLETED)
	equal(node.rotation, 1.0)


func test_a_dot_in_place_of_a_colon() -> void:
	LibTween.create(self).tween_property(sprite(), "position.x", 1.0, 1.0)
	error_names(["tween_property", '"position.x"', "colon"])


func test_a_stagger_and_a_placed_step_exclude_each_other() -> void:
	var staggered := LibTween.create(self).set_stagger(0.1)
	staggered.tween_interval(1.0)
	staggered.at(2.0).tween_interval(1.0)
	error_names(["tween_interval", "a stagger places every step"])
	staggered.tween_interval(1.0)
	near(staggered.get_duration(), 1.1)

	var placed := LibTween.create(self)
	placed.at(2.0).tween_interval(1.0)
	placed.set_stagger(0.1)
	error_names(["set_stagger", "a stagger places every step"])
	near(placed.get_duration(), 3.0)


func test_a_subtween_that_cannot_be_placed_plays_alone() -> void:
	var node := sprite()
	var inner := slide(node)
	var outer := LibTween.create(self).set_stagger(0.1)
	outer.parallel().tween_subtween(inner)
	error_names(["tween_subtween", "a stagger places every step"])
	await frames(3)
	check(inner.is_valid())
	near(node.position.x, 3.0)


func test_a_wrong_type() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	tween.tween_property(node, "position", Vector3.ONE, 1.0)
	error_names(['"position"', "Vector2", "Vector3"])
	tween.tween_property(node, "name", 3, 1.0)
	error_names(['"name"', "StringName", "int"])
	tween.tween_shake(node, "name", &"other", 1.0)
	error_names(["tween_shake", "numbers"])
	tween.tween_method(note, 0.0, Color.RED, 1.0)
	error_names(["tween_method", "float", "Color"])
	var step := tween.tween_property(node, "rotation", 1.0, 1.0).from("north")
	error_names(["from()", "float", "String"])
	step.retarget(Vector2.ONE)
	error_names(["retarget", "float", "Vector2"])
	step.set_path([Vector2.ONE]).set_path(3).set_curve(Gradient.new())
	error_names(["set_path", "float", "Vector2"])
	error_names(["set_path", "int"])
	error_names(["set_curve", "Gradient"])
	tween.tween_shake(node, "transform", Transform2D.IDENTITY, 1.0)
	error_names(["tween_shake", "transform"])


func test_a_property_that_changes_its_type() -> void:
	var box := Box.new()
	var tween := LibTween.create(self)
	tween.tween_property(box, "value", 1.0, 0.1)
	box.value = "text"
	await tween.finished
	error_names(['"value"', "float", "String"])


func test_a_missing_object_or_callable() -> void:
	var tween := LibTween.create(self)
	tween.tween_property(null, "position", Vector2.ONE, 1.0)
	error_names(['"position"', "null"])
	tween.tween_callback(Callable(self, "no_such_method"))
	error_names(["tween_callback", "no_such_method"])
	tween.bind_node(null).tween_subtween(null)
	error_names(["bind_node", "null"])
	error_names(["tween_subtween", "null"])
	tween.bind_node(Box.new()).tween_property("hero", "position", Vector2.ONE, 1.0)
	error_names(["bind_node", "no Node"])
	error_names(["tween_property", "String"])
	tween.tween_subtween(tween)
	error_names(["itself"])


func test_a_callable_with_the_wrong_parameters_is_reported_once() -> void:
	var tween := LibTween.create(self).set_loops(3)
	tween.tween_callback(note)
	tween.tween_method(sprite, 0.0, 1.0, 0.1)
	await tween.finished
	error_names(["note", "no arguments"])
	error_names(["sprite", "one float"])


func test_an_interpolator_that_returns_no_number() -> void:
	var tween := LibTween.create(self)
	tween.tween_property(sprite(), "rotation", 1.0, 0.1).set_custom_interpolator(note)
	await tween.finished
	error_names(["note", "must return a float"])


func test_numbers_out_of_range() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	tween.tween_property(node, "rotation", 1.0, -1.0)
	error_names(["duration", "-1"])
	tween.tween_property(node, "rotation", NAN, 1.0)
	error_names(["end value"])
	tween.tween_property(node, "rotation", 1.0, 1.0).set_delay(-2.0).set_spring(5.0).set_loops(0)
	error_names(["delay", "-2"])
	error_names(["bounce", "5"])
	error_names(["set_loops", "forever"])
	tween.set_trans(12).set_ease(-1).set_loops(-3).set_loops(2, 9).set_pause_mode(3).set_process_mode(2)
	for word: String in ["TRANS_", "EASE_", "-3", "LOOP_", "TWEEN_PAUSE_", "TWEEN_PROCESS_"]:
		error_names([word])
	tween.set_loops(2, LibTween.LOOP_INCREMENTAL)
	error_names(["LOOP_INCREMENTAL", "step"])


func test_bad_text() -> void:
	var tween := LibTween.create(self)
	tween.tween_property(sprite(), "rotation", 1.0, 0.1).set_curve("wobbly")
	error_names(["wobbly"])
	tween.seek("nowhere")
	error_names(["nowhere"])
	tween = LibTween.create(self)
	tween.at("+=soon").tween_interval(0.1)
	await tween.finished
	error_names(["+=soon"])
	tween = LibTween.create(self)
	tween.at("nowhere").tween_interval(0.1)
	equal(await tween.wait(), LibTween.REASON_KILLED)
	error_names(["nowhere"])


func test_changing_a_tween_too_late() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	var step := tween.tween_property(node, "rotation", 1.0, 0.1)
	await frames(2)
	tween.tween_interval(1.0)
	error_names(["tween_interval", "started"])
	step.from(0.5).set_delay(1.0)
	error_names(["from", "started"])
	error_names(["set_delay", "started"])
	await frames(10)
	tween.restart()
	error_names(["restart", "set_keep"])


func test_an_endless_loop_of_no_length_ends() -> void:
	var tween := LibTween.create(self).set_loops()
	tween.tween_callback(note.bind("once"))
	await tween.finished
	error_names(["endless", "duration"])
	check(notes.size() <= 1)


func test_two_tweens_that_contain_each_other() -> void:
	var first := slide(sprite())
	var second := slide(sprite())
	first.tween_subtween(second)
	second.tween_subtween(first)
	error_names(["tween_subtween", "started"])
	equal(await first.wait(), LibTween.REASON_COMPLETED)


func test_a_freed_node_as_an_argument() -> void:
	var node := sprite()
	node.free()
	equal(await LibTween.create(node).wait(), LibTween.REASON_OWNER_GONE)
	error_names(["create", "freed"])
	var tween := LibTween.create(self)
	tween.tween_property(node, "position", Vector2.ONE, 1.0).from(Vector2.ZERO)
	error_names(['"position"', "freed"])
	equal(await tween.bind_node(node).wait(), LibTween.REASON_OWNER_GONE)
	error_names(["bind_node", "freed"])
