"""Run by Blender: exports one rigged, morphing, textured model in each format to a folder.

expected.json gets, for some frames, each face corner as [x, y, z, u, v] with +Y up.
"""

import json
import os
import sys

import bpy

FRAMES = (0, 7, 24)
folder = sys.argv[-1]
scene = bpy.context.scene


def path(name):
    return os.path.join(folder, name)


def key(owner, field, values):
    for frame, value in values.items():
        setattr(owner, field, value)
        owner.keyframe_insert(field, frame=frame)


def add_rig():
    bpy.ops.object.armature_add(location=(0.5, -1, 0.25), rotation=(0.2, 0.1, 0.6))
    rig = bpy.context.object
    bpy.ops.object.mode_set(mode="EDIT")
    tip = rig.data.edit_bones.new("Tip")
    tip.parent, tip.head, tip.tail = rig.data.edit_bones["Bone"], (0, 0, 1), (0.3, 0, 2)
    bpy.ops.object.mode_set(mode="OBJECT")
    key(rig.pose.bones["Tip"], "rotation_quaternion", {0: (1, 0, 0, 0), 24: (0.8, 0.6, 0, 0)})
    key(rig.pose.bones["Bone"], "location", {0: (0, 0, 0), 24: (0.5, 0.25, 0)})
    return rig


def add_materials(mesh):
    image = bpy.data.images.new("skin tone", 4, 4)
    image.filepath_raw, image.file_format = path("skin tone.png"), "PNG"
    image.save()
    for name in ("Skin", "Paint"):
        material = bpy.data.materials.new(name)
        material.use_nodes = True
        mesh.materials.append(material)
    tree = mesh.materials["Skin"].node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(path("skin tone.png"))
    tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    for face in mesh.polygons:
        face.material_index = int(face.center.x > 0.5)


def add_head(rig):
    bpy.ops.mesh.primitive_monkey_add(location=(0.25, 0.5, 1), rotation=(0.3, 0, -0.4))
    head = bpy.context.object
    head.scale, head.parent = (0.5, 0.5, 0.5), rig
    add_materials(head.data)
    groups = [head.vertex_groups.new(name=name) for name in ("Bone", "Tip")]
    head.modifiers.new("Rig", "ARMATURE").object = rig
    head.shape_key_add(name="Basis")
    shapes = [head.shape_key_add(name=name) for name in ("Wide", "Tall")]
    for vertex in head.data.vertices:
        share = (vertex.co.z + 1) / 2
        groups[0].add([vertex.index], 1 - share, "REPLACE")
        groups[1].add([vertex.index], share, "REPLACE")
        shapes[0].data[vertex.index].co.x *= 1.5
        shapes[1].data[vertex.index].co.z *= 1.25
    key(shapes[0], "value", {0: 0, 24: 1})
    key(shapes[1], "value", {0: 0, 12: 0.5})
    return head


def corners(head, frame):
    scene.frame_set(frame)
    posed = head.evaluated_get(bpy.context.evaluated_depsgraph_get())
    found = []
    for loop in posed.data.loops:
        x, y, z = posed.matrix_world @ posed.data.vertices[loop.vertex_index].co
        found.append([x, z, -y, *posed.data.uv_layers[0].data[loop.index].uv])
    return found


def export(head):
    y_up = {"axis_forward": "-Z", "axis_up": "Y"}
    baked = {
        "bake_anim_use_all_actions": False,
        "bake_anim_use_nla_strips": False,
        "bake_anim_simplify_factor": 0,
    }
    bpy.ops.export_scene.fbx(filepath=path("y_up.fbx"), **baked)
    bpy.ops.export_scene.fbx(
        filepath=path("z_up.fbx"),
        axis_forward="Y",
        axis_up="Z",
        apply_scale_options="FBX_SCALE_ALL",
        **baked,
    )
    os.mkdir(path("alone"))
    bpy.ops.export_scene.fbx(
        filepath=path("alone/embedded.fbx"), path_mode="COPY", embed_textures=True, **baked
    )
    scene.frame_set(0)
    # The Collada exporter leaves a parent's transform out of the bind pose.
    world = head.matrix_world.copy()
    head.parent, head.matrix_world = None, world
    bpy.ops.wm.collada_export(filepath=path("head.dae"), triangulate=False)
    scene.frame_set(0)
    bpy.ops.wm.obj_export(filepath=path("head.obj"))
    bpy.ops.export_scene.x3d(filepath=path("head.x3d"), **y_up)
    bpy.ops.export_mesh.ply(filepath=path("head.ply"), **y_up)
    bpy.ops.export_mesh.stl(filepath=path("head.stl"), **y_up)


for item in list(bpy.data.objects):
    bpy.data.objects.remove(item)
scene.frame_start, scene.frame_end, scene.render.fps = 0, 24, 24
model = add_head(add_rig())
with open(path("expected.json"), "w", encoding="utf-8") as file:
    json.dump([{"time": k / 24, "corners": corners(model, k)} for k in FRAMES], file)
scene.frame_set(0)
export(model)
