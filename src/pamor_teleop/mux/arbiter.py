"""Which affect is in force: the stick's while one is held, else the last one commanded, or that of the words
being spoken. Changes are eased.
"""

import math

import numpy as np

from pamor_core.affect.point import Affect, Mood
from pamor_core.speech.mood import mood_in_force
from pamor_core.speech.score import ScoreReader

# A critically damped step response, 1 - (1 + x) exp(-x), reaches 90% at this x.
_NINETY_PERCENT = 3.8897
_STICK_HASTE = 4.0  # times as quickly as a command is eased


class Easing:
    """Two equal first-order lags in series: it starts from rest, and never overshoots."""

    def __init__(self, seconds: float) -> None:
        """`seconds` is the time to cover 90% of a step."""
        self._rate = _NINETY_PERCENT / seconds
        self._inner = np.zeros(3)
        self._outer = np.zeros(3)

    @property
    def mood(self) -> Mood:
        return Mood(*self._outer.clip(-1, 1).tolist())

    def advance(self, goal: Affect | Mood, elapsed: float) -> Affect:
        """Integrated exactly, so a late tick cannot overshoot."""
        aim, x = np.array(Mood(*goal)), self._rate * elapsed
        inner, outer = self._inner - aim, self._outer - aim
        self._inner = aim + inner * math.exp(-x)
        self._outer = aim + (outer + inner * x) * math.exp(-x)
        return self.mood.affect


class AffectMux:
    def __init__(self, ease_seconds: float, now: float) -> None:
        self.commanded: Affect | Mood = Affect()
        self.source = "none"
        self.speech = ScoreReader()
        self._easing = Easing(ease_seconds)
        self._ticked_at = now
        self._commanded_at = -math.inf

    @property
    def in_force(self) -> Mood:
        """What the last `tick` returned, with its dominance."""
        return self._easing.mood

    def command(self, affect: Affect | Mood, source: str, given_at: float) -> None:
        """The newest command wins. A word is dated by its arrival, since looking it up can be slow."""
        if given_at >= self._commanded_at:
            self.commanded, self.source, self._commanded_at = affect, source, given_at

    def tick(self, now: float, stick: Affect | Mood | None = None) -> Affect:
        elapsed, self._ticked_at = now - self._ticked_at, now
        if stick:  # a thumb has eased it already
            return self._easing.advance(stick, _STICK_HASTE * elapsed)
        return self._easing.advance(mood_in_force(Mood(*self.commanded), self.speech.score(now)), elapsed)
