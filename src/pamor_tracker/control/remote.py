"""Unitree's wireless remote, which arrives inside every state."""

import math
import struct
from dataclasses import dataclass
from functools import lru_cache

from pamor_core.robot.states import Request

_LAYOUT = struct.Struct("<2xH3f4xf16x")  # buttons, left x, right x, right y, left y
_HEADER = b"\x55\x51"  # so that an idle remote is not all zeros, as one that is off is; nothing reads it
BUTTONS = ("R1", "L1", "start", "select", "R2", "L2", "F1", "F2", "A", "B", "X", "Y", "up", "right", "down", "left")
_REQUESTS = {"Y": Request.RESET, "start": Request.STAND, "A": Request.ENGAGE}
EMERGENCY_STOP = frozenset({"L2", "B"})  # Unitree's own
REMOTE_TIMEOUT = 3.0  # s of all-zero bytes after which Unitree's SDK takes the remote to be off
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
        return _HEADER + _LAYOUT.pack(bits, self.left_x, self.right_x, self.right_y, self.left_y)[len(_HEADER) :]

    def as_joy(self) -> tuple[list[float], list[int]]:
        """Axes and buttons as game_controller_node gives them, where left is positive."""
        axes = [-self.left_x, self.left_y, -self.right_x, self.right_y, 0.0, 0.0]
        return axes, [int(name in self.held) for name in _JOY_BUTTONS]


class Buttons:
    """Turns presses into requests. A stop counts whatever else is held, and L2+B for as long as it is held.

    Any other button must go down alone, since with a second it is one of Unitree's chords: L1+A was the emergency
    stop of older firmware, and Select+Y waves. With `stops_only`, the rest of the remote is another controller's.
    """

    def __init__(self, stops_only: bool = False) -> None:
        self._stops_only = stops_only
        self._held = frozenset(BUTTONS)

    def request(self, data: bytes) -> Request | None:
        held = Remote.decode(data).held
        pressed, self._held = held - self._held, held
        if held >= EMERGENCY_STOP:
            return Request.DAMP
        if "B" in pressed:
            return Request.HOLD
        if self._stops_only or len(held) > 1:
            return None
        return next((_REQUESTS.get(name) for name in pressed), None)
