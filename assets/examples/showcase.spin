// One wind raises the sea and sways the trees. A swell comes in through the reef, timed for frame 96,
// and a region breaks it on the beach. A canoe leaves the painted calm of the lagoon, over a reef of
// moving plants. The shot plays at once: the trees' motion and the surf fill in.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "wind": {"type": "wind.field", "position": [-200, 0], "params": {"speed": 7.5, "direction": 170}},
    "wind_sea": {"type": "ocean.spectrum", "position": [0, 0], "params": {"wind_speed": {"link": "wind.speed"}, "direction": {"link": "wind.direction"}, "fetch_km": 15, "seed": 4}},
    "swell": {"type": "ocean.swell", "position": [230, 0], "params": {"height": 0.9, "period": 5, "direction": 175, "choppiness": 1, "crest": [60, 14], "crest_frame": 96}},
    "ocean": {"type": "ocean.add", "position": [100, 76], "inputs": {"oceans": ["wind_sea", "swell"]}},
    "island": {"type": "prop.island", "position": [440, 76], "params": {"radius": 110, "height": 24, "lagoon_depth": 2, "reef_depth": 1, "sea_depth": 25, "pass_direction": 0}},
    "shoal": {"type": "ocean.shoal", "position": [100, 152], "inputs": {"ocean": "ocean", "seabed": "island"}},
    "bay": {"type": "mask.paint", "position": [-120, 152], "params": {"strokes": "paint 20 0.7 1 70,38 55,60"}},
    "lagoon": {"type": "ocean.calm", "position": [100, 228], "inputs": {"ocean": "shoal", "mask": "bay"}, "params": {"waves": 0.2, "ripples": 0.3}},

    "canoe": {"type": "prop.canoe", "position": [-200, 228]},
    "boat": {"type": "body.float", "position": [-200, 304], "inputs": {"mesh": "canoe", "ocean": "lagoon"},
             "params": {"density": 400, "pre_roll": 1.5, "follow_path": true, "heading": -60,
                        "position": {"keys": [[-47, [62.5, 0, 31], "linear"], [241, [77.5, 0, 5]]]}}},
    "wake": {"type": "ocean.wake", "position": [-100, 380], "inputs": {"ocean": "lagoon", "hull": "boat"}, "params": {"height": 1.2, "foam": 0.5, "foam_life": 3.5, "detail": 40}},

    "surf": {"type": "liquid.region", "position": [180, 342], "inputs": {"ocean": "lagoon", "colliders": ["island"]},
             "params": {"center": [52, -0.54, 15], "size": [20, 2.88, 20], "voxel_size": 0.18, "zone": [0.15, 0.15], "despeckle": 0.9}},
    "water": {"type": "water.blend", "position": [60, 456], "inputs": {"ocean": "wake", "regions": ["surf"]}, "params": {"width": 3}},

    "reef/meadow": {"type": "moss.paint", "params": {"strokes": "paint 2 0.9 1 61.5,-2,33.5 63.5,-2,32; paint 2 0.9 1 73.5,-2,26.5 75,-2,25"}},
    "reef/seagrass": {"type": "moss.scatter", "params": {"density": 260, "height": 0.6, "width": 0.03, "clumping": 0.5}, "inputs": {"ground": "island", "density_mask": "reef/meadow"}},
    "reef/seagrass_sway": {"type": "moss.seawind", "params": {"amplitude": 0.5, "stiffness": 0.15}, "inputs": {"plants": "reef/seagrass"}},
    "reef/garden": {"type": "moss.paint", "params": {"strokes": "paint 2.3 0.8 1 67,-2,30.5 69.5,-2,29 73,-2,29.5"}},
    "reef/corals": {"type": "moss.scatter", "params": {"plant": "mushroom-coral", "density": 3.5, "size": 1.3, "size_variation": 0.5, "clumping": 0.4}, "inputs": {"ground": "island", "density_mask": "reef/garden"}},
    "reef/corals_sway": {"type": "moss.seawind", "params": {"amplitude": 0.15, "stiffness": 0.8, "strain": 10}, "inputs": {"plants": "reef/corals"}},
    "reef/rocks": {"type": "moss.scatter", "params": {"plant": "pebbles", "density": 7, "diameter": 0.55, "clumping": 0.5, "color": [0.2, 0.15, 0.09]}, "inputs": {"ground": "island", "density_mask": "reef/garden"}},
    "reef/anemones": {"type": "moss.scatter", "params": {"plant": "anemone", "density": 1.2, "size": 2, "seed": 3}, "inputs": {"ground": "island", "density_mask": "reef/garden"}},
    "reef/anemones_sway": {"type": "moss.seawind", "params": {"amplitude": 0.3, "flutter": 0.5}, "inputs": {"plants": "reef/anemones"}},

    "trees/palm": {"type": "tree.generate", "params": {"species": "palm", "size": 1.15, "crookedness": 2.5, "leaf_tint": [1.1, 0.9, 0.8]}},
    "trees/palm_clips": {"type": "tree.clips", "inputs": {"curves": "trees/palm"}, "params": {"seconds": 6, "headings": 3}},
    "trees/palms": {"type": "forest.dress", "inputs": {"ground": "island", "clips": ["trees/palm_clips"]}, "params": {"density": 0.02, "heights": [0.85, 5], "size_variation": 0.35}},
    "trees/palms_sway": {"type": "forest.sway", "inputs": {"forest": "trees/palms"}},
    "trees/bush": {"type": "tree.generate", "params": {"species": "shrub", "size": 1.7, "spread": 1.2, "leaf_tint": [1.25, 0.9, 0.6]}},
    "trees/bush_clips": {"type": "tree.clips", "inputs": {"curves": "trees/bush"}, "params": {"seconds": 6, "headings": 3}},
    "trees/scrub": {"type": "forest.dress", "inputs": {"ground": "island", "clips": ["trees/bush_clips"]},
              "params": {"density": 0.11, "heights": [1.2, 60], "slope": [0, 60], "size_variation": 0.6}},
    "trees/scrub_sway": {"type": "forest.sway", "inputs": {"forest": "trees/scrub"}},

    "sky": {"type": "water.look", "position": [-120, 532], "params": {"cloud_shadows": 0.85}},
    "cam": {"type": "camera", "position": [260, 456], "params": {"position": [72, 5, 42], "look_at": [57, 0.8, 0], "fov": 68}},
    "mesh": {"type": "water.mesh", "position": [120, 532], "inputs": {"surface": "water", "camera": "cam"}},
    "shot": {"type": "shot.merge", "position": [280, 608], "inputs": {"look": "sky", "meshes": ["mesh", "island", "boat"], "forests": ["trees/palms_sway", "trees/scrub_sway"],
             "plants": ["reef/seagrass_sway", "reef/rocks", "reef/corals_sway", "reef/anemones_sway"]}}
  },
  "subnets": {"reef": {"position": [660, 340]}, "trees": {"position": [460, 456]}}
}
