## Values that are no fixed set of numbers.
extends "twin_suite.gd"


class Typed:
	var weights: Array[float] = [0.0]
	var texture: Texture2D


func compare(start: Variant, end: Variant, shape := func(_step: Variant) -> void: pass) -> void:
	await twice(
		func(node: Node2D) -> void:
			var box := Box.new(start)
			shape.call(make(node).tween_property(box, "value", end, 0.157))
			for frame: int in 11:
				await frames(1)
				note(box.value)
	)


func test_text() -> void:
	for ends: Array in [["", "Hello world"], ["Score: 10", "Score: 99"], ["zzzzzzzz", "ab"], ["héllo ✓", ""]]:
		await compare(ends[0], ends[1])
	await compare(&"abc", &"xyzw")
	await compare("ab", "cdefg", func(step: Variant) -> void: step.as_relative().set_trans(Tween.TRANS_QUAD))
	await compare("old", "Hello", func(step: Variant) -> void: step.from("").set_delay(0.04))


func test_arrays() -> void:
	for ends: Array in [
		[PackedFloat32Array([0, 10]), PackedFloat32Array([10, 20, 30, 40])],
		[PackedFloat64Array([10, 20, 30]), PackedFloat64Array()],
		[PackedInt32Array([0, 10]), PackedInt32Array([7, -23, 50])],
		[PackedInt64Array([1]), PackedInt64Array([1000])],
		[PackedStringArray(["a", "bb"]), PackedStringArray(["xyz", "q", "r"])],
		[PackedVector2Array([Vector2.ONE]), PackedVector2Array([Vector2(11, 5), Vector2(21, 9)])],
		[PackedVector3Array(), PackedVector3Array([Vector3(1, 2, 3)])],
		[PackedColorArray(), PackedColorArray([Color(1, 1, 1, 0.5)])],
		[[0, 1.0, Vector2i.ZERO, "a", true, [1.0]], [10, 2, Vector2i(70, -9), "zz", false, [5.0]]],
		[[Quaternion.IDENTITY, 1.0], [Quaternion(Vector3.UP, 2.0), Vector2.ONE]],
	]:
		await compare(ends[0], ends[1])
	await compare([1.0, 2.0], [10.0, 20.0, 30.0], func(step: Variant) -> void: step.as_relative())


func test_planes() -> void:
	await compare(Plane(1, 0, 0, 1), Plane(0, 1, 0, 5))
	await compare(Plane(1, 0, 0, 1), Plane(0, 1, 0, 5), func(step: Variant) -> void: step.as_relative().from_current())


func test_what_has_nothing_in_between_is_assigned_at_the_end() -> void:
	for ends: Array in [[^"a", ^"b"], [{"a": 1}, {"a": 5}], [Projection.IDENTITY, Projection.ZERO]]:
		await compare(ends[0], ends[1])
	await compare(Gradient.new(), Curve.new())


func test_a_polygon_and_a_label() -> void:
	await twice(
		func(node: Node2D) -> void:
			var polygon: Polygon2D = adopt(Polygon2D.new())
			var label: Label = adopt(Label.new())
			var tween: Variant = make(node).set_loops(2)
			tween.tween_property(
				polygon, "polygon", PackedVector2Array([Vector2(9, 0), Vector2(9, 9), Vector2.ONE]), 0.04
			)
			tween.tween_property(label, "text", "3", 0.0)
			tween.tween_property(label, "text", "GO", 0.0).set_delay(0.031)
			tween.tween_method(label.set_tooltip_text, "", "Press start", 0.053)
			for frame: int in 17:
				await frames(1)
				note([polygon.polygon, label.text, label.tooltip_text])
	)


func test_textures_are_assigned_cleared_and_taken_back_in_reverse() -> void:
	var textures: Array[Texture2D] = [PlaceholderTexture2D.new(), PlaceholderTexture2D.new()]
	for holder: Object in [adopt(Sprite2D.new()), Typed.new()]:
		var tween := LibTween.create(self).set_keep()
		for texture: Variant in [textures[0], textures[1], null]:
			tween.tween_property(holder, "texture", texture, 0.0).set_delay(1.0)
		tween.tween_interval(1.0)
		for stop: Array in [[1.5, textures[0]], [3.5, null], [2.5, textures[1]], [0.5, null]]:
			tween.seek(stop[0])
			check(holder.texture == stop[1], str(stop[0]))


func test_going_back_past_a_text_with_a_start_restores_the_one_before() -> void:
	var box := Box.new("first")
	var tween := LibTween.create(self)
	tween.tween_property(box, "value", "second", 1.0)
	tween.tween_property(box, "value", "third", 1.0).from("").set_delay(1.0)
	tween.seek(2.4)
	equal(box.value, "th")
	tween.seek(1.5)
	equal(box.value, "second")


func test_an_array_keeps_its_type() -> void:
	var typed := Typed.new()
	var box := Box.new(PackedByteArray([0, 10]))
	var tween := LibTween.create(self).set_parallel()
	tween.tween_property(typed, "weights", [8.0], 1.0)
	tween.tween_property(box, "value", PackedByteArray([100, 200]), 1.0)
	tween.seek(0.5)
	equal(typed.weights, [4.0])
	equal(box.value, PackedByteArray([50, 105]))
	tween.complete()
	equal(typed.weights, [8.0])


func test_an_overshoot_leaves_text_readable() -> void:
	var box := Box.new("")
	var tween := LibTween.create(self).set_trans(Tween.TRANS_BACK)
	tween.tween_property(box, "value", "Hello world", 1.0)
	for time: float in [0.2, 0.8]:
		tween.seek(time)
		note(box.value)
	equal(notes, ["", "Hello world "])


func test_text_is_replaced_killed_and_asked_about_like_any_property() -> void:
	var label: Label = adopt(Label.new())
	var older := LibTween.create(self)
	older.tween_property(label, "text", "a long line", 1.0)
	await frames(2)
	check(LibTween.is_animating(label, "text") and LibTween.is_animating(label))
	var newer := LibTween.create(self).set_replace()
	newer.tween_property(label, "text", "short", 1.0)
	equal(await older.wait(), LibTween.REASON_REPLACED)
	LibTween.kill_target(label, "text")
	equal(newer.get_finish_reason(), LibTween.REASON_KILLED)
