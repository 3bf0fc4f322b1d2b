"""Arrays, strokes, objects and runs."""

import numpy as np
from numpy.testing import assert_array_equal
from served import ServedTest, png

import cotile
from cotile import Typed

PALETTE = ["water", "sand", "grass"]


class ArrayTest(ServedTest):
    def test_an_array_past_the_limits_is_one_gesture_and_reads_back(self) -> None:
        self.field.apply({"resize": {"bounds": {"x": -70, "y": -3, "width": 454, "height": 323}}})
        array = np.random.default_rng(1).integers(3, size=(324, 455))
        self.assertGreater(array.size, self.field.limits.block_corners)
        self.field.write(array, PALETTE)

        ids = np.array([self.field.terrains[name] for name in PALETTE])[array]
        assert_array_equal(self.field.read(), ids)
        assert_array_equal(self.field.read((-10, 60, 74, 4)), ids[63:68, 60:135])
        assert_array_equal(self.corners_by_command("field"), np.array(PALETTE)[array])
        self.field.undo()
        assert_array_equal(self.field.read(), self.field.terrains["dirt"])

    def test_what_was_read_can_be_written_and_a_mask_leaves_the_rest(self) -> None:
        self.field.paint("water", (1, 1))
        pond = self.field.read((0, 0, 3, 3))
        self.field.paint("stone", rect=(62, 62, 3, 3))
        self.field.write(pond, at=(62, 62), where=pond == self.field.terrains["water"])
        self.field.paint_mask("sand", [[True, False]], at=(62, 62))
        self.field.write([[0]], at=(65, 63))
        self.field.paint_mask("sand", np.zeros((9, 9), bool))
        self.field.flush()
        self.assertEqual(
            [row[62:66] for row in self.corners_by_command("field")[62:64]],
            [["sand", "stone", "stone", "stone"], ["stone", "water", "water", "dirt"]],
        )

    def test_a_masked_array_leaves_its_masked_corners(self) -> None:
        array = np.array([[0, 1]]).view(np.ma.MaskedArray)
        array[0, 0] = np.ma.masked
        self.field.write(array, PALETTE)
        self.field.paint_mask("water", array >= 0, at=(2, 0))
        self.field.flush()
        self.assertEqual(self.corners_by_command("field")[0][:4], ["dirt", "sand", "dirt", "water"])

    def test_tiles_and_cell_terrains(self) -> None:
        self.field.add_tileset("props", png(32 * 20, 32 * 10))
        self.field.add_layer("upper")
        tiles = np.random.default_rng(2).integers(200, size=(5, 70)) + self.field.tile("props", 0)
        tiles[0, 0] |= 0x80000000
        chosen = tiles % 3 > 0
        self.field.stamp(tiles, (2, 61), where=chosen, layer="upper")
        self.field.stamp(self.field.tile("props", 7), (2, 61))
        self.field.paint_mask("stone-wall", [[False, True]], at=(63, 62))

        seen = self.field.snapshot((2, 61, 70, 5))
        assert_array_equal(seen.tiles("upper"), np.where(chosen, tiles, cotile.SHOW_TERRAIN))
        self.assertEqual(seen.tiles()[0, 0], self.field.tile("props", 7))
        self.assertEqual(np.argwhere(seen.cell_terrains()).tolist(), [[1, 62]])

    def test_bad_input_is_named_and_sends_nothing(self) -> None:
        for message, array, where in [
            ("from 0 to 2", [[3]], None),
            ("from 0 to 2", [[-1]], None),
            ("integers", [[0.5]], None),
            ("rows and columns", [0, 1], None),
            ("booleans", [[0]], [[1]]),
            ("shape", [[0]], [[True, True]]),
        ]:
            with self.assertRaisesRegex(cotile.Invalid, message):
                self.field.write(np.array(array), PALETTE, where=where)
        with self.assertRaisesRegex(cotile.Invalid, "exactly one"):
            self.field.paint("sand")
        with self.assertRaisesRegex(cotile.Invalid, "pint"):
            self.field.submit({"pint": {}})
        with self.assertRaises(cotile.TooLarge):
            self.field.place("house", name="x" * self.field.limits.message_bytes)
        with self.assertRaises(cotile.OutOfBounds):
            self.field.read((140, 0, 11, 1))
        with self.assertRaisesRegex(cotile.NotFound, "ground"):
            self.field.read(layer="sky")
        self.assertEqual(self.field.history(), [])


