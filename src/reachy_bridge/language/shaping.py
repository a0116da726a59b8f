"""Fits a move's recipe to the side, the count and the duration that a prompt asks for."""

from dataclasses import replace

import numpy as np

from pamor_core.language.directions import BOTH, LEFT, RIGHT
from reachy_bridge.motion.signals import frame_times
from reachy_bridge.planning.plan import RATE
from reachy_bridge.planning.recipe import Oscillation, Recipe, RecipeSegment
from reachy_bridge.planning.take import trace
from reachy_bridge.robot.pose import BODY, EAR_LEFT, EAR_RIGHT, EARS, ROLL, YAW, Y

_EARS = {RIGHT: EAR_RIGHT, LEFT: EAR_LEFT}
_TURN_SECONDS = 0.6
_BODY_SHARE = 0.63  # of the head's turn
_TELLING_SHARE = 0.3  # an oscillation that takes less of a move's time is not what a count counts
_ONE_SIDED_DEGREES, _LEADING_SHARE = 4.0, 0.6


def repeated(recipe: Recipe, count: int) -> Recipe:
    """With that many cycles of its one oscillation; or else played that often."""
    if not _telling_swing(recipe):
        return replace(recipe, segments=recipe.segments * count)
    cycles = (replace(s, seconds=count * s.oscillation.period) if s.oscillation else s for s in recipe.segments)
    return replace(recipe, segments=tuple(cycles))


def lasting(recipe: Recipe, seconds: float) -> Recipe:
    """With its one oscillation or its longest hold lasting that long; or else played as often as fits."""
    if swing := _telling_swing(recipe):
        return repeated(recipe, max(round(seconds / swing.period), 1))
    holds = [each for each in recipe.segments[:-2] if not (each.targets or each.oscillation)]
    if not holds:
        return repeated(recipe, max(round(seconds / recipe.seconds), 1))
    held = max(holds, key=lambda each: each.seconds)
    return replace(recipe, segments=tuple(replace(s, seconds=seconds) if s is held else s for s in recipe.segments))


def _telling_swing(recipe: Recipe) -> Oscillation | None:
    swings = [segment for segment in recipe.segments if segment.oscillation]
    return swings[0].oscillation if len(swings) == 1 and swings[0].seconds >= _TELLING_SHARE * recipe.seconds else None


def way_of(recipe: Recipe) -> str | None:
    """The side to which it mostly turns or leans, if any."""
    poses = trace(recipe, frame_times(recipe.seconds, RATE))[0]
    leftward = float(np.mean(poses[:, YAW] + poses[:, BODY] + poses[:, Y] - poses[:, ROLL]))
    return None if abs(leftward) < _ONE_SIDED_DEGREES else LEFT if leftward > 0 else RIGHT


def leading_ear(recipe: Recipe) -> str | None:
    """The ear that moves most, BOTH if they move alike, or None if neither moves."""
    poses = trace(recipe, frame_times(recipe.seconds, RATE))[0]
    # Without the way in and out, where an ear that only makes room for the other may travel as far.
    first, last = round(recipe.segments[0].seconds * RATE), len(poses) - round(recipe.segments[-2].seconds * RATE)
    last -= round(recipe.segments[-1].seconds * RATE)
    right, left = np.abs(np.diff(poses[first:last, EARS], axis=0)).sum(axis=0)
    if np.ptp(poses[:, EARS]) < _ONE_SIDED_DEGREES:
        return None
    return RIGHT if left < _LEADING_SHARE * right else LEFT if right < _LEADING_SHARE * left else BOTH


def with_ears(recipe: Recipe, leader: str, side: str) -> Recipe:
    """What the `leader` ear does, done by the ear on that `side` alone, or by both."""
    source, ears = _EARS[leader], tuple(_EARS.values()) if side == BOTH else (_EARS[side],)

    def moved(segment: RecipeSegment) -> RecipeSegment:
        targets = {channel: value for channel, value in segment.targets.items() if channel not in _EARS.values()}
        targets |= dict.fromkeys(ears, segment.targets[source]) if source in segment.targets else {}
        swing = segment.oscillation
        if swing and swing.channels[0] in _EARS.values():
            swing = swing._replace(channels=ears) if source in swing.channels else None
        return replace(segment, targets=targets, oscillation=swing)

    return replace(recipe, segments=tuple(map(moved, recipe.segments)))


def facing_left(recipe: Recipe, degrees: float) -> Recipe:
    """After a turn to the left, for a move that has no side of its own."""
    turn = RecipeSegment(_TURN_SECONDS, {YAW: degrees, BODY: _BODY_SHARE * degrees}, None, None)
    turned = (
        replace(s, targets={channel: value + turn.targets.get(channel, 0) for channel, value in s.targets.items()})
        for s in recipe.segments[:-2]
    )
    return replace(recipe, segments=(turn, *turned, *recipe.segments[-2:]))
