## The members of Tween and its tweeners that the manual calls the same, in every state that a tween can be in.
extends "twin_suite.gd"


class Counter:
	var notes: Array

	func count() -> void:
		notes.append("counted")

	func take(value: float) -> void:
		notes.append(value == 1.0)


## Three loops of two groups.
func patrol(node: Node2D) -> Variant:
	var tween: Variant = make(node).set_loops(3)
	tween.tween_property(node, "position:x", 10.0, 0.053).as_relative()
	tween.parallel().tween_property(node, "rotation", 0.5, 0.031).as_relative()
	tween.tween_callback(note.bind("callback")).set_delay(0.024)
	listen(tween)
	return tween


func test_libtween_has_every_member_of_tween_and_its_tweeners() -> void:
	var tweeners := ClassDB.get_inheriters_from_class("Tweener")
	for type: String in ["Tween"] + Array(tweeners):
		var counterpart := "LibTween" if type == "Tween" else "LibTweener"
		for method: Dictionary in ClassDB.class_get_method_list(type, true):
			check(method.name == "interpolate_value" or ClassDB.class_has_method(counterpart, method.name), method.name)
		for event: Dictionary in ClassDB.class_get_signal_list(type, true):
			check(ClassDB.class_has_signal(counterpart, event.name), event.name)


func test_signals_and_queries_from_start_to_after_the_end() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = patrol(node)
			for frame: int in 13:
				ask(tween)
				note(tween.get_total_elapsed_time())
				await film(node, 1)
			await film(node, 3)
			ask(tween)
			note(snappedf(tween.get_total_elapsed_time(), 0.02))
	)


func test_queries_inside_the_signals_of_a_lone_step() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = make(node)
			tween.tween_property(node, "position:x", 10.0, 0.053)
			listen(tween)
			await completion(tween)
			ask(tween)
			note(node.position)
	)


func test_each_control_in_each_state() -> void:
	for commands: Array in [
		["pause", "play"],
		["pause", "pause", "stop", "play"],
		["stop", "stop", "play", "play"],
		["kill", "kill", "pause"],
		["pause", "kill"],
		["stop", "kill"],
	]:
		for wait: int in [0, 2, 6]:
			await twice(
				func(node: Node2D) -> void:
					var tween: Variant = patrol(node)
					await frames(wait)
					for command: String in commands:
						tween.call(command)
						ask(tween)
						note(tween.get_total_elapsed_time())
						await film(node, 3)
			)


func test_each_control_from_a_callback() -> void:
	for command: String in ["pause", "stop", "kill"]:
		await twice(
			func(node: Node2D) -> void:
				var tween: Variant = make(node)
				tween.tween_property(node, "position:x", 10.0, 0.053).as_relative()
				tween.tween_callback(func() -> void: tween.call(command))
				tween.tween_property(node, "position:y", 10.0, 0.053)
				completion(tween).connect(note.bind("completed"))
				await film(node, 9)
				ask(tween)
				tween.kill()
		)


func test_stopping_a_tween_as_it_finishes_saves_it() -> void:
	for flags: int in [0, CONNECT_DEFERRED]:
		for awaited: String in ["completed", "finished"]:
			await twice(
				func(node: Node2D) -> void:
					var tween: Variant = patrol(node)
					tween.connect(awaited if ours else "finished", tween.stop, flags)
					for run: int in 2:
						await film(node, 20)
						ask(tween)
						tween.play()
			)


func test_a_stopped_tween_takes_more_steps_and_options() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = make(node)
			tween.tween_property(node, "position:x", 100.0, 0.11).set_trans(Tween.TRANS_QUAD).set_delay(0.01)
			await film(node, 3)
			tween.set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_IN)
			tween.stop()
			tween.set_loops(2).tween_property(node, "position:y", 100.0, 0.113)
			listen(tween)
			tween.play()
			await film(node, 32)
	)


