## How tweens end, and what becomes of those who wait for them.
extends "suite.gd"


class Dial:
	extends Node
	var angle := 0.0


class Fuse:
	extends Node
	var victim: Node
	var heat := 0.0:
		set(value):
			heat = value
			if is_instance_valid(victim):
				victim.free()


## A function of its own, because a coroutine's temporaries would hold the object.
func is_alive(reference: WeakRef) -> bool:
	return reference.get_ref() != null


func watch(tween: LibTween) -> void:
	tween.completed.connect(note.bind("completed"))
	tween.finished.connect(note.bind("finished"))
	note(await tween.wait())


func test_await_resumes_on_completion() -> void:
	var node := sprite()
	var tween := slide(node)
	watch(tween)
	await tween.finished
	equal(node.position.x, 60.0)
	equal(notes, ["completed", LibTween.REASON_COMPLETED, "finished"])
	await frames(1)
	check(not tween.is_valid())


func test_await_resumes_on_a_kill() -> void:
	var tween := slide(sprite())
	get_tree().create_timer(0.1).timeout.connect(tween.kill)
	await tween.finished
	equal(tween.get_finish_reason(), LibTween.REASON_KILLED)


func test_awaiting_one_step() -> void:
	var node := sprite()
	var tween := LibTween.create(self)
	var step := tween.tween_property(node, "position:x", 60.0, 0.5)
	step.finished.connect(note.bind("first"))
	step.from(30.0)
	await tween.tween_property(node, "position:y", 60.0, 0.5).finished
	equal(node.position, Vector2(60, 60))
	equal(notes, ["first"])


func test_awaiting_a_step_that_never_completes() -> void:
	var node := sprite()
	node.queue_free()
	var step := LibTween.create(node).tween_interval(100.0)
	await step.finished
	await step.finished
	var kept := LibTween.create(self).set_keep()
	step = kept.tween_interval(0.1)
	kept.complete()
	kept.kill.call_deferred()
	await step.finished
	await LibTween.create(self).tween_property(self, "nothing", 1.0, 100.0).finished
	error_names(["nothing"])


func test_a_kill_before_the_start_finishes_once() -> void:
	var node := sprite()
	var tween := slide(node)
	watch(tween)
	tween.kill()
	tween.kill()
	await frames(2)
	equal(notes, [LibTween.REASON_KILLED, "finished"])
	equal(node.position.x, 0.0)
	check(not LibTween.is_animating(node))


func test_waiting_for_an_ended_tween_resumes_at_once() -> void:
	var tween := slide(sprite())
	tween.complete()
	watch(tween)
	equal(notes, [LibTween.REASON_COMPLETED])


func test_it_dies_with_its_node_playing_paused_or_unstarted() -> void:
	for state: String in ["playing", "paused", "unstarted"]:
		notes.clear()
		var node := sprite()
		var box := Box.new()
		var tween := LibTween.create(node)
		tween.tween_property(box, "value", 60.0, 1.0)
		watch(tween)
		await frames(0 if state == "unstarted" else 2)
		if state == "paused":
			tween.pause()
		var last: float = box.value
		node.free()
		await frames(2)
		equal(notes, [LibTween.REASON_OWNER_GONE, "finished"])
		equal(box.value, last)


func test_it_waits_while_its_node_is_outside_the_tree() -> void:
	var node := Node2D.new()
	slide(node)
	await frames(3)
	equal(node.position.x, 0.0)
	add_child(node)
	await frames(3)
	remove_child(node)
	await frames(3)
	add_child(node)
	await frames(2)
	near(node.position.x, 5.0)


func test_a_freed_target_leaves_the_other_steps_on_time() -> void:
	var doomed := sprite()
	var dial: Dial = adopt(Dial.new())
	var survivor := sprite()
	var tween := LibTween.create(self)
	tween.tween_property(doomed, "position", Vector2.ONE, 0.5)
	tween.parallel().tween_property(dial, "angle", 1.0, 0.5)
	tween.parallel().tween_method(doomed.set_rotation, 0.0, 1.0, 0.5)
	tween.tween_callback(doomed.hide)
	tween.tween_property(survivor, "position:x", 30.0, 0.5)
	await frames(5)
	doomed.free()
	dial.free()
	await frames(40)
	near(survivor.position.x, 15.0)
	equal(await tween.wait(), LibTween.REASON_COMPLETED)


func test_an_endless_tween_ends_with_its_only_target() -> void:
	var node := sprite()
	var tween := LibTween.create(null).set_loops()
	tween.tween_property(node, "position:x", 5.0, 0.1)
	await frames(10)
	node.free()
	equal(await tween.wait(), LibTween.REASON_OWNER_GONE)


