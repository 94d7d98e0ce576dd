// Two drops rise. One has a stray key on frame 2.
//
//   spindrift inspect flicker.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "left_drop": {"type": "shape.sphere",
      "params": {"center": {"keys": [[1, [-1.4, 0.8, 0]], [24, [-1.4, 2, 0]]]}, "radius": 0.6}},
    "right_drop": {"type": "shape.sphere",
      "params": {"center": {"keys": [[1, [1.4, 0.8, 0]], [2, [1.1, 1.1, 0]], [3, [1.4, 0.8, 0]], [24, [1.4, 2, 0]]]}, "radius": 0.6}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "left_drop", "right_drop"]}},
    "cam": {"type": "camera", "params": {"position": [1.5, 2.6, 7.5], "look_at": [0, 1, 0], "fov": 50, "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
