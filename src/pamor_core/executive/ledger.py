"""Remembers what each request was answered, so that one sent twice is answered twice and performed once."""

from dataclasses import dataclass

from pamor_core.commands.request import Request
from pamor_core.commands.result import Result
from pamor_core.errors import PamorError

REMEMBERED = 1000  # finished requests


@dataclass
class _Entry:
    fingerprint: int
    latest: Result | None = None

    @property
    def is_finished(self) -> bool:
        return self.latest is not None and self.latest.is_final


class Ledger:
    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self._unsent: list[Result] = []

    def is_new(self, request: Request) -> bool:
        """Note a request's arrival. If the same one came lately, its latest result is sent again.

        A finished request's id may serve for another, as a restarted sender counts from 1 again.
        """
        if not request.id:
            return True
        entry, fingerprint = self._entries.get(request.id), request.fingerprint()
        if entry and entry.fingerprint == fingerprint:
            self._unsent += filter(None, [entry.latest])
            return False
        if entry and not entry.is_finished:
            raise PamorError(f"The id {request.id!r} belongs to another request, which has not ended")
        self._entries.pop(request.id, None)
        self._entries[request.id] = _Entry(fingerprint)
        if len(self._entries) > REMEMBERED:
            self._entries.pop(next((id for id, each in self._entries.items() if each.is_finished), ""), None)
        return True

    def record(self, result: Result) -> None:
        self.send(result)
        if entry := self._entries.get(result.id):
            entry.latest = result

    def send(self, result: Result) -> None:
        """For an answer that is not the latest of its id's request."""
        self._unsent.append(result)

    def take(self) -> list[Result]:
        """The results to publish, oldest first."""
        unsent, self._unsent = self._unsent, []
        return unsent
