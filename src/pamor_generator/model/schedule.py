"""Plans that are due at set times, as the gestures of speech are."""

import math
from enum import IntEnum

import numpy as np

from pamor_core.arrays import Array
from pamor_generator.plan.channels import Plan, free_frames

_KEPT_FRAMES = 60  # of the past, which a plan is smoothed with
_SPEECH_YIELDS = 0.3  # the share of the way to an emotion's own pose that talking hands go


class Layer(IntEnum):
    """The highest that has something due is shown, unless a gesture or an action uses the arms."""

    IDLE = 0  # over a stand
    SPEECH = 1  # over a stand or a gait
    HELD = 2  # a pose that lasts until it is released; likewise. A hand that it leaves free goes on talking
    MIRROR = 3  # a person's pose; likewise


class Schedule:
    """One layer's plan on the stream's clock. Times are in frames: seconds times `FPS`.

    What it leaves free follows the schedule `beneath` it. `yields` is as for a `Restyler`.
    """

    def __init__(self, yields: float = 0.0, beneath: "Schedule | None" = None) -> None:
        self.yields, self._beneath = yields, beneath
        self.clear()

    def clear(self) -> None:
        self._frames, self._pinned = free_frames(0), np.zeros((0, 2))
        self.start = self.end = -math.inf

    def put(self, start: float, plan: Plan, played: float) -> None:
        """Replace what was due from `start` on. What is well before the time `played` is forgotten."""
        earliest = max(self.start, played - _KEPT_FRAMES)
        kept = max(round(start - earliest), 0) if earliest < self.end else 0
        frames, pinned = self._rows(start - kept + np.arange(kept), holds=False)
        self._frames, self._pinned = np.vstack([frames, plan.frames]), np.vstack([pinned, plan.pinned])
        self.start, self.end = start - kept, start + len(plan.frames)

    def around(self, time: float, before: int, after: int) -> tuple[float, Plan]:
        """That many frames about a time, and when the first is due. Past the end, the last frame is held."""
        first = self.start + round(time - self.start) - before
        times = first + np.arange(before + after)
        frames, pinned = self._rows(times, holds=True)
        if self._beneath and times[0] < self._beneath.end:
            frames = np.where(np.isnan(frames), self._beneath._rows(times, holds=False)[0], frames)
        return first, Plan(frames, pinned)

    def _rows(self, times: Array, holds: bool) -> tuple[Array, Array]:
        frames, pinned = free_frames(len(times)), np.zeros((len(times), 2))
        if len(times):
            rows = np.rint(times - self.start).astype(int)
            if holds:
                rows = np.minimum(rows, len(self._frames) - 1)
            known = (rows >= 0) & (rows < len(self._frames))
            frames[known], pinned[known] = self._frames[rows[known]], self._pinned[rows[known]]
        return frames, pinned


def layered_schedules() -> dict[Layer, Schedule]:
    """An empty one for each layer, the highest first."""
    speech = Schedule(_SPEECH_YIELDS)
    held = Schedule(beneath=speech)
    return {Layer.MIRROR: Schedule(), Layer.HELD: held, Layer.SPEECH: speech, Layer.IDLE: Schedule()}
