"""Fits a gesture's recipe to the side, count and tempo that a prompt asks for."""

import math
from dataclasses import replace
from itertools import pairwise

from pamor_core.errors import PamorError
from pamor_core.gestures.recipe import GRAMMAR, RESTING, SIDES, TRUNK_KEYS, BodyRecipe, Keyframe, Trunk
from pamor_core.language.directions import BOTH, OTHER_SIDE
from pamor_core.motion.recipe import MAX_SECONDS, PERIOD, Key
from pamor_core.robot.body import Vector

_TRUNK_RETURN, _HAND_RETURN = 0.8, 1.2  # s, to come back to rest between repeats
_SHOULDER = (0.0, 0.14, 0.29)  # m ahead, out and up from the waist
_NEAR_THE_BODY = 0.25  # m from the trunk's axis
_SHORTEST_REACH = 0.27  # m from the shoulder
_LONGEST_REACH = 0.41  # m
_TELLING_SHARE = 0.3  # an oscillation that takes less of a gesture's time is not what a count counts


def on_side(recipe: BodyRecipe, side: str) -> BodyRecipe | None:
    """Done with that hand or, if it uses none, towards that side. None if it has no side."""
    if any(recipe.hands_used):
        return _with_hand(recipe, side)
    return recipe.on_side(side) if recipe.side and side != BOTH else None


def _with_hand(recipe: BodyRecipe, side: str) -> BodyRecipe:
    """What both hands do alike, one can do alone."""
    if side == BOTH:
        idle = SIDES.index(OTHER_SIDE[recipe.side or SIDES[1]])
        if _leads_with_a_hand(recipe) and all(key.hands[idle].position[2] < 0 for key in recipe.keyframes):
            recipe = replace(recipe, keyframes=tuple(_resting(key, idle) for key in recipe.keyframes))  # as in a salute
        return recipe.on_side(BOTH)
    if recipe.side in SIDES and _leads_with_a_hand(recipe):
        return recipe.on_side(side)
    idle = SIDES.index(OTHER_SIDE[side])
    return replace(recipe, keyframes=tuple(_resting(key, idle) for key in recipe.keyframes), side=side)


def reaches_across(recipe: BodyRecipe) -> bool:
    """Whether a hand goes to the body's other side."""
    return any(hand.position[1] < 0 for key in recipe.keyframes for hand in key.hands)


def lasting(recipe: BodyRecipe, seconds: float) -> BodyRecipe | None:
    """With its one oscillation, or else its longest hold, lasting that long. None if it has neither."""
    holds = [
        key for before, key in pairwise(recipe.keyframes) if (key.hands, key.trunk) == (before.hands, before.trunk)
    ]
    held = _telling_swing(recipe) or max(holds, key=lambda key: key.seconds, default=None)
    if held is None:
        return None
    if held.swing:
        seconds = max(round(seconds / held.swing.period), 1) * held.swing.period
    keyframes = tuple(replace(key, seconds=seconds) if key is held else key for key in recipe.keyframes)
    return at_tempo(replace(recipe, keyframes=keyframes), 1.0)


def repeated(recipe: BodyRecipe, count: int) -> BodyRecipe:
    """With that many cycles of its one oscillation; or else played that often, with a rest between."""
    if _telling_swing(recipe):
        cycles = (replace(key, seconds=count * key.swing.period) if key.swing else key for key in recipe.keyframes)
        return replace(recipe, keyframes=tuple(cycles))
    last, seconds = recipe.keyframes[-1], _HAND_RETURN if any(recipe.hands_used) else _TRUNK_RETURN
    rest = replace(last, seconds=seconds, hands=(RESTING,) * 2, trunk=Trunk(), swing=None, swinging=(False,) * 2)
    return replace(recipe, keyframes=(*recipe.keyframes, rest) * (count - 1) + recipe.keyframes)


def fastest_tempo(recipe: BodyRecipe) -> float:
    """At which its quickest oscillation has the shortest period allowed."""
    return min((key.swing.period / PERIOD.low for key in recipe.keyframes if key.swing), default=math.inf)


def at_tempo(recipe: BodyRecipe, tempo: float) -> BodyRecipe:
    """`tempo` times as fast. It must still fit a recipe's limit of time."""
    keyframes = tuple(
        replace(
            key, seconds=key.seconds / tempo, swing=key.swing and key.swing._replace(period=key.swing.period / tempo)
        )
        for key in recipe.keyframes
    )
    if (seconds := _seconds(recipe) / tempo) > MAX_SECONDS:
        raise PamorError(f"That would take {seconds:.0f} s, and a gesture lasts at most {MAX_SECONDS:g} s")
    return replace(recipe, keyframes=keyframes)


def at_size(recipe: BodyRecipe, size: float) -> BodyRecipe:
    """With its oscillations, its trunk's angles and the reach of a hand in the air scaled, as far as they can go.

    A larger one takes longer too, so that nothing moves faster than it was written to.
    """

    def scaled(key: Keyframe) -> Keyframe:
        trunk = Trunk(*(_within(size * value, TRUNK_KEYS[name]) for name, value in key.trunk._asdict().items()))
        swing = key.swing
        if swing:
            limit, middle = GRAMMAR.amplitudes[swing.channel], getattr(trunk, swing.channel, 0.0)
            amplitude = _within(size * swing.amplitude, limit)
            if span := TRUNK_KEYS.get(swing.channel):
                amplitude = math.copysign(min(abs(amplitude), span.high - middle, middle - span.low), amplitude)
            swing = swing._replace(amplitude=amplitude)
        hands = tuple(hand._replace(position=_reaching(hand.position, size)) for hand in key.hands)
        return replace(key, hands=hands, trunk=trunk, swing=swing)

    return at_tempo(replace(recipe, keyframes=tuple(map(scaled, recipe.keyframes))), 1 / max(size, 1.0))


def _within(value: float, key: Key) -> float:
    return min(max(value, key.low), key.high)


def _reaching(position: Vector, size: float) -> Vector:
    """A hand at rest or near the body stays there. Any other goes further from the shoulder, or less far."""
    reach = math.dist(position, _SHOULDER)
    if position == RESTING.position or math.hypot(*position[:2]) < _NEAR_THE_BODY:
        return position
    wanted = min(max(reach * math.sqrt(size), min(reach, _SHORTEST_REACH)), max(reach, _LONGEST_REACH))
    x, y, z = (start + (end - start) * wanted / reach for start, end in zip(_SHOULDER, position, strict=True))
    return x, y, z


def _telling_swing(recipe: BodyRecipe) -> Keyframe | None:
    swings = [key for key in recipe.keyframes if key.swing]
    return swings[0] if len(swings) == 1 and swings[0].seconds >= _TELLING_SHARE * _seconds(recipe) else None


def _seconds(recipe: BodyRecipe) -> float:
    return sum(key.seconds for key in recipe.keyframes)


def _leads_with_a_hand(recipe: BodyRecipe) -> bool:
    return any(key.hands[0] != key.hands[1] for key in recipe.keyframes)


def _resting(key: Keyframe, idle: int) -> Keyframe:
    return replace(
        key,
        hands=tuple(RESTING if side == idle else hand for side, hand in enumerate(key.hands)),
        swinging=tuple(swings and side != idle for side, swings in enumerate(key.swinging)),
        hand_tokens=tuple(None if side == idle else token for side, token in enumerate(key.hand_tokens)),
    )
