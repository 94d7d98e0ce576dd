// A wall of water bursts on a post, and throws spray, foam and bubbles. Press End to watch it
// simulate, or display `tank` to see its particles coloured by speed.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 96],
  "display": "shot",
  "nodes": {
    "dam": {"type": "shape.box", "params": {"center": [-1.4, 0.55, 0], "size": [1.2, 1.1, 2]}},
    "post": {"type": "shape.box", "params": {"center": [0.6, 0.4, 0], "size": [0.3, 0.8, 0.4]}},
    "tank": {
      "type": "liquid.tank",
      "inputs": {"water": "dam", "colliders": ["post"]},
      "params": {"center": [0, 1.2, 0], "size": [4, 2.4, 1.4], "voxel_size": 0.07, "despeckle": 0.35}
    },
    "spray": {
      "type": "liquid.whitewater",
      "inputs": {"liquid": "tank", "colliders": ["post"]},
      "params": {"least_speed": 0.9, "size": 0.7, "life": 1.5}
    },
    "cam": {"type": "camera", "params": {"position": [0.6, 2.3, 4.3], "look_at": [0.1, 0.7, 0]}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["tank"], "meshes": ["spray", "post"]}}
  }
}
