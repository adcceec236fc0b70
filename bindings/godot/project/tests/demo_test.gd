## The demo plays, and its controls work.
extends "suite.gd"


func test_the_demo() -> void:
	var demo := adopt(preload("res://demo/demo.tscn").instantiate())
	var card: Control = demo.get_node("Deal").get_child(0)
	var slider: HSlider = demo.get_node("Deal/Slider")
	var deck := card.position
	await frames(120)
	check(card.position.x > deck.x + 200)
	await frames(180)
	check(slider.value < 1.0, "it starts again")
	slider.value = 0.0
	await frames(2)
	equal(card.position, deck)
