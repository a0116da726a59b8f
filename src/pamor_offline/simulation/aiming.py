"""Finds by rehearsal the command that gives a wanted measurement."""

from collections.abc import Callable

import numpy as np

from pamor_core.arrays import Array

_MOST_REHEARSALS = 6
_NEAR = 0.03


def nearest_command(measured: Callable[[Array], Array], wanted: Array) -> tuple[Array, Array]:
    """The point of the plane [2] whose measurement is nearest to `wanted` [2], and that measurement.

    Each axis of the measurement must rise with its own command, and depend little on the other.
    """
    commands = [np.full(2, -1.0), np.full(2, 1.0)]
    readings = [measured(command) for command in commands]
    while len(commands) < _MOST_REHEARSALS:
        tried, read = np.sort(commands, axis=0), np.sort(readings, axis=0)
        commands.append(np.array([np.interp(wanted[axis], read[:, axis], tried[:, axis]) for axis in range(2)]))
        readings.append(measured(commands[-1]))
        if ((np.abs(readings[-1] - wanted) < _NEAR) | (np.abs(commands[-1]) == 1)).all():
            break
    best = int(np.linalg.norm(np.subtract(readings, wanted), axis=1).argmin())
    return commands[best], readings[best]
