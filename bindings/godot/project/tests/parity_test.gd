## The same chains, played by the built-in Tween and by LibTween in the same frames.
## Durations fall between frames, where the two cannot round a boundary differently.
extends "suite.gd"


## Plays `chain.call(tween, object)` on each of two objects from `make`, comparing `properties` in every frame.
func side_by_side(make: Callable, properties: Array[String], chain: Callable, tolerance := 0.002) -> void:
	var theirs: Object = make.call()
	var ours: Object = make.call()
	var built_in := create_tween()
	var tween := LibTween.create(self)
	chain.call(built_in, theirs)
	chain.call(tween, ours)
	while built_in.is_running():
		await frames(1)
		for property: String in properties:
			near(ours.get_indexed(property), theirs.get_indexed(property), tolerance)
		equal(tween.is_running(), built_in.is_running())


func box_side_by_side(start: Variant, chain: Callable, tolerance := 0.002) -> void:
	await side_by_side(func() -> Box: return Box.new(start), ["value"], chain, tolerance)


func test_every_transition_and_ease() -> void:
	for trans: int in Tween.TRANS_SPRING + 1:
		for mode: int in Tween.EASE_OUT_IN + 1:
			# Godot shifts its Expo by a thousandth.
			var tolerance := 0.0011 if trans == Tween.TRANS_EXPO else 0.00002
			await box_side_by_side(
				0.0,
				func(tween: Variant, box: Box) -> void:
					tween.tween_property(box, "value", 1.0, 0.31).set_trans(trans).set_ease(mode),
				tolerance
			)


func test_every_type() -> void:
	var turn := Quaternion(Vector3(1, 2, 3).normalized(), 2.0)
	for ends: Array in [
		[1.5, -20.0],
		[3, 1000],
		[false, true],
		[Vector2(1, 2), Vector2(-30, 40)],
		[Vector3(1, 2, 3), Vector3(9, -8, 7)],
		[Vector4(1, 2, 3, 4), Vector4(8, -7, 6, 50)],
		[Color.RED, Color(0, 2.5, 1, 0.25)],
		[Quaternion.IDENTITY, turn],
		[Rect2(0, 1, 2, 3), Rect2(10, -20, 30, 40)],
		[AABB(Vector3.ZERO, Vector3.ONE), AABB(Vector3(1, 2, 3), Vector3(4, 5, 6))],
		[Transform2D.IDENTITY, Transform2D(2.5, Vector2(2, 3), 0.2, Vector2(50, 60))],
		[Transform3D.IDENTITY, Transform3D(Basis(turn).scaled(Vector3.ONE * 2), Vector3(4, 5, 6))],
	]:
		await box_side_by_side(
			ends[0], func(tween: Variant, box: Box) -> void: tween.tween_property(box, "value", ends[1], 0.31)
		)


func test_integer_vectors() -> void:
	for ends: Array in [
		[Vector2i(1, 2), Vector2i(-300, 400)],
		[Vector3i(1, 2, 3), Vector3i(900, -800, 700)],
		[Vector4i(1, 2, 3, 4), Vector4i(80, -70, 60, 500)],
		[Rect2i(0, 1, 2, 3), Rect2i(100, -200, 300, 400)],
	]:
		await box_side_by_side(
			ends[0], func(tween: Variant, box: Box) -> void: tween.tween_property(box, "value", ends[1], 0.31)
		)


func test_native_properties_and_their_components() -> void:
	var flat := {
		"position": Vector2(30, 40),
		"global_position": Vector2(5, 6),
		"scale": Vector2(2, 3),
		"rotation": 1.0,
		"rotation_degrees": 45.0,
		"position:y": 7.0,
		"scale:x": 4.0,
		"modulate": Color.TEAL,
		"self_modulate": Color.PLUM,
		"modulate:a": 0.0,
		"modulate:v": 0.5
	}
	var classes := {
		"Camera2D": flat.merged({"skew": 0.5, "global_rotation": 2.0, "offset": Vector2(8, 9), "zoom:y": 2.0}),
		"Control": flat.merged({"size": Vector2(100, 50), "size:x": 80.0}),
		"Node3D":
		{
			"position": Vector3(1, 2, 3),
			"global_position:z": 9.0,
			"scale": Vector3(2, 3, 4),
			"rotation": Vector3(0.1, 0.2, 0.3),
			"rotation_degrees:y": 80.0,
			"quaternion": Quaternion(Vector3.UP, 1.0)
		},
	}
	for type: String in classes:
		for path: String in classes[type]:
			var make := func() -> Node: return adopt(ClassDB.instantiate(type))
			await side_by_side(
				make,
				[path.get_slice(":", 0)],
				func(tween: Variant, node: Node) -> void: tween.tween_property(node, path, classes[type][path], 0.11)
			)


