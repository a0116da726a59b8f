"""Rotations in the project's convention: quaternions wxyz, angles as roll, pitch and yaw about fixed axes.

These batch over any leading axes and cost microseconds, which the control loop needs. Offline code with
other needs uses SciPy, which the tests check these against. A single rotation goes through `math`, since waking
NumPy's trigonometry after a sleep costs many times the arithmetic.
"""

import math

import numpy as np

from pamor_core.arrays import Array


def wrap(angle: Array | float) -> Array:
    """The same angle in [-pi, pi)."""
    return (np.asarray(angle) + np.pi) % (2 * np.pi) - np.pi


def to_matrix(quaternion: Array) -> Array:
    """Unit quaternions [..., 4] to matrices [..., 3, 3]."""
    w, x, y, z = quaternion.T
    halves = [
        [0.5 - y * y - z * z, x * y + w * z, x * z - w * y],
        [x * y - w * z, 0.5 - x * x - z * z, y * z + w * x],
        [x * z + w * y, y * z - w * x, 0.5 - x * x - y * y],
    ]  # a row here is a column of the matrix
    return 2 * np.array(halves).T


def to_euler(quaternion: Array) -> Array:
    """Unit quaternions [..., 4] to roll, pitch and yaw [..., 3]."""
    single = quaternion.ndim == 1
    w, x, y, z = quaternion.tolist() if single else quaternion.T
    atan2 = math.atan2 if single else np.arctan2
    roll = atan2(w * x + y * z, 0.5 - x * x - y * y)
    sine = 2 * (w * y - x * z)
    pitch = math.asin(min(max(sine, -1.0), 1.0)) if single else np.arcsin(np.clip(sine, -1.0, 1.0))
    yaw = atan2(w * z + x * y, 0.5 - y * y - z * z)
    return np.array([roll, pitch, yaw]).T


def from_euler(angles: Array) -> Array:
    """Roll, pitch and yaw [..., 3] to quaternions [..., 4]."""
    if angles.ndim == 1 and math.isfinite(sum(values := angles.tolist())):  # `math` raises at infinity
        (cr, sr), (cp, sp), (cy, sy) = ((math.cos(angle / 2), math.sin(angle / 2)) for angle in values)
    else:
        (cr, cp, cy), (sr, sp, sy) = np.cos(angles.T / 2), np.sin(angles.T / 2)
    return np.array(
        [
            cr * cp * cy + sr * sp * sy,
            sr * cp * cy - cr * sp * sy,
            cr * sp * cy + sr * cp * sy,
            cr * cp * sy - sr * sp * cy,
        ]
    ).T


def turn(vectors: Array, yaw: Array | float) -> Array:
    """Floor vectors [..., 2] turned about z by `yaw` [...]."""
    turned = (vectors[..., 0] + 1j * vectors[..., 1]) * np.exp(1j * np.asarray(yaw))
    return np.stack([turned.real, turned.imag], axis=-1)
