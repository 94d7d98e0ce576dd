"""The peer for `./run bench strands`: Blender's hair dynamics on 10,000 strands of 8 segments.

It has Blender's default five substeps, a wind, and no collisions or children.
"""

import math
import statistics
import time
from typing import Any

import bpy  # type: ignore[import]

STRANDS = 10_000
SEGMENTS = 8
FRAMES = 5


def hairy_plane() -> Any:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.use_gravity = False
    bpy.ops.object.effector_add(type="WIND", rotation=(0, math.pi / 2, 0), location=(-12, 0, 0))
    bpy.context.object.field.strength = 3
    bpy.ops.mesh.primitive_plane_add(size=10)
    plane = bpy.context.object
    plane.modifiers.new("hair", "PARTICLE_SYSTEM")
    system = plane.particle_systems[0]
    system.settings.type = "HAIR"
    system.settings.count = STRANDS
    system.settings.hair_length = 0.5
    system.settings.hair_step = SEGMENTS
    system.use_hair_dynamics = True
    bpy.context.scene.frame_set(1)
    return plane


def first_tip(plane: Any) -> float:
    evaluated = plane.evaluated_get(bpy.context.evaluated_depsgraph_get())
    strands = evaluated.particle_systems[0].particles
    if len(strands) != STRANDS or len(strands[0].hair_keys) != SEGMENTS + 1:
        raise RuntimeError("the strands are not as they should be")
    tip = strands[0].hair_keys[-1].co_object(evaluated, evaluated.modifiers[0], strands[0])
    return float(tip.x)


def main() -> None:
    plane = hairy_plane()
    seconds: list[float] = []
    tips: set[float] = set()
    for frame in range(2, 2 + FRAMES):
        start = time.perf_counter()
        bpy.context.scene.frame_set(frame)
        seconds.append(time.perf_counter() - start)
        tips.add(first_tip(plane))
    if len(tips) != FRAMES:
        raise RuntimeError("the strands did not move, so nothing was timed")
    print("seconds", statistics.median(seconds))


main()
