"""Writes box.glb, box.fbx and box.dae: a red box that moves and morphs, and a moving camera.

It prints, with Y up, the figures that the tests expect. Run it in this folder:

    blender --background --python make_box.py
"""

import importlib
import math
from typing import Any

import bpy  # type: ignore[import]
from mathutils import Vector  # type: ignore[import]

# Blender 3.4's glTF add-on uses an alias that NumPy has since removed.
setattr(importlib.import_module("numpy"), "bool", bool)


def y_up(p: Any) -> tuple[float, float, float]:
    return (p.x, p.z, -p.y)


def key(owner: Any, name: str, first: Any, last: Any) -> None:
    for frame, value in ((1, first), (48, last)):
        setattr(owner, name, value)
        owner.keyframe_insert(name, frame=frame)


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps, scene.frame_start, scene.frame_end = 24, 1, 48

bpy.ops.mesh.primitive_cube_add()
box = bpy.context.object
box.scale = (1, 2, 0.5)
paint = bpy.data.materials.new("m")
paint.diffuse_color = (0.8, 0.1, 0.05, 1)
box.data.materials.append(paint)
box.shape_key_add(name="b")
tall = box.shape_key_add(name="k")
for point in tall.data:
    point.co.z *= 3
key(tall, "value", 0, 1)
key(box, "location", (1, 2, 3), (5, 0, 1))
key(box, "rotation_euler", (0, 0, 0), (0.3, 0.2, 1))

bpy.ops.object.camera_add(rotation=(1.3, 0.2, 0.3))
camera = scene.camera = bpy.context.object
camera.data.lens = 32
key(camera, "location", (3, -10, 2), (8, -6, 4))

for frame in (48, 24, 1):
    scene.frame_set(frame)
    posed = box.evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = [y_up(posed.matrix_world @ v.co) for v in posed.to_mesh().vertices]
    print(frame, "bounds", [[end(axis) for axis in zip(*points)] for end in (min, max)])
    matrix = camera.matrix_world
    print(frame, "camera", y_up(matrix.translation), y_up(matrix @ Vector((0, 0, -10))))
    print(frame, "up", y_up(matrix.col[1]), "fov", math.degrees(camera.data.angle_x))

bpy.ops.export_scene.fbx(
    filepath="box.fbx", bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False
)
bpy.ops.export_scene.gltf(filepath="box.glb", export_cameras=True)
bpy.ops.wm.collada_export(filepath="box.dae")
