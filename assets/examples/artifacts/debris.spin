// A simulated drop has thrown off specks a voxel or two wide.
//
//   spindrift inspect debris.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "drop": {"type": "file.volume", "params": {"path": "specks.vdb", "offset": [-1.5, 1.3, 0]}},
    "other_drop": {"type": "shape.sphere", "params": {"center": [1.8, 1, 0], "radius": 0.6}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "drop", "other_drop"]}},
    "cam": {"type": "camera", "params": {"position": [1.5, 2.6, 7.5], "look_at": [0, 1, 0], "fov": 50, "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
