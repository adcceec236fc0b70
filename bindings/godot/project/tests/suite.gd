## What every test extends. Each test has an instance of its own, in the tree.
extends Node

const STEP := 1.0 / 60.0
## The types that `distance` is used on to forgive rounding.
const MEASURABLE: Array[int] = [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_COLOR, TYPE_QUATERNION, TYPE_PLANE]


## An object with one property of any type.
class Box:
	var value: Variant

	func _init(start: Variant = 0.0) -> void:
		value = start


var failures: Array[String] = []
## The console's messages. Those that the test leaves here fail it.
var errors: Array[String] = []
var checks := 0
var done := false
## What `note` has been given, in order.
var notes: Array = []


func run(method: String) -> void:
	await call(method)
	done = true


func check(condition: bool, what := "") -> void:
	checks += 1
	if not condition:
		var place: Dictionary = get_stack().filter(_is_in_test).front() if get_stack() else {}
		failures.append("check %d, line %s: %s" % [checks, place.get("line", "?"), what])


func equal(got: Variant, expected: Variant) -> void:
	check(typeof(got) == typeof(expected) and got == expected, "expected %s, got %s" % [expected, got])


func near(got: Variant, expected: Variant, tolerance := 0.001) -> void:
	var close := typeof(got) == typeof(expected) and distance(got, expected) <= tolerance
	check(close, "expected about %s, got %s" % [expected, got])


## Checks that the oldest error in the console has all these words, and takes it out.
func error_names(words: Array[String]) -> void:
	var message: String = errors.pop_front() if errors else "no error"
	check(words.all(func(word: String) -> bool: return word in message), "expected %s in: %s" % [words, message])


## The greatest difference between two values' components.
func distance(a: Variant, b: Variant) -> float:
	var first := _components(a)
	var second := _components(b)
	var greatest := 0.0
	for index: int in first.size():
		var difference := absf(first[index] - second[index])
		greatest = INF if is_nan(difference) else maxf(greatest, difference)
	return greatest


## Waits until the tweens have moved `count` more times.
func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


func sprite() -> Node2D:
	return adopt(Node2D.new())


func adopt(node: Node) -> Node:
	add_child(node)
	return node


func note(what: Variant) -> void:
	notes.append(what)


## A tween of a sprite's x from 0 to 60 in a second: one pixel a frame.
func slide(node: Node2D) -> LibTween:
	var tween := LibTween.create(node)
	tween.tween_property(node, "position:x", 60.0, 1.0)
	return tween


func _is_in_test(frame: Dictionary) -> bool:
	return frame.source.ends_with("_test.gd")


func _components(value: Variant) -> Array:
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return [value.x, value.y, value.z]
		TYPE_VECTOR4, TYPE_VECTOR4I, TYPE_QUATERNION:
			return [value.x, value.y, value.z, value.w]
		TYPE_PLANE:
			return _components(value.normal) + [value.d]
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
		TYPE_RECT2, TYPE_RECT2I, TYPE_AABB:
			return _components(value.position) + _components(value.size)
		TYPE_BASIS:
			return _components(value.x) + _components(value.y) + _components(value.z)
		TYPE_TRANSFORM2D:
			return _components(value.x) + _components(value.y) + _components(value.origin)
		TYPE_TRANSFORM3D:
			return _components(value.basis) + _components(value.origin)
	return [float(value)]
