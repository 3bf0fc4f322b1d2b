"""What a server shows of the sample stores. Later builds must match a release's recorded answers."""

import hashlib
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from programs import ADMIN_TOKEN, Server, scratch_folder

Observations = dict[str, Any]
Tokens = dict[str, str]

# What each member does after the upgrade, to each map. Every step must change the map.
# No undo follows a revert, since in 0.1 a revert was no step of undo.
STEPS = {
    "bay": [
        ("painter", "redo bay"),
        ("admin", "undo bay"),
        ("admin", "revert bay --run meadow"),
        ("admin", "revert bay --run quarry --bring-back"),
        ("painter", "version restore bay first"),
        ("painter", "undo bay"),
    ],
    "court": [
        ("painter", "undo court"),
        ("tenant", "redo court"),
        ("admin", "undo court"),
        ("admin", "revert court --run paving --bring-back"),
        ("admin", "version restore court imported"),
        ("admin", "undo court"),
    ],
}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def picture(png: bytes) -> str:
    """By its pixels, which another encoder would keep."""
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    return f"{image.width}x{image.height} {digest(image.tobytes())}"


def values_of(key: str, tree: Any) -> Iterator[Any]:
    if isinstance(tree, dict):
        if tree.get(key):
            yield tree[key]
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from values_of(key, branch)


def contents(server: Server, name: str, *flags: str) -> Observations:
    """Tiles are digests of the export's layers, and corners of the CSV, to keep the record small."""
    outline = json.loads(server.cotile("info", name, "--json", *flags))["outline"]
    tile_layers = [layer["name"] for layer in outline["layers"] if layer["kind"] == "TILES"]
    corners = {layer: server.cotile("corners", name, "--layer", layer, *flags) for layer in tile_layers}
    with scratch_folder() as folder:
        server.cotile("render", name, "-o", folder / "map.png", *flags)
        server.cotile("export", name, "-o", folder / "map.tmj", *flags)
        exported = json.loads((folder / "map.tmj").read_text())
        return {
            "layers": [layer["name"] for layer in outline["layers"]],
            "data": {
                "map": outline.get("data"),
                "parallax": [factor for factor in values_of("parallaxX", outline) if factor != 1],
                "tiles": [tile for tileset in outline["tilesets"] for tile in tileset.get("tiles", [])],
            },
            "corners": {layer: digest(text.encode()) for layer, text in corners.items()},
            "tiles": [digest(json.dumps(data).encode()) for data in values_of("data", exported)],
            "objects": list(
                map(json.loads, server.cotile("object", "list", name, "--json", *flags).splitlines())
            ),
            "picture": picture((folder / "map.png").read_bytes()),
        }


def export_of(server: Server, name: str) -> Observations:
    with scratch_folder() as folder:
        server.cotile("export", name, "-o", folder / "map.tmj")
        pictures = sorted(picture(file.read_bytes()) for file in folder.glob("*.png"))
        return {"map": json.loads((folder / "map.tmj").read_text()), "images": pictures}


def observe_map(server: Server, name: str) -> Observations:
    versions = server.get_json(f"maps/{name}/versions")["versions"]
    return {
        "outline": json.loads(server.cotile("info", name, "--json"))["outline"],  # With the locks.
        "contents": contents(server, name),
        "export": export_of(server, name),
        "history": server.get_json(f"maps/{name}/history")["gestures"],
        "blame": json.loads(server.cotile("blame", name, "--corner", "2,1", "--json")),
        "versions": versions,
        "version contents": [contents(server, name, "--version", version["name"]) for version in versions],
    }


def work_history(server: Server, name: str, tokens: Tokens) -> list[Observations]:
    states = [contents(server, name)]
    for member, command in STEPS[name]:
        server.cotile(*command.split(), token=tokens[member])
        states.append(contents(server, name))
        assert states[-1] != states[-2], f"`{command}` by {member} changed nothing"
    return states[1:]


def images_served(server: Server, name: str, token: str) -> list[str]:
    """Those of the map and of its versions."""
    versions = server.get_json(f"maps/{name}/versions", token)["versions"]
    views = [[], *(["--version", version["name"]] for version in versions)]
    outlines = [json.loads(server.cotile("info", name, "--json", *view, token=token)) for view in views]
    ids = sorted(set(values_of("image", outlines)))
    return [picture(server.get(f"/api/v1/images/{image}", token)) for image in ids]


def observe_access(server: Server, tokens: Tokens) -> Observations:
    members = server.get_json("members")["members"]
    joined = server.cotile("join", f"{server.url}/#invite={tokens['invitation']}", "newcomer").strip()
    holders = {name: token for name, token in tokens.items() if name not in ("invitation", "former")}
    holders["newcomer"] = joined
    return {
        "members": members,
        "names": [server.get_json("me", token)["name"] for token in holders.values()],
        "maps seen": {
            member: [entry["name"] for entry in server.get_json("maps", token)["maps"]]
            for member, token in holders.items()
        },
        "images": images_served(server, "court", tokens["tenant"]),
    }


def observe_store(server: Server, tokens: Tokens) -> Observations:
    """It changes the store, since only using the history shows that it is whole."""
    seen: Observations = {name: observe_map(server, name) for name in STEPS}
    seen["maps"] = server.get_json("maps")["maps"]
    seen["access"] = observe_access(server, tokens)
    seen["trash"] = server.get_json("trash")
    server.cotile("trash", "restore", seen["trash"]["entries"][0]["id"])
    seen["from the trash"] = contents(server, "sketch")
    seen["steps"] = {name: work_history(server, name, tokens) for name in STEPS}
    return seen


def observe_archive(server: Server, archive: Path) -> Observations:
    """On a new server. History goes to the members of the same names."""
    names = ("painter", "tenant", "robot")
    tokens = {name: server.cotile("token", "create", name, "--role", "editor").strip() for name in names}
    server.cotile("import", "court", archive)
    seen = observe_map(server, "court")
    seen["steps"] = work_history(server, "court", {"admin": ADMIN_TOKEN, **tokens})
    return seen
