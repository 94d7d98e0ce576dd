// SPHERIC test 2 (Kleefsman and others, 2005): a dam breaks against a box. The gauges are on z = 0,
// at x = 0.496, 0.992, 1.488 and 2.638.
{
  "spindrift": 1,
  "fps": 25,
  "frames": [0, 185],
  "display": "tank",
  "nodes": {
    "reservoir": {"type": "shape.box", "params": {"center": [2.606, 0.275, 0.0], "size": [1.228, 0.55, 1.0]}},
    "box": {"type": "shape.box", "params": {"center": [0.744, 0.0305, 0.0], "size": [0.161, 0.261, 0.403]}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "reservoir", "colliders": ["box"]},
      "params": {"center": [1.61, 0.7, 0.0], "size": [3.22, 1.4, 1.0], "voxel_size": 0.02}}
  }
}
