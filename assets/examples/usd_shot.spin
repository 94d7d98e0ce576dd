// A shot on its way to lighting, as one USD stage: the sea as value clips with its maps and proxy,
// the canoe as an animated transform, grass as curves, pebbles as instances, the camera and the sun.
//
//   spindrift export usd_shot.spin -o out/shot.usda
//   usdview out/shot.usda
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1001, 1024],
  "display": "shot",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 5.5, "fetch_km": 20, "direction": 40, "seed": 2}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"},
             "params": {"cell_pixels": 10, "band_threshold": 0.8, "lock_camera": true, "lock_frame": 1012}},
    "canoe": {"type": "prop.canoe"},
    "boat": {"type": "body.float", "inputs": {"mesh": "canoe", "ocean": "sea"},
             "params": {"density": 400, "follow_path": true, "heading": 20,
                        "position": {"keys": [[1001, [-4, 0, -5], "linear"], [1024, [-2.6, 0, -4.5]]]}}},
    "ball": {"type": "shape.sphere", "params": {"radius": 1}},
    "islet": {"type": "transform", "inputs": {"mesh": "ball"},
              "params": {"translate": [4.6, -0.5, 4], "scale": [3.4, 1.3, 2.6]}},
    "roots": {"type": "moss.scatter", "inputs": {"ground": "islet"},
              "params": {"plant": "grass", "density": 1500, "size": 1.6, "clumping": 0.6, "depth": [-2, -0.56]}},
    "grass": {"type": "moss.seawind", "inputs": {"plants": "roots"}},
    "pebbles": {"type": "moss.scatter", "inputs": {"ground": "islet"},
                "params": {"plant": "pebbles", "density": 90, "diameter": 0.24, "depth": [-0.6, 0.3]}},
    "look": {"type": "water.look", "params": {"sun_azimuth": 150, "sun_elevation": 40, "far_gain": 0.7, "breakup": 0.4}},
    "cam": {"type": "camera", "params": {"position": {"keys": [[1001, [2, 2.6, 12]], [1024, [2.6, 2.6, 12]]]},
                                         "look_at": [0.5, 1.5, -2], "fov": 58, "resolution": [1280, 720], "far": 4000}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "boat", "islet"], "plants": ["grass", "pebbles"], "look": "look"}}
  }
}
