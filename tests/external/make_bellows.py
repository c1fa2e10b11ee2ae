"""Runs inside Blender: makes a bellows and its twin, and exports them in each format.

The bellows hangs from the car "Front". Its weight rises from 0 to 1 over the metre behind that car,
toward the car "Rear", and its second weight from 0 to 0.5 over its height of 2 m.
"""

import random

import bmesh
import bpy
import numpy

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's glTF exporter uses it, and NumPy 1.24 dropped it

RINGS = 9
OUTLINE = [(1, 0), (1, 0.7), (0.7, 1), (-0.7, 1), (-1, 0.7), (-1, -1), (1, -1)]


def add(name, mesh, parent=None):
    holder = bpy.data.objects.new(name, mesh)
    holder.parent = parent
    bpy.context.scene.collection.objects.link(holder)
    return holder


def unwrap(mesh, name, uv_of):
    layer = mesh.uv_layers.get(name) or mesh.uv_layers.new(name=name)
    for loop in mesh.loops:
        layer.data[loop.index].uv = uv_of(mesh.vertices[loop.vertex_index].co)


def make_pleats():
    sides = len(OUTLINE)
    places = [
        (x * (1 - 0.1 * (k % 2)), k / (RINGS - 1), z * (1 - 0.1 * (k % 2)))
        for k in range(RINGS)
        for x, z in OUTLINE
    ]
    starts = range(0, (RINGS - 1) * sides, sides)
    corners = [(k, i, (i + 1) % sides) for k in starts for i in range(sides)]
    faces = [(k + i, k + sides + i, k + sides + j, k + j) for k, i, j in corners]
    mesh = bpy.data.meshes.new("Pleats")
    mesh.from_pydata(places, [], faces)
    unwrap(mesh, "UVMap", lambda p: (0.5 + 0.4 * p.x, 0.9 - 0.8 * p.y))
    return mesh


def make_twin(original):
    """A copy whose vertices are in another order, and a little out of place."""
    mesh = original.copy()
    unwrap(mesh, "UVMap", lambda p: (p.y, (p.z + 1) / 4))
    editing = bmesh.new()
    editing.from_mesh(mesh)
    random.seed(1)
    count = len(mesh.vertices)
    for vertex, index in zip(editing.verts, random.sample(range(count), count)):
        vertex.index = index
        vertex.co.x += random.uniform(-5e-5, 5e-5)
    editing.verts.sort()
    editing.to_mesh(mesh)
    return mesh


bpy.data.batch_remove(list(bpy.data.objects))
front = add("Front", None)
front.location = (3, 0, 1)
add("Rear", None, front).location = (0, 0.5, 0)
pleats = make_pleats()
add("Bellows", pleats, front)
add("@2m_Bellows", make_twin(pleats), front)
unwrap(pleats, "Occlusion", lambda p: (0.25, p.y))

bpy.ops.export_scene.gltf(filepath="bellows.glb")
bpy.ops.export_scene.x3d(filepath="bellows.x3d", axis_forward="-Z", axis_up="Y")
bpy.ops.export_scene.fbx(filepath="bellows.fbx")
bpy.ops.wm.obj_export(filepath="bellows.obj")
