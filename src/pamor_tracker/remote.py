"""Unitree's wireless remote, which arrives inside every state."""

import math
import struct
from dataclasses import dataclass
from functools import lru_cache

from pamor_tracker.states import Request

_LAYOUT = struct.Struct("<2xH3f4xf16x")  # buttons, left x, right x, right y, left y
BUTTONS = ("R1", "L1", "start", "select", "R2", "L2", "F1", "F2", "A", "B", "X", "Y", "up", "right", "down", "left")
_REQUESTS = {"B": Request.HOLD, "Y": Request.RESET, "start": Request.STAND, "A": Request.ENGAGE}  # the safest first
_SHIFTS = frozenset({"L2", "R1", "R2"})  # with these held, a button is one of Unitree's own chords
# The buttons of game_controller_node, in its order; the remote lacks some.
_JOY_BUTTONS = ("A", "B", "X", "Y", "select", "", "start", "", "", "L1", "R1", "up", "down", "left", "right")


@dataclass(frozen=True)
class Remote:
    """Sticks run from -1 to 1; right and up are positive."""

    held: frozenset[str] = frozenset()
    left_x: float = 0.0
    right_x: float = 0.0
    right_y: float = 0.0
    left_y: float = 0.0

    @classmethod
    @lru_cache(maxsize=1)  # every state repeats it
    def decode(cls, data: bytes) -> "Remote":
        bits, *sticks = _LAYOUT.unpack(data)
        held = frozenset(name for bit, name in enumerate(BUTTONS) if bits >> bit & 1)
        return cls(held, *(min(max(value, -1.0), 1.0) if math.isfinite(value) else 0.0 for value in sticks))

    def encode(self) -> bytes:
        bits = sum(1 << BUTTONS.index(name) for name in self.held)
        return _LAYOUT.pack(bits, self.left_x, self.right_x, self.right_y, self.left_y)

    def as_joy(self) -> tuple[list[float], list[int]]:
        """Axes and buttons as game_controller_node gives them, where left is positive."""
        axes = [-self.left_x, self.left_y, -self.right_x, self.right_y, 0.0, 0.0]
        return axes, [int(name in self.held) for name in _JOY_BUTTONS]


class Buttons:
    """Turns presses into requests. Select acts for as long as it is held; any other must be seen to go down."""

    def __init__(self) -> None:
        self._held = frozenset(BUTTONS)

    def request(self, data: bytes) -> Request | None:
        held = Remote.decode(data).held
        pressed, self._held = held - self._held, held
        if "select" in held:
            return Request.DAMP
        for name, request in _REQUESTS.items():
            if name in pressed and (request is Request.HOLD or not held & _SHIFTS):
                return request
        return None
