// A canoe rounds a bend in a lagoon, and draws its wake behind it. It plays in real time: move the
// boat's keys, or raise the wake's height and foam.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "breeze": {"type": "ocean.spectrum", "params": {"wind_speed": 1.2, "fetch_km": 0.15, "direction": 70, "seed": 2}},
    "swell": {"type": "ocean.swell", "params": {"height": 0.2, "period": 7, "direction": 150, "choppiness": 1}},
    "sea": {"type": "ocean.add", "inputs": {"oceans": ["breeze", "swell"]}},
    "canoe": {"type": "prop.canoe"},
    "boat": {
      "type": "body.float",
      "inputs": {"mesh": "canoe", "ocean": "sea"},
      "params": {
        "density": 400,
        "follow_path": true,
        "position": {"keys": [[-119, [-15, 0, -12]], [1, [0, 0, 0]], [121, [17, 0, 9]], [241, [36, 0, 13]], [361, [55, 0, 12]]]},
        "heading": {"keys": [[-119, 42], [1, 33], [121, 20], [241, 4], [361, -6]]}
      }
    },
    "wake": {"type": "ocean.wake", "inputs": {"ocean": "sea", "hull": "boat"}, "params": {"height": 1.5, "foam": 0.5, "foam_life": 3.5}},
    "island": {"type": "prop.island", "params": {"center": [470, 0, -330]}},
    "cam": {
      "type": "camera",
      "params": {
        "position": {"keys": [[1, [-24, 6, 1], "linear"], [240, [12, 6, 21]]]},
        "look_at": {"keys": [[1, [-3, 2.2, -3.5], "linear"], [240, [31, 2.2, 10]]]},
        "fov": 62
      }
    },
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["wake"], "meshes": ["boat", "island"]}}
  }
}
