// A spout pours into a swirling basin with a drain, and a crate floats round it.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 120],
  "display": "shot",
  "nodes": {
    "pool": {"type": "shape.box", "params": {"center": [0, 0.2, 0], "size": [2.4, 0.4, 2]}},
    "spout": {"type": "shape.sphere", "params": {"center": [-0.95, 0.85, -0.3], "radius": 0.11}},
    "jet": {"type": "liquid.source", "inputs": {"shape": "spout"}, "params": {"velocity": [1.7, 1.6, 0]}},
    "drain": {"type": "shape.sphere", "params": {"center": [0.9, 0, -0.7], "radius": 0.07}},
    "swirl": {"type": "liquid.force", "params": {"kind": "vortex", "strength": 0.6, "radius": 1.6}},
    "box": {"type": "shape.box", "params": {"center": [0.45, 0.5, 0.35], "size": [0.45, 0.22, 0.35]}},
    "crate": {"type": "liquid.body", "inputs": {"mesh": "box"}, "params": {"density": 400}},
    "tank": {
      "type": "liquid.tank",
      "inputs": {"water": "pool", "bodies": ["crate"], "sources": ["jet"], "sinks": ["drain"], "forces": ["swirl"]},
      "params": {"center": [0, 0.8, 0], "size": [2.4, 1.6, 2], "voxel_size": 0.04, "despeckle": 0.2}
    },
    "mesh": {"type": "water.mesh", "inputs": {"surface": "tank"}, "params": {"voxel_size": 0.02}},
    "cam": {"type": "camera", "params": {"position": [1.6, 2.1, 3.4], "look_at": [0, 0.4, 0], "fov": 50}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "tank:bodies"]}}
  }
}
