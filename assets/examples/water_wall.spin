// A wall of water rises from the sea, leans over, and is let go. Its target is a bent tube that a
// transform stretches upward and lifts. Bake it, or look from frame 40 on.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 120],
  "display": "shot",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 3.5, "fetch_km": 2, "direction": 70}},
    "arc": {
      "type": "shape.tube",
      "params": {"radius": 0.8, "points": 3, "point_1": [-5, -0.1, 0.9], "point_2": [0, 0.08, -0.6], "point_3": [5, -0.05, 0.9]}
    },
    "wall": {
      "type": "transform",
      "inputs": {"mesh": "arc"},
      "params": {
        "scale": [1, 4.2, 1],
        "translate": {"keys": [[1, [0, -3.9, -0.6]], [52, [0, 1.5, -0.3]], [76, [0, 1.6, 0.3]]]},
        "rotate": {"keys": [[30, [-4, 0, 0]], [76, [20, 0, 0]]]}
      }
    },
    "guide": {
      "type": "liquid.guide",
      "inputs": {"mesh": "wall"},
      "params": {"tightness": {"keys": [[70, 0.42], [80, 0]]}, "reach": 0.6}
    },
    "churn": {"type": "liquid.force", "inputs": {"target": "wall"},
              "params": {"kind": "turbulence", "strength": 9, "eddy_size": 0.6, "radius": 0.7}},
    "sim": {
      "type": "liquid.region",
      "inputs": {"ocean": "sea", "guides": ["guide"], "forces": ["churn"]},
      "params": {"center": [0, 2.8, 2.5], "size": [25, 8.4, 23], "voxel_size": 0.16, "zone": [0.12, 0.12], "despeckle": 0.8}
    },
    "foam": {"type": "liquid.whitewater", "inputs": {"liquid": "sim", "ocean": "sea"},
             "params": {"least_speed": 0.9, "size": 0.5, "crests": 2, "life": 2}},
    "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["sim"]}, "params": {"width": 5.6, "match_level": true}},
    "canoe": {"type": "prop.canoe"},
    "boat": {"type": "body.float", "inputs": {"mesh": "canoe", "ocean": "sea"},
             "params": {"density": 400, "position": [-13, 0, 1], "heading": -20}},
    "look": {"type": "water.look", "params": {"color": [0.1, 0.72, 0.76], "clarity": 22, "sun_azimuth": 180, "sun_elevation": 32}},
    "cam": {"type": "camera", "params": {"position": [6.5, 1.7, 16], "look_at": [-2, 2.5, 0], "fov": 66, "far": 10000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}, "params": {"voxel_size": 0.075, "cell_pixels": 5}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "foam", "boat"]}}
  }
}
