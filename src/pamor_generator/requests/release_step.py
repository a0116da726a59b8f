"""Letting go of a held pose."""

from pamor_core.commands.commands import Release
from pamor_core.executive.body import MAIN
from pamor_generator.requests.director import Director
from pamor_generator.requests.step import ARMS, Step

_LOWERING = 1.0  # s


class ReleaseStep(Step):
    """It ends whatever the arms do, and leaves a walk running."""

    understood = "release"
    usual_seconds = _LOWERING

    def __init__(self, director: Director) -> None:
        self._director, self.typed, self._began_at = director, Release(), 0.0

    def check(self, now: float, queued: bool) -> None:
        self.layer = ARMS if self._director.is_walking and not queued else MAIN

    def start(self, now: float) -> None:
        self._director.release(now)
        self._began_at = now

    def advance(self, now: float) -> bool:
        return now - self._began_at >= _LOWERING
