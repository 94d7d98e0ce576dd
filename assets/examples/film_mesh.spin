// A mesh on its way to a renderer. The camera moves, but is locked for dicing, so the cells stay
// put. The block's creases are smoothed, and the waves under 3 m come back in either of two ways:
//
//   spindrift export film_mesh.spin dense -o dense.####.ply --tiles 4
//   spindrift export film_mesh.spin maps -o water.####.ply
//   spindrift export film_mesh.spin maps -o maps.####.exr
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 48],
  "display": "dense",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 7, "fetch_km": 30, "direction": 60}},
    "block": {"type": "shape.box", "params": {"center": [0, 0, 0], "size": [4, 2.5, 3]}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "block"]}},
    "cam": {"type": "camera", "params": {"position": {"keys": [[1, [3, 3.5, 14]], [48, [6, 3.5, 13]]]},
                                         "look_at": [0, 0.5, 0], "far": 8000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"},
             "params": {"cell_pixels": 24, "band_threshold": 3, "lock_camera": true, "lock_frame": 24}},
    "smooth": {"type": "mesh.smooth", "inputs": {"mesh": "mesh"},
               "params": {"attribute": "source", "range": [1, 2]}},
    "dense": {"type": "water.detail", "inputs": {"mesh": "smooth", "ocean": "sea"},
              "params": {"volume_band": 3}},
    "maps": {"type": "water.maps", "inputs": {"mesh": "smooth", "ocean": "sea"},
             "params": {"longest_wave": 3}}
  }
}
