"""What a robot's commands return."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, fields
from typing import Any

from pamor.client.link import Link, Ticket
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError


class NotDone(PamorError):
    """A strict robot's request was refused or interrupted."""

    def __init__(self, result: Result) -> None:
        super().__init__(str(result))
        self.result = result


class Goal(Result):
    """A request's result, as it stood when the call returned. `wait` and `cancel` bring it up to date.

    `progress` and `step` follow the robot by themselves. As a context manager, it is cancelled when the block ends.
    """

    def __init__(self, link: Link, ticket: Ticket, strict: bool, wait: bool) -> None:
        """It returns once the request is accepted or refused, or with `wait` once it has ended."""
        self._link, self.ticket, self._strict = link, ticket, strict
        self._follow(lambda: ticket.has_ended if wait else ticket.result)
        self._check()

    def __enter__(self) -> "Goal":
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(PamorError):  # a closed connection must not hide the block's own error
            self.cancel()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain result, with no connection."""
        return Result, astuple(self)

    @property
    def progress(self) -> float:
        """How much has been done, from 0 to 1."""
        return self.ticket.progress

    @property
    def step(self) -> str:
        """The part that is in hand; empty until the robot has reported one."""
        return self.ticket.feedback.step if self.ticket.feedback else ""

    def wait(self, timeout: float | None = None) -> "Goal":
        """Wait until it has ended, or for `timeout` s, after which its status is still `accepted`."""
        self._follow(lambda: self.ticket.has_ended, timeout)
        self._check()
        return self

    def cancel(self) -> "Goal":
        """End this request, and leave the others. That is no error for a strict robot."""
        self._link.cancel(self.ticket)
        self._follow(lambda: self.ticket.has_ended)
        return self

    def _follow(self, condition: Callable[[], object], seconds: float | None = None) -> None:
        try:
            self._link.wait(condition, seconds)
        except KeyboardInterrupt:
            self._link.halt()
            raise
        result = self.ticket.result
        vars(self).update({each.name: getattr(result, each.name) for each in fields(Result)})

    def _check(self) -> None:
        if self._strict and self.status in (Status.REFUSED, Status.INTERRUPTED):
            raise NotDone(self)
