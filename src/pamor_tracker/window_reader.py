"""Serialised `window` messages to windows."""

from contextlib import suppress

import numpy as np
from rclpy.serialization import deserialize_message

from pamor_core import topics
from pamor_core.errors import PamorError
from pamor_core.window import WINDOW_FRAMES, Window
from pamor_tracker.stencil import STAMP, Stencil


class WindowReader:
    """A sender's windows differ only in their stamps and positions, so only its first is read in full."""

    def __init__(self) -> None:
        self._stencil: Stencil | None = None
        self._columns = np.empty(0, int)

    def __call__(self, data: bytes) -> Window:
        if not (holes := self._stencil and self._stencil.read(data)):
            return self._read_in_full(data)
        seconds, nanoseconds = STAMP.unpack(holes[0])
        positions = np.frombuffer(b"".join(holes[1:])).reshape(WINDOW_FRAMES, -1)
        return Window(seconds + nanoseconds * 1e-9, positions.take(self._columns, 1))

    def _read_in_full(self, data: bytes) -> Window:
        try:
            message = deserialize_message(data, topics.WINDOW.type)
        except (RuntimeError, ValueError) as error:
            raise PamorError("A window is not a readable JointTrajectory") from error
        window = topics.read_window(message)
        # Other numbers could be mistaken for the positions, and in another byte order those are not found.
        if not any(point.velocities or point.accelerations or point.effort for point in message.points):
            with suppress(ValueError):
                self._stencil = Stencil(data, [point.positions.tobytes() for point in message.points])
                self._columns = topics.window_columns(tuple(message.joint_names))
        return window