func test_path_through_a_resource() -> void:
	var make := func() -> Node:
		var node := sprite()
		node.set_meta("style", StyleBoxFlat.new())
		return node
	var path := "metadata/style:bg_color:r"
	await side_by_side(
		make, [path], func(tween: Variant, node: Node) -> void: tween.tween_property(node, path, 0.1, 0.21)
	)


func test_sequence_parallel_and_chain() -> void:
	await side_by_side(
		sprite,
		["position", "rotation", "scale"],
		func(tween: Variant, node: Node2D) -> void:
			tween.tween_property(node, "position:x", 50.0, 0.21)
			tween.parallel().tween_property(node, "rotation", 1.0, 0.32).set_delay(0.07)
			tween.parallel().tween_interval(0.44)
			tween.set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT).set_parallel()
			tween.chain().tween_property(node, "position", Vector2(-5, 20), 0.18)
			tween.tween_property(node, "scale", Vector2(2, 2), 0.1).set_ease(Tween.EASE_IN)
			tween.chain().tween_property(node, "rotation", 0, 0.153)
	)


func test_from_from_current_and_relative() -> void:
	await box_side_by_side(
		5.0,
		func(tween: Variant, box: Box) -> void:
			tween.tween_property(box, "value", 10.0, 0.11).set_trans(Tween.TRANS_QUAD).from(-10.0)
			tween.tween_property(box, "value", 7.0, 0.11).as_relative()
			tween.tween_property(box, "value", 30.0, 0.11).from_current()
			tween.tween_property(box, "value", 3.0, 0.11).from(100.0).as_relative()
	)


func test_relative_rotations_and_transforms() -> void:
	for pair: Array in [
		[Quaternion(Vector3.UP, 0.5), Quaternion(Vector3.RIGHT, 1.0)],
		[Transform2D(0.5, Vector2(5, 6)), Transform2D(1.0, Vector2(10, 0))],
		[Rect2(1, 2, 3, 4), Rect2(5, 5, 5, 5)],
	]:
		await box_side_by_side(
			pair[0],
			func(tween: Variant, box: Box) -> void:
				tween.tween_property(box, "value", pair[1], 0.11).as_relative()
				tween.tween_property(box, "value", pair[1], 0.11).as_relative().from(pair[0])
		)


func test_loops_read_their_start_again() -> void:
	await side_by_side(
		sprite,
		["position"],
		func(tween: Variant, node: Node2D) -> void:
			tween.set_loops(3)
			tween.tween_property(node, "position:x", 10.0, 0.113).as_relative()
			tween.tween_property(node, "position:y", 20.0, 0.113)
			tween.tween_property(node, "position:y", -5.0, 0.113)
	)


func test_one_step_looping() -> void:
	await box_side_by_side(
		0.0,
		func(tween: Variant, box: Box) -> void:
			tween.set_loops(4).tween_property(box, "value", 10.0, 0.113).as_relative()
	)


func test_methods_callbacks_and_loop_signals() -> void:
	await side_by_side(
		sprite,
		["position", "rotation", "z_index"],
		func(tween: Variant, node: Node2D) -> void:
			tween.set_loops(3)
			tween.loop_finished.connect(func(count: int) -> void: node.z_index += count)
			tween.tween_method(node.set_position, Vector2.ZERO, Vector2(9, 9), 0.113).set_trans(Tween.TRANS_SINE)
			tween.tween_callback(node.rotate.bind(0.5)).set_delay(0.04)
			tween.tween_interval(0.051).finished.connect(func() -> void: node.z_index += 10)
	)


