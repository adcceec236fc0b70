## A new project's first script. .ci/release unzips the add-on beside it.
extends Node2D


func _ready() -> void:
	var tween := LibTween.create(self)
	tween.tween_property(self, "position", Vector2(640, 360), 0.5)
	await tween.completed
	var clip := load("res://addons/libtween/clips/pop.clip.json") as LibTweenClip
	print("Arrived at %s, with %s clip" % [position, "a" if clip else "no"])
	get_tree().quit()
