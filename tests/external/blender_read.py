"""Runs inside Blender: plays each file that jobs.json lists, and saves where its vertices go."""

import json
import os

import bpy
import numpy

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's glTF importer uses it, and NumPy 1.24 dropped it


def add_cache(path, vertex_count):
    mesh = bpy.data.meshes.new("cache")
    mesh.vertices.add(vertex_count)
    holder = bpy.data.objects.new("cache", mesh)
    bpy.context.scene.collection.objects.link(holder)
    cache = holder.modifiers.new("cache", "MESH_CACHE")
    cache.cache_format = path[-3:].upper()
    cache.filepath = path
    holder.rotation_euler.x = numpy.pi / 2  # as the OBJ importer turns +Y up into +Z up


def world_vertices(holder):
    vertices = holder.data.vertices
    local = numpy.empty(3 * len(vertices), numpy.float32)
    vertices.foreach_get("co", local)
    matrix = numpy.array(holder.matrix_world)
    x, y, z = (local.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]).T
    return numpy.column_stack((x, z, -y)).round(7).tolist()


def play(job):
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.actions])
    scene = bpy.context.scene
    scene.render.fps = job["fps"]
    path = os.path.abspath(job["file"])
    if "vertexCount" in job:
        add_cache(path, job["vertexCount"])
    else:
        bpy.ops.import_scene.gltf(filepath=path)
    for frame in range(job["frameCount"]):
        scene.frame_set(frame)
        graph = bpy.context.evaluated_depsgraph_get()
        yield {o.name: world_vertices(o) for o in graph.objects if o.type == "MESH"}


with open("jobs.json", encoding="utf-8") as listing:
    for listed in json.load(listing):
        with open(listed["output"], "w", encoding="utf-8") as output:
            output.write(json.dumps(list(play(listed))))
