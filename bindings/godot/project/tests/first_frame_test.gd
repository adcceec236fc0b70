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
