## Runs every `test_` method of every `*_test.gd` beside it. It needs `--fixed-fps 60`.
class_name TestRunner
extends SceneTree

const Suite := preload("suite.gd")
const FRAME_LIMIT := 2000


## Collects what reaches Godot's console as an error or a warning.
class Console:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


var _console := Console.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	OS.add_logger(_console)
	await process_frame
	_record("the game's first tween", await _first_tween())
	for file: String in DirAccess.get_files_at("res://tests"):
		if file.ends_with("_test.gd"):
			await _run_file(file)
	OS.remove_logger(_console)
	_leave_tweens_running()
	await process_frame
	await process_frame
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 or _passed == 0 else 0)


## It is begun after a timer, where it must move before the frame is drawn although nothing is in place yet.
func _first_tween() -> Array[String]:
	var node := Node2D.new()
	await create_timer(0.05).timeout
	LibTween.create(null).tween_property(node, "position:x", 90.0, 1.0).from(30.0)
	var seen: Array[float] = []
	for frame: int in 3:
		await process_frame
		seen.append(snappedf(node.position.x, 0.01))
	node.free()
	LibTween.kill_all()
	var failures: Array[String] = []
	if seen != [31.0, 32.0, 33.0]:
		failures.append("x was %s" % [seen])
	return failures


func _run_file(file: String) -> void:
	var script: GDScript = load("res://tests/" + file)
	if script == null or not script.can_instantiate():
		_record(file, ["it does not compile"])
		return
	var filters := Array(OS.get_cmdline_user_args())
	for method: Dictionary in script.get_script_method_list():
		var title := "%s: %s" % [file.get_basename(), method.name]
		var chosen := filters.is_empty() or filters.any(func(part: String) -> bool: return part in title)
		if method.name.begins_with("test_") and chosen:
			_record(title, await _run_test(script.new(), method.name))


func _run_test(suite: Suite, method: String) -> Array[String]:
	_console.messages.clear()
	suite.errors = _console.messages
	root.add_child(suite)
	suite.run(method)
	for frame: int in FRAME_LIMIT:
		if suite.done:
			break
		await process_frame
	var failures := suite.failures
	if not suite.done:
		failures.append("it never finished")
	elif suite.checks == 0:
		failures.append("it checked nothing")
	LibTween.kill_all()
	suite.queue_free()
	paused = false
	Engine.time_scale = 1.0
	await process_frame
	for message: String in _console.messages:
		failures.append("unexpected error: " + message)
	return failures


func _record(title: String, failures: Array[String]) -> void:
	if failures.is_empty():
		_passed += 1
		print("ok    ", title)
	else:
		_failed += 1
		print("FAIL  ", title, "\n        ", "\n        ".join(failures.slice(0, 5)))


## Quitting with these alive must print nothing after the count: no leak, and no script woken.
func _leave_tweens_running() -> void:
	var node := Node2D.new()
	root.add_child(node)
	var endless := LibTween.create(node).set_loops()
	endless.tween_property(node, "position", Vector2.ONE, 1.0)
	endless.tween_callback(func() -> void: endless.pause())
	endless.finished.connect(func() -> void: print("woken while quitting"))
	endless.tween_interval(9.0).finished.connect(func() -> void: print("a step woken while quitting"))
	var draft := LibTween.create(null)
	draft.tween_property(StyleBoxFlat.new(), "bg_color", Color.RED, 1.0)
	draft.pause()
