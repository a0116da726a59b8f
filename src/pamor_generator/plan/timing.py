"""Curves through frames, and more time for the stretches that are too quick."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pamor_core.arrays import Array
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_core.robot.kinematics import hand_speeds
from pamor_generator.plan.channels import smoothed

_EASING_FRAMES = 3  # on either side of a stroke that is slowed


def retimed(
    qpos: Array, hand_speed: float, joint_speed: float = math.inf, rate: float | Array = 1.0
) -> tuple[Array, Array]:
    """The path [T, 36], `rate` times as fast, but slower where a hand or a joint would pass that many m/s or rad/s.

    `rate` may be each step's [T - 1]. Also returns where each new frame is among the old.
    """
    joint_speeds = FPS * np.abs(np.diff(qpos[:, body.ANGLES], axis=0)).max(axis=1)
    lengths = np.maximum(hand_speeds(qpos, FPS) / hand_speed, joint_speeds / joint_speed).clip(min=1 / rate)
    frames = np.arange(len(qpos), dtype=float)
    if (lengths == 1).all():
        return qpos, frames
    times = slowed_times(lengths)
    return monotone_cubic(frames, qpos, times), times


def slowed_times(lengths: Array) -> Array:
    """When to read frames whose steps are to last at least these `lengths` [T - 1]. Both are in frames."""
    nearby = sliding_window_view(np.pad(lengths, _EASING_FRAMES, "edge"), 2 * _EASING_FRAMES + 1).max(axis=1)
    knots = np.r_[0, np.cumsum(smoothed(nearby[:, None], _EASING_FRAMES / 2 / FPS))]
    evenly = np.linspace(0, knots[-1], math.ceil(knots[-1] - 1e-6) + 1)
    times: Array = np.interp(evenly, knots, np.arange(len(knots)))
    return times


def monotone_cubic(knots: Array, rows: Array, times: Array) -> Array:
    """A curve [T, C] through `rows` [K, C] that stops at its ends, holds and turning points, but nowhere else.

    It is PCHIP. SciPy's would add 40 MB to the generator, and half a second to its start.
    """
    spans = np.diff(knots)[:, None]
    secants, slopes = np.diff(rows, axis=0) / spans, np.zeros_like(rows)
    before, after, share = secants[:-1], secants[1:], (1 + spans[1:] / (spans[:-1] + spans[1:])) / 3
    np.divide(before * after, share * after + (1 - share) * before, out=slopes[1:-1], where=before * after > 0)
    at = np.maximum(np.searchsorted(knots, times) - 1, 0)
    gone = (times - knots[at])[:, None] / spans[at]
    bends = (1 - gone) * (slopes[at] - secants[at]) - gone * (slopes[at + 1] - secants[at])
    curve: Array = rows[at] + spans[at] * gone * (secants[at] + (1 - gone) * bends)
    return curve


def rows_at(rows: Array, times: Array) -> Array:
    """Rows [T, C] at fractional `times` [N], or at each column's own [N, C]."""
    times = times.reshape(len(times), -1).clip(0, len(rows) - 1)
    before, after = (rows[each.astype(int), np.arange(rows.shape[1])] for each in (np.floor(times), np.ceil(times)))
    between: Array = before + times % 1 * (after - before)
    return between
