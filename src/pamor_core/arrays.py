"""The array type of every signature, and the few operations that every package needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def clip(values: Array | float, low: Array | float, high: Array | float) -> Array:
    return np.minimum(np.maximum(values, low), high)


def smoothstep(share: Array | float) -> Array:
    """From 0 to 1 as `share` does, at rest at both ends, and flat beyond them."""
    share = clip(share, 0.0, 1.0)
    eased: Array = share * share * (3 - 2 * share)
    return eased


def doubles(values: Array) -> bytes:
    """As float64 in this machine's byte order."""
    return values.astype(float, copy=False).tobytes()
