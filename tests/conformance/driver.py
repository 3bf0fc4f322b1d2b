"""Runs the conformance suite's commands with the Python package. README.md describes them."""

import dataclasses
import json
import sys
from typing import Any

import cotile
from cotile import v1
from cotile.errors import error_of

Json = dict[str, Any]


def outcome_json(outcome: v1.Outcome) -> Json:
    if outcome.HasField("refusal"):
        return {"refusal": error_of(outcome.refusal).code}
    return {"object": str(outcome.object)} if outcome.object else {}


def rect_of(cells: Json) -> cotile.Rect:
    return cotile.Rect(**cells)


class Driver:
    map: cotile.Map

    def __init__(self) -> None:
        self.numbers: list[int] = []
        self.outcomes: dict[int, v1.Outcome] = {}

    def note(self, outcome: v1.Outcome) -> None:
        self.outcomes[outcome.number] = outcome

    def do(self, command: Json) -> Json:
        match command["do"]:
            case "open":
                self.map = cotile.Client().open(command["map"], on_outcome=self.note)
            case "submit":
                self.numbers += [self.map.submit(edit) for edit in command["edits"]]
            case "flush":
                self.map.flush()
                numbers, self.numbers = self.numbers, []
                return {"outcomes": [outcome_json(self.outcomes.pop(n, v1.Outcome())) for n in numbers]}
            case "apply":
                return outcome_json(self.map.apply(command["edit"]))
            case "subscribe":
                self.map.watch(rect_of(command["cells"]))
            case "read":
                return self.read(f"#{command['layer']}", rect_of(command["cells"]))
            case unknown:
                raise ValueError(f"There is no command {unknown!r}.")
        return {}

    def read(self, layer: str, cells: cotile.Rect) -> Json:
        seen = dataclasses.replace(self.map.watched(), area=cells)
        tiles = seen.tiles(layer).ravel().tolist()
        return {
            "corners": seen.corners(layer).ravel().tolist(),
            "cellTerrains": seen.cell_terrains(layer).ravel().tolist(),
            "tiles": [None if tile == cotile.SHOW_TERRAIN else tile for tile in tiles],
            "objects": [{"id": str(each.id), "x": each.x, "y": each.y} for each in seen.objects.values()],
            "terrains": [terrain.name for terrain in seen.outline.terrains],
        }


def main() -> None:
    driver = Driver()
    for line in sys.stdin:
        try:
            answer = driver.do(json.loads(line))
        except cotile.Refused as refused:
            answer = {"error": refused.code, "message": str(refused)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
