"""One client's side of the protocol, across reconnections. Frames go in and out, and it does no I/O."""

from collections import deque
from dataclasses import dataclass, field

from cotile import v1
from cotile.errors import Changed, error_of
from cotile.geometry import Rect
from cotile.session import wire
from cotile.session.outbox import Outbox
from cotile.session.replica import Replica

FORGOTTEN = "The server no longer knows whether it refused this edit. Check the map."


@dataclass(frozen=True)
class Visitor:
    """Another connection to the map. Its positions are in cells, and None while it is out of sight."""

    member: v1.Member
    cursor: v1.Spot | None = None
    viewport: v1.Viewport | None = None


@dataclass
class _Link:
    """What starts afresh with each connection."""

    greeted: bool = False
    welcomed: bool = False
    ping_due: bool = False
    subscription_sent: int = 0
    awaiting_area: bool = False
    presence_sent: v1.Presence | None = None
    visitors: dict[int, Visitor] | None = None


@dataclass
class _Gestures:
    """The `begin` edits that are open, outermost first."""

    begins: list[v1.Edit] = field(default_factory=list)

    @property
    def sparing(self) -> bool:
        return bool(self.begins) and self.begins[0].begin.spare

    def follow(self, edit: v1.Edit) -> None:
        if edit.HasField("end"):
            del self.begins[-1:]
        else:
            self.begins = [*self.begins, edit] if self.sparing else [edit]


