// A wind sea and a swell, meshed from the camera to the horizon.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 480],
  "display": "mesh",
  "nodes": {
    "wind_sea": {"type": "ocean.spectrum", "params": {"wind_speed": 11, "fetch_km": 60, "direction": 65, "choppiness": 1.1, "seed": 4}},
    "swell": {"type": "ocean.swell", "params": {"height": 1.4, "period": 10, "direction": 110, "choppiness": 1}},
    "ocean": {"type": "ocean.add", "inputs": {"oceans": ["wind_sea", "swell"]}},
    "cam": {"type": "camera", "params": {"position": [0, 5, 20], "look_at": [0, 0.5, -20]}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "ocean", "camera": "cam"}}
  }
}
