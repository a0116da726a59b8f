"""Writes the recipe for a turn, a look or a tilt by an angle."""

import math

from pamor_core.errors import PamorError
from pamor_core.language.directions import RIGHT
from reachy_bridge.planning.recipe import KEYS, Recipe, RecipeSegment
from reachy_bridge.robot.pose import BODY, PITCH, ROLL, YAW

MAX_TURN = 150.0  # degrees
FACING = 35.0  # degrees, by which any other move is turned when it is made to one side

_DEGREES_A_SECOND = 70.0
_HOLD_SECONDS = 1.5
# The moves that take an angle: the channels that go to it, their sign, and how far they can go in degrees.
BEARINGS = {
    "turn left": ((YAW, BODY), 1, MAX_TURN),
    "turn right": ((YAW, BODY), -1, MAX_TURN),
    "look left": ((YAW,), 1, MAX_TURN),  # the body follows a head that turns far
    "look right": ((YAW,), -1, MAX_TURN),
    "look up": ((PITCH,), -1, KEYS["p"].high),
    "look down": ((PITCH,), 1, KEYS["p"].high),
    "tilt head": ((ROLL,), -1, KEYS["r"].high),
}


def bearing(name: str, angle: float, side: str | None) -> Recipe:
    """One of BEARINGS, by `angle` rad. Only a tilt takes its way from `side`."""
    (channels, sign, most), degrees = BEARINGS[name], round(math.degrees(angle), 6)
    if degrees > most:
        raise PamorError(f"Reachy can {name} by at most {most:g} degrees, not {degrees:g}")
    if name == "tilt head" and side == RIGHT:
        sign = -sign
    seconds = 0.5 + degrees / _DEGREES_A_SECOND
    there, back = dict.fromkeys(channels, sign * degrees), dict.fromkeys(channels, 0.0)
    steps = [(seconds, there), (_HOLD_SECONDS, {}), (seconds, back)]
    return Recipe(name, tuple(RecipeSegment(duration, goals, None, None) for duration, goals in steps))
