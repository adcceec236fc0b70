## Wherever a fade-in is begun, the same frames are drawn as with the built-in Tween.
extends "twin_suite.gd"


class Hooks:
	extends Node
	signal processed
	signal physics_processed

	func _process(_delta: float) -> void:
		processed.emit()

	func _physics_process(_delta: float) -> void:
		physics_processed.emit()


func fade_in(node: Node2D, mode: int) -> void:
	make(node).set_process_mode(mode).tween_property(node, "position:x", 60.0, 1.01).from(30.0)


## `schedule.call(begin)` has `begin` called at some point of a later frame.
func compare(schedule: Callable) -> void:
	for mode: int in [Tween.TWEEN_PROCESS_IDLE, Tween.TWEEN_PROCESS_PHYSICS]:
		await twice(
			func(node: Node2D) -> void:
				schedule.call(fade_in.bind(node, mode))
				await film(node, 8)
		)


func test_in_processing_and_in_deferred_calls() -> void:
	var hooks: Hooks = adopt(Hooks.new())
	for moment: Signal in [hooks.processed, hooks.physics_processed, get_tree().physics_frame]:
		for flags: int in [CONNECT_ONE_SHOT, CONNECT_ONE_SHOT | CONNECT_DEFERRED]:
			await compare(func(begin: Callable) -> void: moment.connect(begin, flags))


func test_after_a_timer() -> void:
	for physics: bool in [false, true]:
		await compare(
			func(begin: Callable) -> void: get_tree().create_timer(0.04, true, physics).timeout.connect(begin)
		)


func test_after_a_timer_of_no_length_that_is_set_late_in_the_frame() -> void:
	var hooks: Hooks = adopt(Hooks.new())
	for physics: bool in [false, true]:
		await compare(
			func(begin: Callable) -> void:
				var set_timer := func() -> void: get_tree().create_timer(0.0, true, physics).timeout.connect(begin)
				var moment := hooks.physics_processed if physics else hooks.processed
				moment.connect(set_timer, CONNECT_ONE_SHOT | CONNECT_DEFERRED)
		)


func test_in_a_new_scene() -> void:
	var scene := PackedScene.new()
	scene.pack(sprite())
	await compare(
		func(begin: Callable) -> void:
			get_tree().change_scene_to_packed(scene)
			get_tree().node_added.connect(begin.unbind(1), CONNECT_ONE_SHOT)
	)
	get_tree().unload_current_scene()


func test_in_another_tweens_callback_and_signal() -> void:
	await compare(func(begin: Callable) -> void: make(self).tween_callback(begin).set_delay(0.04))
	await compare(func(begin: Callable) -> void: create_tween().tween_callback(begin).set_delay(0.04))
	await compare(
		func(begin: Callable) -> void:
			var tween: Variant = make(self)
			tween.tween_interval(0.04)
			tween.finished.connect(begin)
	)


func test_a_timer_pauses_a_tween_before_it_moves() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = make(node)
			tween.tween_property(node, "position:x", 60.0, 1.01)
			get_tree().create_timer(0.04).timeout.connect(tween.pause)
			await film(node, 5)
	)


func test_the_step_added_last_wins_however_the_others_are_set_up() -> void:
	var set_ups: Array[Callable] = [
		func(step: LibTweener) -> void: step.set_trans(Tween.TRANS_LINEAR),
		func(step: LibTweener) -> void: step.from(0.0),
		func(step: LibTweener) -> void: step.set_curve("linear"),
	]
	var nodes: Array[Node2D] = []
	for older: Callable in set_ups:
		for younger: Callable in set_ups:
			nodes.append(sprite())
			older.call(LibTween.create(self).tween_property(nodes[-1], "position:x", -60.0, 1.0))
			younger.call(LibTween.create(self).tween_property(nodes[-1], "position:x", 60.0, 1.0))
	await frames(3)
	for node: Node2D in nodes:
		near(node.position.x, 3.0)


func test_a_step_is_found_and_killed_by_its_target_before_its_first_frame() -> void:
	var node := sprite()
	var tween := slide(node)
	check(LibTween.is_animating(node, "position:x"))
	equal(LibTween.find_tweens(node), [tween])
	LibTween.create(node).tween_property(node, "position:y", 60.0, 1.0)
	LibTween.kill_target(node, "position:y")
	await frames(3)
	near(node.position, Vector2(3, 0))
