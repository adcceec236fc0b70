## Clocks, groups, names and monitors.
extends "suite.gd"

@export var mode: LibTween.LoopMode = LibTween.LOOP_YOYO


func test_a_clock_slows_and_pauses_only_its_own_tweens() -> void:
	var enemies := LibTweenClock.new()
	var nodes: Array[Node2D] = [sprite(), sprite(), sprite(), sprite()]
	slide(nodes[0])
	var bat := slide(nodes[1]).set_clock(enemies)
	slide(nodes[2]).set_clock(enemies).set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	slide(nodes[3]).set_clock(enemies).parallel().tween_await(renamed)
	enemies.scale = 0.25
	await frames(8)
	enemies.paused = true
	await frames(4)
	for index: int in nodes.size():
		near(nodes[index].position.x, 2.0 if index else 12.0)
	bat.set_clock(null)
	await frames(3)
	near(nodes[1].position.x, 5.0)


func test_a_clock_is_kept_by_its_tweens_and_can_be_tweened() -> void:
	var node := sprite()
	var clock := LibTweenClock.new()
	slide(node).set_clock(clock)
	LibTween.create(self).tween_property(clock, "scale", 0.0, 0.0).set_delay(4.5 * STEP)
	clock = null
	await frames(20)
	near(node.position.x, 5.0)


func test_groups_by_name_and_by_node() -> void:
	var nodes: Array[Node2D] = [sprite(), sprite(), sprite()]
	var tweens: Array[LibTween] = [
		slide(nodes[0]).add_to_group("ui"), slide(nodes[1]).add_to_group(&"ui").add_to_group("menu"), slide(nodes[2])
	]
	equal(LibTween.get_group("ui"), tweens.slice(0, 2))
	await frames(2)
	LibTween.pause_group("ui")
	await frames(2)
	LibTween.play_group(&"menu")
	LibTween.kill_group(nodes[2])
	await frames(2)
	for index: int in 3:
		near(nodes[index].position.x, [2.0, 4.0, 4.0][index])
	tweens[1].bind_node(nodes[0])
	equal(LibTween.get_group(nodes[0]), tweens.slice(0, 2))
	equal(LibTween.get_group(nodes[1]), [])
	LibTween.complete_group(nodes[0])
	equal(nodes[0].position.x + nodes[1].position.x, 120.0)
	equal(LibTween.get_group("ui"), [])
	LibTween.kill_group(3)
	error_names(["kill_group", "name or a Node", "int"])


func test_names_and_the_list_of_tweens() -> void:
	var outer := LibTween.create(self).set_name("intro")
	outer.tween_subtween(slide(sprite()))
	outer.at("nowhere").tween_interval(1.0)
	var other := slide(sprite())
	equal(LibTween.get_tweens(), [outer, other])
	check(outer.get_name() == "intro" and "intro" in str(outer) and "LibTween" in str(other))
	await frames(1)
	error_names(["intro", "nowhere"])
	equal(LibTween.get_tweens(), [other])


func test_finding_what_moves_a_property() -> void:
	var node := sprite()
	var delayed := LibTween.create(self).set_name('the "late" one')
	delayed.tween_property(node, "position:x", 9.0, 1.0).set_delay(0.05)
	var outer := LibTween.create(self)
	outer.tween_subtween(slide(node))
	var clip := LibTween.create_queue(self)
	clip.tween_clip(preload("drop.clip.json"), node)
	equal(LibTween.find_tweens(node).size(), 3)
	await frames(10)
	equal(LibTween.find_tweens(node, "position:x"), [outer, delayed])
	equal(LibTween.find_tweens(node, "modulate"), [clip])
	equal(LibTween.find_tweens(self), [])
	check(JSON.parse_string(LibTween.dump()) is Dictionary and JSON.stringify(delayed.get_name()) in LibTween.dump())


func test_the_debuggers_monitors() -> void:
	slide(sprite()).parallel().tween_property(sprite(), "rotation", 1.0, 1.0)
	slide(sprite()).pause()
	await frames(1)
	for name: String in ["Tweens", "Running", "Moving values"]:
		note(Performance.get_custom_monitor("LibTween/" + name))
	equal(notes, [2, 1, 2])
	check(Performance.get_custom_monitor("LibTween/Engine memory (KiB)") > 0)


func test_constants_are_enums_that_can_be_exported() -> void:
	var exported: Dictionary = get_property_list().filter(func(p: Dictionary) -> bool: return p.name == "mode")[0]
	check(exported.hint == PROPERTY_HINT_ENUM and "Yoyo:2" in exported.hint_string, exported.hint_string)
	var reason: LibTween.FinishReason = slide(sprite()).set_loops(2, mode).get_finish_reason()
	equal(reason, LibTween.FinishReason.REASON_NONE)
	var path := LibTween.PATH_LINEAR + LibTween.PATH_EVEN_SPEED
	equal(path, 257)
