// A hundred thousand blades of seagrass in SeaWind. Select `sway`, play, and drag its stiffness.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "sway",
  "nodes": {
    "seabed": {"type": "shape.plane", "params": {"center": [0, -3, 0], "size": [20, 20]}},
    "grass": {"type": "moss.scatter", "params": {"plant": "seagrass", "density": 250, "clumping": 0.3}, "inputs": {"ground": "seabed"}},
    "sway": {"type": "moss.seawind", "params": {"amplitude": 0.5, "stiffness": 0.15}, "inputs": {"plants": "grass"}},
    "current": {"type": "moss.current"},
    "look": {"type": "water.look", "params": {"color": [0.42, 0.78, 0.86], "clarity": 22, "sun_azimuth": 250, "sun_elevation": 58}},
    "cam": {"type": "camera", "params": {"position": [0, -2, 9.5], "look_at": [0, -2.75, 6], "fov": 65}}
  }
}
