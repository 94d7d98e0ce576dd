"""Prints the median seconds for a frame of Blender's Ocean modifier at 1024 x 1024.

The modifier displaces a single triangle, so the time is the simulation's and not a mesh's. Foam
adds three transforms to the three of the displacement, which makes six fields.
"""

import statistics
import time

import bpy  # type: ignore[import]

FRAMES = 9


def ocean_object() -> bpy.types.Object:
    mesh = bpy.data.meshes.new("probe")
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [], [(0, 1, 2)])
    probe = bpy.data.objects.new("probe", mesh)
    bpy.context.scene.collection.objects.link(probe)

    ocean = probe.modifiers.new("ocean", "OCEAN")
    ocean.geometry_mode = "DISPLACE"
    ocean.spectrum = "TEXEL_MARSEN_ARSLOE"
    ocean.use_foam = True
    ocean.resolution = ocean.viewport_resolution = 32  # The grid's side is the square of this.
    ocean.driver_add("time").driver.expression = "frame / 24"
    return probe


def main() -> None:
    probe = ocean_object()
    bpy.context.view_layer.update()
    seconds: list[float] = []
    heights: set[float] = set()
    for frame in range(2, 2 + FRAMES):
        start = time.perf_counter()
        bpy.context.scene.frame_set(frame)
        seconds.append(time.perf_counter() - start)
        moved = probe.evaluated_get(bpy.context.evaluated_depsgraph_get())
        heights.add(moved.data.vertices[0].co.z)
    if len(heights) != FRAMES:
        raise RuntimeError("the ocean did not move, so nothing was timed")
    print("seconds", statistics.median(seconds))


main()