class Session:
    def __init__(self, map_name: str, hello: v1.Hello) -> None:
        self.map_name = map_name
        self.welcome: v1.Welcome | None = None
        self.outbox = Outbox()
        self.replica = Replica(v1.Outline())
        self.answered = 0  # The last ticket whose answer has been reported.
        self.settled = 0  # The last of those that the outline shows. An ack can overtake the outline.
        self.revision = 0  # At which the replica was last complete.
        self.updates = 0  # Counts the messages that may have changed the replica.
        self.area = Rect()
        self.presence: v1.Presence | None = None
        self.worked = False  # This connection got something done, so its break is not one more failed try.
        self._hello = hello
        self._link = _Link()
        self._subscriptions = 0
        self._submitted_gestures = _Gestures()
        self._answered_gestures = _Gestures()
        self._marks: deque[tuple[int, v1.Edit]] = deque()  # Each unanswered begin and end, with its ticket.

    @property
    def in_gesture(self) -> bool:
        return bool(self._submitted_gestures.begins)

    @property
    def visitors(self) -> dict[int, Visitor] | None:
        return self._link.visitors

    @property
    def complete(self) -> bool:
        """Whether the replica equals the subscribed area at `revision`."""
        link = self._link
        subscribed = link.subscription_sent == self._subscriptions and not link.awaiting_area
        return link.welcomed and subscribed and not self.replica.partial

    def submit_edit(self, edit: v1.Edit) -> int:
        encoded = edit.SerializeToString()
        self.outbox.add(wire.entry(encoded))
        ticket = self.outbox.last_ticket
        if edit.WhichOneof("action") in ("begin", "end"):
            mark = v1.Edit.FromString(encoded)  # A copy, as the caller may use the message again.
            self._submitted_gestures.follow(mark)
            self._marks.append((ticket, mark))
        return ticket

    def subscribe(self, cells: Rect) -> None:
        self.area = cells
        self._subscriptions += 1

    def ping(self) -> None:
        self._link.ping_due = True

    def disconnect(self) -> None:
        self._link = _Link()
        self.worked = False

    def next_frame(self) -> bytes | None:
        if request := self._next_request():
            return bytes(request.SerializeToString())
        return self.outbox.next_frame() if self._link.welcomed else None

    def _next_request(self) -> v1.ClientMessage | None:
        link = self._link
        if not link.greeted:
            link.greeted = True
            return v1.ClientMessage(hello=self._hello)
        if link.ping_due:
            link.ping_due = False
            return v1.ClientMessage(ping=v1.Ping())
        if link.presence_sent is not self.presence:
            link.presence_sent = self.presence
            return v1.ClientMessage(presence=self.presence)
        if not link.welcomed or link.awaiting_area:
            return None
        if link.subscription_sent < self._subscriptions:
            link.subscription_sent = self._subscriptions
            link.awaiting_area = True
            return v1.ClientMessage(subscribe=v1.Subscribe(cells=self.area.message()))
        return None

    def receive(self, message: v1.ServerMessage) -> list[v1.Outcome]:
        """Returns the new outcomes in order, each numbered by its ticket. A goodbye raises its refusal."""
        outcomes = []
        match message.WhichOneof("kind"):  # What a newer server has added matches nothing.
            case "welcome":
                outcomes = self._welcome(message.welcome)
            case "update":
                self._update(message.update)
            case "ack":
                self.replica.partial |= message.ack.partial
                # A write that changes nothing sends no update, but a condition needs its revision.
                if self.complete:
                    self.revision = message.ack.revision
                outcomes = self._acknowledge(message.ack)
            case "company":
                self._company(message.company)
            case "renamed":
                self.map_name = message.renamed
            case "goodbye":
                raise error_of(message.goodbye)
        self.worked |= self.complete and not self.outbox
        return outcomes

    def _welcome(self, welcome: v1.Welcome) -> list[v1.Outcome]:
        self._link.welcomed = True
        self.welcome = welcome
        self.map_name = welcome.map
        self._hello.map_id = welcome.map_id
        self.replica = Replica(welcome.outline)
        if self.outbox.welcome(welcome):
            self._reopen_gesture()
        return self._acknowledge(welcome.ack)

    def _reopen_gesture(self) -> None:
        if self._answered_gestures.sparing:
            raise Changed(
                "The server no longer knows of this sparing run, as after a restored backup, so the rest "
                "of it was not sent. Start the run again."
            )
        already_repeated = self.outbox.answered < self.answered
        if self._answered_gestures.begins and not already_repeated:
            self.outbox.repeat(wire.entry(self._answered_gestures.begins[0].SerializeToString()))

    def _update(self, update: v1.Update) -> None:
        self.replica.apply(update)
        self.updates += 1
        self.settled = self.answered
        if update.HasField("area"):
            self._link.awaiting_area = False
        if self.complete:
            self.revision = update.revision

    def _acknowledge(self, ack: v1.Ack) -> list[v1.Outcome]:
        self.outbox.acknowledge(ack.through)
        fresh = range(self.answered + 1, self.outbox.answered + 1)
        self.answered += len(fresh)
        self.worked |= bool(fresh)
        if not ack.partial:
            self.settled = self.answered
        while self._marks and self._marks[0][0] <= self.answered:
            self._answered_gestures.follow(self._marks.popleft()[1])

        forgotten = range(fresh.start, min(fresh.stop, self.outbox.ticket_of(ack.forgotten) + 1))
        outcomes = {ticket: v1.Outcome(number=ticket, notice=FORGOTTEN) for ticket in forgotten}
        for outcome in ack.outcomes:
            if (ticket := self.outbox.ticket_of(outcome.number)) in fresh:
                outcome.number = ticket
                outcomes[ticket] = outcome
        return list(outcomes.values())

    def _company(self, company: v1.Company) -> None:
        visitors = dict(self._link.visitors or {})
        for arrival in company.arrived:
            visitors[arrival.id] = Visitor(arrival.member)
        for moved in company.whereabouts:
            if known := visitors.get(moved.visitor):
                cursor = moved.cursor if moved.HasField("cursor") else None
                viewport = moved.viewport if moved.HasField("viewport") else None
                visitors[moved.visitor] = Visitor(known.member, cursor, viewport)
        for left in company.left:
            visitors.pop(left, None)
        self._link.visitors = visitors
