// A tube rises out of a calm sea, rears back and lashes out, and the water follows it until it is let
// go. Select `tube` to drag its points; each drag sets a key.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 96],
  "display": "shot",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 1.6, "fetch_km": 0.2, "direction": 40}},
    "tube": {
      "type": "shape.tube",
      "params": {
        "radius": 0.24,
        "tip": 0.55,
        "end": {"keys": [[1, 0.02], [34, 1]]},
        "flow": 0.8,
        "points": 6,
        "point_1": [-0.9, -0.3, 0],
        "point_2": {"keys": [[34, [-0.55, 0.5, 0]], [46, [-0.7, 0.55, 0]], [58, [-0.75, 0.5, 0]]]},
        "point_3": {"keys": [[34, [-1.2, 1.15, 0.1]], [44, [-1.35, 1.2, 0.1]], [56, [-0.4, 1.2, 0]]]},
        "point_4": {"keys": [[34, [-1.05, 2, 0]], [45, [-1.2, 2.05, 0]], [57, [0.3, 1.6, -0.1]]]},
        "point_5": {"keys": [[34, [-0.2, 2.3, -0.15]], [46, [-0.4, 2.4, -0.15]], [58, [1.1, 1.5, 0]]]},
        "point_6": {"keys": [[34, [0.4, 1.8, 0]], [47, [0.2, 2.1, 0]], [59, [1.8, 1.2, 0.1]]]}
      }
    },
    "guide": {
      "type": "liquid.guide",
      "inputs": {"mesh": "tube"},
      "params": {"tightness": {"keys": [[62, 0.65], [68, 0]]}}
    },
    "ripple": {"type": "liquid.force", "inputs": {"target": "tube:curve"},
               "params": {"kind": "turbulence", "strength": 24, "eddy_size": 0.2, "radius": 0.5}},
    "sim": {
      "type": "liquid.region",
      "inputs": {"ocean": "sea", "guides": ["guide"], "forces": ["ripple"]},
      "params": {"center": [0.3, 1.25, 0], "size": [6.2, 3.5, 3.8], "voxel_size": 0.045, "zone": [0.1, 0.15], "tracking": "particle-level-set", "surface_tension": 1, "despeckle": 0.225}
    },
    "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["sim"]}, "params": {"width": 1, "match_level": true}},
    "look": {"type": "water.look", "params": {"color": [0.12, 0.8, 0.86], "clarity": 18, "sun_azimuth": 215, "sun_elevation": 30}},
    "cam": {"type": "camera", "params": {"position": [0.8, 1.1, 5.6], "look_at": [0, 1.15, 0], "fov": 56, "far": 5000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}, "params": {"voxel_size": 0.0225, "cell_pixels": 5}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "sim:spray"]}}
  }
}
