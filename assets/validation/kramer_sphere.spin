// Kramer and others' (2021) sphere, 0.3 m across and half as dense as water, is dropped from 0.09 m
// above where it floats.
{
  "spindrift": 1,
  "fps": 48,
  "frames": [0, 116],
  "display": "shot",
  "nodes": {
    "pool": {"type": "shape.box", "params": {"center": [0.0, -0.5, 0.0], "size": [4, 1, 4]}},
    "sphere": {"type": "shape.sphere", "params": {"center": [0, 0.09, 0], "radius": 0.15, "divisions": 12}},
    "body": {"type": "liquid.body", "inputs": {"mesh": "sphere"}, "params": {"density": 512.5}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "pool", "bodies": ["body"]},
      "params": {"center": [0.0, -0.15, 0.0], "size": [2.5, 0.9, 2.5], "voxel_size": 0.025}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["tank"], "meshes": ["tank:bodies"]}}
  }
}
