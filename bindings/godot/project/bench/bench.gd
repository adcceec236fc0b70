## What 10,000 tweened nodes cost with the built-in Tween and with LibTween. The two take turns, and each figure is
## the best of all rounds. It needs `--headless --fixed-fps 60`, so that frames follow each other with no wait.
class_name Benchmark
extends SceneTree

## BOUND is a tween for each node, bound to it; PHYSICS is the same in physics frames; SHARED is one tween for all.
enum Layout { BOUND, PHYSICS, SHARED }

const NODES := 10_000
const ROUNDS := 9
const FRAMES := 20
const DURATION := 0.49
## The frames that it takes a tween to end and be freed.
const LIFE := 32


class Actor:
	extends Node2D
	var health := 1.0


class Costs:
	## Microseconds, each less an empty frame.
	var frame := INF
	var creation := INF
	var life := INF
	## What the last node's property held on the way, to show that both did the same work.
	var result: Variant


var _nodes: Array[Node2D] = []
var _failed := false


func _initialize() -> void:
	await process_frame
	print("Godot %s, %s, %d nodes" % [Engine.get_version_info().string, OS.get_processor_name(), NODES])
	print("Milliseconds, as Tween / LibTween = speed-up\n")
	print("| | A frame | Creating all | From creation until freed |\n|---|---|---|---|")
	_populate(Node2D)
	await _compare("`position`", ^"position", Vector2(600, 400), Layout.BOUND)
	await _compare("`position`, all in one tween", ^"position", Vector2(600, 400), Layout.SHARED)
	await _compare("`position`, in physics frames", ^"position", Vector2(600, 400), Layout.PHYSICS)
	await _compare("`modulate:a`", ^"modulate:a", 0.0, Layout.BOUND)
	_populate(Actor)
	await _compare("A script's variable", ^"health", 0.0, Layout.BOUND)
	quit(int(_failed))


func _populate(type: Variant) -> void:
	if _nodes:
		_nodes[0].get_parent().free()
		_nodes.clear()
	var parent := Node.new()
	root.add_child(parent)
	for index: int in NODES:
		_nodes.append(type.new())
		parent.add_child(_nodes[index])


func _compare(title: String, path: NodePath, goal: Variant, layout: Layout) -> void:
	var theirs := Costs.new()
	var ours := Costs.new()
	for turn: int in ROUNDS:
		await _measure(theirs, path, _create_built_in.bind(path, goal, layout))
		await _measure(ours, path, _create_ours.bind(path, goal, layout))
	if not _agree(theirs.result, ours.result):
		push_error("%s: the results differ: %s and %s" % [title, theirs.result, ours.result])
		_failed = true
	var cells: Array[String] = [title]
	for cost: String in ["frame", "creation", "life"]:
		cells.append("%.1f / %.1f = %.1fx" % [theirs[cost] / 1000.0, ours[cost] / 1000.0, theirs[cost] / ours[cost]])
	print("| %s |" % " | ".join(cells))


func _agree(a: Variant, b: Variant) -> bool:
	return is_equal_approx(a, b) if a is float else a.is_equal_approx(b)


func _measure(costs: Costs, path: NodePath, create: Callable) -> void:
	var first_value: Variant = _nodes[0].get_indexed(path)
	var empty := await _frame_time(FRAMES)
	var start := Time.get_ticks_usec()
	create.call()
	# Both put part of the work off until their first frame.
	await process_frame
	var until_moved := Time.get_ticks_usec() - start
	var steady := await _frame_time(FRAMES)
	costs.frame = minf(costs.frame, steady - empty)
	costs.creation = minf(costs.creation, until_moved - steady)
	costs.result = _nodes[-1].get_indexed(path)
	await _frame_time(LIFE - FRAMES - 1)
	costs.life = minf(costs.life, Time.get_ticks_usec() - start - LIFE * empty)
	if get_processed_tweens() or LibTween.get_tweens():
		push_error("a tween has outlived its round")
		_failed = true
	for node: Node2D in _nodes:
		node.set_indexed(path, first_value)


func _create_built_in(path: NodePath, goal: Variant, layout: Layout) -> void:
	var all: Tween = create_tween().set_parallel() if layout == Layout.SHARED else null
	for node: Node2D in _nodes:
		var tween: Tween = all if all else node.create_tween()
		tween.tween_property(node, path, goal, DURATION).set_trans(Tween.TRANS_QUAD)
		if layout == Layout.PHYSICS:
			tween.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)


func _create_ours(path: NodePath, goal: Variant, layout: Layout) -> void:
	var all: LibTween = LibTween.create(null).set_parallel() if layout == Layout.SHARED else null
	for node: Node2D in _nodes:
		var tween: LibTween = all if all else LibTween.create(node)
		tween.tween_property(node, path, goal, DURATION).set_trans(Tween.TRANS_QUAD)
		if layout == Layout.PHYSICS:
			tween.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)


## The shortest of `count` frames, which is the one that other programs disturbed least.
func _frame_time(count: int) -> float:
	var shortest := INF
	for frame: int in count:
		var start := Time.get_ticks_usec()
		await process_frame
		shortest = minf(shortest, Time.get_ticks_usec() - start)
	return shortest
