## Velocities, inertia, the limits of springs, and paths.
extends "suite.gd"


func test_a_spring_sets_off_with_a_velocity_also_after_a_stop() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	var step := tween.tween_property(node, "position", Vector2.ZERO, 1.0).set_spring_physics(100.0, 20.0)
	step.set_velocity(Vector2(1000, -500)).from(Vector2(100, 0))
	for run: int in 2:
		await frames(6)
		# Critically damped: (x + (v + 10 x) t) exp(-10 t).
		near(node.position, Vector2(300, -50) * exp(-1.0), 0.01)
		tween.stop()
		tween.play()


func test_a_new_velocity_takes_over_without_a_jump() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	var step := tween.tween_property(node, "position:x", 100.0, 0.5).set_spring()
	await frames(10)
	var before := node.position.x
	step.set_velocity(-3000)
	near(step.get_velocity(), -3000.0, 0.1)
	await frames(1)
	check(node.position.x < before - 30.0 and node.position.x > before - 50.0, str(node.position.x - before))
	await tween.finished
	await frames(1)
	step.set_velocity(500.0)
	await frames(3)
	equal(node.position.x, 100.0)


func test_a_springs_limits() -> void:
	for rest_distance: float in [0.0, 0.5]:
		var tween := LibTween.create(self)
		var step := tween.tween_property(sprite(), "position:x", 10.0, 1.0).from(0.0).set_spring_physics(280.0, 60.0)
		step.set_spring_limits(rest_distance)
		note(tween.get_duration())
	check(notes[1] < 0.7 and notes[0] > 1.5, str(notes))
	var node := sprite()
	var bouncy := LibTween.create(node)
	bouncy.tween_property(node, "position:x", 10.0, 0.3).set_spring(0.7).set_spring_limits(0.0, false)
	while bouncy.is_running():
		await frames(1)
		check(node.position.x <= 10.0)


func test_a_glide_slows_by_its_friction() -> void:
	var node := sprite()
	node.position = Vector2(10, 20)
	var tween := LibTween.create(node)
	var glide := tween.tween_inertia(node, "position", Vector2(400, -200), 4.0)
	near(glide.get_resting_place(), Vector2(110, -30))
	await frames(15)
	near(node.position, Vector2(10, 20) + Vector2(100, -50) * (1.0 - exp(-1.0)), 0.02)
	await tween.completed
	near(node.position, Vector2(110, -30))


func test_a_glide_swings_past_a_bound_and_snaps() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	tween.tween_inertia(node, "position:x", 2000).set_bounds(-INF, 300.0).set_spring(0.2).set_spring_limits(0.5)
	var furthest := 0.0
	while tween.is_running():
		await frames(1)
		furthest = maxf(furthest, node.position.x)
	check(furthest > 320.0 and node.position.x == 300.0, str([furthest, node.position.x]))
	for case: Array in [[60.0, 120], [[0, 90, 500], 90], [PackedFloat32Array([130.0]), 130]]:
		tween = LibTween.create(node)
		equal(tween.tween_inertia(node, "z_index", 200.0).from(10).set_snap(case[0]).get_resting_place(), case[1])
		tween.complete()
		equal(node.z_index, case[1])


func test_a_glide_replaces_an_older_one() -> void:
	var node := sprite()
	var older := LibTween.create(node)
	older.tween_inertia(node, "position:x", 500.0)
	await frames(2)
	LibTween.create(node).set_replace().tween_inertia(node, "position:x", -500.0)
	equal(await older.wait(), LibTween.REASON_REPLACED)


func test_the_rubber_band() -> void:
	equal(LibTween.rubber_band(40.0, 0.0, 100.0, 50.0), 40.0)
	var pulled := LibTween.rubber_band(1000.0, 0.0, 100.0, 50.0)
	check(pulled > 130.0 and pulled < 150.0)


func test_a_closed_path_and_its_direction() -> void:
	var node := sprite()
	var tween := LibTween.create(node).set_trans(Tween.TRANS_QUAD)
	var corners := [Vector2(10, 0), Vector2(10, 10)]
	var step := tween.tween_property(node, "position", Vector2(0, 10), 1.0)
	step.set_path(corners, LibTween.PATH_LINEAR + LibTween.PATH_CLOSED)
	tween.seek(0.0)
	near(step.get_direction(), Vector2.RIGHT)
	tween.seek(1.0)
	near(node.position, Vector2.ZERO)


func test_a_centripetal_path_never_turns_back() -> void:
	var node := sprite()
	LibTween.create(node).tween_property(node, "position:x", 200.0, 1.0).set_path([100, 102], LibTween.PATH_CENTRIPETAL)
	for frame: int in 60:
		var before := node.position.x
		await frames(1)
		check(node.position.x >= before)


func test_a_retargeted_step_keeps_its_pace() -> void:
	var node := sprite()
	var step := LibTween.create(node).tween_property(node, "position:x", 30.0, 1.0).set_pace(60.0)
	step.set_path([], LibTween.PATH_LINEAR + LibTween.PATH_KEEP_PACE)
	await frames(10)
	step.retarget(900.0)
	await frames(10)
	near(node.position.x, 20.0, 0.01)


func test_mistakes() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	tween.tween_inertia(node, "position", 3.0)
	error_names(["tween_inertia", "velocity", "float", "Vector2"])
	tween.tween_inertia(node, "name", 3.0)
	error_names(["tween_inertia", "no velocity"])
	tween.tween_inertia(node, "rotation", 3.0, -1.0)
	error_names(["friction"])
	var glide := tween.tween_inertia(node, "rotation", 3.0).set_snap([1.0, Vector2.ONE])
	error_names(["set_snap", "a point", "Vector2"])
	glide.set_snap(-1.0)
	error_names(["grid"])
	near(glide.get_resting_place(), 1.5)
	tween.tween_property(node, "skew", 1.0, 1.0).set_bounds(0.0, 1.0).set_velocity(1.0)
	error_names(["set_bounds", "tween_inertia"])
	error_names(["spring"])
