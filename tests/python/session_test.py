"""The state machines, in cases that a real server rarely gives."""

import unittest

import numpy as np

from cotile import Rect, v1
from cotile.session import wire
from cotile.session.session import FORGOTTEN, Session

LIMITS = v1.Limits(message_bytes=200, unacknowledged_edits=100)
UNDO = v1.Edit(undo=v1.Undo())


def sent(session: Session) -> list[v1.ClientMessage]:
    return [v1.ClientMessage.FromString(frame) for frame in iter(session.next_frame, None)]


class SessionTest(unittest.TestCase):
    def setUp(self) -> None:
        self.session = Session("field", v1.Hello())
        self.welcome("first")

    def welcome(self, epoch: str, **ack: int) -> list[v1.Outcome]:
        self.session.disconnect()
        sent(self.session)
        return self.session.receive(v1.ServerMessage(welcome={"epoch": epoch, "limits": LIMITS, "ack": ack}))

    def update(self, **fields: object) -> None:
        self.session.receive(v1.ServerMessage(update=fields))

    def test_frames_fit_a_small_message_limit(self) -> None:
        for _ in range(90):
            self.session.submit_edit(UNDO)
        messages = sent(self.session)
        self.assertLessEqual(max(message.ByteSize() for message in messages), LIMITS.message_bytes)
        self.assertEqual(sum(len(message.edits.edits) for message in messages), 90)

    def test_forgotten_outcomes_are_reported(self) -> None:
        for _ in range(3):
            self.session.submit_edit(UNDO)
        sent(self.session)
        outcomes = self.welcome("first", through=3, forgotten=2)
        self.assertEqual([(each.number, each.notice) for each in outcomes], [(1, FORGOTTEN), (2, FORGOTTEN)])

    def test_an_open_run_begins_again_once_after_two_new_epochs(self) -> None:
        begin = v1.Edit(begin=v1.Begin(run="forest"))
        self.session.submit_edit(begin)
        sent(self.session)
        self.session.receive(v1.ServerMessage(ack={"through": 1}))
        ticket = self.session.submit_edit(UNDO)
        self.welcome("second")
        self.welcome("third", through=7)
        self.assertEqual(sent(self.session)[0].edits, v1.Edits(first=8, confirmed=7, edits=[begin, UNDO]))
        ack = v1.Ack(through=9, outcomes=[{"number": 9, "notice": "So."}])
        self.assertEqual(self.session.receive(v1.ServerMessage(ack=ack))[0].number, ticket)

    def test_a_whole_chunk_replaces_the_objects_that_lie_on_it(self) -> None:
        self.session.subscribe(Rect(0, 0, 128, 9))
        sent(self.session)
        self.update(area=Rect(0, 0, 2, 1).message())
        places = {5: Rect(3, 3, 1, 1), 6: Rect(63, 3, 2, 1), 7: Rect(64, 3, 1, 1)}
        self.update(objects=[{"id": key, "cells": cells.message()} for key, cells in places.items()])
        self.update(chunks=[{}])
        self.assertEqual(list(self.session.replica.objects), [7])
        self.update(area=Rect(0, 0, 1, 1).message())
        self.assertEqual(self.session.replica.objects, {})

    def test_an_outline_gets_back_what_its_update_leaves_out(self) -> None:
        self.update(outline={"sprites": [{"name": name} for name in "abcd"], "locks": [{"id": 1}]})
        self.update(outline={"sprites": [{"name": "x"}]}, kept=[{"list": "sprites", "first": 1, "last": 1}])
        self.assertEqual(self.session.replica.outline, v1.Outline(sprites=[{"name": name} for name in "axd"]))

    def test_like_dabs_are_packed_and_resent_from_the_first_unanswered(self) -> None:
        dab = v1.Edit(paint={"terrain": "sand", "cell": {}})
        for point in (1, 2), (-3, 2**31 - 1), (5, -(2**31)):
            self.session.outbox.add(wire.entry(dab.SerializeToString()), point)
        self.session.submit_edit(UNDO)
        sent(self.session)
        self.welcome("first", through=1)
        edits = v1.Edits(first=2, confirmed=1, edits=[dab, UNDO])
        uses = [0, -3, 2**31 - 1, 0, 5, -(2**31), 1, 0, 0]
        self.assertEqual(sent(self.session), [v1.ClientMessage(pack={"edits": edits, "uses": uses})])

    def test_packed_numbers_are_protobufs(self) -> None:
        edges = [0, *(2**bits + step for bits in (7, 14, 21, 28) for step in (-1, 0)), 2**32 - 1]
        for array in np.array(edges, np.uint32), np.arange(128, dtype=np.uint32):
            encoded = wire.field(v1.Stamp.TILES_FIELD_NUMBER, wire.packed(array))
            self.assertEqual(encoded, v1.Stamp(tiles=array.tolist()).SerializeToString())
