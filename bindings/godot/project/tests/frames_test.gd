## When tweens move.
extends "suite.gd"


class Watcher:
	extends Node2D
	var seen := 0.0

	func _process(_delta: float) -> void:
		seen = position.x


func test_a_tween_of_whole_frames_ends_on_its_last() -> void:
	var tween := slide(sprite())
	await frames(59)
	check(tween.is_running())
	await frames(1)
	check(not tween.is_running())


func test_tweens_move_after_nodes_process() -> void:
	var watcher: Watcher = adopt(Watcher.new())
	slide(watcher)
	await frames(5)
	near(watcher.position.x, 5.0)
	near(watcher.seen, 4.0)


func test_each_mode_writes_only_in_its_own_frames() -> void:
	var record := func(_value: float, mode: int) -> void: note([mode, Engine.is_in_physics_frame()])
	for mode: int in [Tween.TWEEN_PROCESS_IDLE, Tween.TWEEN_PROCESS_PHYSICS]:
		LibTween.create(self).set_process_mode(mode).tween_method(record.bind(mode), 0.0, 1.0, 1.0)
	await frames(5)
	check([Tween.TWEEN_PROCESS_IDLE, false] in notes and [Tween.TWEEN_PROCESS_PHYSICS, true] in notes)
	check([Tween.TWEEN_PROCESS_IDLE, true] not in notes and [Tween.TWEEN_PROCESS_PHYSICS, false] not in notes)


func test_physics_tweens_pause_ignore_the_time_scale_and_shake() -> void:
	Engine.time_scale = 0.5
	await frames(1)
	var nodes: Array[Node2D] = [sprite(), sprite()]
	slide(nodes[0]).set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	slide(nodes[1]).set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_ignore_time_scale()
	var shake := LibTween.create(self).set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	shake.tween_shake(nodes[0], "position", Vector2(8, 8), 0.05)
	await frames(3)
	check(nodes[0].position.y != 0.0)
	await frames(7)
	get_tree().paused = true
	await frames(5)
	near(nodes[0].position, Vector2(5, 0))
	near(nodes[1].position, Vector2(10, 0))


func test_the_mode_changes_in_flight() -> void:
	var node := sprite()
	var tween := slide(node)
	for mode: int in [Tween.TWEEN_PROCESS_IDLE, Tween.TWEEN_PROCESS_PHYSICS, Tween.TWEEN_PROCESS_IDLE]:
		tween.set_process_mode(mode)
		await frames(5)
	near(node.position.x, 15.0)


func test_the_scripts_pause_outlasts_the_trees() -> void:
	var node := sprite()
	var tween := slide(node)
	await frames(2)
	tween.pause()
	for paused: bool in [true, false]:
		get_tree().paused = paused
		await frames(2)
	near(node.position.x, 2.0)


func test_a_frozen_tween_leaves_its_property_to_others() -> void:
	var node := sprite()
	slide(node)
	await frames(2)
	get_tree().paused = true
	node.position.x = -1.0
	await frames(2)
	equal(node.position.x, -1.0)


func test_a_time_scale_of_zero_stops_all_but_those_that_ignore_it() -> void:
	var world := sprite()
	var menu := sprite()
	Engine.time_scale = 0.0
	await frames(1)
	slide(world)
	slide(menu).set_ignore_time_scale()
	await frames(10)
	equal(world.position.x, 0.0)
	check(menu.position.x > 0.0)


func test_a_sudden_hit_stop_does_not_jolt_unscaled_tweens() -> void:
	var node := sprite()
	slide(node).set_ignore_time_scale()
	await frames(2)
	Engine.time_scale = 0.0001
	await frames(1)
	check(node.position.x <= 2.001 + Engine.max_physics_steps_per_frame, str(node.position.x))


func test_tweening_the_time_scale_itself() -> void:
	var tween := LibTween.create(self).set_ignore_time_scale()
	tween.tween_property(Engine, "time_scale", 0.25, 0.25)
	await frames(15)
	near(Engine.time_scale, 0.25)


func test_the_step_that_began_later_wins_whatever_time_each_follows() -> void:
	for ignores: bool in [false, true]:
		var node := sprite()
		LibTween.create(node).set_ignore_time_scale(ignores).tween_property(node, "skew", 1.0, 1.0).from(1.0)
		await frames(2)
		LibTween.create(node).set_ignore_time_scale(not ignores).tween_property(node, "skew", 0.5, 1.0).from(0.5)
		await frames(3)
		equal(node.skew, 0.5)
