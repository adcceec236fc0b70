## Calls from another thread are turned away with a message, and change nothing.
extends "suite.gd"


func on_a_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func test_every_method_on_a_thread() -> void:
	var node := sprite()
	var tween := LibTween.create(node)
	var step := tween.tween_property(node, "position:x", 60.0, 1.0)
	await frames(2)
	for object: Object in [tween, step]:
		for method: Dictionary in ClassDB.class_get_method_list(object.get_class(), true):
			if method.name == "rubber_band":
				equal(on_a_thread(object.call.bind(method.name, 1.0, 0.0, 2.0, 1.0)), 1.0)
				continue
			var arguments: Array = method.args.map(func(of: Dictionary) -> Variant: return type_convert(null, of.type))
			on_a_thread(object.callv.bind(method.name, arguments))
			error_names([method.name.trim_prefix("_get_"), "main thread"])
	await frames(2)
	near(node.position.x, 4.0)


func test_a_player_on_a_thread() -> void:
	var player := LibTweenPlayer.new()
	sprite().add_child(player)
	player.clip = preload("drop.clip.json")
	var tween := player.play()
	for method: String in ["play", "stop", "is_playing", "get_tween"]:
		on_a_thread(Callable(player, method))
		error_names([method, "main thread"])
	check(player.get_tween() == tween and player.is_playing())


func test_a_signal_from_a_thread_ends_a_wait() -> void:
	var emitter := RefCounted.new()
	emitter.add_user_signal("loaded")
	var tween := LibTween.create(self)
	tween.tween_await(Signal(emitter, "loaded"))
	await frames(2)
	on_a_thread(emitter.emit_signal.bind("loaded"))
	equal(await tween.wait(), LibTween.REASON_COMPLETED)
