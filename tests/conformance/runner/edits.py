"""Turns a scenario's {"random": 100, "of": ["paint"]} into that many edits."""

from collections.abc import Iterator
from random import Random

from .checks import Json

# Four chunks, of which two are cut by the map's edge.
WIDTH = 128
HEIGHT = 80
WHOLE_MAP = {"x": 0, "y": 0, "width": WIDTH, "height": HEIGHT}
TILE_PIXELS = 32
TERRAINS = ["grass", "sand", "dirt", "water"]
FLIPPED = 2**31


def random_edit(kind: str, random: Random) -> Json:
    x, y = random.randrange(WIDTH), random.randrange(HEIGHT)
    cell = {"x": x, "y": y}
    match kind:
        case "paint":
            brush = {"size": random.randint(1, 9), "shape": random.choice(["SQUARE", "DIAMOND"])}
            return {"paint": {"terrain": random.choice(TERRAINS), "cell": cell, **brush}}
        case "wall":
            return {"paint": {"terrain": "stone-wall", "cell": cell, "size": 2}}
        case "stamp":
            return {"stamp": {"cell": cell, "tiles": [random.choice([0, 1, 2, FLIPPED + 3])]}}
        case "place":
            return {"place": {"sprite": "house", "x": TILE_PIXELS * x, "y": TILE_PIXELS * y}}
        case "long text":
            return {"changeObject": {"id": 1, "setProperties": {"text": random.randbytes(30_000).hex()}}}
        case "noise":
            corners = random.choices(range(1, len(TERRAINS) + 1), k=WIDTH * HEIGHT)
            origin = {"x": 0, "y": 0}
            return {"block": {"corner": origin, "width": WIDTH, "terrains": TERRAINS, "corners": corners}}
    raise ValueError(f"There is no kind of random edit {kind!r}.")


def expanded(entries: list[Json], random: Random) -> Iterator[Json]:
    for entry in entries:
        if "random" in entry:
            kinds = entry.get("of", ["paint", "wall", "stamp", "place"])
            for index in range(entry["random"]):
                yield random_edit(kinds[index % len(kinds)], random)
        else:
            yield entry
