## Reduced motion applies to what is marked as movement, and to nothing else.
extends "suite.gd"

const DROP: LibTweenClip = preload("drop.clip.json")


func _exit_tree() -> void:
	LibTween.set_reduced_motion(false)


func test_movement_jumps_while_fades_and_timing_stay() -> void:
	var node := sprite()
	var tween := LibTween.create(node).set_parallel()
	tween.tween_property(node, "position:x", 60.0, 1.0).set_movement().from(0.0)
	tween.tween_shake(node, "rotation", 1.0, 1.0).set_movement()
	tween.tween_property(node, "modulate:a", 0.0, 1.0)
	await frames(10)
	near(node.position.x, 10.0)
	check(node.rotation != 0.0 and not LibTween.is_reduced_motion())
	LibTween.set_reduced_motion(true)
	await frames(20)
	equal([node.position.x, LibTween.is_reduced_motion(), tween.is_running()], [60.0, true, true])
	near(node.rotation, 0.0)
	near(node.modulate.a, 0.5)


func test_a_whole_tween_with_its_subtweens() -> void:
	LibTween.set_reduced_motion(true)
	var nodes: Array[Node2D] = [sprite(), sprite(), sprite(), sprite(), sprite()]
	slide(nodes[0]).set_movement()
	var waiting: Array[LibTween] = [slide(nodes[1]), slide(nodes[2])]
	for tween: LibTween in waiting:
		tween.tween_await(renamed)
	var outer := LibTween.create(self).set_parallel().set_movement()
	outer.tween_subtween(waiting[0])
	outer.tween_subtween(slide(nodes[3]))
	LibTween.create(self).tween_subtween(waiting[1]).set_movement()
	slide(nodes[4])
	await frames(2)
	equal(nodes.map(func(node: Node2D) -> int: return roundi(node.position.x)), [60, 60, 60, 60, 2])


func test_clips_and_players() -> void:
	LibTween.set_reduced_motion(true)
	var nodes: Array[Node2D] = [sprite(), sprite()]
	LibTween.create(self).tween_clip(DROP, nodes[0]).set_movement()
	var player := LibTweenPlayer.new()
	nodes[1].add_child(player)
	player.clip = DROP
	player.movement = true
	player.play()
	await frames(1)
	equal([nodes[0].position, nodes[1].position], [Vector2(60, 120), Vector2(60, 120)])
