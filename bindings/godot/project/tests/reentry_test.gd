## Scripts that control tweens after an `await`, or from inside another tween.
extends "suite.gd"


func paused_slide(node: Node2D) -> LibTween:
	var tween := slide(node)
	tween.pause()
	return tween


func test_control_after_an_await_takes_effect_at_once() -> void:
	var node := sprite()
	var tween := paused_slide(node)
	await slide(sprite()).finished
	tween.seek(0.25)
	near(node.position.x, 15.0)
	tween.custom_step(0.25)
	near(node.position.x, 30.0)
	tween.complete()
	equal(tween.get_finish_reason(), LibTween.REASON_COMPLETED)


func test_a_tween_turned_round_in_the_frame_that_it_ends_is_awaited_for_its_new_run() -> void:
	var first := slide(sprite())
	var node := sprite()
	var second := slide(node).set_keep()
	second.finished.connect(note.bind("finished"))
	await first.finished
	second.reverse()
	await second.finished
	equal(node.position.x, 0.0)
	equal(notes.size(), 2)


func test_two_tweens_that_end_in_one_frame_are_awaited_in_turn() -> void:
	var first := slide(sprite())
	var second := slide(sprite())
	await first.finished
	await second.finished
	equal(await first.wait(), LibTween.REASON_COMPLETED)


func test_thousands_of_handlers_that_control_tweens() -> void:
	for index: int in 3000:
		var tween := LibTween.create(self)
		tween.finished.connect(
			func() -> void:
				LibTween.create(self).kill()
				note(index)
		)
	await frames(1)
	equal(notes, range(3000))


func test_a_callback_seeks_and_steps_other_tweens() -> void:
	var nodes: Array[Node2D] = [sprite(), sprite(), sprite()]
	var tween := LibTween.create(self)
	tween.tween_callback(paused_slide(nodes[0]).seek.bind(0.5))
	tween.tween_callback(paused_slide(nodes[1]).custom_step.bind(0.5))
	tween.tween_callback(slide(nodes[2]).custom_step.bind(0.5))
	await frames(5)
	near(nodes[0].position.x, 30.0)
	near(nodes[1].position.x, 30.0)
	near(nodes[2].position.x, 35.0)


func test_a_tween_that_steps_itself_does_not_hang() -> void:
	var tween := LibTween.create(self).set_loops()
	tween.tween_method(func(_value: float) -> void: tween.custom_step(STEP), 0.0, 1.0, 1.0)
	await frames(3)
	check(not errors.is_empty() and tween.get_total_elapsed_time() < 0.2)
	while errors:
		error_names(["custom_step", "already"])


func test_a_method_step_scrubs_another_tween() -> void:
	var node := sprite()
	LibTween.create(self).tween_method(paused_slide(node).seek, 1.0, 0.0, 1.0)
	await frames(15)
	near(node.position.x, 45.0)


func test_a_callback_kills_everything() -> void:
	var other := slide(sprite())
	var tween := LibTween.create(self)
	tween.tween_callback(func() -> void: LibTween.kill_all()).set_delay(0.1)
	tween.tween_callback(note.bind("too late"))
	equal(await other.wait(), LibTween.REASON_KILLED)
	equal(await tween.wait(), LibTween.REASON_KILLED)
	equal(notes, [])


func test_a_callback_frees_the_bound_node() -> void:
	var node := sprite()
	var tween := slide(node)
	tween.at(0.1).tween_callback(func() -> void: node.free())
	equal(await tween.wait(), LibTween.REASON_OWNER_GONE)


func test_a_callback_that_awaits() -> void:
	var tween := LibTween.create(self)
	tween.tween_callback(func() -> void: note(await tween.wait()))
	tween.tween_interval(0.1)
	await frames(8)
	equal(notes, [LibTween.REASON_COMPLETED])
