## Random calls, right and wrong, also from inside callbacks, setters, handlers and resumed waits.
extends "suite.gd"

const SLOTS := 8
const TWEEN_CALLS := [
	["pause"],
	["play"],
	["stop"],
	["restart"],
	["reverse"],
	["play_forward"],
	["play_backward"],
	["complete"],
	["kill"],
	["stop_looping"],
	["seek", 0.1, true],
	["custom_step", 0.05],
	["set_keep"],
	["set_replace"],
	["set_process_mode", Tween.TWEEN_PROCESS_PHYSICS],
	["set_speed_scale", -1.0],
	["set_stagger", 0.01],
]
const STEP_CALLS := [
	["from_current"],
	["as_relative"],
	["as_additive"],
	["set_spring"],
	["set_delay", 0.05],
	["set_both_ways"],
	["apply_first_value"],
	["retarget", 2.0],
	["set_velocity", 2.0],
	["set_bounds", 0.0, 0.5],
]


class Meddler:
	extends Node2D
	var hook: Callable
	var value := 0.0:
		set(new_value):
			value = new_value
			hook.call()


var _random := RandomNumberGenerator.new()
var _tweens: Array[LibTween] = []
var _steps: Array[LibTweener] = []
var _nodes := []
## Calls left in this frame, since each may cause more.
var _budget := 0
var _begun := 0
var _resumed := 0


func test_every_wait_resumes_and_nothing_is_left() -> void:
	_random.seed = 1
	_nodes.resize(SLOTS)
	for slot: int in SLOTS:
		_create()
	for frame: int in 600:
		_budget = 40
		for action: int in 8:
			_act()
		await frames(1)
	_budget = 0
	LibTween.kill_all()
	var references := _weak_references()
	_tweens.clear()
	_steps.clear()
	for child: Node in get_children():
		child.free()
	await frames(2)
	check(_begun > 1000)
	equal(_resumed, _begun)
	equal(references.filter(func(reference: WeakRef) -> bool: return reference.get_ref() != null).size(), 0)
	equal(errors.filter(func(message: String) -> bool: return not message.begins_with("LibTween: ")), [])
	errors.clear()


func _weak_references() -> Array[WeakRef]:
	var references: Array[WeakRef] = []
	for object: Object in Array() + _tweens + _steps:
		references.append(weakref(object))
	return references


func _act() -> void:
	_budget -= 1
	if _budget < 0:
		return
	match _random.randi() % 10:
		0, 1:
			_create()
		2, 3:
			_call_any(_recent(_tweens), TWEEN_CALLS)
		4:
			_call_any(_recent(_steps), STEP_CALLS)
		5:
			_wait(_recent(_steps).finished)
		6:
			LibTween.kill_target(_node())
		7:
			var node: Variant = _node()
			if is_instance_valid(node) and _random.randf() < 0.3:
				node.queue_free()
		8:
			_add_steps(_recent(_tweens))
		9:
			var bytes: PackedByteArray = _recent(_tweens).save_playback()
			if bytes:
				_recent(_tweens).load_playback(bytes)


func _create() -> void:
	var tween := LibTween.create_queue(_node()) if _random.randf() < 0.2 else LibTween.create(_node())
	tween.set_loops(_pick([1, 1, 2, 0]), _random.randi() % 3)
	_tweens.append(tween)
	_add_steps(tween)
	_pick([tween.completed, tween.finished, tween.emptied]).connect(_act)
	_wait(tween.wait())


func _add_steps(tween: LibTween) -> void:
	for count: int in 1 + _random.randi() % 3:
		var duration: float = _pick([0.0, 0.02, 0.3])
		var makers := [
			["tween_callback", _act],
			["tween_hold"],
			["tween_await", get_tree().process_frame],
			["tween_inertia", _node(), "value", 1.0, 20.0],
			["tween_method", _act.unbind(1), 0.0, 1.0, duration],
			["tween_subtween", _recent(_tweens)],
			["tween_shake", _node(), "value", 1.0, duration],
			["tween_property", _node(), _pick(["value", "rotation"]), 1.0, duration],
		]
		_steps.append(_call_any(tween, makers))


func _wait(awaitable: Variant) -> void:
	_begun += 1
	await awaitable
	_resumed += 1
	_act()


## One that may have been freed.
func _node() -> Variant:
	var slot := _random.randi() % SLOTS
	if not is_instance_valid(_nodes[slot]) and _random.randf() < 0.8:
		_nodes[slot] = adopt(Meddler.new())
		_nodes[slot].hook = _act
	return _nodes[slot]


func _call_any(object: Object, calls: Array) -> Variant:
	var chosen: Array = _pick(calls)
	return object.callv(chosen[0], chosen.slice(1))


func _recent(all: Array) -> Variant:
	return _pick(all.slice(-SLOTS))


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
