// A swimmer made of water rises out of the sea, beside a bowl that is pressed into it.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 96],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 10, "direction": 70}},
    "figure": {"type": "prop.swimmer"},
    "solid": {"type": "levelset.from_mesh", "inputs": {"mesh": "figure"}, "params": {"voxel_size": 0.02}},
    "soft": {"type": "levelset.smooth", "inputs": {"surface": "solid"}, "params": {"radius": 0.025}},
    "wide": {"type": "levelset.redistance", "inputs": {"surface": "soft"}, "params": {"band": 0.3}},
    "plump": {"type": "levelset.offset", "inputs": {"surface": "wide"}, "params": {"distance": 0.02}},
    "rising": {"type": "levelset.transform", "inputs": {"surface": "plump"},
               "params": {"translate": {"keys": [[1, [-2, 1, 0]], [96, [-2, 2, 0]]]}, "rotate": [0, 0, 65], "scale": [3, 3, 3]}},
    "joined": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "rising"]}, "params": {"smoothing": 0.7}},
    "bowl": {"type": "shape.sphere", "params": {"center": [2.5, 1.1, 0], "radius": 2}},
    "water": {"type": "levelset.subtract", "inputs": {"surface": "joined", "cutters": ["bowl"]}, "params": {"smoothing": 0.4}},
    "cam": {"type": "camera", "params": {"position": [1, 4, 11], "look_at": [0, 1, 0], "far": 10000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