class StrokeTest(ServedTest):
    def test_strokes_match_the_protocols_own_form(self) -> None:
        self.client.create_map("twin", (150, 100), fill="dirt")
        twin = self.open("twin")
        self.field.paint("sand", (0, 0))
        twin.submit({"paint": {"terrain": "sand", "cell": {}}})
        self.field.paint("water", corner=(-1, 70), size=9, shape="diamond", layer="ground")
        twin.submit(
            {"paint": {"terrain": "water", "corner": {"x": -1, "y": 70}, "size": 9, "shape": "DIAMOND"}}
        )
        self.field.paint("grass", (75, 0), to=(75, 99), size=2)
        twin.submit({"paint": {"terrain": "grass", "cell": {"x": 75}, "to": {"x": 75, "y": 99}, "size": 2}})
        self.field.paint("stone", fill=(149, 0))
        twin.submit({"paint": {"terrain": "stone", "fill": {"x": 149}}})
        self.field.erase((100, 50), size=3)
        twin.submit({"erase": {"cell": {"x": 100, "y": 50}, "size": 3}})
        assert_array_equal(self.field.read(), twin.read())
        self.assertEqual(len(np.unique(twin.read())), 5)

    def test_a_refusal_is_typed_and_raised_once(self) -> None:
        with self.assertRaisesRegex(cotile.NotFound, "lava"), self.field.run("spill"):
            self.field.paint("lava", (1, 1))
            self.field.paint("sand", (1, 1))
        self.field.flush()
        self.assertEqual(self.field.read()[1, 1], self.field.terrains["sand"])

    def test_a_run_ends_when_its_block_fails(self) -> None:
        with self.assertRaises(ZeroDivisionError), self.field.run("broken"):
            self.field.paint("sand", (1, 1))
            raise ZeroDivisionError
        self.field.paint("sand", (5, 5))
        self.assertEqual([gesture.run for gesture in self.field.history()], ["", "broken"])

    def test_locks_and_conditions(self) -> None:
        bot = self.open("field", self.token("builder", "bot"))
        plot = bot.snapshot((20, 20, 4, 4))
        house = {"place": {"sprite": "house", "x": 640, "y": 640}}
        self.field.paint("water", (21, 21))
        lock = self.field.lock((0, 0, 4, 4))
        with self.assertRaises(cotile.Changed):
            bot.apply(house, unless_changed=plot)
        self.assertIn(bot.apply(house, unless_changed=bot.snapshot(plot.area)).object, bot.snapshot().objects)

        bot.paint("sand", rect=(0, 0, 9, 9))
        self.assertRegex(bot.flush()[0].notice, "lock")
        with bot.run("beach"):
            bot.paint("water", rect=(0, 0, 9, 9))
        self.assertEqual(len(bot.flush()), 1)
        self.field.unlock(lock)
        bot.paint("sand", rect=(0, 0, 9, 9))
        self.assertEqual(bot.flush(), [])


class ObjectTest(ServedTest):
    def test_properties_keep_their_types(self) -> None:
        field = self.field
        field.add_enum("team", ["red", "blue"])
        field.add_class("door", {"locked": False, "owner": Typed("team", "red"), "speed": 1.5})
        house = field.place("house", (64, 64))
        given: dict[str, cotile.Value] = {
            "locked": True,
            "keys": 3,
            "speed": 2,
            "note": "12 <b>é",
            "tint": Typed("color", "#ff0000"),
            "into": Typed("object", house),
        }
        door = field.place(shape="polyline", points=[(0, 0), (9, 0)], class_name="door", properties=given)
        field.change_object(door, x=32, properties={"owner": "blue"}, remove_properties=["keys"])
        field.set_properties({"cost": 0.25}, terrain="water")
        field.flush()

        del given["keys"]
        found = field.snapshot().objects[door]
        self.assertEqual(field.properties(found), {**given, "owner": Typed("team", "blue")})
        self.assertIsInstance(field.properties(found)["speed"], float)
        self.assertEqual((found.x, found.points[1].x), (32, 9))
        water = next(terrain for terrain in field.outline.terrains if terrain.name == "water")
        self.assertEqual(field.properties(water.data), {"cost": 0.25})
        self.assertEqual([each.id for each in field.find_objects("door")], [door])

        field.remove_object(house)
        self.assertEqual([problem.object for problem in field.problems()], [door])
