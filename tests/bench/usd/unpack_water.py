"""Takes water out of a stage with OpenUSD, for a Blender that has no USD.

python3 unpack_water.py STAGE PRIM FRAME OUT.pickle
"""

import pickle
import sys

from pxr import Usd, UsdShade  # type: ignore[import]


def main() -> None:
    stage = Usd.Stage.Open(sys.argv[1])
    surface, frame = stage.GetPrimAtPath(sys.argv[2]), float(sys.argv[3])
    material = UsdShade.MaterialBindingAPI(surface).ComputeBoundMaterial()[0]

    def array(name: str) -> bytes:
        return bytes(memoryview(surface.GetAttribute(name).Get(frame)))

    octaves = [
        {
            "file": each.Get(frame).resolvedPath,
            "st": array(f"primvars:{each.GetBaseName()}_st"),
            "weight": array(f"primvars:{each.GetBaseName()}_weight"),
        }
        for each in material.GetInputs()
        if each.GetBaseName().startswith("octave")
    ]
    water = {"points": array("points"), "corners": array("faceVertexIndices"), "octaves": octaves}
    with open(sys.argv[4], "wb") as out:
        pickle.dump(water, out)


main()
