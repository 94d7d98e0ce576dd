// A grove from calm to storm. The trees stand still while their clips bake, once. Then change a level
// or a direction in "weather": the trees, their leaves and the grass follow, and nothing is simulated.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 360],
  "display": "shot",
  "nodes": {
    "weather": {
      "type": "weather.chart",
      "params": {"table": "sequence,shot,frame,level,direction\n10,1,1,2,0\n10,1,120,7,0\n10,1,300,14,15\n"}
    },
    "birch": {"type": "tree.generate", "params": {"species": "birch"}},
    "birch_clips": {"type": "tree.clips", "inputs": {"curves": "birch"}, "params": {"seconds": 8, "headings": 3}},
    "pine": {"type": "tree.generate", "params": {"species": "pine"}},
    "pine_clips": {"type": "tree.clips", "inputs": {"curves": "pine"}, "params": {"seconds": 8, "headings": 3}},
    "field": {"type": "shape.plane", "params": {"center": [0, 2, -26], "size": [100, 70]}},
    "grove": {"type": "forest.dress", "inputs": {"ground": "field", "clips": ["birch_clips", "pine_clips"]}, "params": {"density": 0.012}},
    "sway": {"type": "forest.sway", "inputs": {"forest": "grove"}},
    "meadow": {"type": "shape.plane", "params": {"center": [0, 2.01, 11], "size": [34, 24]}},
    "grass": {"type": "moss.scatter", "inputs": {"ground": "meadow"}, "params": {"plant": "grass", "density": 400, "size": 1.3}},
    "waving": {"type": "moss.keepalive", "inputs": {"plants": "grass"}},
    "look": {"type": "water.look", "params": {"sun_azimuth": 150, "sun_elevation": 32}},
    "cam": {"type": "camera", "params": {"position": [0, 3.2, 25], "look_at": [0, 6.2, 0], "fov": 60}},
    "shot": {"type": "shot.merge", "inputs": {"forests": ["sway"], "plants": ["waving"]}}
  }
}
