"""The keyboard mode's terminal: keys in, and one line of status out. Importing this needs ROS."""

import os
import select
import sys
import termios
import time
import tty
from contextlib import ExitStack, suppress
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rich.live import Live
from rich.text import Text

from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError
from pamor_teleop.controls import Controls, Lease
from pamor_teleop.keyboard.keys import HELP, RELEASE_QUESTION, Keyboard
from pamor_teleop.watch import StackMonitor

POLL_SECONDS = 0.02
DRAW_SECONDS = 0.1


class Terminal(ExitStack):
    """Works while its node spins. On exit the terminal is as it was."""

    def __init__(self, node: Node) -> None:
        super().__init__()
        if not sys.stdin.isatty():
            raise PamorError("The keyboard mode needs a terminal. From a program, use `pamor send`")
        self._watch = StackMonitor(node)
        controls = Controls(node, self._watch.note, self._watch.note)
        self.lease = Lease(controls)
        self.keyboard = Keyboard(controls, self.lease)
        self._live = Live(auto_refresh=False)
        self._shown = ""
        steady = Clock(clock_type=ClockType.STEADY_TIME)  # a step of the wall clock must not make the keys deaf
        node.create_timer(POLL_SECONDS, self._read, clock=steady)
        node.create_timer(DRAW_SECONDS, self._draw, clock=steady)

    def __enter__(self) -> "Terminal":
        self.callback(self._restore, termios.tcgetattr(sys.stdin))
        tty.setcbreak(sys.stdin)
        print(HELP, flush=True)
        self._live.start()
        return self

    def _restore(self, settings: list[Any]) -> None:
        with suppress(OSError, termios.error):  # the terminal may have been closed
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, settings)
            self._live.stop()

    def _read(self) -> None:
        self.lease.renew()
        if select.select([sys.stdin], [], [], 0)[0]:
            typed = os.read(sys.stdin.fileno(), 1024) or b"q"
            self.keyboard.type(typed.decode(errors="replace"), time.monotonic(), self._watch.look().commanded)

    def _draw(self) -> None:
        snapshot = self._watch.look()
        affects = f"commanded {_point(snapshot.commanded)} | executed {_point(snapshot.executed)}"
        status = f"{snapshot.state or 'no tracker'} | {snapshot.action or 'no action'} | {affects}"
        shown = "\n".join([status, *([RELEASE_QUESTION] if self.keyboard.asking else snapshot.notices)])
        if shown != self._shown:
            self._shown = shown
            self._live.update(Text(shown), refresh=True)


def _point(mood: Mood | None) -> str:
    return " ".join(f"{value:+.2f}" for value in mood) if mood else "-"
