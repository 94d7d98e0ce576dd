// Surf on a reef, and a canoe in the lagoon behind it. One merge shows the sea with the props, and
// the look sets the colour of the water without touching a wave.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "wind_sea": {"type": "ocean.spectrum", "params": {"wind_speed": 6, "fetch_km": 20, "direction": 250}},
    "swell": {"type": "ocean.swell", "params": {"height": 1.2, "period": 10, "direction": 235, "choppiness": 1}},
    "open_sea": {"type": "ocean.add", "inputs": {"oceans": ["wind_sea", "swell"]}},
    "island": {"type": "prop.island", "params": {"center": [-35, 0, -112]}},
    "ocean": {"type": "ocean.shoal", "inputs": {"ocean": "open_sea", "seabed": "island"}},
    "canoe": {"type": "prop.canoe"},
    "afloat": {"type": "body.float", "params": {"density": 400, "follow_path": true}, "inputs": {"mesh": "canoe", "ocean": "ocean"}},
    "cam": {"type": "camera", "params": {"position": [5, 3, 15], "look_at": [0.5, 3, 0]}},
    "look": {"type": "water.look", "params": {"color": [0.2, 0.76, 0.87], "clarity": 40, "sun_azimuth": 140, "sun_elevation": 50}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["ocean"], "meshes": ["island", "afloat"], "look": "look"}}
  }
}
