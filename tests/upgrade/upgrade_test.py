#!/usr/bin/python3
"""Every store that a release wrote opens whole: it shows what that release showed, and its history works."""

import json
import lzma
import os
import re
import shutil
import subprocess
import tarfile
import unittest
import urllib.error
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from observations import Observations, contents, observe_archive, observe_store
from programs import CHECKOUT, Server, Word, postgres, run, scratch_folder, serving

PROGRAMS = Path(os.environ.get("COTILE_BUILD", CHECKOUT / "build/release")).resolve() / "bin"
SERVER = PROGRAMS / "cotile-server"

# Where a server now shows something else than 0.1 did, on purpose.
CHANGED_PLACES = re.compile(
    "|".join(
        (
            # What was in the extras is in typed fields. See assert_typed().
            r".*/extras",
            r".*/objects/\d+/shape",
            # Exports leave out unused art, so the rest has other numbers. Corners and pictures still match.
            r"/bay/export/(images|map/tilesets/5|map/layers/4/objects/\d/gid)",
            r"(/steps/bay/\d|/from the trash)/tiles",
            # Properties are exported in order of name, as Tiled saves them.
            r"(/court)?/export/map/properties",
            # Placed objects are exported in drawing order, with small ids. See assert_typed().
            r"(/court)?/export/map/(nextobjectid|layers/3/objects)",
            r"/bay/export/map/(nextobjectid|layers/4/objects/\d/id)",
            # The polygon used to count as a point, and now covers the corner that is asked about.
            r"(/court)?/blame/entries",
        )
    )
)

# What court.tmx has, as typed fields.
COURT_DATA = {
    "map": {
        "properties": {"music": "courtyard", "gravity": "9.5"},
        "propertyTypes": {"gravity": {"kind": "FLOAT"}},
    },
    "parallax": [0.5],
    "tiles": [
        {
            "data": {
                "className": "torch",
                "properties": {"lit": "true"},
                "propertyTypes": {"lit": {"kind": "BOOL"}},
            },
            "animation": [{"index": 0, "durationMs": 100}, {"index": 1, "durationMs": 150}],
            "collision": [{"x": 2, "y": 2, "width": 4, "height": 6}],
        }
    ],
}
COURT_OBJECTS = {
    "gate": {
        "className": "door",
        "properties": {"cost": "3", "leads": "2"},
        "propertyTypes": {"cost": {"kind": "INT"}, "leads": {"kind": "OBJECT"}},
    },
    "yard": {"className": "zone", "points": [{"x": 0, "y": 0}, {"x": 16, "y": 0}, {"x": 8, "y": 12}]},
    "sign": {"text": {"text": "Keep <out>", "wrap": True}},
}


def is_respelled_tag(then: Any, now: Any) -> bool:
    return isinstance(then, str) and then.startswith("cotile:") and re.sub("[:-]", "_", then) == now


