"""Watching, presence, projects, history, comments, pictures and asyncio."""

import asyncio
import time

from served import ServedTest, png, png_size

import cotile


class WatchingTest(ServedTest):
    def test_changes_in_the_area_are_reported(self) -> None:
        watcher = self.open("field")
        watcher.watch((0, 0, 10, 10))
        self.field.paint("water", (140, 90))
        self.field.flush()
        with self.assertRaises(TimeoutError):
            watcher.next_change(timeout=0.05)

        self.field.paint("water", (3, 4))
        change = next(watcher.changes())
        self.assertEqual(change.areas, [(0, 0, 64, 64)])
        self.assertEqual((change.before.corners() != change.after.corners()).sum(), 4)

        house = self.field.place("house", (0, 0))
        self.assertEqual([each.id for each in watcher.next_change().objects], [house])
        self.field.remove_object(house)
        self.assertEqual([each.id for each in watcher.next_change().removed_objects], [house])

    def test_objects_outlast_whole_chunks_and_leave_with_the_area(self) -> None:
        self.field.add_tileset("props", png(32, 32))
        self.field.watch()
        near, far = self.field.place("house", (0, 0)), self.field.place("house", (4000, 2500))
        self.field.flush()
        self.field.stamp(self.field.tile("props", 0), (1, 1))  # The server sends its chunk whole.
        self.field.flush()
        self.assertEqual(set(self.field.watched().objects), {near, far})
        self.assertEqual(set(self.field.watch((0, 0, 9, 9)).objects), {near})

    def test_reading_elsewhere_is_no_change(self) -> None:
        self.field.place("house", (4000, 2500))
        self.field.paint("water", (140, 90))
        self.field.flush()
        self.field.watch((0, 0, 10, 10))
        self.assertEqual(len(self.field.snapshot().objects), 1)
        near = self.field.place("house", (0, 0))
        change = self.field.next_change()
        self.assertEqual(([each.id for each in change.objects], change.areas), ([near], []))

    def test_presence(self) -> None:
        self.assertEqual(self.field.visitors(), [])
        self.open("field", self.token("rivers", "bot")).show((3.5, 4))
        while not (cursors := [each for each in self.field.visitors() if each.cursor]):
            time.sleep(0.01)
        self.assertEqual((cursors[0].member.name, cursors[0].cursor), ("rivers", cotile.v1.Spot(x=3.5, y=4)))


class RecordsTest(ServedTest):
    def test_a_projects_maps_share_their_art(self) -> None:
        self.client.create_project("game", tile=(16, 16), empty=True)
        self.client.create_map("game/old tówn #1", (8, 8))
        library = self.open("game/")
        library.add_terrain("lava", png(64, 64), "grid")
        library.add_sprite("statue", png(16, 32))
        self.client.duplicate("game/old tówn #1", "game/b")
        self.client.rename("game/b", "game/c")

        town = self.open("game/old tówn #1")
        town.paint("lava", (1, 1))
        town.place("statue")
        self.assertEqual((town.read() == town.terrains["lava"]).sum(), 4)
        self.assertEqual([info.name for info in self.client.projects()], ["game/"])
        self.assertEqual([info.name for info in self.client.maps("game")], ["game/c", "game/old tówn #1"])
        self.client.delete("game/c")
        with self.assertRaises(cotile.NotFound):
            self.client.open("game/c")

    def test_history_and_versions(self) -> None:
        field = self.field
        with field.run("pond"):
            field.paint("water", (1, 1))
        field.create_version("wet / dry")
        field.paint("sand", (9, 9))
        self.assertEqual([gesture.run for gesture in field.history(runs=True)], ["pond"])
        self.assertEqual(field.blame((1, 1))[0].gesture.run, "pond")
        self.assertEqual(field.diff("wet / dry").corners, 4)

        field.revert("pond")
        self.assertEqual(field.read()[1, 1], field.terrains["dirt"])
        with self.client.open("field", version="wet / dry") as old:
            field.restore("wet / dry")
            self.assertEqual(field.export("csv"), old.export("csv"))
            self.assertEqual(old.read()[1, 1], field.terrains["water"])
        field.delete_version(field.versions()[0].name)
        self.assertEqual(field.versions(), [])

    def test_comments(self) -> None:
        thread = self.field.comment("Too narrow", at=(320, 96))
        self.field.reply(thread.id, "Widened")
        self.field.resolve(thread.id)
        (listed,) = self.field.comments()
        self.assertEqual([comment.text for comment in listed.comments], ["Too narrow", "Widened"])
        self.assertTrue(listed.resolved)

    def test_a_notebook_shows_a_small_map_in_full_and_a_large_one_as_a_thumbnail(self) -> None:
        self.assertLessEqual(png_size(self.field._repr_png_())[0], 480)
        self.client.create_map("yard", (20, 10))
        self.assertEqual(png_size(self.open("yard")._repr_png_()), (640, 320))
        self.assertEqual(png_size(self.field.picture((5, 5, 70, 30))), (70, 30))


class AsyncioTest(ServedTest):
    def test_tasks_share_a_map_and_the_plain_api_works_beside_them(self) -> None:
        async def work() -> list[int]:
            async with await cotile.AsyncClient(self.server.url, self.server.token).open("field") as field:
                async with field.run("ponds"):
                    await asyncio.gather(field.paint("water", (0, 0)), field.paint("sand", (140, 90)))
                reads = await asyncio.gather(field.read((0, 0, 1, 1)), field.read((140, 90, 1, 1)))
                self.assertEqual((await field.history())[0].edits, 2)

                await field.watch()
                with self.assertRaises(TimeoutError):
                    await field.next_change(timeout=0.01)
                self.field.paint("stone", (70, 0))  # As in a notebook, whose loop is running.
                self.field.flush()
                self.assertEqual((await anext(field.changes())).areas, [(64, 0, 64, 64)])
                return [corners[0, 0] for corners in reads]

        self.assertEqual(asyncio.run(work()), [self.field.terrains["water"], self.field.terrains["sand"]])

    def test_of_two_runs_that_start_together_one_is_refused(self) -> None:
        async def generate(field: cotile.AsyncMap, name: str, refused: asyncio.Event) -> None:
            try:
                async with field.run(name, replace=True):
                    await field.paint("water", (0, 0))
                    await asyncio.wait_for(refused.wait(), 10)
            except cotile.Invalid:
                refused.set()

        async def work() -> None:
            refused = asyncio.Event()
            async with await cotile.AsyncClient(self.server.url, self.server.token).open("field") as field:
                await asyncio.gather(generate(field, "a", refused), generate(field, "b", refused))

        asyncio.run(work())
        self.assertEqual([gesture.edits for gesture in self.field.history()], [1])

    def test_both_apis_have_the_same_calls(self) -> None:
        for plain, awaited in (cotile.Map, cotile.AsyncMap), (cotile.Client, cotile.AsyncClient):
            self.assertEqual({name for name in dir(awaited) if name[0] != "_"} - set(dir(plain)), set())
