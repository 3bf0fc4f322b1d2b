"""A client's unanswered edits, sent until the server has taken each exactly once."""

from collections import deque
from itertools import islice

from cotile import v1
from cotile.errors import TooLarge
from cotile.geometry import Point
from cotile.session.frames import Entry, frame_of

BYTES_MAX = 64 << 20
BATCH_BYTES = 256 << 10  # A larger edit goes alone.
BATCH_EDITS = 16_384
ENVELOPE_BYTES = 56  # Enough for the other fields of a message of edits.


class Outbox:
    """An edit's ticket (1, 2, 3 and so on) never changes. Its number on the wire may, after a restore."""

    def __init__(self) -> None:
        self.answered = 0  # The ticket before that of the first edit here.
        self.edits_max = 0
        self.edit_bytes_max = 0
        self._edits: deque[Entry] = deque()
        self._bytes = 0
        self._through = 0  # The number before that of the first edit here.
        self._in_flight = 0  # How many were sent on this connection.
        self._ever_sent = 0  # How many were sent on any, under the numbers that they have now.
        self._epoch = ""
        self._reused_numbers = False

    def __len__(self) -> int:
        return len(self._edits)

    def has_room(self) -> bool:
        return len(self._edits) < self.edits_max and self._bytes < BYTES_MAX

    @property
    def last_ticket(self) -> int:
        return self.answered + len(self._edits)

    def add(self, entry: bytes, point: Point | None = None) -> None:
        if len(entry) > self.edit_bytes_max:
            raise TooLarge(
                f"The edit takes {len(entry)} bytes, and a message holds {self.edit_bytes_max}. "
                "Send it in parts."
            )
        self._edits.append((entry, point))
        self._bytes += len(entry)

    def repeat(self, entry: bytes) -> None:
        """Puts an answered edit back at the front. Call it only right after renumbering."""
        self._edits.appendleft((entry, None))
        self._bytes += len(entry)
        self.answered -= 1

    def next_frame(self) -> bytes | None:
        end = min(len(self._edits), self.edits_max, self._in_flight + BATCH_EDITS)
        if self._in_flight >= end:
            return None
        numbers = v1.Edits(first=self._through + self._in_flight + 1, confirmed=self._through)
        bytes_max = min(BATCH_BYTES, self.edit_bytes_max)
        frame, count = frame_of(numbers, islice(self._edits, self._in_flight, end), bytes_max)
        self._in_flight += count
        self._ever_sent = max(self._ever_sent, self._in_flight)
        return frame

    def welcome(self, welcome: v1.Welcome) -> bool:
        """Returns whether it renumbered the edits, as the server knows nothing of the answered ones."""
        self.edits_max = welcome.limits.unacknowledged_edits
        self.edit_bytes_max = welcome.limits.message_bytes - ENVELOPE_BYTES
        self._in_flight = 0
        # A count that cannot be ours comes from an older backup, or from a server that has forgotten us.
        # A newer backup's count holds, unless its numbers may be those of other edits.
        epoch, self._epoch = self._epoch, welcome.epoch
        is_ours = epoch != "" and 0 <= welcome.ack.through - self._through <= self._ever_sent
        if is_ours and (welcome.epoch == epoch or not self._reused_numbers):
            return False
        self._reused_numbers |= epoch != ""
        self._through = welcome.ack.through
        self._ever_sent = 0
        return True

    def ticket_of(self, number: int) -> int:
        return number - self._through + self.answered

    def acknowledge(self, through: int) -> None:
        # It may cover more than this connection has sent: the server was still saving the last one's edits.
        count = max(0, min(through - self._through, self._ever_sent))
        for _ in range(count):
            self._bytes -= len(self._edits.popleft()[0])
        self.answered += count
        self._through += count
        self._ever_sent -= count
        self._in_flight = max(0, self._in_flight - count)
