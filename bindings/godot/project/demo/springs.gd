## Dots on springs of different stiffness chase the pointer, or a wandering point while it is elsewhere.
extends Panel

const DOTS := 7

var _dots: Array[Node2D] = []
var _springs: Array[LibTweener] = []
var _time := 0.0


func _ready() -> void:
	for index: int in DOTS:
		var dot := Node2D.new()
		var color := Color.from_hsv(0.45 + 0.05 * index, 0.6, 1.0)
		dot.draw.connect(dot.draw_circle.bind(Vector2.ZERO, 17.0 - 1.5 * index, color, true, -1.0, true))
		dot.position = size / 2
		add_child(dot)
		_dots.append(dot)
	_springs.resize(DOTS)


func _process(delta: float) -> void:
	_time += delta
	var goal := get_local_mouse_position()
	if not Rect2(Vector2.ZERO, size).has_point(goal):
		goal = Vector2(228 + 170 * cos(_time * 2.2), 118 + 48 * sin(_time * 4.4))
	for index: int in DOTS:
		# A spring that has settled has ended, so the chase needs a new one.
		if _springs[index] == null or not _springs[index].retarget(goal):
			var tween := LibTween.create(self)
			_springs[index] = tween.tween_property(_dots[index], "position", goal, 0.2 + 0.3 * index).set_spring(0.4)
