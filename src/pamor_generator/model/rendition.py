"""One performance of a plan: the way in from wherever the body is, and the clock by which the plan is read."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from pamor_core.arrays import Array, smoothstep
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_generator.model.features import ramp
from pamor_generator.model.priors import PLAN_FRAMES
from pamor_generator.model.schedule import Schedule
from pamor_generator.plan import channels
from pamor_generator.plan.channels import HANDS, HEIGHT, PLACES, TRUNK, VECTORS, Plan
from pamor_generator.plan.restyle import Restyler, on_the_way, tempo

STRONGEST_MOOD = 1.2
_MOOD_FRAMES = 4.0  # the time constant with which a playing plan follows a new mood
_NEAR, _HAND_SPEED, _TRUNK_LEVER = 0.12, 0.6, 0.4  # m, m/s, m a radian: the way in takes time only from further away
_MERGING_FRAMES = 10  # of the plan, over which the rest of the way in is made up
_SKIPPED_FRAMES, _STIRRING = 5, 0.025  # a plan's slow start is cut by so much at most, up to a movement of this many m
_MARGIN = 5  # frames that smoothing needs on each side
_STEPS = np.arange(-_MARGIN, PLAN_FRAMES[-1] + _MARGIN + 1)
_WINDOW = slice(_MARGIN + 1, _MARGIN + 1 + WINDOW_FRAMES)
_BEFORE, _AFTER = 25, 40  # frames of a schedule that are restyled for one window
_SCHEDULED_HOLD = 0.7  # how firmly a scheduled hand is held at least, since the model would round off a quick stroke


@dataclass(frozen=True)
class Guide:
    """What one window is to do."""

    plan: Array  # [7, 25], for the model
    targets: Array  # [8, 25], the channels of each frame
    held: Array  # [8, 6], how firmly each of the `VECTORS` is held, from 0 to 1
    times: Array  # [8], in the plan's frames
    moods: Array  # [8, 3]
    trunks: Array  # [8, 3], the yaw, lean and roll that the plan itself asks for, before any mood
    hands_used: Array  # [2], whether the plan places the left and the right hand at about this time

    def of_the_hands(self) -> "Guide":
        """For legs that go their own way. A hand that the plan leaves free swings with them."""
        free = ~np.r_[np.tile(np.repeat(self.hands_used, 3), 3), np.zeros(channels.CHANNEL_COUNT - TRUNK.start, bool)]
        plan, targets = (np.where(free, np.nan, frames) for frames in (self.plan, self.targets))
        return replace(self, plan=plan, targets=targets)


class Rendition(ABC):
    """Times are in frames. The way in lasts from `first_time` to `_merged_time`."""

    first_time: float
    last_time: float = math.inf
    _merged_time: float
    _start: Array  # the channels of the body as it begins
    _first: Array  # and those that the plan has then

    @abstractmethod
    def _times(self, time: float, moods: Array) -> Array:
        """At `_STEPS` from a frame at `time`."""

    @abstractmethod
    def _read(self, times: Array, moods: Array) -> tuple[Array, Array, Array]:
        """The restyled channels, how firmly they are held, and the channels as they were planned."""

    def guide(self, time: float, mood: Array, wanted: Array) -> Guide:
        """For the window after a frame at `time` and in `mood`, while the mood moves towards `wanted`."""
        wanted = bounded(wanted)
        moods = wanted + (mood - wanted) * np.exp(-np.maximum(_STEPS, 0) / _MOOD_FRAMES)[:, None]
        times = self._times(time, moods)
        frames, held, planned = self._read(times, moods)

        arrived = smoothstep(ramp(times, self.first_time, self._merged_time))[:, None]
        if arrived[0] < 1:
            # The plan's first frame may leave a direction free that a later one gives.
            offsets = np.nan_to_num((1 - arrived) * (self._start - self._first))
            start, first = self._start[PLACES].reshape(2, 3), self._first[PLACES].reshape(2, 3)
            offsets[:, PLACES] = (on_the_way(start, first, arrived) - first).reshape(len(times), -1)
            frames += offsets
            frames[:, channels.VELOCITY] = 0
        seen = channels.smoothed(frames, channels.COARSE_SECONDS)[_MARGIN + np.array(PLAN_FRAMES)]
        used = np.array([not np.isnan(planned[:, hand]).all() for hand in HANDS])
        held, trunks = held * arrived**2, np.nan_to_num(planned[:, TRUNK])
        return Guide(seen, frames[_WINDOW], held[_WINDOW], times[_WINDOW], moods[_WINDOW], trunks[_WINDOW], used)


class GestureRendition(Rendition):
    """A plan on a clock of its own, which follows the mood. It waits for the way in, where times are negative."""

    def __init__(self, plan: Plan, qpos: Array, mood: Array) -> None:
        self._plan, self._restyler = plan, Restyler(plan)
        self._start = channels.read_channels(qpos[None])[0]
        opening = self._restyler.frames(
            np.arange(_SKIPPED_FRAMES + 1.0), np.tile(bounded(mood), (_SKIPPED_FRAMES + 1, 1))
        )
        self._skipped = int((_distance(opening[1:], opening[0]) < _STIRRING).cumprod().sum())
        self._first = opening[self._skipped]
        self.first_time = self._skipped - _lead(self._first, self._start)
        self._merged_time = self._skipped + _MERGING_FRAMES
        self.last_time = max(self._restyler.last_frame, self._merged_time)

    def _times(self, time: float, moods: Array) -> Array:
        times: Array = np.cumsum(tempo(moods))
        return times + (time - times.item(_MARGIN))

    def _read(self, times: Array, moods: Array) -> tuple[Array, Array, Array]:
        times = np.maximum(times, self._skipped)
        return self._restyler.frames(times, moods), self._restyler.held(times), _at(self._plan, times)


class ScheduledRendition(Rendition):
    """A schedule on the stream's own clock, which waits for nothing."""

    def __init__(self, schedule: Schedule, qpos: Array, mood: Array, time: float) -> None:
        self._schedule, self.first_time = schedule, time
        self._start = channels.read_channels(qpos[None])[0]
        self._first = self._read(time + _STEPS, np.tile(bounded(mood), (len(_STEPS), 1)))[0][_MARGIN]
        self._merged_time = time + _lead(self._first, self._start) + _MERGING_FRAMES / 2

    def _times(self, time: float, moods: Array) -> Array:
        return time + _STEPS

    def _read(self, times: Array, moods: Array) -> tuple[Array, Array, Array]:
        first, plan = self._schedule.around(times[_MARGIN], _BEFORE, _AFTER)
        origin = math.floor(first)
        restyler, within = Restyler(plan, origin, self._schedule.yields), times - first
        planned, times = _at(plan, within), origin + within
        held = restyler.held(times)
        is_placed = ~np.isnan(planned[:, [hand.start for hand in VECTORS[:2]]])
        held[:, :2] = np.maximum(held[:, :2], _SCHEDULED_HOLD * is_placed)
        return restyler.frames(times, moods), held, planned


def bounded(affect: Array) -> Array:
    """The mood that reshapes a plan."""
    return np.clip(affect, -STRONGEST_MOOD, STRONGEST_MOOD)


def _at(plan: Plan, times: Array) -> Array:
    frames: Array = plan.frames[np.clip(np.rint(times).astype(int), 0, len(plan.frames) - 1)]
    return frames


def _lead(first: Array, start: Array) -> float:
    """The frames that it takes to come near a plan's first frame."""
    return max(float(_distance(first, start)) - _NEAR, 0) / _HAND_SPEED * FPS


def _distance(frames: Array, other: Array) -> Array:
    """m: the furthest that a hand, the trunk or the pelvis is from where `other` has it."""
    apart = np.abs(frames - other)
    parts = [np.linalg.norm(apart[..., hand], axis=-1) for hand in HANDS]
    distance: Array = np.max([*parts, _TRUNK_LEVER * apart[..., TRUNK].max(axis=-1), 2 * apart[..., HEIGHT]], axis=0)
    return distance
