// A swimmer pushes through kelp, which keeps its SeaWind. Drag `blend` on "hero" to compare.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 144],
  "display": "shot",
  "nodes": {
    "seabed": {"type": "shape.plane", "params": {"center": [0, -6, -5.4], "size": [16, 12]}},
    "kelp": {"type": "moss.scatter", "inputs": {"ground": "seabed"}, "params": {"plant": "kelp", "density": 0.9}},
    "sway": {"type": "moss.seawind", "inputs": {"plants": "kelp"}},
    "figure": {"type": "prop.swimmer"},
    "swimmer": {
      "type": "transform",
      "inputs": {"mesh": "figure"},
      "params": {"translate": {"keys": [[1, [-3, -4.2, 0], "linear"], [144, [3, -4.2, 0]]]}}
    },
    "hero": {"type": "moss.hero", "inputs": {"plants": "sway", "colliders": ["swimmer"]}},
    "sand": {"type": "shape.plane", "params": {"center": [0, -6.01, 0], "size": [300, 300]}},
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4}},
    "current": {"type": "moss.current"},
    "look": {"type": "water.look", "params": {"color": [0.42, 0.78, 0.86], "clarity": 22, "sun_azimuth": 100, "sun_elevation": 58}},
    "cam": {"type": "camera", "params": {"position": [1.2, -3.7, 4], "look_at": [0, -4.2, 0], "fov": 60}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["sea"], "meshes": ["swimmer", "sand"], "plants": ["hero"]}}
  }
}
