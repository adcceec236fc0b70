@tool
extends EditorPlugin
## Works the player's preview in the real editor. tools/test-editor enables it in a copy of the project.

const SCENE := "res://tests/player.tscn"
const CLIP := "res://tests/drop.clip.json"

var _passed := 0
var _failed := 0


func _enter_tree() -> void:
	await _frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	await _frames(20)
	await _run()
	print("%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(int(_failed > 0))


func _run() -> void:
	_check("a clip file's type", EditorInterface.get_resource_filesystem().get_file_type(CLIP), "LibTweenClip")
	EditorInterface.open_scene_from_path(SCENE)
	await _frames(5)
	var crate: Node2D = EditorInterface.get_edited_scene_root()
	var player := crate.get_node("Player")
	_check("no autoplay in the editor", crate.position, Vector2(7, 9))
	_save()
	var saved := FileAccess.get_file_as_string(SCENE)
	var history := get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(crate))
	var version := history.get_version()

	EditorInterface.edit_node(player)
	await _scrub(0.5)
	_check("scrubbing moves the node", crate.position, Vector2(60, 30))
	_check("and is no change to the scene", history.get_version(), version)
	crate.position = Vector2.ONE
	var drawn: Array[Node] = []
	for control: Control in EditorInterface.get_inspector().find_children("", "Control", true, false):
		control.draw.connect(drawn.append.bind(control), CONNECT_ONE_SHOT)
	await _frames(5)
	_check("at rest it writes and draws nothing", [crate.position, drawn], [Vector2.ONE, []])
	_save()
	_check("saving leaves the preview out", FileAccess.get_file_as_string(SCENE), saved)

	await _scrub(0.5)
	player.set("parameters/rest", Vector2(20, 40))
	await _frames(3)
	_check("the preview follows a parameter", crate.position, Vector2(10, 20))
	var text := FileAccess.get_file_as_string(CLIP).replace('"from": [0, 0]', '"from": [20, 0]')
	FileAccess.open(CLIP, FileAccess.WRITE).store_string(text)
	await get_tree().create_timer(1.0).timeout
	await _frames(3)
	_check("and the file", crate.position, Vector2(20, 20))
	_save()
	_check("which saving leaves alone", FileAccess.get_file_as_string(CLIP), text)

	await _scrub(1.9)
	EditorInterface.edit_node(crate)
	await _frames(3)
	_check("choosing another node ends it", [crate.position, crate.modulate], [Vector2(7, 9), Color.WHITE])


## A headless editor cannot draw a thumbnail.
func _save() -> void:
	EditorInterface.save_scene_as(SCENE, false)


func _scrub(time: float) -> void:
	await _frames(3)
	var scrubber := EditorInterface.get_inspector().find_child("LibTweenScrubber", true, false)
	scrubber.find_children("", "HSlider", false, false)[0].value = time
	await _frames(3)


func _frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


func _check(title: String, got: Variant, expected: Variant) -> void:
	if got == expected:
		_passed += 1
		print("ok    ", title)
	else:
		_failed += 1
		print("FAIL  %s\n        expected %s, got %s" % [title, expected, got])
