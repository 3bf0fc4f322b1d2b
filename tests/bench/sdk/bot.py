"""Times the Python package for scripts/bench. Usage: bot.py strokes MAP COUNT, or bot.py array MAP FILE."""

import json
import sys
import time

import numpy as np

import cotile

TERRAINS = ["grass", "sand", "dirt", "water"]
ARRAY_SIDE = 1024


def time_strokes(field: cotile.Map, count: int) -> float:
    start = time.perf_counter()
    with field.run("bench"):
        for i in range(count):
            corner = 12 + i % 1000, 12 + 5 * (i // 1000 % 200)
            field.paint(TERRAINS[i // 8 % 4], corner=corner, size=5, shape="diamond")
    return time.perf_counter() - start


def time_array(field: cotile.Map, path: str) -> float:
    array = np.fromfile(path, np.uint8).reshape(ARRAY_SIDE, ARRAY_SIDE)
    start = time.perf_counter()
    with field.run("bench"):
        field.write(array, TERRAINS)
    return time.perf_counter() - start


def main() -> None:
    workload, name, argument = sys.argv[1:]
    with cotile.Client().open(name) as field:
        seconds = time_strokes(field, int(argument)) if workload == "strokes" else time_array(field, argument)
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    main()
