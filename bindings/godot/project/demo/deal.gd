## Deals a hand of cards and gathers it again, on one timeline that the player can scrub.
extends Panel

const CARDS := 9
const DECK := Vector2(40, 100)

@onready var _slider: HSlider = $Slider
@onready var _pause: Button = $Pause
@onready var _timeline := LibTween.create(self).set_keep()


func _ready() -> void:
	var deal := LibTween.create(self).set_stagger(0.12)
	for index: int in CARDS:
		deal.tween_subtween(_fly(_add_card(index), index))
	_timeline.set_loops(2, LibTween.LOOP_YOYO, 0.6).tween_subtween(deal)
	_timeline.finished.connect(_play_again)

	_slider.max_value = _timeline.get_total_duration()
	_slider.value_changed.connect(_scrub)
	_pause.toggled.connect(_set_paused)
	$Reverse.pressed.connect(_timeline.reverse)


func _process(_delta: float) -> void:
	_slider.set_value_no_signal(_timeline.get_total_elapsed_time())


func _play_again() -> void:
	if _timeline.get_finish_reason() in [LibTween.REASON_COMPLETED, LibTween.REASON_REWOUND]:
		_timeline.restart()


func _scrub(time: float) -> void:
	_pause.button_pressed = true
	_timeline.seek(time)


func _set_paused(paused: bool) -> void:
	if paused:
		_timeline.pause()
	else:
		_timeline.play()


func _fly(card: Control, index: int) -> LibTween:
	var side := 1.0 - 2.0 * index / (CARDS - 1)
	var place := Vector2(560 + 270 * side, 104 + 26 * side * side)
	var flight := LibTween.create(self).set_parallel().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
	flight.tween_property(card, "position", place, 0.9).set_path([Vector2((DECK.x + place.x) / 2, 52)])
	flight.tween_property(card, "rotation", 0.25 * side, 0.9)
	var color := Color.from_hsv(0.8 * index / CARDS, 0.55, 1.0)
	flight.tween_property(card, "self_modulate", color, 0.9).set_color_mode(LibTween.COLOR_OKLAB)
	return flight


func _add_card(index: int) -> Control:
	var face := StyleBoxFlat.new()
	face.bg_color = Color.WHITE
	face.shadow_size = 3
	face.set_corner_radius_all(8)
	var card := Panel.new()
	card.add_theme_stylebox_override("panel", face)
	card.size = Vector2(62, 90)
	card.pivot_offset = card.size / 2
	card.position = DECK + Vector2(-1, -1) * (CARDS - index)
	card.self_modulate = Color.SLATE_GRAY
	add_child(card)
	move_child(card, 0)
	return card
