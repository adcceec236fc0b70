@tool
extends EditorInspectorPlugin
## Puts a scrubber at the top of a LibTweenPlayer's inspector. It moves the nodes without the editor's undo history
## knowing, so the scene does not count as changed, and puts them back before anything is saved.

## The inspector is rebuilt whenever a slot or the clip changes, and the preview goes on in the new scrubber.
var _preview := Preview.new()


## A player's clip, sought to some time, and what its nodes held before.
class Preview:
	var player: LibTweenPlayer
	## Below 0 when there is no preview.
	var time := -1.0
	var is_playing := false
	var _tween: LibTween
	## The time that the tween was sought to. Seeking in every frame would keep the editor drawing.
	var _shown := -1.0
	## What the tween was made from.
	var _recipe: Array
	## Each is an object, a property and its value.
	var _originals: Array[Array]

	func show() -> void:
		var arguments: Array = player._get_clip_arguments() if time >= 0.0 else []
		var recipe := arguments + [player.clip, player.clip.text] if arguments else []
		if recipe != _recipe:
			put_back()
			_recipe = recipe
			if recipe:
				_begin(arguments[0], arguments[1])
		if _tween and _tween.is_valid() and time != _shown:
			_shown = time
			_tween.seek(time)

	func end() -> void:
		time = -1.0
		is_playing = false
		put_back()

	func put_back() -> void:
		if _tween:
			_tween.kill()
		for original: Array in _originals:
			if is_instance_valid(original[0]) and original[0].get_indexed(original[1]) != original[2]:
				original[0].set_indexed(original[1], original[2])
		_tween = null
		_shown = -1.0
		_recipe = []
		_originals.clear()

	func _begin(slots: Dictionary, parameters: Dictionary) -> void:
		var bindings := slots.values().filter(func(binding: Variant) -> bool: return binding != null)
		for binding: Array in bindings:
			_remember(binding[0], binding[1])
		# What a scene stores may be worked out from what was moved, and rounded on the way, so it is put back last.
		for binding: Array in bindings:
			for property: String in _stored_placement(binding[0]):
				_remember(binding[0], property)
		_tween = LibTween.create(null).set_keep()
		_tween.tween_clip(player.clip, null, slots, parameters)
		_tween.pause()

	func _remember(object: Object, property: String) -> void:
		_originals.append([object, NodePath(property), object.get_indexed(property)])

	func _stored_placement(node: Node) -> Array:
		if node is Control:
			return ["offset_left", "offset_top", "offset_right", "offset_bottom", "rotation", "scale"]
		if node is Node2D:
			return ["position", "rotation", "scale", "skew"]
		return ["transform"] if node is Node3D else []


class Scrubber:
	extends HBoxContainer
	## The seconds that are shown of a clip that never ends.
	const ENDLESS := 5.0
	## The seconds for which playing rests at the end before it starts again.
	const REST := 0.5

	var _preview: Preview
	var _play := Button.new()
	var _end := Button.new()
	var _slider := HSlider.new()
	var _clock := Label.new()

	func _init(preview: Preview) -> void:
		_preview = preview
		name = "LibTweenScrubber"
		_play.tooltip_text = "Play or pause the preview."
		_play.pressed.connect(_toggle)
		_end.tooltip_text = "End the preview and put the nodes back."
		_end.pressed.connect(preview.end)
		_slider.step = 0.0
		_slider.size_flags_horizontal = SIZE_EXPAND_FILL
		_slider.size_flags_vertical = SIZE_SHRINK_CENTER
		_slider.value_changed.connect(_scrub)
		for control: Control in [_play, _end, _slider, _clock]:
			add_child(control)

	func _process(delta: float) -> void:
		var player := _preview.player
		if not is_instance_valid(player) or not player.is_inside_tree():
			return
		var length := player.clip.get_length() if player.clip else 0.0
		_slider.max_value = length if is_finite(length) else ENDLESS
		if _preview.is_playing:
			_preview.time = fposmod(_preview.time + delta * player.speed_scale, _slider.max_value + REST)
		_preview.show()
		_slider.set_value_no_signal(_preview.time)
		_slider.editable = length > 0.0
		_play.disabled = length == 0.0
		_play.icon = get_theme_icon("Pause" if _preview.is_playing else "Play", "EditorIcons")
		_end.disabled = _preview.time < 0.0
		_end.icon = get_theme_icon("Stop", "EditorIcons")
		_clock.text = "%.2f s" % _slider.value

	func _exit_tree() -> void:
		_preview.put_back()

	func _toggle() -> void:
		_preview.is_playing = not _preview.is_playing
		_preview.time = maxf(_preview.time, 0.0)

	func _scrub(time: float) -> void:
		if _preview.time < 0.0 or time != minf(_preview.time, _slider.max_value):
			_preview.is_playing = false
			_preview.time = time


func _can_handle(object: Object) -> bool:
	if object is Node and object != _preview.player:
		_preview.end()
	return object is LibTweenPlayer


func _parse_begin(object: Object) -> void:
	_preview.player = object
	add_custom_control(Scrubber.new(_preview))


func end_preview() -> void:
	_preview.end()
