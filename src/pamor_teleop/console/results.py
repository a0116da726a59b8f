"""The latest requests and what became of them, whoever sent them."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pamor_core.commands.commands import Resume
from pamor_core.commands.request import G1
from pamor_core.commands.result import Result, Status

KEPT, SHOWN = 64, 4
_LONGEST = 300  # characters of anything that a result says
_SPOKEN = ("say ", "speech")  # how the results of the voice begin


class ResultRow(NamedTuple):
    status: str  # a result's, or "queued"
    text: str
    detail: str = ""


class ResultLog:
    """One thread adds, and any may ask for the rows."""

    def __init__(self) -> None:
        self._results: tuple[tuple[float, Result], ...] = ()  # each with the time at which it was heard

    def add(self, now: float, result: Result) -> None:
        """It takes the place of the earlier answer to its request."""
        if result.understood == Resume().kind:  # each grip of a stick would push a request out of view
            return
        results = list(self._results)
        earlier = next((index for index, (_, each) in enumerate(results) if _answers(result, each)), len(results))
        results[earlier : earlier + 1] = [(now, result)]
        self._results = tuple(results[-KEPT:])

    def rows(self, queue: str, has_ended: Callable[[str, float], bool]) -> list[ResultRow]:
        """Oldest first, and then those that wait. `queue` is the generator's JSON list of what it understood.

        `has_ended` tells whether the node of a name has died since a time, and so will never finish what it accepted.
        """
        waiting = _listed(queue)
        unmatched = list(waiting)
        rows: list[ResultRow] = []
        for heard_at, result in reversed(self._results):
            if not result.is_final and has_ended(node := _performer(result), heard_at):
                result = replace(result, status=Status.INTERRUPTED, reason=f"The {node} node has ended")
            if result.status is Status.ACCEPTED and result.robot == G1 and result.understood in unmatched:
                unmatched.remove(result.understood)
            elif len(rows) < SHOWN:
                rows.insert(0, _row(result))
        if len(waiting) > SHOWN:
            waiting[SHOWN - 1 :] = [f"and {len(waiting) - SHOWN + 1} more"]
        return rows + [ResultRow("queued", text[:_LONGEST]) for text in waiting]


def _answers(result: Result, earlier: Result) -> bool:
    if (result.robot, result.id) != (earlier.robot, earlier.id):
        return False
    # Prompts on `text` share the empty id.
    ends_it = not earlier.is_final and result.status in (Status.DONE, Status.INTERRUPTED)
    return bool(result.id) or result == earlier or (ends_it and result.understood == earlier.understood)


def _performer(result: Result) -> str:
    """The name of the node that performs the request."""
    if result.understood.startswith(_SPOKEN):
        return "voice"
    return "generator" if result.robot == G1 else "reachy_bridge"


def _row(result: Result) -> ResultRow:
    text = result.understood if result.robot == G1 else f"{result.robot.capitalize()}: {result.understood}"
    ignored = f"Ignored: {' '.join(result.ignored)}" if result.ignored else ""
    detail = ". ".join(filter(None, (ignored, result.reason)))
    return ResultRow(result.status.value, text[:_LONGEST], detail[:_LONGEST])


def _listed(queue: str) -> list[str]:
    try:
        return [str(entry) for entry in json.loads(queue)]
    except (ValueError, TypeError):
        return []
