// A region that travels across the sea, stitched into it. Here it is cut from a stirred copy of the
// sea, with a leaping spout. Put a file.volume in the place of "region" to bring in a simulation.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 96],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 5, "fetch_km": 15, "direction": 70}},
    "stir": {"type": "ocean.swell", "params": {"height": 0.55, "period": 1.7, "direction": 20, "choppiness": 1}},
    "stirred": {"type": "ocean.add", "inputs": {"oceans": ["sea", "stir"]}},
    "cut": {"type": "ocean.cut", "inputs": {"ocean": "stirred"},
            "params": {"center": {"keys": [[1, [-2, 0, 0]], [96, [4, 0, 0]]]}, "size": [16, 4, 14], "voxel_size": 0.125}},
    "spout": {"type": "shape.sphere",
              "params": {"center": {"keys": [[1, [-2, 0.5, 0]], [48, [1, 1.6, 0]], [96, [4, -1, 0]]]}, "radius": 0.7}},
    "region": {"type": "levelset.union", "inputs": {"surfaces": ["cut", "spout"]}, "params": {"smoothing": 0.3}},
    "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["region"]}},
    "cam": {"type": "camera", "params": {"position": [5, 5, 17], "look_at": [0, 0, 0], "far": 10000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
