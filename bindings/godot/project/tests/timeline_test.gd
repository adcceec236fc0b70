## Seeking, reversing, looping and placing steps.
extends "suite.gd"


func test_seek_writes_at_once_and_skips_callbacks_unless_asked() -> void:
	var node := sprite()
	var tween := slide(node)
	tween.tween_callback(note.bind("middle"))
	tween.tween_property(node, "position:y", 10.0, 1.0)
	tween.pause()
	tween.seek(1.5)
	near(node.position, Vector2(60, 5))
	tween.seek(0.25)
	await frames(2)
	near(node.position, Vector2(15, 0))
	near(tween.get_total_elapsed_time(), 0.25)
	equal(notes, [])
	tween.seek(1.5, true)
	equal(notes, ["middle"])


func test_seek_counts_a_first_steps_delay() -> void:
	var box := Box.new()
	var tween := LibTween.create(self)
	tween.tween_property(box, "value", 10.0, 1.0).set_delay(1.0)
	tween.seek(1.5)
	near(box.value, 5.0)


func test_reverse_returns_to_the_start() -> void:
	var node := sprite()
	var tween := slide(node)
	await frames(10)
	tween.reverse()
	check(tween.is_reversed())
	await frames(4)
	near(node.position.x, 6.0)
	equal(await tween.wait(), LibTween.REASON_REWOUND)
	equal(node.position.x, 0.0)


func test_a_kept_tween_reverses_and_restarts_after_finishing() -> void:
	var node := sprite()
	var tween := slide(node).set_keep()
	tween.tween_callback(note.bind("forward"))
	tween.tween_callback(note.bind("both")).set_both_ways()
	tween.tween_interval(0.1)
	await tween.finished
	tween.reverse()
	equal(await tween.wait(), LibTween.REASON_REWOUND)
	equal(notes, ["forward", "both", "both"])
	tween.restart()
	equal(await tween.wait(), LibTween.REASON_COMPLETED)
	equal(node.position.x, 60.0)


func test_a_negative_speed_plays_backward() -> void:
	var node := sprite()
	var tween := slide(node)
	await frames(10)
	tween.set_speed_scale(-2.0)
	await frames(2)
	near(node.position.x, 6.0)


func test_loop_modes_of_a_tween_and_of_a_step() -> void:
	# A quarter of the way into the second loop of a quadratic ease from 0 to 16.
	var expected := {
		LibTween.LOOP_RESTART: 1.0,
		LibTween.LOOP_YOYO: 9.0,
		LibTween.LOOP_YOYO_SAME_EASE: 15.0,
		LibTween.LOOP_INCREMENTAL: 17.0
	}
	for mode: int in expected:
		for whole: bool in [true, false] if mode <= LibTween.LOOP_YOYO else [false]:
			var box := Box.new()
			var tween := LibTween.create(self).set_trans(Tween.TRANS_QUAD).set_ease(Tween.EASE_IN)
			var step := tween.tween_property(box, "value", 16.0, 1.0)
			if whole:
				tween.set_loops(3, mode, 0.5)
			else:
				step.set_loops(3, mode, 0.5)
			tween.seek(1.75)
			near(box.value, expected[mode])
			near(tween.get_total_duration(), 4.0)
			near(tween.get_duration(), 1.0 if whole else 4.0)
			equal(tween.get_loops_left(), 2 if whole else 1)


func test_an_endless_yoyo() -> void:
	var node := sprite()
	var tween := slide(node).set_loops(0, LibTween.LOOP_YOYO)
	equal(tween.get_loops_left(), -1)
	await frames(190)
	near(node.position.x, 50.0)
	equal(tween.get_total_duration(), INF)
	tween.complete()
	equal(node.position.x, 0.0)


func test_an_endless_yoyo_with_the_same_ease_both_ways() -> void:
	var box := Box.new()
	var tween := LibTween.create(self).set_loops().set_trans(Tween.TRANS_QUAD).set_ease(Tween.EASE_IN)
	tween.tween_property(box, "value", 16.0, 1.0).set_loops(2, LibTween.LOOP_YOYO_SAME_EASE)
	await frames(195)
	near(box.value, 15.0)


func test_positions_and_labels() -> void:
	var tween := LibTween.create(self)
	var stamp := func() -> void: note(snappedf(tween.get_total_elapsed_time(), 0.05))
	tween.at("late+=0.1").tween_callback(stamp)
	tween.at(0).tween_interval(0.5)
	tween.at("<+=0.2").tween_interval(0.1)
	tween.at("+=0.1").tween_callback(stamp)
	tween.at(0.8).add_label("late")
	tween.tween_interval(0.5)
	near(tween.get_label_time("late"), 0.8)
	await tween.finished
	equal(notes.size(), 2)
	near(notes[0], 0.4)
	near(notes[1], 0.9)


func test_seek_to_a_label() -> void:
	var node := sprite()
	var tween := slide(node).add_label("there")
	tween.tween_property(node, "position:x", 0.0, 1.0)
	tween.seek("there")
	equal(node.position.x, 60.0)


