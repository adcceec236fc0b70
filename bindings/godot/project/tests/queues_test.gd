## Tweens that take steps at any time.
extends "suite.gd"

signal rang


## A step to the right at one pixel a frame.
func stride(queue: LibTween, node: Node2D) -> LibTweener:
	return queue.tween_property(node, "position:x", 6.6, 0.11).as_relative()


func test_steps_that_are_added_while_it_plays_lose_no_time() -> void:
	var node := sprite()
	var queue := LibTween.create_queue(node)
	queue.step_finished.connect(note)
	queue.emptied.connect(note.bind("emptied"))
	for count: int in 5:
		stride(queue, node)
		await frames(4)
	await frames(10)
	near(node.position.x, 30.0)
	await queue.emptied
	await frames(5)
	equal(notes, [0, 1, 2, 3, 4, "emptied"])
	check(queue.is_valid() and queue.is_running())
	stride(queue, node)
	await frames(2)
	near(node.position.x, 35.0)


func test_nor_do_those_from_its_callbacks_and_signals() -> void:
	var nodes: Array[Node2D] = [sprite(), sprite()]
	var by_callback := LibTween.create_queue(self)
	var again := func(next: Callable) -> void:
		stride(by_callback, nodes[0])
		by_callback.tween_callback(next.bind(next))
	again.call(again)
	var by_signal := LibTween.create_queue(self)
	stride(by_signal, nodes[1])
	by_signal.emptied.connect(func() -> void: stride(LibTween.get_tweens()[1], nodes[1]))
	await frames(264)
	near(nodes[0].position.x, 264.0, 0.01)
	near(nodes[1].position.x, 264.0, 0.01)


func test_every_kind_of_step() -> void:
	var node := sprite()
	var queue := LibTween.create_queue(node)
	stride(queue, node)
	await frames(2)
	queue.tween_await(rang)
	var inner := LibTween.create(node)
	stride(inner, node)
	inner.completed.connect(note.bind("inner"))
	queue.tween_subtween(inner)
	queue.parallel().tween_property(node, "name", &"Walker", 0.0).set_delay(0.05)
	queue.tween_hold()
	queue.tween_clip(preload("drop.clip.json"), node).finished.connect(note.bind("clip"))
	queue.signaled.connect(note)
	await frames(20)
	near(node.position.x, 6.6)
	rang.emit()
	await frames(20)
	near(node.position.x, 13.2)
	check(not queue.is_running() and node.name == &"Walker")
	queue.play()
	await queue.emptied
	await frames(1)
	equal([notes, inner.is_valid(), inner.get_finish_reason()], [["inner", &"landed", "clip"], false, 1])


func test_pausing_completing_and_killing() -> void:
	var node := sprite()
	var queue := LibTween.create_queue(node)
	queue.pause()
	stride(queue, node)
	await frames(3)
	stride(queue, node)
	equal(node.position.x, 0.0)
	queue.play()
	await frames(1)
	stride(queue, node)
	queue.complete()
	near(node.position.x, 19.8)
	stride(queue, node).finished.connect(note.bind("under way"))
	await frames(1)
	stride(queue, node).finished.connect(note.bind("new"))
	queue.kill()
	await frames(2)
	near(node.position.x, 20.8)
	equal([notes, LibTween.is_animating(node)], [["under way", "new"], false])


func test_it_lets_go_of_steps_that_are_done_and_ends_when_nothing_holds_it() -> void:
	var queue := LibTween.create_queue(null)
	var box := Box.new()
	var references := [weakref(box), weakref(queue)]
	queue.tween_property(box, "value", 1.0, 0.05)
	box = null
	await frames(5)
	check(references[0].get_ref() == null and queue.is_valid())
	var node := sprite()
	stride(queue, node)
	queue = null
	await frames(10)
	near(node.position.x, 6.6)
	check(references[1].get_ref() == null)


func test_mistakes() -> void:
	var node := sprite()
	var queue := LibTween.create_queue(node)
	var step := stride(queue, node)
	await frames(1)
	for wrong: Array in [["stop"], ["restart"], ["reverse"], ["seek", 0], ["set_loops"], ["add_label", "a"]]:
		queue.callv(wrong[0], wrong.slice(1))
		error_names([wrong[0], "queue"])
	queue.save_playback()
	error_names(["queue"])
	step.from(3.0)
	error_names(["from", "started"])
	LibTween.create(self).tween_subtween(LibTween.create_queue(self))
	error_names(["tween_subtween", "queue"])
	await frames(2)
	near(node.position.x, 3.0)
