// Kelvin's wake. A half-sunken ball runs along +X over calm, deep water, and is at the origin on the
// last frame. Its transverse waves are 2π U²/g long. The three runs are at 2.3, 2.8 and 3.3 m/s:
// probe `slow`, `middling` or `fast` on frame 960.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [0, 960],
  "display": "middling",
  "nodes": {
    "calm": {"type": "ocean.swell", "params": {"height": 0}},
    "ball": {"type": "shape.sphere", "params": {"radius": 0.8}},
    "slow_hull": {
      "type": "transform",
      "inputs": {"mesh": "ball"},
      "params": {"translate": {"keys": [[0, [-92, 0, 0], "linear"], [960, [0, 0, 0]]]}}
    },
    "middling_hull": {
      "type": "transform",
      "inputs": {"mesh": "ball"},
      "params": {"translate": {"keys": [[0, [-112, 0, 0], "linear"], [960, [0, 0, 0]]]}}
    },
    "fast_hull": {
      "type": "transform",
      "inputs": {"mesh": "ball"},
      "params": {"translate": {"keys": [[0, [-132, 0, 0], "linear"], [960, [0, 0, 0]]]}}
    },
    "slow": {"type": "ocean.wake", "inputs": {"ocean": "calm", "hull": "slow_hull"}, "params": {"detail": 32}},
    "middling": {"type": "ocean.wake", "inputs": {"ocean": "calm", "hull": "middling_hull"}, "params": {"detail": 32}},
    "fast": {"type": "ocean.wake", "inputs": {"ocean": "calm", "hull": "fast_hull"}, "params": {"detail": 32}},
    "cam": {"type": "camera", "params": {"position": [12, 34, 22], "look_at": [-22, 0, 0], "fov": 60}}
  }
}
