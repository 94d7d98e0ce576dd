// One ball is sampled twice, finely and coarsely.
//
//   spindrift inspect stair-step.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "left_ball": {"type": "shape.sphere", "params": {"center": [-1.4, 1.1, 0]}},
    "right_ball": {"type": "shape.sphere", "params": {"center": [1.4, 1.1, 0]}},
    "fine": {"type": "levelset.from_mesh", "inputs": {"mesh": "left_ball"}, "params": {"voxel_size": 0.07}},
    "coarse": {"type": "levelset.from_mesh", "inputs": {"mesh": "right_ball"}, "params": {"voxel_size": 0.3}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "fine", "coarse"]}},
    "cam": {"type": "camera", "params": {"position": [1.5, 2.6, 7.5], "look_at": [0, 1, 0], "fov": 50, "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
