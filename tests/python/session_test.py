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

    def test_an_object_that_a_whole_chunk_may_have_replaced_is_not_kept(self) -> None:
        area = Rect(0, 0, 1, 1).message()
        self.session.subscribe(Rect(0, 0, 9, 9))
        sent(self.session)
        self.update(area=area)
        self.update(objects=[{"id": 5}])
        self.update(chunks=[{}])
        self.assertFalse(self.session.complete)

        for cells, chunks in (Rect(), v1.Rect()), (Rect(0, 0, 9, 9), area):
            self.assertEqual([Rect.of(message.subscribe.cells) for message in sent(self.session)], [cells])
            self.update(area=chunks)
        self.assertTrue(self.session.complete)
        self.assertEqual(self.session.replica.objects, {})

    def test_packed_numbers_are_protobufs(self) -> None:
        edges = [0, *(2**bits + step for bits in (7, 14, 21, 28) for step in (-1, 0)), 2**32 - 1]
        for array in np.array(edges, np.uint32), np.arange(128, dtype=np.uint32):
            encoded = wire.field(v1.Stamp.TILES_FIELD_NUMBER, wire.packed(array))
            self.assertEqual(encoded, v1.Stamp(tiles=array.tolist()).SerializeToString())
