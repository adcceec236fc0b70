## Steps that wait for a signal.
extends "suite.gd"

signal rang(times: int)


## Waits for the bell beside a slide of `beside` seconds, and then moves y by a pixel a frame.
func wait_then_rise(node: Node2D, beside := 0.0) -> Array:
	var tween := LibTween.create(node)
	var wait := tween.tween_await(rang)
	tween.parallel().tween_property(node, "position:x", 60.0 * beside, beside)
	tween.tween_property(node, "position:y", 60.0, 1.0)
	return [tween, wait]


func test_the_next_step_begins_after_the_signal() -> void:
	var node := sprite()
	var made := wait_then_rise(node)
	made[1].finished.connect(note.bind("over"))
	rang.emit(1)
	await frames(10)
	check(node.position.y == 0.0 and made[0].is_running() and notes.is_empty())
	rang.emit(2)
	await frames(6)
	near(node.position.y, 5.0)
	check(notes == ["over"] and not made[1].has_timed_out())
	equal(rang.get_connections(), [])


func test_steps_beside_it_play_and_are_waited_for() -> void:
	for ring_at: int in [3, 20]:
		var node := sprite()
		wait_then_rise(node, 10 * STEP)
		await frames(ring_at)
		near(node.position, Vector2(mini(ring_at, 10), 0))
		rang.emit(1)
		await frames(25 - ring_at)
		near(node.position, Vector2(10, 15 if ring_at == 3 else 4))


func test_a_timeout_loses_no_time_and_follows_the_speed_and_pause() -> void:
	var node := sprite()
	var made := wait_then_rise(node)
	made[1].set_timeout(0.11).set_delay(0.1)
	made[0].set_speed_scale(0.5)
	await frames(15)
	made[0].pause()
	await frames(30)
	made[0].play()
	await frames(45)
	near(node.position.y, 30.0 - 0.21 * 60)
	check(made[1].has_timed_out())


func test_a_freed_emitter_ends_the_wait() -> void:
	var emitter := sprite()
	var tween := LibTween.create(self)
	tween.tween_await(emitter.draw)
	tween.tween_await(get_tree().create_timer(0.2).timeout)
	await frames(2)
	emitter.free()
	await frames(5)
	check(tween.is_running())
	equal(await tween.wait(), LibTween.REASON_COMPLETED)


func test_an_endless_loop_of_waits() -> void:
	var tween := LibTween.create(self).set_loops()
	tween.tween_await(rang)
	tween.tween_callback(note.bind("rang"))
	for ring: int in 3:
		await frames(3)
		rang.emit(1)
	await frames(3)
	tween.seek(1.0, true)
	error_names(["seek", "waits"])
	equal(notes.size(), 3)
	tween.kill()
	equal(rang.get_connections(), [])


func test_an_endless_loop_of_waits_that_take_no_time_is_given_up() -> void:
	var tween := LibTween.create(self).set_loops()
	tween.tween_await(rang).set_timeout(0.0)
	equal(await tween.wait(), LibTween.REASON_KILLED)
	error_names(["no time"])


func test_a_wait_inside_a_subtween_holds_only_what_follows_it() -> void:
	var nodes: Array[Node2D] = [sprite(), sprite()]
	var tween := LibTween.create(self)
	tween.tween_subtween(wait_then_rise(nodes[0])[0])
	tween.parallel().tween_property(nodes[1], "position:x", 30.0, 0.5)
	tween.tween_property(nodes[1], "position:y", 60.0, 1.0)
	await frames(9)
	near(nodes[1].position, Vector2(9, 0))
	rang.emit(1)
	await frames(71)
	near(nodes[0].position.y, 60.0)
	near(nodes[1].position, Vector2(30, 10))


func test_seek_complete_and_stop_do_not_wait() -> void:
	var node := sprite()
	var tween: LibTween = wait_then_rise(node)[0]
	await frames(2)
	tween.seek(0.5)
	await frames(2)
	near(node.position.y, 32.0)
	tween.restart()
	await frames(2)
	check(node.position.y == 0.0 and rang.get_connections().size() == 1)
	tween.stop()
	equal(rang.get_connections(), [])
	var outer := LibTween.create(self)
	outer.tween_subtween(tween)
	await frames(2)
	outer.complete()
	equal(node.position.y, 60.0)
	equal(outer.get_finish_reason(), LibTween.REASON_COMPLETED)


func test_mistakes() -> void:
	var tween := LibTween.create(self)
	tween.tween_await(Signal(self, "knocked"))
	error_names(["tween_await", "knocked"])
	tween.tween_await(Signal())
	error_names(["tween_await", "no object"])
	tween.tween_interval(1.0).set_timeout(1.0)
	error_names(["set_timeout", "no signal"])
