#!/usr/bin/python3
"""scripts/install-packages, with stand-ins for the system's programs."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import CHECKOUT

# A service is a file in the working folder: "on" if it is enabled, else "off".
STAND_INS = {
    "dpkg-query": "",
    "sudo": '"$@"',
    "apt-get": 'case "$*" in *nginx*) [ -e nginx ] || echo on >nginx ;; esac',
    "systemctl": 'for last; do :; done; case $1 in cat) cat "$last" ;; disable) echo off >"$last" ;; esac',
}


@unittest.skipUnless("bookworm" in Path("/etc/os-release").read_text(), "It installs only on Debian 12")
class InstallingPackages(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="cotile-")))
        for name, body in STAND_INS.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
            (self.folder / name).chmod(0o755)

    def nginx_after_installing(self) -> str:
        environment = {"PATH": f"{self.folder}:{os.environ['PATH']}"}
        command = [str(CHECKOUT / "scripts/install-packages"), "test"]
        subprocess.run(command, cwd=self.folder, env=environment, check=True, capture_output=True)
        return (self.folder / "nginx").read_text().strip()

    def test_leaves_no_new_service_running(self) -> None:
        self.assertEqual(self.nginx_after_installing(), "off")
        self.assertFalse((self.folder / "postgresql").exists())

    def test_leaves_the_users_own_service_alone(self) -> None:
        (self.folder / "nginx").write_text("on")
        self.assertEqual(self.nginx_after_installing(), "on")


if __name__ == "__main__":
    unittest.main()
