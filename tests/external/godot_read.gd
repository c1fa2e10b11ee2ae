# Plays each job of jobs.json, and writes where Godot 3 has every vertex and bone in each frame.
extends SceneTree


func morphed(instance, surface):
	var base = instance.mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX]
	var points = Array(base)
	var shapes = instance.mesh.surface_get_blend_shape_arrays(surface)
	for s in shapes.size():
		var weight = instance.get("blend_shapes/" + instance.mesh.get_blend_shape_name(s))
		for v in points.size():
			points[v] += weight * (shapes[s][Mesh.ARRAY_VERTEX][v] - base[v])
	return points


func skinned(instance, surface, points):
	var skeleton = instance.get_node(instance.skeleton)
	var arrays = instance.mesh.surface_get_arrays(surface)
	var matrices = []
	for bind in instance.skin.get_bind_count():
		var pose = skeleton.get_bone_global_pose(instance.skin.get_bind_bone(bind))
		matrices.append(pose * instance.skin.get_bind_pose(bind))
	for v in points.size():
		var sum = Vector3()
		for i in range(4 * v, 4 * v + 4):
			sum += arrays[Mesh.ARRAY_WEIGHTS][i] * matrices[arrays[Mesh.ARRAY_BONES][i]].xform(points[v])
		points[v] = sum
	return points


func write_points(node, out):
	var points = []
	if node is Skeleton:
		for bone in node.get_bone_count():
			points.append(node.get_bone_global_pose(bone).origin)
	if node is MeshInstance:
		for surface in node.mesh.get_surface_count():
			var part = morphed(node, surface)
			points += skinned(node, surface, part) if node.skin else part
	for point in points:
		var place = node.global_transform.xform(point)
		out.store_line("%.6f %.6f %.6f" % [place.x, place.y, place.z])
	for child in node.get_children():
		write_points(child, out)


func _idle(_delta):
	var file = File.new()
	file.open("jobs.json", File.READ)
	for job in parse_json(file.get_as_text()):
		var scene = load("res://" + job.file).instance()
		root.add_child(scene)
		var player = scene.get_node("AnimationPlayer")
		player.play("bake")
		for frame in job.times.size():
			player.seek(job.times[frame], true)
			file.open("%s.%d.txt" % [job.file, frame], File.WRITE)
			write_points(scene, file)
			file.close()
		root.remove_child(scene)
	quit()
