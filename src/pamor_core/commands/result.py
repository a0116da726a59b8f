"""What becomes of a request, as the JSON on the topics `result` and `feedback` spells it."""

import json
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

import msgspec

from pamor_core.commands.request import G1
from pamor_core.errors import PamorError

R = TypeVar("R", bound="_Report")


class Status(str, Enum):
    """`accepted` and then one of `done` and `interrupted`; or `refused` alone."""

    ACCEPTED = "accepted"
    DONE = "done"
    INTERRUPTED = "interrupted"
    REFUSED = "refused"

    def __str__(self) -> str:
        return self.value


class _Report:
    def to_json(self) -> str:
        return json.dumps(msgspec.to_builtins(self))

    @classmethod
    def from_json(cls: type[R], message: str) -> R:
        try:
            return msgspec.convert(json.loads(message), cls)
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            raise PamorError(f"This is no {cls.__name__.lower()}: {error}") from error


@dataclass(frozen=True)
class Result(_Report):
    """What became of a request. A prompt on `text` has an empty `id`."""

    id: str
    status: Status
    understood: str = ""
    ignored: tuple[str, ...] = ()  # the words that had no effect
    reason: str = ""  # for a refusal or an interruption
    robot: str = G1
    progress: float = 0.0  # how much of it was done, from 0 to 1

    @property
    def is_final(self) -> bool:
        return self.status is not Status.ACCEPTED

    def __str__(self) -> str:
        line = ": ".join(filter(None, (self.status.value, self.understood)))
        line += f" (ignored: {' '.join(self.ignored)})" if self.ignored else ""
        return line + (f"{'.' if self.understood else ':'} {self.reason}" if self.reason else "")


@dataclass(frozen=True)
class Feedback(_Report):
    """How far a running request has got, from 0 to 1, and the step in hand."""

    id: str
    progress: float
    step: str
    robot: str = G1
