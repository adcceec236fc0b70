## For tests that play one scenario with the built-in Tween and again with LibTween, and compare all that it shows.
## Durations fall between frames, where the two cannot round a boundary differently.
extends "suite.gd"

## Whether the scenario is being played with LibTween.
var ours := false


## Plays `scenario.call(node)` with each, on a new sprite, and compares what it has noted.
func twice(scenario: Callable) -> void:
	var runs: Array[Array] = []
	for turn: bool in [false, true]:
		ours = turn
		notes = []
		await frames(1)
		await scenario.call(sprite())
		runs.append(notes)
		notes = []
		for tween: Tween in get_tree().get_processed_tweens():
			tween.kill()
		LibTween.kill_all()
	check(not runs[0].is_empty(), "the scenario noted nothing")
	for index: int in mini(runs[0].size(), runs[1].size()):
		if not alike(runs[0][index], runs[1][index]):
			check(false, "note %d: Tween gave %s and LibTween %s" % [index, runs[0][index], runs[1][index]])
			return
	equal(runs[1].size(), runs[0].size())


func alike(a: Variant, b: Variant) -> bool:
	if typeof(a) >= TYPE_ARRAY and typeof(b) >= TYPE_ARRAY:
		return a.size() == b.size() and range(a.size()).all(func(index: int) -> bool: return alike(a[index], b[index]))
	if typeof(a) != typeof(b):
		return false
	return a == b or (typeof(a) in MEASURABLE and distance(a, b) < 0.002)


## A tween of the kind whose turn it is.
func make(node: Node) -> Variant:
	if ours:
		return LibTween.create(node)
	return node.create_tween() if node else get_tree().create_tween()


## The signal that comes only on completion.
func completion(tween: Variant) -> Signal:
	return tween.completed if ours else tween.finished


## Notes each of the tween's signals, with what it answers then.
func listen(tween: Variant) -> void:
	var reference: WeakRef = weakref(tween)
	var heard := func(what: Variant) -> void:
		note([what, reference.get_ref().is_running(), answers(reference.get_ref())])
	tween.step_finished.connect(func(index: int) -> void: heard.call(["step", index]))
	tween.loop_finished.connect(func(count: int) -> void: heard.call(["loop", count]))
	completion(tween).connect(heard.bind("completed"))


func answers(tween: Variant) -> Array:
	return [tween.is_valid(), tween.get_loops_left()]


## Notes the node's transform after each of `count` frames.
func film(node: Node2D, count: int) -> void:
	for frame: int in count:
		await frames(1)
		note([node.position, node.rotation])


## Notes every query but the time, which the built-in Tween rounds up to a whole frame at the end.
func ask(tween: Variant) -> void:
	note([tween.is_running(), tween.is_valid(), tween.get_loops_left()])
