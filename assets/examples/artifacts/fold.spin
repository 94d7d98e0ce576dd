// Two seas cross. Both have been given their own choppiness, and one has far too much.
//
//   spindrift inspect fold.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "trades": {"type": "ocean.spectrum",
      "params": {"wind_speed": 7, "fetch_km": 60, "direction": 40, "choppiness": 0.9}},
    "squall": {"type": "ocean.spectrum",
      "params": {"wind_speed": 9, "fetch_km": 8, "direction": 120, "choppiness": 4, "seed": 3}},
    "water": {"type": "ocean.add", "inputs": {"oceans": ["trades", "squall"]}},
    "cam": {"type": "camera", "params": {"position": [0, 3.5, 12], "look_at": [0, 0, -4], "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
