"""What a standing robot does when nothing is asked of it: it fidgets, and now and then shows its mood."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.language.understood import Intent
from pamor_core.motion.window import FPS
from pamor_generator.plan.channels import Plan, free_frames
from pamor_generator.plan.displays import DISPLAYS, RELIEF, Displays, cut_short, entered_from, varied
from pamor_generator.plan.fidgets import POSTURE, Fidgets
from pamor_generator.requests.envelope import Envelope
from pamor_generator.requests.plans_ahead import PlansAhead
from pamor_generator.requests.reader import gestures_of
from pamor_generator.settings import GeneratorSettings

STILL_AFTER_STOP = 10.0  # s
STILL_AFTER_COMMAND = 2.0  # s; also after a restart, since the tracker joins only a stream that is at rest
SHARP_CHANGE = 0.6  # of the mood, in a straight line, within `_MEMORY`
_MEMORY = 2.0  # s
_SETTLING, _SETTLED = 0.25, 0.1  # a mood has arrived once it has moved, in so many s, less than so far
_REACTION_PERIOD = 3.0  # s; a mood that keeps jumping does not jerk the arms about
_PAUSES = (7.0, 20.0)  # s between displays
_AHEAD = 1.6  # s that stay scheduled. Frames added any nearer would have the model sample its window again
_CHUNK_FRAMES = 20
_SHOWN = {name for names in (*DISPLAYS.values(), RELIEF) for name in names}


class Idle:
    """Call `next` for each window in which the robot only stands, and `interrupt` for every other."""

    def __init__(self, settings: GeneratorSettings, envelope: Envelope) -> None:
        self._rng = np.random.default_rng(None if settings.seed < 0 else [settings.seed, 1])
        self._gestures, self._fidgets = gestures_of(settings), Fidgets(self._rng)
        self._displays, self._plans = Displays(), PlansAhead(envelope, self._intent_of)
        self._size = 0.0 if settings.arms_only else 1.0
        self._moods: deque[tuple[float, Mood]] = deque()
        self._frames = free_frames(0)  # those that are scheduled, up to `_end`
        self._still_until = self._end = self._display_due = self._reacted_at = -math.inf
        self._display_times = (-math.inf, -math.inf)
        self._last_shown = ""
        self.display = ""  # the gesture that the latest plan shows, if any

    def interrupt(self, now: float, is_stop: bool = False) -> None:
        """Whatever was scheduled has been dropped."""
        self._still_until = max(self._still_until, now + (STILL_AFTER_STOP if is_stop else STILL_AFTER_COMMAND))
        self._end = -math.inf

    def next(self, now: float, mood: Mood) -> tuple[float, Plan] | None:
        """A plan and the time of its first frame, if one is due. It replaces what was scheduled from then on."""
        if self._still_until == -math.inf:
            self.interrupt(now)
        if not self._plans.are_ready(_SHOWN) or now < self._still_until:
            return None
        if self._end < now:
            self._begin(now)
        self._frames = self._frames[-max(round((self._end - now) * FPS), 1) :]
        before = self._sharply_left(now, mood)
        if before and (display := self._chosen(self._displays.reactions(before, mood))):
            return self._reacting(now, varied(display, mood, self._rng))
        if self._end - now > _AHEAD:
            return None
        if self._end >= self._display_due and (display := self._chosen(self._displays.of(mood))):
            return self._showing(entered_from(self._frames[-1], varied(display, mood, self._rng)))
        self.display, frames = "", self._fidgets.frames(_CHUNK_FRAMES, mood)
        frames[:, POSTURE] *= self._size
        return self._added(frames)

    def _begin(self, now: float) -> None:
        self._frames, self._end, self._display_times = free_frames(1), now, (now, now)
        self._frames[:, POSTURE] = 0
        self._display_due = now + self._rng.uniform(*_PAUSES) / 2
        self._fidgets.begin()
        self._moods.clear()

    def _sharply_left(self, now: float, mood: Mood) -> Mood | None:
        """The mood that was left, once the new one has settled. Each change is told once."""
        self._moods.append((now, mood))
        if now < self._reacted_at + _REACTION_PERIOD:
            return None
        before = max((each for _, each in self._moods), key=lambda each: math.dist(each, mood))
        is_settled = all(math.dist(each, mood) < _SETTLED for time, each in self._moods if time >= now - _SETTLING)
        if is_settled and math.dist(before, mood) >= SHARP_CHANGE:
            self._moods = deque([(now, mood)])
            return before
        while self._moods[0][0] < now - _MEMORY:
            self._moods.popleft()
        return None

    def _chosen(self, names: Sequence[str]) -> Plan | None:
        """One of those that the envelope allows, and not the last one again if there is another."""
        for name in sorted(self._rng.permutation(names).tolist(), key=lambda name: name == self._last_shown):
            if plan := self._plans.get(name):
                self.display = self._last_shown = name
                return plan
        return None

    def _intent_of(self, name: str) -> Intent | None:
        gesture = self._gestures.get(name)  # a user's file can replace it, or take its name as a phrase
        return Intent(name, gesture=gesture, recipe=gesture.recipe) if gesture else None

    def _reacting(self, now: float, display: Array) -> tuple[float, Plan]:
        """From the frame that is due now. A display that is under way first takes the arms down."""
        start, end = self._display_times
        remaining = max(round((end - now) * FPS), 1) if start <= now else 1
        way_out = cut_short(self._frames[:remaining])
        self._reacted_at, self._end, self._frames = now, self._end - len(self._frames) / FPS, free_frames(0)
        return self._showing(np.vstack([way_out, entered_from(way_out[-1], display)]))

    def _showing(self, frames: Array) -> tuple[float, Plan]:
        self._display_times = self._end, self._end + len(frames) / FPS
        self._display_due = self._display_times[1] + self._rng.uniform(*_PAUSES)
        self._fidgets.begin()
        return self._added(frames)

    def _added(self, frames: Array) -> tuple[float, Plan]:
        start, self._end, self._frames = self._end, self._end + len(frames) / FPS, np.vstack([self._frames, frames])
        return start, Plan(frames)
