// Water at rest against a slope and round a ball, at a level that lies between cells.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [0, 240],
  "display": "tank",
  "nodes": {
    "pool": {"type": "shape.box", "params": {"center": [0.0, -0.4935, 0.0], "size": [4, 1.013, 1.0]}},
    "plane": {"type": "shape.plane", "params": {"size": [8, 4]}},
    "slope": {"type": "transform", "inputs": {"mesh": "plane"},
      "params": {"rotate": [3, 0, 10], "translate": [1, 0, 0]}},
    "ball": {"type": "shape.sphere", "params": {"center": [-1.2, 0, 0.2], "radius": 0.2}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "pool", "colliders": ["slope", "ball"]},
      "params": {"center": [0.0, 0.0, 0.0], "size": [4, 0.8, 1.0], "voxel_size": 0.04}}
  }
}