func test_set_duration_scales_steps_and_labels() -> void:
	var node := sprite()
	var tween := slide(node).add_label("there").set_duration(1.0)
	tween.tween_interval(3.0)
	await frames(5)
	near(node.position.x, 20.0)
	near(tween.get_label_time("there"), 0.25)


func test_no_time_is_lost_after_a_subtween() -> void:
	var node := sprite()
	var inner := LibTween.create(self)
	inner.tween_interval(0.11)
	var tween := LibTween.create(self)
	tween.tween_subtween(inner)
	tween.tween_property(node, "position:x", 100.0, 1.0)
	await frames(30)
	near(node.position.x, 39.0)


func test_stagger() -> void:
	var nodes: Array[Node2D] = [sprite(), sprite(), sprite()]
	var tween := LibTween.create(self).set_stagger(0.1, LibTween.STAGGER_FROM_END)
	for node: Node2D in nodes:
		tween.tween_property(node, "position:x", 10.0, 1.0)
	tween.seek(0.5)
	near(Vector3(nodes[0].position.x, nodes[1].position.x, nodes[2].position.x), Vector3(3, 4, 5))
	near(tween.get_duration(), 1.2)


func test_a_hold_waits_for_play() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	tween.tween_interval(0.1)
	tween.tween_hold()
	tween.tween_property(node, "position:x", 60.0, 1.0)
	await frames(20)
	check(node.position.x == 0.0 and not tween.is_running())
	tween.play()
	await frames(5)
	near(node.position.x, 5.0)


func test_complete_leaves_out_skippable_callbacks() -> void:
	var node := sprite()
	var tween := slide(node)
	tween.tween_callback(note.bind("sound")).set_skippable()
	tween.tween_hold()
	tween.tween_callback(note.bind("reward"))
	tween.complete()
	equal(notes, ["reward"])
	equal(node.position.x, 60.0)


func test_a_paused_draft_takes_more_steps() -> void:
	var node := sprite()
	var tween := slide(node)
	tween.pause()
	await frames(3)
	tween.parallel().tween_property(node, "position:y", 120.0, 1.0)
	tween.play()
	await frames(3)
	near(node.position, Vector2(3, 6))


func test_a_callback_stops_its_tween() -> void:
	var node := sprite()
	var tween := slide(node)
	tween.at(0.5).tween_callback(tween.stop)
	await frames(40)
	near(node.position.x, 30.0)
	check(not tween.is_running())
	equal(tween.get_total_elapsed_time(), 0.0)


func test_a_long_step_swallows_no_callback() -> void:
	var tween := LibTween.create(self).set_loops(3)
	tween.tween_callback(note.bind("tick"))
	tween.tween_interval(0.1)
	check(not tween.custom_step(10.0))
	equal(notes, ["tick", "tick", "tick"])


func test_an_endless_tween_is_told_to_complete() -> void:
	for case: Array in [[LibTween.STOP_AFTER_LOOP, 60.0, [1, 2]], [LibTween.STOP_AT_START, 0.0, [1, 2, 3]]]:
		var node := sprite()
		var tween := slide(node).set_loops(0, LibTween.LOOP_YOYO)
		notes = []
		tween.loop_finished.connect(note)
		await frames(130)
		tween.stop_looping(case[0])
		equal(tween.get_loops_left(), case[2].size() - 1)
		equal(await tween.wait(), LibTween.REASON_COMPLETED)
		equal([node.position.x, notes, tween.get_loops_left()], [case[1], case[2], 0])


func test_so_is_an_endless_subtween_or_a_queue() -> void:
	var node := sprite()
	for tween: LibTween in [LibTween.create(node), LibTween.create_queue(node)]:
		tween.tween_subtween(slide(node).set_loops(0, LibTween.LOOP_YOYO))
		tween.tween_callback(note.bind("after"))
		tween.pause()
		tween.custom_step(0.5)
		tween.stop_looping(LibTween.STOP_AT_START)
		tween.custom_step(1.4)
		check(tween.get_finish_reason() == LibTween.REASON_NONE and notes.is_empty())
		tween.custom_step(0.2)
		equal([tween.get_finish_reason(), node.position.x, notes.pop_back()], [LibTween.REASON_COMPLETED, 0.0, "after"])
	slide(node).stop_looping()
	error_names(["stop_looping", "forever"])


func test_playing_towards_an_end_whatever_the_direction() -> void:
	var node := sprite()
	var menu := slide(node).set_keep()
	menu.pause()
	for case: Array in [["play_forward", 5.0], ["play_forward", 10.0], ["play_backward", 5.0], ["play_backward", 0.0]]:
		menu.call(case[0])
		await frames(5)
		near(node.position.x, case[1])
	menu.play_forward()
	menu.play_backward()
	equal([await menu.wait(), node.position.x], [LibTween.REASON_REWOUND, 0.0])
	menu.play_forward()
	equal([await menu.wait(), node.position.x], [LibTween.REASON_COMPLETED, 60.0])


func test_playing_forward_goes_on_waiting() -> void:
	var tween := LibTween.create(self)
	tween.tween_await(renamed)
	await frames(2)
	tween.pause()
	tween.play_forward()
	await frames(2)
	check(tween.is_running())
	renamed.emit()
	equal(await tween.wait(), LibTween.REASON_COMPLETED)
