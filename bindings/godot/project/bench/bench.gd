## What 10,000 tweened nodes cost with the built-in Tween and with LibTween. The two take turns, and each figure is
## the median of all rounds. It needs `--headless --fixed-fps 60`, so that frames follow each other with no wait.
extends SceneTree

const NODES := 10_000
const ROUNDS := 9
const FRAMES := 30
const DURATION := 10.0


class Actor:
	extends Node2D
	var health := 1.0


class Samples:
	## Microseconds, each less an empty frame.
	var frame: Array[float] = []
	var creation: Array[float] = []
	## What the last node's property came to, to show that both did the same work.
	var result: Variant


var _nodes: Array[Node2D] = []


func _initialize() -> void:
	await process_frame
	await LibTween.create(null).finished
	print("Godot %s, %s, %d nodes" % [Engine.get_version_info().string, OS.get_processor_name(), NODES])
	print("%-26s %32s   %32s" % ["", "microseconds a frame", "microseconds to create all"])
	print("%-26s %10s %10s %10s   %10s %10s %10s" % ["", "Tween", "LibTween", "ratio", "Tween", "LibTween", "ratio"])
	_populate(Node2D)
	await _compare("position", ^"position", Vector2(600, 400), false)
	await _compare("modulate:a", ^"modulate:a", 0.0, false)
	await _compare("position, all in one tween", ^"position", Vector2(600, 400), true)
	_populate(Actor)
	await _compare("a script's variable", ^"health", 0.0, false)
	quit()


func _populate(type: Variant) -> void:
	if _nodes:
		_nodes[0].get_parent().free()
		_nodes.clear()
	var parent := Node.new()
	root.add_child(parent)
	for index: int in NODES:
		_nodes.append(type.new())
		parent.add_child(_nodes[index])


func _compare(title: String, path: NodePath, goal: Variant, shared: bool) -> void:
	var theirs := Samples.new()
	var ours := Samples.new()
	for turn: int in ROUNDS:
		await _measure(theirs, path, _create_built_in.bind(path, goal, shared))
		await _measure(ours, path, _create_ours.bind(path, goal, shared))
	if not (is_equal_approx(theirs.result, ours.result) if goal is float else theirs.result.is_equal_approx(ours.result)):
		push_error("%s: the results differ: %s and %s" % [title, theirs.result, ours.result])
	var columns := [title]
	for figure: String in ["frame", "creation"]:
		var times := [_median(theirs.get(figure)), _median(ours.get(figure))]
		columns += times + [times[0] / times[1]]
	print("%-26s %10.0f %10.0f %9.2fx   %10.0f %10.0f %9.2fx" % columns)


func _measure(samples: Samples, path: NodePath, create: Callable) -> void:
	var first_value: Variant = _nodes[0].get_indexed(path)
	var empty := await _frame_time(FRAMES)
	var start := Time.get_ticks_usec()
	create.call()
	# Both put part of the work off until their first frame.
	await process_frame
	var until_moved := Time.get_ticks_usec() - start
	var steady := await _frame_time(FRAMES)
	samples.frame.append(steady - empty)
	samples.creation.append(until_moved - steady)
	samples.result = _nodes[-1].get_indexed(path)

	LibTween.kill_all()
	for tween: Tween in get_processed_tweens():
		tween.kill()
	for node: Node2D in _nodes:
		node.set_indexed(path, first_value)
	await _frame_time(3)


func _create_built_in(path: NodePath, goal: Variant, shared: bool) -> void:
	var all: Tween = create_tween().set_parallel() if shared else null
	for node: Node2D in _nodes:
		var tween: Tween = all if shared else node.create_tween()
		tween.tween_property(node, path, goal, DURATION).set_trans(Tween.TRANS_QUAD)


func _create_ours(path: NodePath, goal: Variant, shared: bool) -> void:
	var all: LibTween = LibTween.create(null).set_parallel() if shared else null
	for node: Node2D in _nodes:
		var tween: LibTween = all if shared else LibTween.create(node)
		tween.tween_property(node, path, goal, DURATION).set_trans(Tween.TRANS_QUAD)


func _frame_time(count: int) -> float:
	var times: Array[float] = []
	for frame: int in count:
		var start := Time.get_ticks_usec()
		await process_frame
		times.append(Time.get_ticks_usec() - start)
	return _median(times)


func _median(values: Array[float]) -> float:
	values.sort()
	return values[values.size() >> 1]
