"""Follows the voice's score with the upper body, within the envelope."""

import math
from functools import lru_cache

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.language.intent import Interpreter
from pamor_core.motion.window import FPS
from pamor_core.speech.score import Score, ScoreReader
from pamor_generator.plan.channels import Plan
from pamor_generator.plan.speech import SPEECH, SpeechPlanner
from pamor_generator.requests.envelope import Envelope
from pamor_generator.requests.plans_ahead import PlansAhead
from pamor_generator.requests.reader import gestures_of
from pamor_generator.settings import GeneratorSettings

_NOTICED_FRAMES = 12  # a change to the plan that is further off can wait, and costs no replanning
_NOTICED_METRES = 0.004
_PLANNING_PERIOD, _RENEWAL = 0.09, 0.5  # s; a new stress is planned at once


class Gesticulation:
    """A live generator gives it a warm `interpreter`, since making one would delay the first stage direction."""

    def __init__(self, settings: GeneratorSettings, envelope: Envelope, interpreter: Interpreter | None = None) -> None:
        self._envelope, self._reader = envelope, ScoreReader()
        self._interpreter = lru_cache(maxsize=1)(lambda: interpreter or Interpreter(gestures=gestures_of(settings)))
        seed = settings.seed if settings.seed >= 0 else int(np.random.default_rng().integers(2**32))
        self._directions = PlansAhead(envelope, lambda prompt: self._interpreter().understand_listed(prompt))
        self._planner = SpeechPlanner(seed, self._directions.get)
        self._sent: tuple[int, Array] | None = None  # the last plan's first frame, and its frames
        self._sent_at = self._planned_at = -math.inf
        self._planned_for = Score()

    def hear(self, now: float, score: Score) -> None:
        if score.turn:
            self._envelope.check_allowed(SPEECH)
        self._reader.read(now, score)

    def stop(self) -> None:
        """The rest of this turn of talk moves nothing."""
        self._reader.stop()
        self._planner.clear()
        self._sent = None

    def next(self, now: float, mood: Mood) -> tuple[float, Plan] | None:
        """A plan and the time of its first frame, if the last one no longer serves."""
        score, first = self._reader.score(now), math.floor(now * FPS)
        is_unchanged = (score.turn, score.accents) == (self._planned_for.turn, self._planned_for.accents)
        if (not score.turn and self._sent is None) or (is_unchanged and now - self._planned_at < _PLANNING_PERIOD):
            return None
        if not self._directions.are_ready(each.prompt for each in score.directions if each.prompt):
            return None
        self._planned_for, self._planned_at = score, now
        self._planner.update(now, score, mood)
        if (plan := self._planner.plan(first / FPS)) is None:
            self._sent = None
            return None
        if self._sent and now - self._sent_at < _RENEWAL:
            old, new = self._sent[1][first - self._sent[0] :][:_NOTICED_FRAMES], plan.frames[:_NOTICED_FRAMES]
            if old.shape == new.shape and np.allclose(old, new, atol=_NOTICED_METRES, equal_nan=True):
                return None
        self._sent, self._sent_at = (first, plan.frames), now
        return first / FPS, plan