func test_a_target_freed_before_the_start() -> void:
	var node := sprite()
	var tween := LibTween.create(null)
	tween.tween_property(node, "position:x", 5.0, 0.1)
	node.free()
	equal(await tween.wait(), LibTween.REASON_OWNER_GONE)


func test_a_setter_frees_a_target_later_in_the_same_frame() -> void:
	var fuse: Fuse = adopt(Fuse.new())
	var node := sprite()
	LibTween.create(self).tween_property(fuse, "heat", 1.0, 0.5)
	var tween := slide(node)
	await frames(3)
	fuse.victim = node
	equal(await tween.wait(), LibTween.REASON_OWNER_GONE)
	await frames(30)
	equal(fuse.heat, 1.0)


func test_a_callback_kills_its_own_tween() -> void:
	var tween := LibTween.create(self)
	tween.tween_callback(tween.kill)
	tween.tween_callback(note.bind("too late"))
	watch(tween)
	await frames(2)
	equal(notes, [LibTween.REASON_KILLED, "finished"])


func test_a_handler_starts_another_tween() -> void:
	var node := sprite()
	await LibTween.create(self).finished
	await slide(node).finished
	equal(node.position.x, 60.0)


func test_a_completed_handler_restarts_its_tween() -> void:
	var node := sprite()
	var tween := slide(node)
	tween.completed.connect(tween.restart, CONNECT_ONE_SHOT)
	await frames(70)
	near(node.position.x, 10.0)
	equal(tween.get_finish_reason(), LibTween.REASON_NONE)
	equal(await tween.wait(), LibTween.REASON_COMPLETED)


## A tween whose callbacks refer to it, and its target, which nothing else holds.
func abandon_tween_and_target() -> Array[WeakRef]:
	var box := Box.new()
	var tween := LibTween.create(self)
	tween.tween_property(box, "value", 1.0, 0.1)
	tween.tween_callback(tween.is_valid)
	tween.tween_callback(func() -> void: note(tween.is_running()))
	return [weakref(box), weakref(tween)]


func test_a_tween_and_its_targets_live_just_as_long_as_it_plays() -> void:
	var references := abandon_tween_and_target()
	await frames(3)
	check(is_alive(references[0]) and is_alive(references[1]))
	await frames(5)
	equal(notes.size(), 1)
	check(not is_alive(references[0]), "the target")
	check(not is_alive(references[1]), "the tween")


func test_a_kept_tween_is_freed_once_nothing_refers_to_it() -> void:
	var tween := slide(sprite()).set_keep()
	var reference: WeakRef = weakref(tween)
	tween.complete()
	await frames(2)
	check(tween.is_valid() and not tween.is_running())
	tween = null
	await frames(2)
	check(not is_alive(reference))


func test_killing_a_tween_resumes_waits_for_its_subtween() -> void:
	for started: bool in [false, true]:
		notes.clear()
		var inner := slide(sprite())
		var outer := LibTween.create(self)
		outer.tween_subtween(inner)
		watch(inner)
		await frames(3 if started else 0)
		outer.kill()
		equal(notes, [LibTween.REASON_KILLED, "finished"])


func test_kill_target_and_is_animating() -> void:
	var node := sprite()
	var tween := slide(node)
	tween.parallel().tween_property(node, "position:y", 60.0, 1.0)
	check(LibTween.is_animating(node, "position:x") and not LibTween.is_animating(node, "rotation"))
	await frames(5)
	LibTween.kill_target(node, "position:x")
	await frames(5)
	near(node.position, Vector2(5, 10))
	check(LibTween.is_animating(node) and not LibTween.is_animating(node, "position:x"))
	var unstarted := slide(node)
	LibTween.kill_target(node)
	equal(await unstarted.wait(), LibTween.REASON_KILLED)
	near(node.position, Vector2(5, 10))


func test_a_step_that_only_a_callable_refers_to_never_stands_for_another() -> void:
	var nodes: Array[Node2D] = [sprite(), sprite()]
	var retarget := LibTween.create(self).tween_property(nodes[0], "position:x", 60.0, 1.0).retarget
	var tween := slide(nodes[1])
	if retarget.is_valid():
		retarget.call(-60.0)
	await tween.finished
	equal(nodes[1].position.x, 60.0)


func test_kill_all() -> void:
	watch(slide(sprite()).set_process_mode(Tween.TWEEN_PROCESS_PHYSICS))
	await frames(2)
	watch(slide(sprite()))
	LibTween.kill_all()
	equal(notes.count("finished"), 2)


func test_a_freed_object_has_no_steps() -> void:
	var node := sprite()
	slide(node)
	check(LibTween.is_animating(node, ^"position:x"))
	node.free()
	LibTween.kill_target(node, "position:x")
	check(not LibTween.is_animating(node, "position:x"))
