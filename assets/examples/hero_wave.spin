// A swell in sets on a breeze, and one hero wave that peaks in front of the camera at frame 96.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "hero",
  "nodes": {
    "wind_sea": {"type": "ocean.spectrum", "params": {"wind_speed": 8, "fetch_km": 25, "direction": 70}},
    "sets": {"type": "ocean.swell", "params": {"height": 1.4, "period": 9, "direction": {"link": "wind_sea.direction", "offset": 25}, "set_strength": 0.7, "choppiness": 1}},
    "ocean": {"type": "ocean.add", "inputs": {"oceans": ["wind_sea", "sets"]}},
    "hero": {"type": "ocean.hero", "inputs": {"ocean": "ocean"}, "params": {"crest": [0, -20], "crest_frame": 96, "height": 4.5, "period": 5.5, "direction": 75, "width": 35}},
    "cam": {"type": "camera", "params": {"position": [0, 3, 25], "look_at": [0, 1.5, -20]}}
  }
}
