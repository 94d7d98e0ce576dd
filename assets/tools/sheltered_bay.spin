// A tool: wire an ocean into it, and it gives that ocean with a calm bay that has gusts on it.
{
  "spindrift": 1,
  "nodes": {
    "sheltered_bay/bay": {"type": "mask.shape", "params": {"size": [160, 160], "feather": 60}, "position": [0, 0]},
    "sheltered_bay/gusts": {"type": "mask.noise", "params": {"center": {"link": "sheltered_bay/bay.center"}, "size": {"link": "sheltered_bay/bay.size", "scale": 1.5}, "scale": 25, "coverage": 0.35, "strength": 0.15}, "position": [180, 0]},
    "sheltered_bay/region": {"type": "mask.combine", "inputs": {"masks": ["sheltered_bay/bay", "sheltered_bay/gusts"]}, "params": {"operation": "subtract"}, "position": [90, 90]},
    "sheltered_bay/calm": {"type": "ocean.calm", "inputs": {"mask": "sheltered_bay/region"}, "params": {"waves": 0.03, "ripples": 0.2}, "position": [0, 180]}
  },
  "subnets": {
    "sheltered_bay": {
      "output": "sheltered_bay/calm",
      "promoted": [["center", "sheltered_bay/bay.center"], ["size", "sheltered_bay/bay.size"], ["gusts", "sheltered_bay/gusts.strength"], ["waves", "sheltered_bay/calm.waves"]]
    }
  }
}
