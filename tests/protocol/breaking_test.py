#!/usr/bin/python3
"""Holds the schemas to baseline.binpb, which is those of the last release."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCHEMAS = HERE.parents[1] / "proto"


def breaks_in(schemas: Path) -> str:
    words = [HERE / "node_modules/.bin/buf", "breaking", schemas, "--against", HERE / "baseline.binpb"]
    finished = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    return "" if finished.returncode == 0 else f"buf failed:\n{finished.stdout}{finished.stderr}"


class Breaking(unittest.TestCase):
    def breaks_after(self, file: str, old: str, new: str) -> str:
        copy = Path(self.enterContext(tempfile.TemporaryDirectory())) / "proto"
        shutil.copytree(SCHEMAS, copy)
        schema = copy / "cotile/v1" / file
        self.assertIn(old, schema.read_text())
        schema.write_text(schema.read_text().replace(old, new, 1))
        return breaks_in(copy)

    def test_the_schemas_still_suit_the_last_releases_clients_and_stores(self) -> None:
        self.assertEqual(breaks_in(SCHEMAS), "")

    def test_a_renamed_field_is_caught(self) -> None:
        breaks = self.breaks_after("socket.proto", "string token = 1;", "string secret = 1;")
        self.assertIn('changed name from "token" to "secret"', breaks)

    def test_a_renumbered_field_of_a_stored_record_is_caught(self) -> None:
        breaks = self.breaks_after("store.proto", "bytes data = 2;", "bytes data = 99;")
        self.assertIn('"data" on message "SubjectBytes" was deleted', breaks)

    def test_a_new_field_is_allowed(self) -> None:
        breaks = self.breaks_after("socket.proto", "string token = 1;", "string token = 1; bool fresh = 99;")
        self.assertEqual(breaks, "")


if __name__ == "__main__":
    unittest.main()
