"""The way from a program to a robot's executives, and what has come back along it."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Condition

from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Cancel, Hush, Stop
from pamor_core.commands.request import Request
from pamor_core.commands.result import Feedback, Result, Status
from pamor_core.errors import PamorError

HALT_SECONDS = 3.0  # that a program which is ending waits to hear of its stop


@dataclass(eq=False)
class Ticket:
    """A request that has been sent, and what has been heard of it."""

    request: Request
    robot: str | None = None  # whose answer counts; None if only one body gives any
    answers: dict[str, Result] = field(default_factory=dict)  # the latest of each robot
    feedback: Feedback | None = None
    sent_at: float = field(default_factory=time.monotonic)

    @property
    def result(self) -> Result | None:
        return next((each for each in list(self.answers.values()) if self.counts(each.robot)), None)

    @property
    def has_ended(self) -> bool:
        return (result := self.result) is not None and result.is_final

    @property
    def progress(self) -> float:
        if (result := self.result) and result.is_final:
            return result.progress
        return self.feedback.progress if self.feedback else 0.0

    def counts(self, robot: str) -> bool:
        return self.robot in (None, robot)


class Link(ABC):
    """Any thread may call it. A subclass delivers the requests, and calls `_hear` with what becomes of them."""

    def __init__(self) -> None:
        self._changed = Condition()  # its lock guards the tickets
        self._tickets: dict[str, Ticket] = {}  # by id
        self._is_closed = False
        self.stops = self.hushes = 0  # that a body has obeyed, whoever sent them

    @property
    def open_tickets(self) -> list[Ticket]:
        with self._changed:
            return [ticket for ticket in self._tickets.values() if not ticket.has_ended]

    def reach(self, request: Request) -> None:  # noqa: B027
        """Wait until a body could hear the request, or raise PamorError."""

    def post(self, request: Request) -> Ticket:
        """Send a request, without waiting for anything."""
        with self._changed:
            self._check_open()
            ticket = self._ticket_for(request)
            self._deliver(ticket.request)
            self._tickets = {each.request.id: each for each in (*self.open_tickets, ticket)}
        return ticket

    def cancel(self, ticket: Ticket) -> None:
        """Ask that a request should end. Its own result is the answer."""
        with self._changed:
            if not ticket.has_ended:
                self._check_open()
                self._deliver(Request(Cancel(), ticket.request.id))

    def halt(self) -> None:
        """Stop every body, for a program that is ending and cannot wait until they are at rest."""
        if not self._is_closed:
            ticket = self.post(Request(Stop()))
            self.wait(lambda: ticket.result, HALT_SECONDS)

    def wait(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Whether the condition came true in time. It is tested whenever something has been heard."""
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._is_closed, None if seconds == math.inf else seconds)
            if condition():
                return True
            self._check_open()
            return False

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    @property
    @abstractmethod
    def mood(self) -> Mood:
        """The mood in force."""

    @abstractmethod
    def feel(self, mood: Mood) -> None:
        """Put a mood in force."""

    @abstractmethod
    def _ticket_for(self, request: Request) -> Ticket:
        """A ticket with the request as this link sends it."""

    @abstractmethod
    def _deliver(self, request: Request) -> None:
        """Hand a request over, without waiting."""

    def _hear(self, report: Result | Feedback) -> None:
        with self._changed:
            if isinstance(report, Result) and report.status is Status.ACCEPTED:
                self.stops += report.understood == Stop().kind
                self.hushes += report.understood == Hush().kind
            ticket = self._tickets.get(report.id)
            if not ticket or (ticket.has_ended and ticket.counts(report.robot)):
                return
            if isinstance(report, Result):
                ticket.answers[report.robot] = report
            elif ticket.counts(report.robot):
                ticket.feedback = report
            self._changed.notify_all()

    def _check_open(self) -> None:
        if self._is_closed:
            raise PamorError("The connection to the robot is closed")
