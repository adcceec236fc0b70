## Saved playback.
extends "suite.gd"

signal rang

## What release 1.1 saved of `cutscene` after 40 frames. Players' saves hold such bytes, so it is never renewed.
const SAVED_BY_1_1 := """
HAAAAAUAAAACAAAAAQAAAB0AAABjAAAAVFdQQgEAAABjAAAADAAAALf3W/EjAAAAAAAAAPA/jQOvljsz0z8AAAAAAAAAAAcAAAAC
jQOvljsz0z8QAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACiTC9uAAEAAAAAAAAAAQAAAAEAAAAcAAAAAgAAABwA
AAACAAAAAQAAAAEAAAAAAAAAHAAAAAIAAAABAAAAAAAAABwAAAAFAAAAAgAAAAEAAAAdAAAASwAAAFRXUEIBAAAASwAAAAYAAABj
i+qEIwAAAAAAAADwP43ttaD3xrA+AAAAAAAAAAABAAAAAo3ttaD3xrA+AAAAAAAAAAAAAAAAPA0FUgABAAAAAAAAAAEAAAABAAAA
HAAAAAEAAAAcAAAAAgAAAAEAAAAAAAAAAwABAA102kCnDcQ/
"""


## It has relative loops, text, a timeout that expires, and a subtween that waits for the bell.
func cutscene(node: Node2D, line: Box) -> LibTween:
	var inner := LibTween.create(node)
	inner.tween_await(rang).set_timeout(0.31)
	inner.tween_property(node, "rotation", 1.0, 0.1).as_relative()
	var tween := LibTween.create(node).set_loops(2)
	tween.tween_property(node, "position:x", 10.0, 0.2).as_relative()
	tween.parallel().tween_property(line, "value", "Who goes there?", 0.3)
	var wait := tween.tween_await(rang).set_timeout(0.21)
	tween.tween_subtween(inner)
	tween.tween_callback(func() -> void: node.position.y += 1.0 if wait.has_timed_out() else 100.0)
	return tween


## What the cutscene shows in each frame until it ends.
func film(tween: LibTween, node: Node2D, line: Box) -> Array:
	var shown := []
	while tween.is_running():
		await frames(1)
		shown.append([node.position.snappedf(0.01), snappedf(node.rotation, 0.01), line.value, tween.get_loops_left()])
	return shown


func test_a_cutscene_goes_on_from_wherever_it_was_saved() -> void:
	for frame: int in [0, 5, 22, 40, 52, 60, 80]:
		var node := sprite()
		var line := Box.new("")
		var tween := cutscene(node, line)
		await frames(frame)
		var bytes := tween.save_playback()
		var loaded := sprite()
		loaded.transform = node.transform
		var loaded_line := Box.new("" if frame < 20 else line.value)
		var expected := await film(tween, node, line)
		var again := cutscene(loaded, loaded_line)
		check(again.load_playback(bytes))
		equal(await film(again, loaded, loaded_line), expected)


func test_a_save_of_release_1_1_loads() -> void:
	var node := sprite()
	var tween := cutscene(node, Box.new(""))
	check(tween.load_playback(Marshalls.base64_to_raw(SAVED_BY_1_1.replace("\n", ""))))
	equal([node.position.x, node.rotation], [10.0, 0.0])
	await frames(12)
	near(node.rotation, (52 * STEP - 0.82) * 10.0, 0.01)


func test_a_signal_that_has_come_is_not_waited_for_again() -> void:
	var bytes: PackedByteArray
	for run: int in 2:
		var tween := LibTween.create(self)
		tween.tween_await(rang)
		if run == 0:
			await frames(2)
			rang.emit()
			bytes = tween.save_playback()
		else:
			tween.load_playback(bytes)
		equal(await tween.wait(), LibTween.REASON_COMPLETED)


func test_the_pause_speed_and_direction_are_saved() -> void:
	var tween := slide(sprite()).set_speed_scale(2.0)
	await frames(10)
	tween.reverse()
	tween.pause()
	var node := sprite()
	var again := slide(node)
	again.load_playback(tween.save_playback())
	await frames(3)
	check(not again.is_running() and again.is_reversed())
	again.play()
	await frames(3)
	near(node.position.x, 14.0)


func test_one_that_was_saved_at_its_end_has_finished() -> void:
	var tween := slide(sprite()).set_keep()
	tween.complete()
	var node := sprite()
	var again := slide(node)
	again.load_playback(tween.save_playback())
	equal([node.position.x, await again.wait(), again.is_valid()], [60.0, LibTween.REASON_COMPLETED, false])


func test_bytes_that_do_not_fit_are_refused_and_the_tween_plays_from_its_start() -> void:
	var node := sprite()
	var tween := slide(node)
	var bytes := slide(sprite()).save_playback()
	var altered := bytes.duplicate()
	altered[60] ^= 1
	var longer := slide(sprite())
	longer.tween_interval(1.0)
	for case: Array in [
		[var_to_bytes("text"), "damaged"],
		[var_to_bytes([2] + bytes_to_var(bytes).slice(1)), "release"],
		[altered, "damaged"],
		[longer.save_playback(), "this root has 1"],
		[cutscene(sprite(), Box.new("")).save_playback(), "built"],
	]:
		check(not tween.load_playback(case[0]))
		error_names([case[1]])
	for length: int in bytes.size():
		check(not tween.load_playback(bytes.slice(0, length)) and "damaged" in errors.back())
		errors.clear()
	await frames(5)
	near(node.position.x, 5.0)
	check(not tween.load_playback(bytes))
	error_names(["moved"])


func test_a_callback_has_to_defer_saving() -> void:
	var tween := slide(sprite())
	var save := func() -> void: note(tween.save_playback().is_empty())
	tween.parallel().tween_callback(save)
	tween.parallel().tween_callback(func() -> void: save.call_deferred())
	await frames(2)
	error_names(["save", "callback"])
	equal(notes, [true, false])
