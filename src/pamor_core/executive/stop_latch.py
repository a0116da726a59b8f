"""Makes a stop outlast a node that keeps repeating its message, and a message that was already on its way."""

import math
from collections import deque
from dataclasses import dataclass
from enum import IntEnum
from statistics import median
from typing import NamedTuple

PAUSE = 1.2  # s of silence that ends a run of repeats; `ros2 topic pub` repeats once a second
SLOWEST_PERIOD = 12.0  # s; a node that keeps a walk from lapsing repeats about this rarely
LATEST = 10.0  # s that a message may take to arrive; a stamp that is further off comes from another clock
_MISSED_BEATS = 3.5  # periods
_JITTER = 0.2  # s
_REMEMBERED_MESSAGES = 4096
_REMEMBERED_NUMBERS = 256
_REMEMBERED_GAPS = 5
_REPEATED_STOPS = 3


class Origin(NamedTuple):
    """What the middleware says of a message. ROS 2 Humble says neither."""

    stamp: float | None = None  # s on the publisher's clock
    sequence: int | None = None  # the publisher's count of its messages


UNKNOWN_ORIGIN = Origin()


class Age(IntEnum):
    """How a message stands to the last stop."""

    FRESH = 0
    DOUBTFUL = 1  # it may be older, so it must not step or strike
    VOID = 2  # it is older, or repeats one that is


@dataclass
class _Heard:
    """The last of the messages that say the same."""

    at: float
    origin: Origin
    epoch: int
    gaps: tuple[float, ...]  # s between its latest repeats
    age: Age


class StopLatch:
    """A ROS message does not say who sent it, so a repeating node is known by what it says and by its rhythm."""

    def __init__(self) -> None:
        self._heard: dict[object, _Heard] = {}
        self._numbers: deque[tuple[float, int | None]] = deque(maxlen=_REMEMBERED_NUMBERS)  # times and sequences
        self._epoch = 0  # each stop raises it
        self._stopped_at = self._stop_stamp = self._wary_until = -math.inf

    def stop(self, now: float, origin: Origin = UNKNOWN_ORIGIN) -> None:
        """Someone has stopped the robot, which voids every message that is being repeated."""
        self.pass_over(now, origin)
        self._epoch += 1
        self.interrupt(now, origin)
        for heard in self._heard.values():
            if heard.gaps:
                heard.age = Age.VOID

    def interrupt(self, now: float, origin: Origin = UNKNOWN_ORIGIN) -> None:
        """The robot has come to a stand unasked, which puts all that has been heard in doubt."""
        if origin.stamp is not None:
            is_overtaken = 0 < self._stop_stamp - origin.stamp < LATEST and now - self._stopped_at < LATEST
            self._stopped_at, self._stop_stamp = now, self._stop_stamp if is_overtaken else origin.stamp
        for heard in self._heard.values():
            heard.age = max(heard.age, Age.DOUBTFUL)

    def be_wary(self, until: float) -> None:
        """A stop may have been missed, so whatever comes before that time is in doubt."""
        self._wary_until = max(self._wary_until, until)

    def is_wary(self, now: float) -> bool:
        return now < self._wary_until

    def pass_over(self, now: float, origin: Origin) -> None:
        """Note a message that commands nothing, so that it is not taken for a lost one."""
        if origin.sequence is not None:
            self._numbers.append((now, origin.sequence))

    def was_repeated(self, key: object) -> bool:
        return key in self._heard and bool(self._heard[key].gaps)

    def hear(self, now: float, key: object, origin: Origin = UNKNOWN_ORIGIN) -> Age:
        """Note a message that is no stop. Messages that say the same have the same `key`."""
        age = self._lateness(now, origin)
        gaps: tuple[float, ...] = ()
        if last := self._heard.pop(key, None):
            gap = now - last.at
            if origin.stamp is not None and last.origin.stamp is not None:
                gap = min(gap, abs(origin.stamp - last.origin.stamp))
            if repeats := self._continues(last, gap, origin):
                age = max(age, last.age)
            if repeats or (gap <= SLOWEST_PERIOD and last.age is Age.FRESH):
                gaps = (*last.gaps, gap)[-_REMEMBERED_GAPS:]
        self.pass_over(now, origin)
        self._heard[key] = _Heard(now, origin, self._epoch, gaps, age)
        if len(self._heard) > _REMEMBERED_MESSAGES:
            del self._heard[next(iter(self._heard))]
        return age

    def _continues(self, last: _Heard, gap: float, origin: Origin) -> bool:
        sequence, before = origin.sequence, last.origin.sequence
        if sequence is not None and before is not None:
            if sequence <= before:  # another publisher
                return gap < PAUSE
            heard_since = {number for at, number in self._numbers if at >= last.at}
            if sequence - 1 not in {before, *heard_since} and (last.gaps or gap < LATEST):
                return True  # messages were lost: the link was silent, and the publisher was not
        if not last.gaps:
            return gap < PAUSE
        period = median(last.gaps)
        if gap > _MISSED_BEATS * period:
            # A node that repeats "stop" in place of its prompt has changed it, however briefly.
            return gap < PAUSE and self._epoch - last.epoch < _REPEATED_STOPS
        return gap < PAUSE or abs(math.remainder(gap, period)) < _JITTER

    def _lateness(self, now: float, origin: Origin) -> Age:
        if origin.stamp is not None and origin.stamp <= self._stop_stamp:
            # Two computers' clocks may differ, so the further either is from the stop, the less a stamp proves.
            distance = max(self._stop_stamp - origin.stamp, now - self._stopped_at)
            if distance < LATEST:
                return Age.VOID if distance < PAUSE else Age.DOUBTFUL
        return Age.DOUBTFUL if self.is_wary(now) else Age.FRESH
