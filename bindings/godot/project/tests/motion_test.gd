## Curves, springs, paths, and several tweens on one property.
extends "suite.gd"


class Intercepting:
	extends Node2D
	var caught := 0

	func _set(property: StringName, _value: Variant) -> bool:
		caught += int(property == &"position")
		return false


## The value `time` into a one-second step from `start` to `end`, after `shape.call(step)`.
func value_at(time: float, start: Variant, end: Variant, shape: Callable) -> Variant:
	var box := Box.new(start)
	var tween := LibTween.create(self)
	shape.call(tween.tween_property(box, "value", end, 1.0))
	tween.seek(time)
	tween.kill()
	return box.value


func test_a_curve_resource_is_followed_as_godot_samples_it() -> void:
	var curve := Curve.new()
	curve.max_value = 2.0
	curve.max_domain = 4.0
	curve.add_point(Vector2(0, 0), 0.0, 1.0)
	curve.add_point(Vector2(1.5, 1.4), -0.2, 0.3)
	curve.add_point(Vector2(4, 1), 0.1, 0.0)
	for index: int in 21:
		var value: float = value_at(index / 20.0, 0.0, 1.0, func(step: LibTweener) -> void: step.set_curve(curve))
		near(value, curve.sample(index / 5.0), 0.0001)


func test_a_curve_from_text() -> void:
	equal(value_at(0.6, 0.0, 8.0, func(step: LibTweener) -> void: step.set_curve("steps(4)")), 4.0)


func test_large_integers_and_doubles_keep_their_precision() -> void:
	var plain := func(_step: LibTweener) -> void: pass
	equal(value_at(0.5, 100202000, 100202100, plain), 100202050)
	equal(value_at(0.5, 100202000.0, 100202100.0, plain), 100202050.0)
	equal(value_at(1.0, 0, 3000000001, plain), 3000000001)


func test_a_transform_ends_exactly() -> void:
	var end := Transform2D(2.5, Vector2(2, 3), 0.2, Vector2(50, 60))
	equal(value_at(1.0, Transform2D.IDENTITY, end, func(_step: LibTweener) -> void: pass), end)


func test_a_basis_turns_without_shrinking() -> void:
	var plain := func(_step: LibTweener) -> void: pass
	near(value_at(0.25, Basis.IDENTITY, Basis(Vector3.UP, 2.0), plain), Basis(Vector3.UP, 0.5))


func test_waypoints() -> void:
	var corner := PackedVector2Array([Vector2(30, 0)])
	var end := Vector2(30, 10)
	near(value_at(0.5, Vector2.ZERO, end, func(step: LibTweener) -> void: step.set_path(corner)), Vector2(30, 0))
	var evenly := LibTween.PATH_LINEAR + LibTween.PATH_EVEN_SPEED
	var even := func(step: LibTweener) -> void: step.set_path([Vector2(30, 0)], evenly)
	near(value_at(0.5, Vector2.ZERO, end, even), Vector2(20, 0))
	var relative := func(step: LibTweener) -> void: step.set_path(corner).as_relative().from(Vector2.ONE)
	near(value_at(0.5, Vector2.ZERO, end, relative), Vector2(31, 1))


func test_pace_sets_the_duration() -> void:
	var paced := func(step: LibTweener) -> void: step.set_pace(10.0)
	near(value_at(2.0, Vector2.ZERO, Vector2(30, 40), paced), Vector2(12, 16))


func test_angles_turn_the_short_way() -> void:
	var shortest := func(step: LibTweener) -> void: step.set_angle_mode(LibTween.ANGLE_SHORTEST)
	near(value_at(0.25, TAU - 0.2, 0.2, shortest), TAU - 0.1)
	var node := sprite()
	node.rotation_degrees = 170.0
	var tween := LibTween.create(self)
	shortest.call(tween.tween_property(node, "rotation_degrees", -170.0, 1.0))
	tween.seek(0.25)
	near(node.rotation_degrees, 175.0)


func test_color_modes() -> void:
	var premultiplied := func(step: LibTweener) -> void: step.set_color_mode(LibTween.COLOR_PREMULTIPLIED)
	near(value_at(0.5, Color.RED, Color(0, 0, 0, 0), premultiplied), Color(1, 0, 0, 0.5))
	var linear := func(step: LibTweener) -> void: step.set_color_mode(LibTween.COLOR_LINEAR)
	near(value_at(0.5, Color.BLACK, Color.WHITE, linear), Color(0.5, 0.5, 0.5).linear_to_srgb())


