"""When a robot keeps its arms down whatever it feels: after it has been stopped, or has just been engaged."""

import math

from pamor_core.affect.point import Mood

_CHANGE = 0.08  # of the mood, in a straight line


class Composure:
    """It lasts until the robot is given something to do, or a new mood once the time is up."""

    def __init__(self) -> None:
        self._mood: Mood | None = None
        self._until = -math.inf

    def begin(self, mood: Mood, until: float) -> None:
        self._mood, self._until = mood, max(until, self._until)

    def holds(self, now: float, mood: Mood, is_busy: bool) -> bool:
        if self._mood is not None and now < self._until:
            self._mood = mood
        if is_busy or (self._mood is not None and math.dist(self._mood, mood) > _CHANGE):
            self._mood, self._until = None, -math.inf
        return self._mood is not None
