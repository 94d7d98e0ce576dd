// A shot that records what it delivers: a floating canoe's path, the water in tiles, and a flipbook.
// Copy it to a folder of your own, then `spindrift bake delivery.spin`, or `submit` it.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1001, 1024],
  "display": "shot",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 7, "fetch_km": 30, "direction": 70}},
    "canoe": {"type": "prop.canoe"},
    "boat": {"type": "body.float", "inputs": {"mesh": "canoe", "ocean": "sea"}, "params": {"density": 300}},
    "cam": {"type": "camera", "params": {"position": [7, 2.5, 11], "look_at": [0, 0.6, 0], "resolution": [960, 540]}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}, "params": {"tiles": 2}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "boat"]}},
    "water_files": {"type": "output.export", "inputs": {"source": "mesh"}, "params": {"path": "out/water.####.ply"}},
    "boat_path": {"type": "output.export", "inputs": {"source": "boat"}, "params": {"path": "out/boat.csv"}},
    "flipbook": {"type": "output.flipbook", "inputs": {"shot": "shot"}, "params": {"path": "out/delivery.mp4"}}
  }
}