func test_apply_first_value() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	tween.tween_interval(0.5)
	tween.tween_property(node, "modulate:a", 1.0, 0.5).from(0.0).apply_first_value()
	equal(node.modulate.a, 0.0)
	await frames(45)
	near(node.modulate.a, 0.5)


func test_a_spring_overshoots_and_settles_exactly() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	tween.tween_property(node, "position:x", 100.0, 0.3).set_spring(0.5)
	var farthest := 0.0
	while tween.is_running():
		await frames(1)
		farthest = maxf(farthest, node.position.x)
	# A damping ratio of a half overshoots by exp(-PI / sqrt(3)).
	near(farthest, 116.3, 0.5)
	equal(node.position.x, 100.0)


func test_a_retargeted_spring_keeps_its_velocity() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	var spring := tween.tween_property(node, "position", Vector2(100, 0), 0.5).set_spring()
	await frames(6)
	var velocity: Vector2 = spring.get_velocity()
	check(velocity.x > 100.0)
	check(spring.retarget(Vector2(0, 50)))
	near(spring.get_velocity(), velocity, 0.01)
	await tween.finished
	equal(node.position, Vector2(0, 50))
	check(not spring.retarget(Vector2.ZERO))


func test_a_retargeted_step_arrives_on_time() -> void:
	var node := sprite()
	var step := LibTween.create(self).tween_property(node, "position:x", 60.0, 1.0)
	await frames(30)
	step.retarget(0.0)
	await frames(1)
	near(node.position.x, 30.0, 1.5)
	await frames(29)
	equal(node.position.x, 0.0)


func test_replace_ends_the_older_tween() -> void:
	var node := sprite()
	var older := slide(node)
	await frames(10)
	LibTween.create(self).set_replace().tween_property(node, "position:x", 0.0, 0.1)
	equal(await older.wait(), LibTween.REASON_REPLACED)
	await frames(20)
	equal(node.position.x, 0.0)


func test_a_shake_adds_to_a_move_and_leaves_nothing_behind() -> void:
	for path: String in ["position", "position:x"]:
		var shaken := sprite()
		var steady := sprite()
		for node: Node2D in [shaken, steady]:
			LibTween.create(self).tween_property(node, path, 60.0 if ":" in path else Vector2(60, 0), 1.0)
		LibTween.create(self).tween_shake(shaken, "position", Vector2(8, 8), 0.5, 20.0, 7)
		var widest := 0.0
		for frame: int in 30:
			await frames(1)
			widest = maxf(widest, distance(shaken.position, steady.position))
		check(widest > 1.0 and widest <= 8.0, str(widest))
		await frames(1)
		equal(shaken.position, steady.position)


func test_a_shake_that_is_cut_short_takes_its_offset_away() -> void:
	var camera := sprite()
	for way: String in ["kill", "free"]:
		var bomb := sprite()
		var tween := LibTween.create(bomb)
		tween.tween_shake(camera, "position", Vector2(8, 8), 1.0)
		await frames(4)
		check(camera.position != Vector2.ZERO)
		if way == "kill":
			tween.kill()
		else:
			bomb.free()
		await frames(1)
		equal(camera.position, Vector2.ZERO)


func test_a_punch_on_a_property_that_a_script_adds_to() -> void:
	var node := sprite()
	LibTween.create(self).tween_punch(node, "position:x", 20.0, 0.5).set_script_adds()
	await frames(2)
	check(node.position.x > 10.0)
	for frame: int in 40:
		node.position.x += 1.0
		await frames(1)
	near(node.position.x, 40.0)


func test_an_additive_step() -> void:
	var node := sprite()
	slide(node)
	LibTween.create(self).tween_property(node, "position:x", 120.0, 1.0).as_additive()
	await frames(10)
	near(node.position.x, 30.0)


func test_a_script_that_intercepts_assignments_sees_them() -> void:
	var node: Intercepting = adopt(Intercepting.new())
	slide(node)
	await frames(5)
	check(node.caught >= 5)
	near(node.position.x, 5.0)
