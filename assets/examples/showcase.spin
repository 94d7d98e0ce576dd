// One wind raises the sea and sways the trees. A swell comes in through the reef, timed to break on
// the beach at frame 96, where a region simulates it. A canoe leaves the painted calm of the lagoon,
// over a reef of moving plants. The shot plays at once: the trees' motion and the surf fill in.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "wind": {"type": "wind.field", "params": {"speed": 7.5, "direction": 170}},
    "wind_sea": {"type": "ocean.spectrum", "params": {"fetch_km": 15, "seed": 4}, "inputs": {"wind": "wind"}},
    "swell": {"type": "ocean.swell", "params": {"height": 0.9, "period": 5, "direction": 175, "choppiness": 1, "crest": [60, 14], "crest_frame": 96}},
    "ocean": {"type": "ocean.add", "inputs": {"oceans": ["wind_sea", "swell"]}},
    "island": {"type": "prop.island", "params": {"radius": 110, "height": 24, "lagoon_depth": 2, "reef_depth": 1, "sea_depth": 25, "pass_direction": 0}},
    "shoal": {"type": "ocean.shoal", "inputs": {"ocean": "ocean", "seabed": "island"}},
    "bay": {"type": "mask.paint", "params": {"strokes": "paint 20 0.7 1 70,38 55,60"}},
    "lagoon": {"type": "ocean.calm", "inputs": {"ocean": "shoal", "mask": "bay"}, "params": {"waves": 0.2, "ripples": 0.3}},

    "canoe": {"type": "prop.canoe"},
    "boat": {"type": "body.float", "inputs": {"mesh": "canoe", "ocean": "lagoon"},
             "params": {"density": 400, "pre_roll": 1.5, "follow_path": true, "heading": -60,
                        "position": {"keys": [[-47, [62.5, 0, 31], "linear"], [241, [77.5, 0, 5]]]}}},
    "wake": {"type": "ocean.wake", "inputs": {"ocean": "lagoon", "hull": "boat"}, "params": {"height": 1.2, "foam": 0.5, "foam_life": 3.5, "detail": 40}},

    "surf": {"type": "liquid.region", "inputs": {"ocean": "lagoon", "colliders": ["island"]},
             "params": {"center": [52, -0.54, 15], "size": [20, 2.88, 20], "voxel_size": 0.18, "zone": [0.15, 0.15]}},
    "water": {"type": "water.blend", "inputs": {"ocean": "wake", "regions": ["surf"]}, "params": {"width": 3}},

    "meadow": {"type": "moss.paint", "params": {"strokes": "paint 2 0.9 1 61.5,-2,33.5 63.5,-2,32; paint 2 0.9 1 73.5,-2,26.5 75,-2,25"}},
    "seagrass": {"type": "moss.scatter", "params": {"density": 260, "height": 0.6, "width": 0.03, "clumping": 0.5}, "inputs": {"ground": "island", "density_mask": "meadow"}},
    "seagrass_sway": {"type": "moss.seawind", "params": {"amplitude": 0.5, "stiffness": 0.15}, "inputs": {"plants": "seagrass"}},
    "garden": {"type": "moss.paint", "params": {"strokes": "paint 2.3 0.8 1 67,-2,30.5 69.5,-2,29 73,-2,29.5"}},
    "corals": {"type": "moss.scatter", "params": {"plant": "mushroom-coral", "density": 3.5, "size": 1.3, "size_variation": 0.5, "clumping": 0.4}, "inputs": {"ground": "island", "density_mask": "garden"}},
    "corals_sway": {"type": "moss.seawind", "params": {"amplitude": 0.15, "stiffness": 0.8, "strain": 10}, "inputs": {"plants": "corals"}},
    "rocks": {"type": "moss.scatter", "params": {"plant": "pebbles", "density": 7, "diameter": 0.55, "clumping": 0.5, "color": [0.2, 0.15, 0.09]}, "inputs": {"ground": "island", "density_mask": "garden"}},
    "anemones": {"type": "moss.scatter", "params": {"plant": "anemone", "density": 1.2, "size": 2, "seed": 3}, "inputs": {"ground": "island", "density_mask": "garden"}},
    "anemones_sway": {"type": "moss.seawind", "params": {"amplitude": 0.3, "flutter": 0.5}, "inputs": {"plants": "anemones"}},

    "palm": {"type": "tree.generate", "params": {"species": "palm", "size": 1.15, "crookedness": 2.5, "leaf_tint": [1.1, 0.9, 0.8]}},
    "palm_clips": {"type": "tree.clips", "inputs": {"curves": "palm"}, "params": {"seconds": 6, "headings": 3}},
    "palms": {"type": "forest.dress", "inputs": {"ground": "island", "clips": ["palm_clips"]}, "params": {"density": 0.02, "heights": [0.85, 5], "size_variation": 0.35}},
    "palms_sway": {"type": "forest.sway", "inputs": {"forest": "palms"}},
    "bush": {"type": "tree.generate", "params": {"species": "shrub", "size": 1.7, "spread": 1.2, "leaf_tint": [1.25, 0.9, 0.6]}},
    "bush_clips": {"type": "tree.clips", "inputs": {"curves": "bush"}, "params": {"seconds": 6, "headings": 3}},
    "scrub": {"type": "forest.dress", "inputs": {"ground": "island", "clips": ["bush_clips"]},
              "params": {"density": 0.11, "heights": [1.2, 60], "slope": [0, 60], "size_variation": 0.6}},
    "scrub_sway": {"type": "forest.sway", "inputs": {"forest": "scrub"}},

    "cam": {"type": "camera", "params": {"position": [72, 5, 42], "look_at": [57, 0.8, 0], "fov": 68}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "island", "boat"], "forests": ["palms_sway", "scrub_sway"],
             "plants": ["seagrass_sway", "rocks", "corals_sway", "anemones_sway"]}}
  }
}
