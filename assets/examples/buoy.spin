// A sea from a buoy's spectra: a long swell from the north-west under a wind sea from the north.
// The files in buoy/ are made up, in NDBC's real-time layout. Point `path` at a real station's.
{
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 240],
  "display": "sea",
  "nodes": {
    "sea": {"type": "ocean.buoy", "params": {"path": "buoy/example.data_spec", "time": "2024-03-01 12:00"}},
    "cam": {"type": "camera", "params": {"position": [0, 6, 20], "look_at": [0, 1, -30]}}
  }
}
