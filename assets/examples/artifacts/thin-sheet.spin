// Two walls of water lean out of the sea. One was eroded until the cells tear it.
//
//   spindrift inspect thin-sheet.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "wall": {"type": "shape.box", "params": {"size": [2.4, 4, 0.5]}},
    "erode_left": {"type": "levelset.offset", "inputs": {"surface": "wall"}, "params": {"distance": -0.1}},
    "erode_right": {"type": "levelset.offset", "inputs": {"surface": "wall"}, "params": {"distance": -0.24}},
    "lean_left": {"type": "levelset.transform", "inputs": {"surface": "erode_left"},
      "params": {"translate": [-1.6, 0.2, 0], "rotate": [-20, 25, 0]}},
    "lean_right": {"type": "levelset.transform", "inputs": {"surface": "erode_right"},
      "params": {"translate": [1.6, 0.2, 0], "rotate": [-20, -25, 0]}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "lean_left", "lean_right"]}},
    "cam": {"type": "camera", "params": {"position": [1.5, 2.6, 7.5], "look_at": [0, 1, 0], "fov": 50, "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
