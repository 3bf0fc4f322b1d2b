#!/usr/bin/python3
"""The .deb, installed by the real dpkg into a folder that stands for a machine's root."""

import re
import stat
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BUILD, ProgramTest, Server


class DebianPackage(ProgramTest):
    package: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="cotile-"))
        subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder], check=True)
        [cls.package] = Path(folder).glob("cotile_*.deb")

    def setUp(self) -> None:
        super().setUp()
        self.root = self.folder / "root"
        (self.root / "var/lib/dpkg").mkdir(parents=True)
        self.dpkg("--install", self.package)
        self.unit = (self.root / "lib/systemd/system/cotile.service").read_text()

    def dpkg(self, *words: str | Path) -> None:
        # The libraries are those of this machine, of which that root's database knows nothing.
        forced = "--force-depends,not-root,script-chrootless"
        self.output("dpkg", f"--root={self.root}", f"--log={self.folder}/dpkg.log", forced, *words)

    def unit_values(self, key: str) -> list[str]:
        return re.findall(rf"^{key}=-?(.*)$", self.unit, re.MULTILINE)

    def serve_as_the_unit_does(self) -> Server:
        writable = [f"/var/lib/{name}" for name in self.unit_values("StateDirectory")[0].split()]
        settings = {}
        for file in self.unit_values("EnvironmentFile"):
            text = Path(f"{self.root}{file}").read_text()
            for name, value in re.findall(r"^(\w+)=(.*)$", text, re.MULTILINE):
                is_path = value.startswith("/")
                if is_path:
                    self.assertIn(value, writable)
                settings[name] = f"{self.root}{value}" if is_path else value
        [program] = self.unit_values("ExecStart")
        return self.serve(Path(f"{self.root}{program}").parent, settings)

    def test_it_gives_an_enabled_service_with_its_own_user_and_the_editor_and_art(self) -> None:
        self.assertTrue(
            (self.root / "etc/systemd/system/multi-user.target.wants/cotile.service").is_symlink()
        )
        [user] = self.unit_values("User")
        self.assertRegex((self.root / "etc/passwd").read_text(), rf"(?m)^{user}:x:[1-9]\d*:.*nologin$")
        self.assertEqual(stat.S_IMODE((self.root / "etc/cotile/admin.env").stat().st_mode), 0o600)
        self.assert_has_editor_and_art(self.serve_as_the_unit_does())

        unit = self.folder / "cotile.service"
        unit.write_text(self.unit.replace("ExecStart=", f"ExecStart={self.root}"))
        verified = self.attempt("systemd-analyze", "verify", unit)
        self.assertEqual(verified.returncode, 0, verified.stderr)
        self.assertNotIn("cotile.service", verified.stderr)  # A misspelt key is only a warning.

    def test_it_depends_on_every_library_that_the_programs_load(self) -> None:
        depends = self.output("dpkg-deb", "--field", self.package, "Depends")
        headers = self.output("objdump", "--private-headers", *(self.root / "usr/bin").iterdir())
        libraries = set(re.findall(r"NEEDED +(\S+)", headers))
        self.assertIn("libsqlite3.so.0", libraries)
        for library in libraries:
            owners = re.findall(r"(?m)^[^:\n]+", self.output("dpkg-query", "--search", f"*/{library}"))
            # A library may ask to be named by a virtual package, as spdlog does for its version of fmt.
            virtual = self.output("dpkg-query", "--show", "--showformat=${Provides} ", *owners)
            names = {*owners, *re.findall(r"\blib[^\s,]+", virtual)}
            self.assertTrue(names & set(depends.replace(",", " ").split()), f"{library}: {depends}")

    def test_an_upgrade_keeps_the_settings_and_not_even_a_purge_takes_the_maps(self) -> None:
        server = self.serve_as_the_unit_does()
        self.cotile(server, "create", "kept", "--size", "1x1")
        self.cotile(server, "paint", "kept", "--terrain", "sand", "--cell", "0,0")
        self.assertEqual(server.stop(), 0)

        settings = self.root / "etc/cotile/server.env"
        settings.write_text(settings.read_text() + "COTILE_THREADS=3\n")
        self.dpkg("--install", self.package)
        self.dpkg("--remove", "cotile")
        self.assertIn("COTILE_THREADS=3", settings.read_text())
        self.assertIn(server.token, (self.root / "etc/cotile/admin.env").read_text())

        self.dpkg("--purge", "cotile")
        self.assertEqual(list(self.root.glob("etc/**/cotile*")), [])
        self.dpkg("--install", self.package)
        self.assertEqual(self.cotile(self.serve_as_the_unit_does(), "corners", "kept"), "sand,sand\n" * 2)


if __name__ == "__main__":
    unittest.main()
