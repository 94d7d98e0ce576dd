// An outrigger canoe sails a keyed course past an island, and the sea gives it heave, pitch and roll.
// Turn off the boat's follow_path to let it drift, or key its density above 1025 to sink it.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "wind_sea": {"type": "ocean.spectrum", "params": {"wind_speed": 5.5, "fetch_km": 30, "direction": 40, "seed": 2}},
    "swell": {"type": "ocean.swell", "params": {"height": 0.9, "period": 6, "direction": 150, "choppiness": 1}},
    "sea": {"type": "ocean.add", "inputs": {"oceans": ["wind_sea", "swell"]}},
    "canoe": {"type": "prop.canoe"},
    "boat": {
      "type": "body.float",
      "inputs": {"mesh": "canoe", "ocean": "sea"},
      "params": {
        "density": 400,
        "follow_path": true,
        "position": {"keys": [[1, [-5, 0, -2], "linear"], [240, [8, 0, 2]]]},
        "heading": {"keys": [[1, 22], [240, 12]]}
      }
    },
    "island": {"type": "prop.island", "params": {"center": [-290, 0, -210]}},
    "cam": {
      "type": "camera",
      "params": {
        "position": {"keys": [[1, [4, 2.6, 11], "linear"], [240, [14, 2.6, 16]]]},
        "look_at": {"keys": [[1, [-5, 1.7, -2], "linear"], [240, [7, 1.7, 2]]]},
        "fov": 55
      }
    },
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["sea"], "meshes": ["boat", "island"]}}
  }
}
