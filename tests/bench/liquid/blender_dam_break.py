"""Bakes the benchmark's dam break with Mantaflow, at Blender's defaults, and prints what it took.

blender -b --factory-startup -P blender_dam_break.py -- CELLS FRAMES FOLDER
"""

import resource
import sys
import time
from typing import Any

import bpy  # type: ignore[import]

Point = tuple[float, float, float]
TANK = 4.0


def fluid_box(low: Point, high: Point, role: str) -> Any:
    """Adds a box, and gives its fluid modifier."""
    bpy.ops.mesh.primitive_cube_add()
    box = bpy.context.object
    for vertex in box.data.vertices:
        vertex.co = [top if at > 0 else bottom for at, bottom, top in zip(vertex.co, low, high)]
    modifier = box.modifiers.new("fluid", "FLUID")
    modifier.fluid_type = role
    return modifier


def main() -> None:
    cells, frames, folder = sys.argv[sys.argv.index("--") + 1 :]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_end = int(frames)

    # Mantaflow's outermost cells are the walls.
    wall = TANK / int(cells)
    column = fluid_box((-1, -1, -1), (wall + 1, TANK + 1, wall + 2), "FLOW").flow_settings
    column.flow_type = "LIQUID"
    column.flow_behavior = "GEOMETRY"
    column.surface_distance = 0

    tank = fluid_box((0, 0, 0), (TANK, TANK, TANK), "DOMAIN").domain_settings
    tank.domain_type = "LIQUID"
    tank.resolution_max = int(cells)
    tank.use_mesh = False
    tank.cache_type = "ALL"
    tank.cache_directory = folder
    tank.cache_frame_end = int(frames)

    print("IDLE_MEGABYTES", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
    began, used = time.perf_counter(), time.process_time()
    if bpy.ops.fluid.bake_all() != {"FINISHED"}:
        raise RuntimeError("the bake failed")
    print("BAKE_WALL", time.perf_counter() - began)
    print("BAKE_PROCESSOR", time.process_time() - used)


main()
