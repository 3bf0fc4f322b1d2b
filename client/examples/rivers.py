#!/usr/bin/env python3
"""Generates land from noise, with rivers and woods, on a map that has the starter art.

Run it again at any time. It replaces its own earlier work, and keeps what people made by hand.
"""

import argparse
import heapq
import sys

import numpy as np
from numpy.typing import NDArray

import cotile

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]
Corner = tuple[int, int]  # Row, then column.

TERRAINS = ["water", "sand", "grass", "dirt", "stone"]
LEVELS = [0.30, 0.37, 0.90, 0.96]  # The share of the map that lies below each terrain after the first.
FEATURE_CELLS = 40  # About how wide a hill is.
RIVER_BASIN = 180  # How many corners must drain through a corner to make it a river.


def noise(random: np.random.Generator, shape: tuple[int, ...], cells: float) -> Field:
    """Smooth random hills, with finer and fainter ones on top."""
    total = np.zeros(shape)
    for octave in range(4):
        y, x = np.indices(shape) * 2**octave / cells
        lattice = random.random((int(y.max()) + 2, int(x.max()) + 2))
        row, column = y.astype(int), x.astype(int)
        down, across = smooth(y - row), smooth(x - column)
        top = lattice[row, column] * (1 - across) + lattice[row, column + 1] * across
        bottom = lattice[row + 1, column] * (1 - across) + lattice[row + 1, column + 1] * across
        total += (top * (1 - down) + bottom * down) / 2**octave
    return total


def smooth(fraction: Field) -> Field:
    return fraction * fraction * (3 - 2 * fraction)


def island_heights(random: np.random.Generator, shape: tuple[int, ...]) -> Field:
    y, x = np.meshgrid(np.linspace(-1, 1, shape[0]), np.linspace(-1, 1, shape[1]), indexing="ij")
    heights: Field = noise(random, shape, FEATURE_CELLS) - 0.9 * (x * x + y * y)
    return heights


def rivers(heights: Field, sea: Mask) -> Mask:
    """Floods the land from the sea, lowest first. Each corner drains to the one that flooded it."""
    rows, columns = heights.shape
    shore = [(heights[y, x], (y, x)) for y, x in np.argwhere(sea).tolist()]
    heapq.heapify(shore)
    flooded = sea.copy()
    drains: list[tuple[Corner, Corner]] = []
    while shore:
        _, (y, x) = heapq.heappop(shore)
        for near in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            if 0 <= near[0] < rows and 0 <= near[1] < columns and not flooded[near]:
                flooded[near] = True
                drains.append((near, (y, x)))
                heapq.heappush(shore, (heights[near], near))

    basins = np.ones(heights.shape)
    for upstream, downstream in reversed(drains):
        basins[downstream] += basins[upstream]
    flowing: Mask = (basins >= RIVER_BASIN) & ~sea
    return flowing


def widened(mask: Mask) -> Mask:
    padded = np.pad(mask, 1)
    wide: Mask = mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
    return wide


def generate(land: cotile.Map, seed: int) -> None:
    random = np.random.default_rng(seed)
    left, top, width, height = land.bounds
    shape = height + 1, width + 1

    heights = island_heights(random, shape)
    ground = np.digitize(heights, np.quantile(heights, LEVELS))
    sea = ground == TERRAINS.index("water")
    # Rough ground makes the rivers wind.
    water = widened(rivers(heights + 0.12 * noise(random, shape, 6), sea))
    ground[widened(water) & ~sea] = TERRAINS.index("sand")
    ground[water] = TERRAINS.index("water")

    dampness = noise(random, shape, FEATURE_CELLS / 2)
    meadow = ~widened(widened(ground != TERRAINS.index("grass")))
    trees = meadow & (dampness > np.median(dampness)) & (random.random(shape) < 0.15)

    tile = land.outline.tile
    with land.run("rivers", spare=True, replace=True):
        land.write(ground, TERRAINS)
        for y, x in np.argwhere(trees).tolist():
            land.place("tree", ((left + x - 1) * tile.width, (top + y - 1) * tile.height))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    try:
        with cotile.Client().open(arguments.map) as land:
            generate(land, arguments.seed)
    except cotile.Error as error:
        sys.exit(str(error))
    print(f"Generated {arguments.map} as the run rivers.")


if __name__ == "__main__":
    main()
