// A wall a quarter of a cell thick sweeps three cells a frame into water that lies all on one side.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [0, 36],
  "display": "tank",
  "nodes": {
    "pool": {"type": "shape.box", "params": {"center": [1.155, 0.15, 0.0], "size": [1.69, 0.3, 0.6]}},
    "wall": {"type": "shape.box",
      "params": {"size": [0.0125, 4, 2], "center": {"keys": [[0, [0.3, 1, 0], "linear"],
        [24, [3.9, 1, 0], "linear"]]}}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "pool", "colliders": ["wall"]},
      "params": {"center": [3.0, 1.0, 0.0], "size": [6, 2, 0.6], "voxel_size": 0.05, "cells_per_step": 3.5}}
  }
}
