// From the shore to the horizon. A swell bends round an island and crosses its lagoon, and a region
// on the beach makes the waves break and run up the sand. The blend joins them into one surface.
// The surf needs a few seconds to build: look from frame 120 on, or bake it first.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "wind_sea": {"type": "ocean.spectrum", "params": {"wind_speed": 4.5, "fetch_km": 10, "direction": 170}},
    "swell": {"type": "ocean.swell", "params": {"height": 0.75, "period": 4.5, "direction": 180, "choppiness": 1}},
    "ocean": {"type": "ocean.add", "inputs": {"oceans": ["wind_sea", "swell"]}},
    "island": {"type": "prop.island",
               "params": {"radius": 90, "height": 14, "lagoon_depth": 1.8, "reef_depth": 1.6, "sea_depth": 20}},
    "shoal": {"type": "ocean.shoal", "inputs": {"ocean": "ocean", "seabed": "island"}},
    "surf": {"type": "liquid.region", "inputs": {"ocean": "shoal", "colliders": ["island"]},
             "params": {"center": [42, -0.48, 0], "size": [22, 2.88, 18], "voxel_size": 0.16, "zone": [0.15, 0.15], "despeckle": 0.8}},
    "water": {"type": "water.blend", "inputs": {"ocean": "shoal", "regions": ["surf"]}, "params": {"width": 3}},
    "cam": {"type": "camera", "params": {"position": [33.5, 3.2, 8], "look_at": [46, 0, -4], "fov": 65, "far": 10000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "island"]}}
  }
}
