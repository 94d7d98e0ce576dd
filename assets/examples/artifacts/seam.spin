// Two regions are blended into a sea. One was moved up by mistake, and stands on a ramp.
//
//   spindrift inspect seam.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "left_sim": {"type": "ocean.cut", "inputs": {"ocean": "sea"},
      "params": {"center": [-6, 0, 0], "size": [10, 3, 10], "voxel_size": 0.125}},
    "right_sim": {"type": "ocean.cut", "inputs": {"ocean": "sea"},
      "params": {"center": [6, 0, 0], "size": [10, 3, 10], "voxel_size": 0.125}},
    "place_left": {"type": "levelset.transform", "inputs": {"surface": "left_sim"},
      "params": {"translate": [0, 0.01, 0]}},
    "place_right": {"type": "levelset.transform", "inputs": {"surface": "right_sim"},
      "params": {"translate": [0, 0.45, 0]}},
    "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["place_left", "place_right"]},
      "params": {"width": 1.5}},
    "cam": {"type": "camera", "params": {"position": [2, 4.5, 19], "look_at": [1, 0, 0], "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
