// A sledge presses a trail through grass. A blade in 20 is simulated, and the rest conform.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 120],
  "display": "shot",
  "nodes": {
    "field": {"type": "shape.plane", "params": {"center": [-2.5, 2, -1.5], "size": [12, 13]}},
    "grass": {"type": "moss.scatter", "inputs": {"ground": "field"}, "params": {"plant": "grass", "density": 2000, "size": 1.2}},
    "wind": {"type": "wind.field", "params": {"speed": 1.2}},
    "waving": {"type": "moss.keepalive", "inputs": {"plants": "grass"}},
    "sledge": {
      "type": "shape.box",
      "params": {"size": [1.5, 0.74, 1], "center": {"keys": [[1, [0, 2.39, 4.8], "linear"], [120, [0, 2.39, -3]]]}}
    },
    "trail": {"type": "moss.guides", "inputs": {"plants": "waving", "colliders": ["sledge:mesh"]}, "params": {"recovery": 25, "yield": 0.5}},
    "look": {"type": "water.look", "params": {"sun_azimuth": 20, "sun_elevation": 22}},
    "cam": {"type": "camera", "params": {"position": [3.5, 5, 2.6], "look_at": [0, 2, 0.5], "fov": 66}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["sledge:mesh"], "plants": ["trail"]}}
  }
}
