"""Renders exports with Cycles from straight above, and prints "NAME NUMBER" for what it measures.

blender -b --factory-startup -P cycles_judge.py -- FOLDER

The folder has ball.vdb, and mapped.pickle and baked.pickle from unpack_water.py. Blender's axes are
taken as ours, so Y is up.
"""

import math
import pickle
import sys
from array import array
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import]

FOLDER = Path(sys.argv[-1])
SIDE, PIXELS = 8.0, 256
LIFT = 10.0  # keeps heights positive, as light must be


def render(thing: Any, name: str) -> list[float]:
    """The picture of one object alone, as RGBA after RGBA."""
    scene = bpy.context.scene
    scene.collection.objects.link(thing)
    scene.render.filepath = str(FOLDER / f"{name}.exr")
    bpy.ops.render.render(write_still=True)
    scene.collection.objects.unlink(thing)
    return list(bpy.data.images.load(scene.render.filepath).pixels[:])


def prepare() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    scene.cycles.samples = 4
    scene.cycles.filter_width = 0.01
    scene.render.film_transparent = True
    scene.render.resolution_x = scene.render.resolution_y = PIXELS
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_depth = "32"
    scene.camera = bpy.data.objects.new("above", bpy.data.cameras.new("above"))
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", SIDE
    scene.camera.location, scene.camera.rotation_euler = (0, 20, 0), (-math.pi / 2, 0, 0)
    scene.collection.objects.link(scene.camera)


class Shader:
    """A material's nodes."""

    def __init__(self) -> None:
        self.material = bpy.data.materials.new("material")
        self.material.use_nodes = True
        self.material.cycles.displacement_method = "DISPLACEMENT"
        self.tree = self.material.node_tree
        self.tree.nodes.clear()

    def add(self, kind: str, inputs: dict[Any, Any], **settings: Any) -> Any:
        """Gives the new node's outputs."""
        node = self.tree.nodes.new("ShaderNode" + kind)
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, value in inputs.items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[socket])
            else:
                node.inputs[socket].default_value = value
        return node.outputs


def displacement(shader: Shader, mesh: Any, octaves: list[dict[str, Any]]) -> Any:
    """The sum that docs/usd.md gives, with every gain at 1."""
    total: Any = (0, 0, 0)
    for k, octave in enumerate(octaves):
        for name, kind, part in (("st", "FLOAT2", "vector"), ("weight", "FLOAT", "value")):
            values = array("f", octave[name])
            mesh.attributes.new(f"{name}{k}", kind, "POINT").data.foreach_set(part, values)
        image = bpy.data.images.load(octave["file"])
        image.colorspace_settings.is_data = True
        place = shader.add("Attribute", {}, attribute_name=f"st{k}")["Vector"]
        weight = shader.add("Attribute", {}, attribute_name=f"weight{k}")["Fac"]
        wave = shader.add("TexImage", {0: place}, image=image)["Color"]
        total = shader.add("VectorMath", {0: wave, 1: weight, 2: total}, operation="MULTIPLY_ADD")[0]
    return total


def heights(name: str, displaced: bool) -> list[float]:
    water = pickle.loads((FOLDER / f"{name}.pickle").read_bytes())
    mesh = bpy.data.meshes.new(name)
    xyz, corners = iter(array("f", water["points"])), iter(array("i", water["corners"]))
    mesh.from_pydata(list(zip(xyz, xyz, xyz)), [], list(zip(corners, corners, corners)))
    thing = bpy.data.objects.new(name, mesh)
    shader = Shader()
    height = shader.add("SeparateXYZ", {0: shader.add("NewGeometry", {})["Position"]})["Y"]
    glow = shader.add("Emission", {"Strength": shader.add("Math", {0: height, 1: LIFT})[0]})[0]
    terminals = {"Surface": glow}
    if displaced:
        terminals["Displacement"] = displacement(shader, mesh, water["octaves"])
        dicing = thing.modifiers.new("dicing", "SUBSURF")
        dicing.subdivision_type, dicing.render_levels = "SIMPLE", 2
    shader.add("OutputMaterial", terminals)
    shader.material.cycles.emission_sampling = "NONE"
    mesh.materials.append(shader.material)
    picture = render(thing, f"{name}-{displaced}")
    assert min(picture[3::4]) == 1, "the water fills the picture"
    return [light - LIFT for light in picture[::4]]


def shadow_of_volume() -> float:
    """The area that the inside of the level set hides, in square metres."""
    volume = bpy.data.volumes.new("ball")
    volume.filepath = str(FOLDER / "ball.vdb")
    shader = Shader()
    distance = shader.add("Attribute", {}, attribute_name="surface")["Fac"]
    inside = shader.add("Math", {0: distance, 1: 0}, operation="LESS_THAN")[0]
    density = shader.add("Math", {0: inside, 1: 1000}, operation="MULTIPLY")[0]
    ink = shader.add("VolumeAbsorption", {"Color": (0, 0, 0, 1), "Density": density})[0]
    shader.add("OutputMaterial", {"Volume": ink})
    volume.materials.append(shader.material)
    return sum(render(bpy.data.objects.new("ball", volume), "ball")[3::4]) * (SIDE / PIXELS) ** 2


def main() -> None:
    prepare()
    print("shadow", shadow_of_volume())
    baked = heights("baked", False)
    for name, displaced in (("bare", False), ("mapped", True)):
        print(name, math.dist(heights("mapped", displaced), baked) / PIXELS)


main()
