// A canoe from below. The camera starts near the sand, and rises until the waterline crosses it.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 3.5, "fetch_km": 2, "direction": 250}},
    "island": {"type": "prop.island", "params": {"center": [-20, 0, -105], "lagoon_depth": 4.5}},
    "canoe": {"type": "prop.canoe"},
    "afloat": {"type": "body.float", "params": {"density": 400, "follow_path": true}, "inputs": {"mesh": "canoe", "ocean": "sea"}},
    "cam": {"type": "camera", "params": {"position": {"keys": [[1, [2.5, -2.8, 3.5]], [240, [5, 0, 8]]]}, "look_at": {"keys": [[1, [0, -1.5, 0]], [240, [0, 0.2, 0]]]}, "fov": 100}},
    "look": {"type": "water.look", "params": {"color": [0.3, 0.74, 0.88], "clarity": 30, "sun_azimuth": 235, "sun_elevation": 50, "exposure": -0.3}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["sea"], "meshes": ["island", "afloat"], "look": "look"}}
  }
}
