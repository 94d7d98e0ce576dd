// A swell and a wind sea meet an island. They bend round it and break on its reef, and a painted
// mask takes the last of them out of one corner of the lagoon.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "shot",
  "nodes": {
    "wind_sea": {"type": "ocean.spectrum", "params": {"wind_speed": 9, "fetch_km": 40, "direction": -20}},
    "swell": {"type": "ocean.swell", "params": {"height": 2.2, "period": 9, "direction": -35, "choppiness": 1}},
    "ocean": {"type": "ocean.add", "inputs": {"oceans": ["wind_sea", "swell"]}},
    "island": {"type": "prop.island"},
    "shoal": {"type": "ocean.shoal", "inputs": {"ocean": "ocean", "seabed": "island"}},
    "still": {"type": "mask.paint", "params": {"strokes": "paint 35 0.7 1 -100,20 -80,70 -30,105"}},
    "calm": {"type": "ocean.calm", "inputs": {"ocean": "shoal", "mask": "still"}},
    "shot": {"type": "shot.merge", "inputs": {"surfaces": ["calm"], "meshes": ["island"]}},
    "cam": {"type": "camera", "params": {"position": [-210, 55, 230], "look_at": [-20, 0, 20]}}
  }
}
