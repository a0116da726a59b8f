"""Whether an operator is holding the space bar, or the deadman of a pad. Importing this needs ROS."""

import math
import os
import select
import sys
import termios
import time
import tty
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from rclpy.node import Node

from pamor_core.ros import topics
from pamor_teleop.joystick.pad import Joystick
from pamor_teleop.joystick.pad_profile import DEFAULT_PROFILE, load_profile
from pamor_teleop.settings import MuxSettings

# A terminal tells of no key's release, so a key is held for as long as it keeps repeating.
_LONGEST_REPEAT = 0.2  # s


class Deadman(ExitStack):
    """Hears the pads while its node spins, and the terminal at each `is_held`. On exit the terminal is as it was."""

    def __init__(self, node: Node, pad: str) -> None:
        super().__init__()
        profiles = {topics.JOY: load_profile(pad), topics.REMOTE: load_profile(DEFAULT_PROFILE).stick_only()}
        self._pads = [Joystick(profile, MuxSettings().pad_timeout) for profile in profiles.values()]
        for topic, joystick in zip(profiles, self._pads, strict=True):
            topic.subscribe(node, partial(self._on_joy, joystick))
        self._has_terminal = sys.stdin.isatty()
        self._pressed_at = self._repeated_at = -math.inf

    def __enter__(self) -> "Deadman":
        if self._has_terminal:
            self.callback(self._restore, termios.tcgetattr(sys.stdin))
            tty.setcbreak(sys.stdin)
        return self

    def is_held(self) -> bool:
        now = time.monotonic()
        if self._has_terminal and select.select([sys.stdin], [], [], 0)[0]:
            self._on_keys(now, os.read(sys.stdin.fileno(), 1024))
        return now - self._repeated_at < _LONGEST_REPEAT or any(pad.stick(now) is not None for pad in self._pads)

    def _on_keys(self, now: float, typed: bytes) -> None:
        if typed.endswith(b" "):
            if now - self._pressed_at < _LONGEST_REPEAT or typed.endswith(b"  "):
                self._repeated_at = now
            self._pressed_at = now

    def _on_joy(self, joystick: Joystick, message: Any) -> None:
        stamp = message.header.stamp
        joystick.read(time.monotonic(), message.axes, message.buttons, stamp.sec + 1e-9 * stamp.nanosec)

    def _restore(self, settings: list[Any]) -> None:
        with suppress(OSError, termios.error):  # the terminal may have been closed
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, settings)
