// A swimmer's splash. Everything from "points" on is what Simulate > Add Splash makes. Display
// "emit" to see at once where water will be thrown, and select "paint" to brush the legs' splash up or down.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 72],
  "display": "shot",
  "nodes": {
    "breeze": {"type": "ocean.spectrum", "params": {"wind_speed": 1.1, "fetch_km": 0.1, "direction": 60}},
    "swell": {"type": "ocean.swell", "params": {"height": 0.05, "period": 1.9, "direction": 200}},
    "sea": {"type": "ocean.add", "inputs": {"oceans": ["breeze", "swell"]}},
    "figure": {"type": "prop.swimmer", "params": {"period": 1.5, "phase": 80}},
    "swimmer": {
      "type": "transform",
      "inputs": {"mesh": "figure"},
      "params": {"translate": {"keys": [[-47, [-2.8, 0.02, 0], "linear"], [97, [5.6, 0.02, 0]]]}}
    },
    "points": {"type": "splash.points", "inputs": {"character": "swimmer"}, "params": {"spacing": 0.007}},
    "paint": {
      "type": "splash.paint",
      "inputs": {"points": "points"},
      "params": {"value": 0.3, "strokes": "paint 0.5 0.4 1 -0.4,0,0 -1,0,0"}
    },
    "emit": {"type": "splash.emit", "inputs": {"points": "paint", "water": "sea"}, "params": {"amount": 0.7}},
    "splash": {
      "type": "liquid.splash",
      "inputs": {"particles": "emit", "water": "sea", "follow": "swimmer"},
      "params": {"voxel_size": 0.012, "cohesion": 1}
    },
    "surface": {"type": "particles.surface", "inputs": {"particles": "splash"}, "params": {"voxel_size": 0.0035, "fill_bubbles": 0.02}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "surface"}, "params": {"voxel_size": 0.0035}},
    "relax": {"type": "mesh.smooth", "inputs": {"mesh": "mesh"}, "params": {"passes": 4}},
    "meniscus": {"type": "mesh.meniscus", "inputs": {"mesh": "relax", "water": "sea"}},
    "blur": {"type": "mesh.blur", "inputs": {"mesh": "meniscus", "particles": "splash"}},
    "cam": {
      "type": "camera",
      "params": {
        "position": {"keys": [[1, [1.55, 0.6, 2.25], "linear"], [73, [5.75, 0.6, 2.25]]]},
        "look_at": {"keys": [[1, [0.15, 0.17, 0], "linear"], [73, [4.35, 0.17, 0]]]},
        "fov": 54
      }
    },
    "look": {"type": "water.look", "params": {"sun_azimuth": 100, "sun_elevation": 42}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["sea"], "meshes": ["points:character", "blur"]}}
  }
}