def differences(then: Any, now: Any, place: str = "") -> Iterator[str]:
    """Fields that have been added since do not count."""
    if CHANGED_PLACES.fullmatch(place):
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(value, now.get(key), f"{place}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, value in enumerate(then):
            yield from differences(value, now[index], f"{place}/{index}")
    elif then != now and not is_respelled_tag(then, now):
        yield f"{place} was {then!r:.300}, and is {now!r:.300}"


class Release01(unittest.TestCase):
    """For a later release, derive a class that names its folder."""

    kept = Path(__file__).resolve().parent / "0.1"
    maxDiff = None

    def setUp(self) -> None:
        self.shown = json.loads(lzma.decompress((self.kept / "shown.json.xz").read_bytes()))
        self.folder = self.enterContext(scratch_folder())

    def data_folder(self) -> Path:
        with tarfile.open(self.kept / "data.tar.xz") as archive:
            archive.extractall(self.folder)
        return self.folder / "data"

    def backup(self) -> Path:
        return Path(shutil.copy(self.kept / "backup.db", self.folder))

    def assert_refusals(self, server: Server) -> None:
        tokens = self.shown["tokens"]
        with self.assertRaisesRegex(urllib.error.HTTPError, "401"):
            server.get_json("me", tokens["former"])

        # The release allowed these two.
        image_of_another_map = self.shown["store"]["bay"]["outline"]["sprites"][-1]["image"]
        with self.assertRaisesRegex(urllib.error.HTTPError, "404"):
            server.get(f"/api/v1/images/{image_of_another_map}", tokens["tenant"])
        with self.assertRaisesRegex(AssertionError, "admin"):
            server.cotile("revert", "bay", "--run", "quarry", "--bring-back", token=tokens["robot"])

    def assert_typed_contents(self, state: Observations) -> None:
        self.assertEqual(list(differences(COURT_DATA, state["data"])), [])
        objects = {entry["name"]: entry for entry in state["objects"]}
        self.assertEqual(list(differences(COURT_OBJECTS, objects)), [])
        shapes = [objects[name]["shape"] for name in ("gate", "yard", "sign", "start")]
        self.assertEqual(shapes, ["RECTANGLE", "POLYGON", "TEXT", "POINT"])
        self.assertEqual({entry["extras"] for entry in state["objects"]}, {""})

    def assert_typed(self, court: Observations, steps: list[Observations]) -> None:
        """In the map, in its versions, and after each undo, revert and restore."""
        for state in (court["contents"], *court["version contents"], *steps):
            self.assert_typed_contents(state)
        self.assertNotRegex(json.dumps(court["outline"]), "<propert|<animation|<object |parallaxx")
        exported = {entry["name"]: entry["value"] for entry in court["export"]["map"]["properties"]}
        self.assertEqual(exported, {"music": "courtyard", "gravity": 9.5})
        listed = [(entry["id"], entry["name"]) for entry in court["export"]["map"]["layers"][3]["objects"]]
        self.assertEqual(listed, [(5, "banner"), (1, "gate"), (2, "yard"), (3, "sign"), (4, "start")])
        self.assertEqual([entry["layer"] for entry in court["blame"]["entries"]], [6, 5, 4, 2])

    def assert_whole(self, flag: str, store: Word) -> None:
        tokens = self.shown["tokens"]
        with serving(PROGRAMS, flag, store) as server:
            self.assert_refusals(server)
            seen = observe_store(server, tokens)
            self.assertEqual(list(differences(self.shown["store"], seen)), [])
            self.assert_typed(seen["court"], seen["steps"]["court"])
            self.assertLess(
                set(seen["bay"]["export"]["images"]), set(self.shown["store"]["bay"]["export"]["images"])
            )
            server.cotile("export", "court", "-o", self.folder / "again.cotile")
            server.cotile("import", "again", self.folder / "again.cotile")
            self.assert_typed_contents(contents(server, "again"))
        run(SERVER, "--verify", store)

    def test_a_data_folder_that_a_crash_left(self) -> None:
        self.assert_whole("--data", self.data_folder())

    def test_the_admin_token_ends_unless_the_variable_holds_it(self) -> None:
        data = self.data_folder()
        with serving(PROGRAMS, "--data", data, admin_token="", stdout=subprocess.PIPE) as server:
            with self.assertRaisesRegex(urllib.error.HTTPError, "401"):
                server.get_json("me")
            self.assertEqual(server.get_json("me", self.shown["tokens"]["painter"])["name"], "painter")
            link = next(line for line in server.process.stdout or [] if b"#signin=" in line).decode().strip()
            home = str(self.folder)
            run(PROGRAMS / "cotile", "login", link, XDG_CONFIG_HOME=home)
            self.assertIn("painter", run(PROGRAMS / "cotile", "member", "list", XDG_CONFIG_HOME=home))
        with serving(PROGRAMS, "--data", data) as server:
            self.assertEqual(server.get_json("me")["name"], "admin")

    def test_a_postgres_database(self) -> None:
        url = self.enterContext(postgres())
        run("pg_restore", "--exit-on-error", "--dbname", url, self.kept / "postgres.dump")
        self.assert_whole("--database", url)

    def test_a_data_folder_moved_into_postgres(self) -> None:
        url = self.enterContext(postgres())
        run(SERVER, "--move-from", self.data_folder(), "--database", url)
        self.assert_whole("--database", url)

    def test_a_backup_restored_into_a_data_folder(self) -> None:
        run(SERVER, "--restore", self.backup(), "--data", self.folder / "new")
        self.assert_whole("--data", self.folder / "new")

    def test_a_backup_restored_into_postgres(self) -> None:
        url = self.enterContext(postgres())
        run(SERVER, "--restore", self.backup(), "--database", url)
        self.assert_whole("--database", url)

    def test_verifying_finds_them_sound_and_leaves_them_for_the_old_release(self) -> None:
        for file in (self.backup(), self.data_folder() / "cotile.db"):
            before = file.read_bytes()
            self.assertIn("is sound", run(SERVER, "--verify", file))
            self.assertTrue(file.read_bytes() == before, f"{file} was changed")

    def test_an_archive(self) -> None:
        with serving(PROGRAMS, "--data", self.folder / "new") as server:
            seen = observe_archive(server, self.kept / "court.cotile")
        self.assertEqual(list(differences(self.shown["archive"], seen)), [])
        self.assert_typed(seen, seen["steps"])
        run(SERVER, "--verify", self.folder / "new")


if __name__ == "__main__":
    unittest.main()
