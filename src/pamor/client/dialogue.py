"""The lines that `pamor reachy run` follows."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from threading import Event
from typing import TextIO

from pamor.client.reachy import Reachy
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError

HELP = "Type a prompt, or: feel WORD, say TEXT, look at X Y Z (metres), look ahead, stop. Ctrl-D ends."
_NUMBER = r"([-+]?(?:\d+\.?\d*|\.\d+))"
_POINT = re.compile(rf"look at {_NUMBER}[ ,]+{_NUMBER}[ ,]+{_NUMBER}", re.IGNORECASE)


def converse(robot: Reachy, first: Iterable[str], source: TextIO, stay: bool = False) -> None:
    """A typed line interrupts the one before. Any other is played to its end, and a refusal of it is an error."""
    is_typed = source.isatty()
    with suppress(KeyboardInterrupt):
        for line in chain(first, () if is_typed else source):
            if answer := follow(robot, line.lstrip("\ufeff"), wait=True):
                print(answer, flush=True)
        if is_typed:
            print(HELP, flush=True)
            for line in source:
                try:
                    print(follow(robot, line, wait=False), flush=True)
                except PamorError as error:
                    print(error, file=sys.stderr, flush=True)
        if stay:
            Event().wait()


def follow(robot: Reachy, line: str, wait: bool) -> str:
    """Act on one line, and say what came of it. What is refused or cut short raises PamorError."""
    line = line.strip()
    verb, _, rest = line.partition(" ")
    if not line:
        return ""
    if point := _POINT.fullmatch(line):
        robot.look_at(*map(float, point.groups()))
        return "looking there"
    if line.lower() == "look ahead":
        robot.look_ahead()
        return "looking ahead"
    if verb.lower() == "feel":
        return "feeling valence {:+.2f}, arousal {:+.2f}, dominance {:+.2f}".format(*robot.feel(rest))
    result = robot.say(rest, wait=wait) if verb.lower() == "say" else robot.do(line, wait=wait)
    if result.status in (Status.REFUSED, Status.INTERRUPTED):
        raise PamorError(str(result))
    return str(result)