func test_custom_steps() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = patrol(node).set_speed_scale(0.5)
			tween.pause()
			for step: int in 4:
				note([tween.custom_step(0.1), node.position, tween.get_total_elapsed_time()])
				ask(tween)
			remove_child(node)
			note([tween.custom_step(0.1), node.position])
			add_child(node)
			tween.custom_step(INF)
			ask(tween)
			note([tween.custom_step(0.1), node.position])
			await frames(1)
			ask(tween)
	)


func test_times_below_zero_and_without_end() -> void:
	for time: float in [0.3 - 0.1 * 3, -0.0005, 0.0, INF]:
		await twice(
			func(node: Node2D) -> void:
				make(node).tween_property(node, "position:x", 100.0, time)
				make(node).tween_property(node, "position:y", 100.0, 0.0).set_delay(time)
				make(node).tween_method(node.set_rotation, 1.0, 2.0, time)
				var tween: Variant = make(node)
				tween.tween_interval(time)
				tween.tween_interval(time)
				tween.tween_callback(note.bind("callback")).set_delay(time)
				await film(node, 3)
				ask(tween)
		)


func test_loops_of_zero_or_less_are_endless() -> void:
	for loops: int in [0, -1]:
		await twice(
			func(node: Node2D) -> void:
				var tween: Variant = patrol(node).set_loops(loops)
				await film(node, 20)
				ask(tween)
		)


func test_nothing_happens_while_no_time_passes() -> void:
	for way: String in ["speed", "time scale"]:
		await twice(
			func(node: Node2D) -> void:
				var tween: Variant = make(node)
				tween.tween_callback(note.bind("callback"))
				tween.tween_property(node, "position:x", 100.0, 1.01).from(50.0)
				for rate: float in [0.0, 1.0, 0.0, 1.0]:
					if way == "speed":
						tween.set_speed_scale(rate)
					else:
						Engine.time_scale = rate
						await frames(1)
					node.position.x = -1.0
					await film(node, 2)
		)


func test_ignoring_a_time_scale_that_changes() -> void:
	await twice(
		func(node: Node2D) -> void:
			make(node).set_ignore_time_scale().tween_property(node, "position:x", 100.0, 1.01)
			for scale: float in [0.0, 0.001, 3.0, 1.0]:
				Engine.time_scale = scale
				await film(node, 2)
	)


func test_a_node_freed_by_an_earlier_tween_gets_no_more_calls() -> void:
	await twice(
		func(node: Node2D) -> void:
			make(self).tween_callback(func() -> void: node.free()).set_delay(0.04)
			var calling: Variant = make(node)
			calling.tween_callback(note.bind("callback")).set_delay(0.045)
			var ending: Variant = make(node)
			ending.tween_property(self, "process_priority", 0, 0.045)
			listen(ending)
			await frames(5)
			note([answers(calling), answers(ending)])
	)


func test_a_tween_that_frees_its_own_node_last_completes() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = make(node)
			tween.tween_interval(0.04)
			tween.tween_callback(func() -> void: node.free())
			listen(tween)
			await frames(5)
	)


func test_binding_to_another_node() -> void:
	await twice(
		func(node: Node2D) -> void:
			var other := sprite()
			var tween: Variant = patrol(node)
			await film(node, 2)
			tween.bind_node(other)
			other.queue_free()
			await film(node, 3)
			note([answers(tween), tween.get_total_elapsed_time()])
	)


func test_a_callables_object_is_kept_alive() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = make(node)
			for method: String in ["count", "take"]:
				var counter := Counter.new()
				counter.notes = notes
				if method == "count":
					tween.tween_callback(counter.count).set_delay(0.04)
				else:
					tween.tween_method(counter.take, 1.0, 1.0, 0.0)
			await frames(5)
			notes = notes.slice(0, 2)
	)


