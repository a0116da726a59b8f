"""The array type of every signature, and quick helpers for small arrays.

A control step wakes with cold caches, and then `all`, `any`, `max` and `clip` cost several times what these do.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def clip(values: Array | float, low: Array | float, high: Array | float) -> Array:
    return np.minimum(np.maximum(values, low), high)


def doubles(values: Array) -> bytes:
    """As float64 in this machine's byte order."""
    return values.astype(float, copy=False).tobytes()


def every(flags: Array) -> bool:
    """For booleans only, as is `some`."""
    return 0 not in flags.tobytes()


def some(flags: Array) -> bool:
    return 1 in flags.tobytes()


def largest(values: Array) -> float:
    """NaN if any is."""
    return values.item(values.argmax())
