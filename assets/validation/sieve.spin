// A block of water falls through a sieve of no thickness, in a tank that is shaken for 10 s.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [0, 240],
  "display": "tank",
  "nodes": {
    "block": {"type": "shape.box", "params": {"center": [0.0, 1.3, 0.0], "size": [0.8, 0.6, 0.8]}},
    "sieve": {"type": "file.mesh", "params": {"path": "sieve.obj"}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "block", "colliders": ["sieve"]},
      "params": {"center": [0.0, 0.875, 0.0], "size": [1.0, 1.75, 1.0], "voxel_size": 0.025,
        "gravity": {"keys": [[0, [0.0, -9.81, 0]], [36, [5.4, -9.81, -3.7]], [72, [5.4, -9.81, 5.0]],
        [108, [5.4, -9.81, -3.2]], [144, [5.4, -9.81, -0.7]], [180, [5.4, -9.81, 4.1]], [216, [5.4, -9.81, -4.9]]]}}}
  }
}
