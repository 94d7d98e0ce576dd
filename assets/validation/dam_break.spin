// Martin and Moyce's (1952) column of water, 1 m wide and 2 m high, collapses along a dry floor.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [0, 30],
  "display": "tank",
  "nodes": {
    "column": {"type": "shape.box", "params": {"center": [0.5, 1.0, 0.0], "size": [1, 2, 0.25]}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "column"},
      "params": {"center": [4.5, 1.25, 0.0], "size": [9, 2.5, 0.25], "voxel_size": 0.03125}}
  }
}
