"""Makes a stop outlast a node that keeps repeating its prompt, and a prompt that was already on its way."""

import math
from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from statistics import median

from pamor_core.executive.stop_latch import UNKNOWN_ORIGIN, Origin

PAUSE = 1.2  # s of silence that ends a run of repeats; `ros2 topic pub` repeats once a second
SLOWEST_PERIOD = 12.0  # s; a node that keeps a walk from lapsing repeats about this rarely
LATEST = 10.0  # s that a prompt may take to arrive; a stamp that is further off comes from another clock
_MISSED_BEATS, _JITTER = 3.5, 0.2  # periods; s
_REMEMBERED_PROMPTS, _REMEMBERED_GAPS, _REPEATED_STOPS = 256, 5, 3


class Freshness(Enum):
    FRESH = auto()
    REPEATED = auto()
    BLOCKED = auto()


@dataclass
class _Heard:
    """The last message with one text."""

    at: float
    origin: Origin
    stops: int  # until then
    gaps: tuple[float, ...]  # s between its latest repeats
    hazardous: bool
    blocked: bool


class StopLatch:
    """A ROS message does not say who sent it, so a repeating node is known by its text and its rhythm.

    A prompt is hazardous if it makes the robot travel, kick or punch. Times are seconds on one monotonic clock.
    """

    def __init__(self) -> None:
        self._heard: dict[str, _Heard] = {}
        self._arrivals: deque[tuple[float, int | None]] = deque(maxlen=_REMEMBERED_PROMPTS)  # times and sequences
        self._stops = 0
        self._stopped_at = self._stop_stamp = self._wary_until = -math.inf

    def stop(self, now: float, origin: Origin = UNKNOWN_ORIGIN) -> None:
        """Someone has stopped the robot: block every prompt that is being repeated."""
        self._arrivals.append((now, origin.sequence))
        self._stops += 1
        self.interrupt(now, origin)
        for heard in self._heard.values():
            heard.blocked |= bool(heard.gaps)

    def interrupt(self, now: float, origin: Origin = UNKNOWN_ORIGIN) -> None:
        """The robot has come to a stand unasked: block only the hazardous prompts."""
        if origin.stamp is not None:
            self._stopped_at, self._stop_stamp = now, origin.stamp
        for heard in self._heard.values():
            heard.blocked |= heard.hazardous

    def distrust(self, until: float) -> None:
        """We were not listening, so until that time a hazardous prompt may be an old one, or a repeat."""
        self._wary_until = max(self._wary_until, until)

    def pass_over(self, now: float, origin: Origin) -> None:
        """Note a message that commands nothing, so that it is not taken for a lost one."""
        self._arrivals.append((now, origin.sequence))

    def was_repeated(self, text: str) -> bool:
        return text in self._heard and bool(self._heard[text].gaps)

    def hear(self, now: float, text: str, hazardous: bool, origin: Origin = UNKNOWN_ORIGIN) -> Freshness:
        """Note a prompt that is no stop, and say whether it is a new command."""
        last, repeats = self._heard.pop(text, None), False
        gaps: tuple[float, ...] = ()
        if last:
            gap = now - last.at
            if origin.stamp is not None and last.origin.stamp is not None:
                gap = min(gap, abs(origin.stamp - last.origin.stamp))
            repeats = self._continues(last, gap, origin)
            if repeats or (gap <= SLOWEST_PERIOD and not last.blocked and last.stops == self._stops):
                gaps = (*last.gaps, gap)[-_REMEMBERED_GAPS:]
        blocked = bool(last and last.blocked and repeats) or self._is_late(now, origin, hazardous)
        self._arrivals.append((now, origin.sequence))
        self._heard[text] = _Heard(now, origin, self._stops, gaps, hazardous, blocked)
        if len(self._heard) > _REMEMBERED_PROMPTS:  # a flood of other texts must not push out a hazardous one
            del self._heard[
                min(self._heard, key=lambda each: self._heard[each].blocked and self._heard[each].hazardous)
            ]
        return Freshness.BLOCKED if blocked else Freshness.REPEATED if repeats else Freshness.FRESH

    def _continues(self, last: _Heard, gap: float, origin: Origin) -> bool:
        sequence, before = origin.sequence, last.origin.sequence
        if sequence is not None and before is not None:
            if sequence <= before:  # another publisher
                return gap < PAUSE
            heard_since = {number for at, number in self._arrivals if at >= last.at}
            if sequence - 1 not in {before, *heard_since} and (last.gaps or gap < LATEST):
                return True  # messages were lost: the link was silent, and the publisher was not
        if not last.gaps:
            return gap < PAUSE
        period = median(last.gaps)
        if gap > _MISSED_BEATS * period:
            # A node that repeats "stop" in place of its prompt has changed it, however briefly.
            return gap < PAUSE and self._stops - last.stops < _REPEATED_STOPS
        return gap < PAUSE or abs(math.remainder(gap, period)) < _JITTER

    def _is_late(self, now: float, origin: Origin, hazardous: bool) -> bool:
        if hazardous and now < self._wary_until:
            return True
        # Two computers' clocks may differ, so a harmless prompt is doubted only briefly.
        within = LATEST if hazardous else PAUSE
        return origin.stamp is not None and now - self._stopped_at < within > self._stop_stamp - origin.stamp > 0
