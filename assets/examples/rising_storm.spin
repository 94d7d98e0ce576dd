// A keyed wind. The waves grow and veer in place: nothing pops, and the sea does not spin.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 480],
  "display": "sea",
  "nodes": {
    "sea": {
      "type": "ocean.spectrum",
      "params": {
        "wind_speed": {"keys": [[1, 4], [480, 22]]},
        "direction": {"keys": [[1, 40], [480, 100]]},
        "fetch_km": 150
      }
    },
    "cam": {"type": "camera", "params": {"position": [0, 12, 40], "look_at": [0, 2, -40]}}
  }
}
