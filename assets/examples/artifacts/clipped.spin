// A mesh becomes a volume, and is grown by more than the volume's values reach.
//
//   spindrift inspect clipped.spin mesh --frames 1
{
  "spindrift": 1,
  "frames": [1, 24],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4, "fetch_km": 6, "direction": 70}},
    "ball": {"type": "shape.sphere", "params": {"center": [0, 1, 0], "radius": 0.8}},
    "volume": {"type": "levelset.from_mesh", "inputs": {"mesh": "ball"}, "params": {"voxel_size": 0.06, "band": 0.2}},
    "grow": {"type": "levelset.offset", "inputs": {"surface": "volume"}, "params": {"distance": 0.45}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "grow"]}},
    "cam": {"type": "camera", "params": {"position": [1.5, 2.6, 7.5], "look_at": [0, 1, 0], "fov": 50, "far": 2000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