func test_a_steps_signal_comes_in_the_same_frame() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = make(node).set_loops(2)
			var steps: Array = [
				tween.tween_property(node, "position:x", 9.0, 0.053),
				tween.tween_method(node.set_rotation, 0.0, 1.0, 0.031),
				tween.tween_callback(node.show).set_delay(0.024),
				tween.tween_interval(0.037),
			]
			for index: int in steps.size():
				steps[index].finished.connect(note.bind(index))
			await film(node, 20)
	)


func test_a_subtweens_delay_is_in_its_parents_time() -> void:
	await twice(
		func(node: Node2D) -> void:
			var inner: Variant = make(node).set_speed_scale(4.0)
			inner.tween_property(node, "position:x", 100.0, 1.0)
			make(node).set_speed_scale(2.0).tween_subtween(inner).set_delay(0.51)
			while node.position.x == 0.0:
				note("still")
				await frames(1)
	)


func test_a_subtween_is_filled_after_it_is_added() -> void:
	await twice(
		func(node: Node2D) -> void:
			var inner: Variant = make(node)
			make(node).tween_subtween(inner)
			inner.set_loops(2).set_speed_scale(2.0).tween_property(node, "position:x", 100.0, 0.113).as_relative()
			listen(inner)
			await film(node, 12)
	)


func test_a_killed_subtween_is_left_out() -> void:
	for loops: int in [1, 0]:
		for beside: float in [0.0, 0.12]:
			for wait: int in [0, 1, 3]:
				await twice(
					func(node: Node2D) -> void:
						var inner: Variant = make(node).set_loops(loops)
						inner.tween_property(node, "position:x", 100.0, 5.0)
						var tween: Variant = make(node).set_loops(2)
						tween.tween_interval(2 * STEP)
						tween.tween_subtween(inner)
						tween.parallel().tween_interval(beside)
						tween.tween_property(node, "position:y", 10.0, 0.103).as_relative()
						listen(tween)
						await frames(wait)
						inner.kill()
						for frame: int in 36:
							await frames(1)
							note([snappedf(node.position.x, 0.5), node.position.y])
						notes = notes.filter(func(what: Array) -> bool: return what[0] is float or what[0] is String)
				)


func test_an_endless_subtween_plays_beside_other_steps_until_its_parent_is_killed() -> void:
	await twice(
		func(node: Node2D) -> void:
			var inner: Variant = patrol(node).set_loops()
			var tween: Variant = make(node).set_speed_scale(1.5)
			tween.tween_subtween(inner)
			tween.parallel().tween_property(node, "position:y", 50.0, 0.21)
			tween.tween_callback(note.bind("never"))
			for command: String in ["play", "pause", "play", "stop", "play", "kill"]:
				tween.call(command)
				await film(node, 5)
				ask(tween)
			ask(inner)
	)


func test_each_control_from_a_signal() -> void:
	for event: String in ["loop_finished", "step_finished"]:
		for command: String in ["pause", "stop", "kill"]:
			await twice(
				func(node: Node2D) -> void:
					var tween: Variant = make(node).set_loops(3)
					tween.tween_property(node, "position:x", 6.0, 0.053).as_relative()
					tween.tween_property(node, "position:y", 6.0, 0.053).as_relative()
					tween.connect(event, Callable(tween, command).unbind(1))
					await film(node, 10)
					ask(tween)
			)


func test_several_loops_in_one_frame() -> void:
	await twice(
		func(node: Node2D) -> void:
			patrol(node).set_speed_scale(11.0)
			await film(node, 3)
	)


func test_a_tween_that_queues_its_node_to_be_freed_ends_its_frame() -> void:
	await twice(
		func(node: Node2D) -> void:
			var tween: Variant = make(node)
			tween.tween_callback(node.queue_free).set_delay(0.053)
			tween.tween_callback(note.bind("callback"))
			tween.tween_interval(0.1)
			listen(tween)
			for frame: int in 8:
				await frames(1)
				note([is_instance_valid(node), tween.is_valid()])
	)
