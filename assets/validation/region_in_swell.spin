// Empty regions, one still and one travelling, in a swell of 64 cells to the wave, for ten periods.
{
  "spindrift": 1,
  "fps": 15,
  "frames": [0, 450],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.swell", "params": {"height": 0.5, "period": 3, "direction": 20}},
    "still": {"type": "liquid.region", "inputs": {"ocean": "sea"},
      "params": {"center": [0, -1.5, 0], "size": [22, 5, 15], "voxel_size": 0.22}},
    "moving": {"type": "liquid.region", "inputs": {"ocean": "sea"},
      "params": {"center": {"keys": [[0, [0, -1.5, 30], "linear"],
        [450, [-54, -1.5, 54], "linear"]]}, "size": [22, 5, 15], "voxel_size": 0.22}},
    "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["still"]}},
    "cam": {"type": "camera",
      "params": {"position": [4, 9, 24], "look_at": [0, 0, 0], "resolution": [640, 360], "far": 400}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
