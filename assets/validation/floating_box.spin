// A box of 400 kg/m³, 0.3 m high, is let go with its bottom on the water. It should draw 0.117 m.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [0, 192],
  "display": "shot",
  "nodes": {
    "pool": {"type": "shape.box", "params": {"center": [0.0, -0.5, 0.0], "size": [2, 1, 2]}},
    "box": {"type": "shape.box", "params": {"center": [0.0, 0.15, 0.0], "size": [0.6, 0.3, 0.6]}},
    "body": {"type": "liquid.body", "inputs": {"mesh": "box"}, "params": {"density": 400}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "pool", "bodies": ["body"]},
      "params": {"center": [0.0, -0.06, 0.0], "size": [2, 1.08, 2], "voxel_size": 0.04}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["tank"], "meshes": ["tank:bodies"]}}
  }
}
