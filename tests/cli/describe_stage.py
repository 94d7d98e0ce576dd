"""Prints what OpenUSD itself finds in a stage, as JSON: describe_stage.py FILE FRAME...

Each prim has its type, its time samples, and for each frame its attributes and its points in the
world. An instancer's points are those of all its instances.
"""

import json
import sys
from typing import Any

from pxr import Gf, Sdf, Usd, UsdGeom  # type: ignore[import]

LONGEST_LISTED = 2000


def plain(value: Any) -> Any:
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(value, Sdf.AssetPath):
        return value.resolvedPath
    if hasattr(value, "GetImaginary"):
        return [*value.GetImaginary(), value.GetReal()]
    return [plain(value[i]) for i in range(min(len(value), LONGEST_LISTED))]


def points_of(prim: Any, frame: float) -> list[Any]:
    if prim.IsA(UsdGeom.PointInstancer):
        instancer = UsdGeom.PointInstancer(prim)
        shapes = [
            prim.GetStage().GetPrimAtPath(path).GetAttribute("points").Get(frame)
            for path in instancer.GetPrototypesRel().GetTargets()
        ]
        matrices = instancer.ComputeInstanceTransformsAtTime(frame, frame)
        choices = instancer.GetProtoIndicesAttr().Get(frame)
        return [m.Transform(Gf.Vec3d(p)) for m, i in zip(matrices, choices) for p in shapes[i]]
    points = prim.GetAttribute("points")
    return [Gf.Vec3d(point) for point in (points and points.Get(frame)) or []]


def at_frame(prim: Any, frame: float) -> dict[str, Any]:
    world = UsdGeom.XformCache(frame).GetLocalToWorldTransform(prim)
    found = {each.GetName(): plain(each.Get(frame)) for each in prim.GetAuthoredAttributes()}
    found["matrix"] = plain([world.GetRow(row) for row in range(4)])
    found["world"] = [list(world.Transform(point)) for point in points_of(prim, frame)]
    if prim.IsA(UsdGeom.Camera):
        lens = UsdGeom.Camera(prim).GetCamera(frame)
        found["fov"] = lens.GetFieldOfView(lens.FOVHorizontal)
    return found


def main() -> None:
    stage = Usd.Stage.Open(sys.argv[1])
    prims = {
        str(prim.GetPath()): {
            "type": prim.GetTypeName(),
            "note": prim.GetDocumentation(),
            "times": sorted({t for a in prim.GetAuthoredAttributes() for t in a.GetTimeSamples()}),
            "frames": [at_frame(prim, float(frame)) for frame in sys.argv[2:]],
        }
        for prim in stage.Traverse()
    }
    header = {
        "range": [stage.GetStartTimeCode(), stage.GetEndTimeCode()],
        "rate": stage.GetTimeCodesPerSecond(),
        "unit": UsdGeom.GetStageMetersPerUnit(stage),
        "up": UsdGeom.GetStageUpAxis(stage),
    }
    json.dump({**header, **prims}, sys.stdout)


main()
