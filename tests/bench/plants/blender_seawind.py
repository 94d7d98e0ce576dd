"""Prints the median seconds for a frame of SeaWind in Blender's geometry nodes.

100,000 blades of 8 points are made beforehand, so only the motion is timed: one octave of 4D noise
at the root, a delay and a scale toward the tip, and each edge kept at its length from the root.
"""

import random
import statistics
import time
from typing import Any

import bpy  # type: ignore[import]

BLADES, POINTS, HEIGHT, FRAMES = 100_000, 8, 0.5, 7


class Tree:
    """A modifier's node tree, in which a call adds a node and gives its outputs."""

    def __init__(self, owner: Any) -> None:
        self.tree = bpy.data.node_groups.new("tree", "GeometryNodeTree")
        self.tree.inputs.new("NodeSocketGeometry", "Geometry")
        self.tree.outputs.new("NodeSocketGeometry", "Geometry")
        self.geometry = self("NodeGroupInput")[0]
        owner.modifiers.new("tree", "NODES").node_group = self.tree

    def __call__(self, kind: str, *inputs: Any, **settings: Any) -> list[Any]:
        """The inputs fill the node's enabled sockets in order; None leaves one alone."""
        node = self.tree.nodes.new(kind)
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, value in zip((each for each in node.inputs if each.enabled), inputs):
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            elif value is not None:
                socket.default_value = value
        return [each for each in node.outputs if each.enabled]

    def number(self, operation: str, *inputs: Any) -> Any:
        return self("ShaderNodeMath", *inputs, operation=operation)[0]

    def vector(self, operation: str, *inputs: Any) -> Any:
        return self("ShaderNodeVectorMath", *inputs, operation=operation)[0]


def meadow() -> Any:
    places = random.Random(0)
    mesh = bpy.data.meshes.new("roots")
    roots = [(places.uniform(-10, 10), places.uniform(-10, 10), 0) for _ in range(BLADES)]
    mesh.from_pydata(roots, [], [])
    blades = bpy.data.objects.new("blades", mesh)
    bpy.context.scene.collection.objects.link(blades)

    node = Tree(blades)
    line = node("GeometryNodeCurvePrimitiveLine", (0, 0, 0), (0, 0, HEIGHT))[0]
    blade = node("GeometryNodeResampleCurve", line, None, POINTS)[0]
    copies = node("GeometryNodeInstanceOnPoints", node.geometry, None, blade)[0]
    node("NodeGroupOutput", node("GeometryNodeRealizeInstances", copies)[0])
    bpy.ops.object.select_all(action="DESELECT")
    blades.select_set(True)
    bpy.context.view_layer.objects.active = blades
    bpy.ops.object.convert(target="CURVES")
    blades.modifiers.clear()
    return blades


def add_seawind(blades: Any) -> None:
    node = Tree(blades)
    position = node("GeometryNodeInputPosition")[0]
    root = node.vector("MULTIPLY", position, (1, 1, 0))
    along = node.number("DIVIDE", node("ShaderNodeSeparateXYZ", position)[2], HEIGHT)
    when = node.number("SUBTRACT", node("GeometryNodeInputSceneTime")[0], along)
    noise = node("ShaderNodeTexNoise", root, when, 0.35, 0.0, noise_dimensions="4D")[1]
    push = node.vector("SCALE", node.vector("SUBTRACT", noise, (0.5, 0.5, 0.5)), along)
    pushed = node("GeometryNodeSetPosition", node.geometry, None, None, push)[0]

    index = node("GeometryNodeInputIndex")[0]
    below = node.number("SUBTRACT", index, 1.0)
    last = node("GeometryNodeFieldAtIndex", below, position, data_type="FLOAT_VECTOR")[0]
    heading = node.vector("NORMALIZE", node.vector("SUBTRACT", position, last))
    edge = node.vector("SCALE", heading, HEIGHT / (POINTS - 1))
    curve, point = node("GeometryNodeCurveOfPoint")
    # The first term of each sum is the root itself.
    term = node("GeometryNodeSwitch", point, position, edge, input_type="VECTOR")[0]
    kept = node("GeometryNodeAccumulateField", term, curve, data_type="FLOAT_VECTOR")[0]
    node("NodeGroupOutput", node("GeometryNodeSetPosition", pushed, None, kept)[0])


def main() -> None:
    blades = meadow()
    add_seawind(blades)
    bpy.context.view_layer.update()
    seconds: list[float] = []
    tips: set[float] = set()
    for frame in range(2, 2 + FRAMES):
        start = time.perf_counter()
        bpy.context.scene.frame_set(frame)
        seconds.append(time.perf_counter() - start)
        moved = blades.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        blade = [moved.points[i].position.copy() for i in range(POINTS)]
        length = sum((b - a).length for a, b in zip(blade, blade[1:]))
        if len(moved.points) != BLADES * POINTS or abs(length / HEIGHT - 1) > 1e-3:
            raise RuntimeError("the blades are not as they should be")
        tips.add(blade[-1].x)
    if len(tips) != FRAMES:
        raise RuntimeError("the blades did not move, so nothing was timed")
    print("seconds", statistics.median(seconds))


main()
