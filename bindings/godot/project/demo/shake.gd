## A crate patrols, and is hit every so often. However the hits overlap, it ends up back on its route.
extends Panel

@onready var _crate: ColorRect = $Crate


func _ready() -> void:
	var patrol := LibTween.create(self).set_loops(0, LibTween.LOOP_YOYO)
	patrol.tween_property(_crate, "position", Vector2(352, 100), 2.5).set_trans(Tween.TRANS_SINE)
	var hits := LibTween.create(self).set_loops()
	hits.tween_callback(_hit).set_delay(0.9)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		_hit()


func _hit() -> void:
	var impact := LibTween.create(_crate).set_parallel().set_replace()
	impact.tween_shake(_crate, "position", Vector2(14, 14), 0.5)
	impact.tween_punch(_crate, "rotation", 0.4, 0.6, 4.0)
	impact.tween_property(_crate, "modulate", Color.WHITE, 0.4).from(Color(2, 0.6, 0.6))

	var number := Label.new()
	number.text = str(-randi_range(5, 40))
	number.position = _crate.position + Vector2(18, -26)
	add_child(number)
	var rise := LibTween.create(number)
	rise.tween_property(number, "position:y", -32.0, 0.7).as_relative().set_curve("ease-out")
	rise.at("-=0.3").tween_property(number, "modulate:a", 0.0, 0.3)
	rise.completed.connect(number.queue_free)
