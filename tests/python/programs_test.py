"""Whole programs: how they sign in and end, the example, and installing the package."""

import asyncio
import os
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest import mock

from numpy.testing import assert_array_equal
from served import ServedTest
from support import CHECKOUT, free_port

import cotile

PACKAGE = CHECKOUT / "client/python"


class ScriptTest(ServedTest):
    def test_a_saved_token_goes_only_to_its_own_server(self) -> None:
        saved = {"XDG_CONFIG_HOME": str(self.folder)}
        link = self.cotile(self.server, "member", "link", "admin").strip()
        self.output(self.server.programs / "cotile", "login", link, env=saved)
        whoami = sys.executable, "-c", "import cotile; print(cotile.Client().me().name)"

        self.assertEqual(self.output(*whoami, env=saved), "admin\n")
        self.assertEqual(self.output(*whoami, env={**saved, "COTILE_TOKEN": self.token("b", "bot")}), "b\n")
        elsewhere = {**saved, "COTILE_SERVER": f"{self.server.url}/other"}
        self.assertIn("There is no token", self.attempt(*whoami, env=elsewhere).stderr)

    def test_the_variables_token_goes_only_to_the_variables_server(self) -> None:
        with mock.patch.dict(os.environ, self.server.client_environment, XDG_CONFIG_HOME=str(self.folder)):
            self.assertEqual(cotile.Client(f"{self.server.url}/").me().name, "admin")
            with self.assertRaisesRegex(cotile.Unauthenticated, "There is no token"):
                cotile.Client(f"{self.server.url}/other")

    def test_the_socket_takes_no_token_through_a_redirect(self) -> None:
        target = self.server.url.replace("http", "ws")

        class Redirect(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.wfile.write(f"HTTP/1.1 302 Found\r\nLocation: {target}{self.path}\r\n\r\n".encode())

        with HTTPServer(("127.0.0.1", 0), Redirect) as proxy:
            threading.Thread(target=proxy.handle_request).start()
            with self.assertRaisesRegex(cotile.Disconnected, "redirect|302"):
                cotile.Client(f"http://127.0.0.1:{proxy.server_port}", self.server.token).open(
                    "field"
                ).close()

    def test_failures_to_connect_are_typed(self) -> None:
        with self.assertRaises(cotile.Unauthenticated):
            cotile.Client(self.server.url, "wrong").open("field")
        with self.assertRaises(cotile.Forbidden):
            cotile.Client(self.server.url, self.token("guest", "viewer")).create_map("mine", (1, 1))
        with self.assertRaises(cotile.Disconnected):
            cotile.Client(f"http://127.0.0.1:{free_port()}", "any").open("field")

        impatient = self.client.open("field", patience=0)
        self.server.stop()
        with self.assertRaisesRegex(cotile.Disconnected, "Gave up"), impatient:
            impatient.undo()

    def test_a_script_that_never_closes_its_map_loses_nothing(self) -> None:
        script = "import cotile; m = cotile.Client().open('field')\n"
        script += "for x in range(151): m.paint('sand', corner=(x, 0))"
        self.output(sys.executable, "-c", script, env=self.server.client_environment)
        self.assertEqual(set(self.corners_by_command("field")[0]), {"sand"})

    def test_an_exit_or_an_interrupt_delivers_the_edits_before_it(self) -> None:
        for ending in SystemExit, KeyboardInterrupt, asyncio.CancelledError:
            with self.subTest(ending):
                with self.assertRaises(ending), self.client.open("field") as field:
                    with field.run(ending.__name__):
                        for x in range(20):
                            field.place("house", (x, 0))
                        raise ending
                newest = [(gesture.run, gesture.edits) for gesture in self.field.history(limit=1)]
                self.assertEqual(newest, [(ending.__name__, 20)])

    def test_a_refusal_is_not_lost_behind_an_exit_or_an_error(self) -> None:
        with self.assertRaises(cotile.NotFound), self.client.open("field") as field:
            field.paint("lava", (1, 1))
            sys.exit()
        with self.assertRaises(KeyError) as caught, self.client.open("field") as field:
            field.paint("lava", (1, 1))
            raise KeyError
        self.assertRegex(caught.exception.__notes__[0], "lava")

    def test_the_generator_replaces_its_own_work_and_keeps_peoples(self) -> None:
        bot = {"COTILE_SERVER": self.server.url, "COTILE_TOKEN": self.token("rivers", "bot")}

        def generate(seed: int) -> cotile.Snapshot:
            example = CHECKOUT / "client/examples/rivers.py"
            self.output(sys.executable, example, "field", f"--seed={seed}", env=bot)
            return self.field.snapshot()

        first = generate(1)
        self.field.paint("stone", rect=(0, 0, 5, 5))
        house = self.field.place("house")
        self.field.flush()
        second = generate(2)

        self.assertGreater((first.corners() != second.corners()).mean(), 0.1)
        assert_array_equal(second.corners()[:6, :6], self.field.terrains["stone"])
        self.assertIn(house, second.objects)
        self.assertGreater(len(first.objects), 10)
        self.assertFalse(first.objects.keys() & second.objects.keys())


class PackageTest(ServedTest):
    def test_the_messages_are_current(self) -> None:
        self.output(PACKAGE / "generate", self.folder)
        difference = self.attempt("diff", "-rq", "-x__pycache__", "cotile/v1", PACKAGE / "cotile/v1")
        self.assertEqual(difference.returncode, 0, f"{difference.stdout}Run client/python/generate.")

    def test_it_installs_from_a_wheel(self) -> None:
        # This makes an sdist, and the wheel from that.
        self.output(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", self.copy_package())
        (wheel,) = self.folder.glob("dist/*.whl")
        self.install_and_run_readme(str(wheel))

    def test_it_installs_from_a_git_url(self) -> None:
        self.copy_package()
        git = "git", "-C", "repository", "-c", "user.name=Test", "-c", "user.email=test@example.com"
        self.output(*git, "init")
        self.output(*git, "add", ".")
        self.output(*git, "commit", "--no-gpg-sign", "--message", "Add the package")
        self.install_and_run_readme(f"git+file://{self.folder}/repository#subdirectory=client/python")

    def copy_package(self) -> Path:
        copy = self.folder / "repository/client/python"
        shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", "build", "*.egg-info"))
        return copy

    def install_and_run_readme(self, requirement: str) -> None:
        self.output(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "env")
        python = self.folder / "env/bin/python", "-I"  # Which ignores PYTHONPATH, and so the checkout.
        self.output(*python, "-m", "pip", "install", "--no-index", "--no-build-isolation", requirement)
        for typing_file in "py.typed", "v1/edit_pb2.pyi":
            self.assertTrue(list(self.folder.glob(f"env/lib/*/site-packages/cotile/{typing_file}")))

        example = re.findall(r"```python\n(.*?)```", (PACKAGE / "README.md").read_text(), re.DOTALL)[0]
        self.assertLessEqual(len(example.splitlines()), 15)
        printed = self.output(*python, "-c", example, env=self.server.client_environment)
        grass = sum(row.count("grass") for row in self.corners_by_command("atoll"))
        self.assertGreater(grass, 0)
        self.assertEqual(printed, f"{grass} corners of grass\n")
