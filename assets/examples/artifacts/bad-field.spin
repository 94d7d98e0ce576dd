// A volume's values are a fifth of its distances, so an offset of 4 cm grows it by 20.
//
//   spindrift inspect bad-field.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "drop": {"type": "file.volume", "params": {"path": "scaled.vdb", "offset": [0, 1.3, 0]}},
    "grow": {"type": "levelset.offset", "inputs": {"surface": "drop"}, "params": {"distance": 0.04}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "grow"]}},
    "cam": {"type": "camera", "params": {"position": [1.5, 2.6, 7.5], "look_at": [0, 1, 0], "fov": 50, "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
