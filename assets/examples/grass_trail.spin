// A boulder ploughs a trail through grass. A blade in 30 is simulated, and the rest conform.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 120],
  "display": "shot",
  "nodes": {
    "field": {"type": "shape.plane", "params": {"center": [0, 2, 0], "size": [8, 8]}},
    "grass": {"type": "moss.scatter", "inputs": {"ground": "field"}, "params": {"plant": "grass", "density": 3000}},
    "wind": {"type": "wind.field", "params": {"speed": 3}},
    "waving": {"type": "moss.keepalive", "inputs": {"plants": "grass"}},
    "boulder": {
      "type": "shape.sphere",
      "params": {"radius": 0.45, "divisions": 8, "center": {"keys": [[1, [-1.2, 2.3, -2.8], "linear"], [96, [0.8, 2.3, 2.2]]]}}
    },
    "trail": {"type": "moss.guides", "inputs": {"plants": "waving", "colliders": ["boulder:mesh"]}, "params": {"recovery": 12}},
    "look": {"type": "water.look", "params": {"sun_azimuth": 160, "sun_elevation": 35}},
    "cam": {"type": "camera", "params": {"position": [-0.6, 4.6, 4], "look_at": [0, 2, 0.6], "fov": 55}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["boulder:mesh"], "plants": ["trail"]}}
  }
}
