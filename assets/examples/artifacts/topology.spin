// An imported marker has two faces wound the wrong way.
//
//   spindrift inspect topology.spin shot --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "shot",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "marker": {"type": "file.mesh", "params": {"path": "marker.obj"}},
    "place": {"type": "transform", "inputs": {"mesh": "marker"}, "params": {"translate": [0, 0.9, 0]}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "place"]}},
    "cam": {"type": "camera", "params": {"position": [1.5, 2.6, 7.5], "look_at": [0, 1, 0], "fov": 50, "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}}
  }
}
