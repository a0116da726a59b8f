"""The unit in which motion travels from the generator to the tracker."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from pamor_core.arrays import Array
from pamor_core.errors import PamorError

FPS = 20.0
WINDOW_FRAMES = 8
# The generator's promise, and the margin that the tracker can count on.
REFERENCE_SPEED_LIMIT = 10.0  # rad/s at any joint


@dataclass(frozen=True)
class Window:
    stamp: float  # s on the sender's clock, when the first frame is due
    qpos: Array  # [frames, 36], 1 / FPS apart, in the sender's own world frame
    stream: str = ""  # changes whenever the sender starts again from a stand; empty if the sender does not say


class GivenUp(NamedTuple):
    """The tracker has given up a stream of windows, and waits for a new one."""

    resets: int  # how many times it has done so
    reason: str
    is_breach: bool  # the robot was leaving the envelope, so the command must not be tried again

    def to_json(self) -> str:
        return json.dumps(self._asdict())

    @classmethod
    def from_json(cls, text: str) -> "GivenUp":
        try:
            return cls(**json.loads(text))
        except (ValueError, TypeError, RecursionError) as error:
            raise PamorError(f"tracker/given_up takes a JSON object with {', '.join(cls._fields)}") from error