## Groups of parallel steps, each on a property of its own.
func random_chain(tween: Variant, node: Node2D, chain_seed: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = chain_seed
	tween.set_loops(random.randi_range(1, 3)).set_speed_scale(random.randf_range(0.5, 3.0))
	for group: int in random.randi_range(1, 4):
		tween.tween_callback(func() -> void: node.z_index += 1)
		for path: String in ["position:x", "position:y", "rotation", "modulate:a"]:
			if random.randf() < 0.4:
				continue
			var step: Variant = tween.parallel().tween_property(node, path, random.randf(), random.randf() * 0.2)
			step.set_trans([Tween.TRANS_LINEAR, Tween.TRANS_BACK, Tween.TRANS_BOUNCE][random.randi() % 3])
			step.set_ease(random.randi() % 4).set_delay(maxf(0.0, random.randf_range(-0.1, 0.1)))
			match random.randi() % 4:
				0:
					step.from(random.randf())
				1:
					# After a delay, the built-in Tween adds to the value that it read when the step was made.
					step.as_relative().set_delay(0.0)
		tween.parallel().tween_interval(random.randf() * 0.1)


func test_random_chains() -> void:
	for chain_seed: int in 40:
		await side_by_side(sprite, ["position", "rotation", "modulate", "z_index"], random_chain.bind(chain_seed))


func test_speed_scale_and_time_scale() -> void:
	Engine.time_scale = 0.5
	await frames(2)
	await box_side_by_side(
		0.0, func(tween: Variant, box: Box) -> void: tween.set_speed_scale(3.0).tween_property(box, "value", 10.0, 0.51)
	)
	await box_side_by_side(
		0.0,
		func(tween: Variant, box: Box) -> void: tween.set_ignore_time_scale().tween_property(box, "value", 10.0, 0.21)
	)


func test_physics_frames() -> void:
	await box_side_by_side(
		0.0,
		func(tween: Variant, box: Box) -> void:
			tween.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(box, "value", 10.0, 0.21)
	)


func test_custom_interpolator() -> void:
	var squared := func(progress: float) -> float: return progress * progress
	await box_side_by_side(
		0.0,
		func(tween: Variant, box: Box) -> void:
			tween.tween_property(box, "value", 10.0, 0.21).set_custom_interpolator(squared).set_trans(Tween.TRANS_SINE)
	)


func test_subtween() -> void:
	await box_side_by_side(
		0.0,
		func(tween: Variant, box: Box) -> void:
			var inner: Variant = create_tween() if tween is Tween else LibTween.create(self)
			inner.tween_property(box, "value", 20.0, 0.11)
			inner.tween_property(box, "value", 5.0, 0.11)
			tween.tween_property(box, "value", 10.0, 0.11)
			tween.tween_subtween(inner)
			# The built-in Tween loses time where a subtween ends, so a longer step sets the pace.
			tween.parallel().tween_interval(0.29)
			tween.tween_property(box, "value", 0.0, 0.11)
	)


func test_pause_play_stop_and_custom_step() -> void:
	var boxes: Array[Box] = [Box.new(), Box.new()]
	var tweens: Array = [create_tween(), LibTween.create(self)]
	for index: int in 2:
		tweens[index].tween_property(boxes[index], "value", 100.0, 1.01)
	for command: Array in [["is_valid"], ["pause"], ["custom_step", 0.2], ["play"], ["stop"], ["play"], ["kill"]]:
		for tween: Object in tweens:
			tween.callv(command[0], command.slice(1))
		await frames(5)
		near(boxes[1].value, boxes[0].value)
		equal(tweens[1].is_running(), tweens[0].is_running())
		equal(tweens[1].is_valid(), tweens[0].is_valid())


func test_every_pause_mode() -> void:
	for mode: int in Tween.TWEEN_PAUSE_PROCESS + 1:
		for process: int in [
			PROCESS_MODE_PAUSABLE, PROCESS_MODE_WHEN_PAUSED, PROCESS_MODE_ALWAYS, PROCESS_MODE_DISABLED, -1
		]:
			var node := sprite()
			node.process_mode = maxi(process, 0) as ProcessMode
			var boxes: Array[Box] = [Box.new(), Box.new()]
			var tweens: Array = [get_tree().create_tween(), LibTween.create(null)]
			for index: int in 2:
				if process >= 0:
					tweens[index].bind_node(node)
				tweens[index].set_pause_mode(mode).tween_property(boxes[index], "value", 60.0, 1.0)
			for paused: bool in [false, true, false]:
				get_tree().paused = paused
				await frames(3)
				near(boxes[1].value, boxes[0].value)
			tweens[0].kill()
