// The finest cell was left at 2 m after a quick test, so the mesh has lost the short swell.
//
//   spindrift inspect undersampled.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "chop": {"type": "ocean.swell", "params": {"height": 0.4, "period": 1.7, "direction": 100, "irregularity": 0.5}},
    "water": {"type": "ocean.add", "inputs": {"oceans": ["sea", "chop"]}},
    "cam": {"type": "camera", "params": {"position": [0, 2, 10], "look_at": [0, 0, -10], "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"},
             "params": {"voxel_size": 2}}
  }
}
