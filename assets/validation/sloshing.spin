// A standing wave, 2 m long and 64 cells to the wave, in water 1 m deep. The swell only gives its
// first shape: a tank's water starts at rest.
{
  "spindrift": 1,
  "fps": 48,
  "frames": [0, 288],
  "display": "tank",
  "nodes": {
    "shape": {"type": "ocean.swell", "params": {"height": 0.08, "period": 1.1318, "choppiness": 0, "crest_frame": 0}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "shape"},
      "params": {"center": [1.0, -0.375, 0.0], "size": [2, 1.25, 0.125], "voxel_size": 0.03125}}
  }
}
