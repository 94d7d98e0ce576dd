// Every plant of the sea that comes with Spindrift, on a lagoon's floor under a swell. The seagrass
// is painted, and is stilled and kept off round the rock.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "wind": {"type": "ocean.spectrum", "params": {"wind_speed": 3.5, "fetch_km": 2, "direction": 20}},
    "swell": {"type": "ocean.swell", "params": {"height": 0.3, "period": 7, "direction": 10, "depth": 5}},
    "sea": {"type": "ocean.add", "inputs": {"oceans": ["wind", "swell"]}},
    "island": {"type": "prop.island", "params": {"center": [-20, 0, -105], "lagoon_depth": 5}},
    "ball": {"type": "shape.sphere", "params": {"radius": 1}},
    "rock": {"type": "transform", "params": {"translate": [1.5, -4.8, 0.6], "scale": [1.25, 0.95, 1], "heading": 25}, "inputs": {"mesh": "ball"}},
    "current": {"type": "moss.current", "params": {"direction": 10, "drift": 0.1}},

    "meadow": {"type": "moss.paint", "params": {"strokes": "paint 2.2 0.5 1 -2.6,-4.8,3 -3.2,-4.8,0 -2,-4.8,-3 2,-4.8,-4.5 6,-4.8,-2; paint 7 0.5 1 -12,-4.8,-2 -6,-4.8,-11 10,-4.8,-12"}},
    "by_rock": {"type": "moss.distance", "params": {"near": 0.1, "far": 0.8}, "inputs": {"meshes": ["rock"]}},
    "seagrass": {"type": "moss.scatter", "params": {"plant": "seagrass", "density": 260, "clumping": 0.4}, "inputs": {"ground": "island", "density_mask": "meadow"}},
    "seagrass_sway": {"type": "moss.seawind", "params": {"amplitude": 0.45, "stiffness": 0.15}, "inputs": {"plants": "seagrass", "ocean": "sea", "damping": ["by_rock"]}},

    "forest": {"type": "moss.paint", "params": {"strokes": "paint 3.5 0.4 1 -7,-4.8,-4 -2,-4.8,-7 8,-4.8,-6"}},
    "kelp": {"type": "moss.scatter", "params": {"plant": "kelp", "density": 0.3, "height": 3.3, "seed": 2}, "inputs": {"ground": "island", "density_mask": "forest"}},
    "kelp_sway": {"type": "moss.seawind", "params": {"amplitude": 0.22, "stiffness": 0, "lag": 1.4, "swell": 0.5}, "inputs": {"plants": "kelp", "ocean": "sea"}},

    "tufts": {"type": "moss.paint", "params": {"strokes": "paint 0.7 0.5 1 3.1,-4.8,1.2 3.4,-4.8,-0.5; paint 0.5 0.5 1 -0.3,-4.8,-0.6"}},
    "seaweed": {"type": "moss.scatter", "params": {"plant": "seaweed", "density": 45, "clumping": 0.7}, "inputs": {"ground": "island", "density_mask": "tufts"}},
    "seaweed_sway": {"type": "moss.seawind", "params": {"amplitude": 0.45, "stiffness": 0.1}, "inputs": {"plants": "seaweed", "ocean": "sea", "damping": ["by_rock"]}},

    "anemones": {"type": "moss.scatter", "params": {"plant": "anemone", "density": 2.2, "slope": [0, 70], "seed": 3}, "inputs": {"ground": "rock"}},
    "anemones_sway": {"type": "moss.seawind", "params": {"amplitude": 0.3, "flutter": 0.5}, "inputs": {"plants": "anemones"}},
    "barnacles": {"type": "moss.scatter", "params": {"plant": "barnacles", "density": 260, "slope": [25, 110], "diameter": 0.06, "clumping": 0.7}, "inputs": {"ground": "rock"}},

    "garden": {"type": "moss.paint", "params": {"strokes": "paint 1.1 0.3 1 0,-4.8,1.9 2.2,-4.8,2.5"}},
    "corals": {"type": "moss.scatter", "params": {"plant": "mushroom-coral", "density": 1.6, "seed": 1}, "inputs": {"ground": "island", "density_mask": "garden"}},
    "corals_sway": {"type": "moss.seawind", "params": {"amplitude": 0.15, "stiffness": 0.8, "strain": 10}, "inputs": {"plants": "corals"}},
    "shingle": {"type": "moss.paint", "params": {"strokes": "paint 2.6 0.9 1 1.2,-4.8,1 0.6,-4.8,3"}},
    "pebbles": {"type": "moss.scatter", "params": {"plant": "pebbles", "density": 70, "clumping": 0.5, "diameter": 0.12}, "inputs": {"ground": "island", "density_mask": "shingle"}},

    "look": {"type": "water.look", "params": {"color": [0.58, 0.82, 0.9], "clarity": 45, "exposure": -0.25, "sun_azimuth": 200, "sun_elevation": 55}},
    "cam": {"type": "camera", "params": {"position": [0.2, -3.6, 5.2], "look_at": [0.5, -3.9, 0], "fov": 72}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["sea"], "meshes": ["island", "rock"], "look": "look",
             "plants": ["seagrass_sway", "kelp_sway", "seaweed_sway", "anemones_sway", "barnacles", "corals_sway", "pebbles"]}}
  }
}
