{
  "spindrift": 1,
  "nodes": {
    "lagoon/region": {"type": "mask.shape", "position": [210, 0]},
    "lagoon/calm": {"type": "ocean.calm", "position": [0, 84], "inputs": {"mask": "lagoon/region"}}
  },
  "subnets": {
    "lagoon": {
      "output": "lagoon/calm",
      "promoted": [
        ["center", "lagoon/region.center"], ["size", "lagoon/region.size"],
        ["rotation", "lagoon/region.rotation"], ["feather", "lagoon/region.feather"],
        ["waves", "lagoon/calm.waves"], ["ripples", "lagoon/calm.ripples"]
      ]
    }
  }
}
