"""Operations on vectors and time series that the stages of retargeting share. Time is the first axis."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from pamor_core.arrays import Array, smoothstep

FPS = 20.0
LEFT_AND_RIGHT = np.array([1.0, -1.0])


def length(vectors: Array) -> Array:
    lengths: Array = np.linalg.norm(vectors, axis=-1)
    return lengths


def unit(vectors: Array) -> Array:
    units: Array = vectors / (length(vectors)[..., None] + 1e-12)
    return units


def across(vectors: Array, axis: Array) -> Array:
    """The part of each vector at right angles to a unit axis."""
    part: Array = vectors - np.sum(vectors * axis, axis=-1, keepdims=True) * axis
    return part


def within(orientation: Array, vectors: Array) -> Array:
    """Vectors [..., 3] expressed in frames [..., 3, 3]."""
    local: Array = np.einsum("...ab,...a->...b", orientation, vectors)
    return local


def bearing(vectors: Array) -> Array:
    """The angle from x towards y."""
    angles: Array = np.arctan2(vectors[..., 1], vectors[..., 0])
    return angles


def ramp(values: Array, low: float, high: float) -> Array:
    """0 up to `low`, 1 from `high`, and smooth between."""
    return smoothstep((values - low) / (high - low))


def beyond(values: Array, slack: float) -> Array:
    """How far each value lies outside [-slack, slack], with its sign."""
    excess: Array = values - np.clip(values, -slack, slack)
    return excess


def smooth(values: Array, frames: float) -> Array:
    """A Gaussian blur. The ends carry their slope on, so that a clip neither starts nor stops in its own blur."""
    margin = int(4 * frames) + 1
    padded = np.pad(values, [(margin, margin)] + [(0, 0)] * (values.ndim - 1), "reflect", reflect_type="odd")
    blurred: Array = gaussian_filter1d(padded, frames, axis=0)[margin:-margin]
    return blurred


def limit_steps(values: Array, step: Array | float) -> Array:
    """Values [T, N] that change by at most `step` a frame, with each jump spread evenly before and after it."""
    slope = np.arange(len(values))[:, None] * step

    def under(values: Array) -> Array:
        from_before = np.minimum.accumulate(values - slope) + slope
        from_after = np.minimum.accumulate((values + slope)[::-1])[::-1] - slope
        envelope: Array = np.minimum(from_before, from_after)
        return envelope

    limited: Array = (under(values) - under(-values)) / 2
    return limited


def bridge(values: Array, known: Array) -> Array:
    """Values [T] where `known`, joined by straight lines elsewhere; zeros if none is known."""
    frames = np.arange(len(values))
    return np.interp(frames, frames[known], values[known]) if known.any() else np.zeros(len(values))
