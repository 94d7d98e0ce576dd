// A keyed sphere joined to the sea. Each vertex of the mesh knows which of the two made it.
// Put a file.volume in the sphere's place to bring in a simulation from another package.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 120],
  "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 6, "fetch_km": 20, "direction": 70}},
    "dome": {"type": "shape.sphere", "params": {"center": {"keys": [[1, [0, -1, 0]], [96, [0, 1.5, 0]]]}, "radius": 3}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "dome"]}},
    "cam": {"type": "camera", "params": {"position": [4, 3, 16], "look_at": [0, 1, 0], "far": 10000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}
  }
}
