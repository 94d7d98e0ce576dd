#!/usr/bin/env python3
"""Finds the wind that gives a sea a wave height, publishes it, and makes the flipbook.

    publish_sea_state.py SCENE NODE METRES PUBLISH_DIR [OPTION...]

The options go to `spindrift publish`, as in `--on slurm` or `--frames 1-24`.
"""

import json
import os
import subprocess
import sys


def spindrift(*words: str) -> str:
    """Runs a command with no shell, and returns its results. Its errors are shown as they come."""
    program = os.environ.get("SPINDRIFT", "spindrift")
    done = subprocess.run([program, *words], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)
    return done.stdout


def wind_for(scene: str, node: str, height: float) -> float:
    low, high = 0.0, 40.0
    while high - low > 0.02:
        wind = (low + high) / 2
        facts = json.loads(
            spindrift("info", scene, node, "--json", "--set", f"{node}.wind_speed={wind}")
        )
        low, high = (wind, high) if facts["hs"] < height else (low, wind)
    return round(high, 2)


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    scene, node, height, folder, *options = sys.argv[1:]
    wind = wind_for(scene, node, float(height))
    print(
        spindrift(
            *("publish", scene, "--to", folder, "--set", f"{node}.wind_speed={wind}"),
            *("--note", f"Hs {height} m, from a wind of {wind} m/s"),
            *("--then", "flipbook", "--wait", *options),
        ),
        end="",
    )


if __name__ == "__main__":
    main()
