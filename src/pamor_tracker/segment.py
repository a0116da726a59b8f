"""A window as a smooth curve, and what makes one unfit to follow.

A *posture* is what the robot should do at one instant, free of any world frame, so that any two can be blended:
forward speed, leftward speed and yaw rate; then the pelvis's height, roll and pitch; then the 29 joints.
"""

import math
from functools import cache

import numpy as np

from pamor_core import body, rotations
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.window import FPS, REFERENCE_SPEED_LIMIT, WINDOW_FRAMES
from pamor_tracker.sample import Reference

FLOOR, YAW, HEIGHT, LEAN, JOINTS = slice(0, 2), 2, 3, slice(4, 6), slice(6, None)
TRAVEL = slice(0, 3)  # floor and yaw: places in a frame, speeds in a posture
POSTURE_SIZE = JOINTS.start + body.JOINT_COUNT

HEIGHT_RANGE = (0.3, 1.0)  # m
MAX_LEAN = 0.95  # rad
MAX_YAW_RATE, MAX_LEAN_RATE = 6.0, 6.0  # rad/s
MAX_CLIMB = 2.5  # m/s
ANGLE_TOLERANCE = 0.05  # rad past a joint's travel, which is clipped
SPEED_TOLERANCE = 1.2

NEAR_STAND = np.full(body.JOINT_COUNT, 0.6)  # rad from the default pose
NEAR_STAND[body.ARMS] = 0.9
_AT_REST = np.full(POSTURE_SIZE, 2.5)  # rad/s
_AT_REST[FLOOR], _AT_REST[YAW], _AT_REST[JOINTS][body.ARMS] = 0.35, 1.0, 6.0

_JUMP = np.full(POSTURE_SIZE, 0.7)  # rad
_JUMP[FLOOR], _JUMP[HEIGHT], _JUMP[LEAN] = 0.4, 0.15, 0.4
_DRIFT = 7.0  # 1/s: how fast the allowed jump grows for each window that was lost


def frames_of(qpos: Array) -> Array:
    """qpos [T, 36] as floor position, unwrapped yaw, height, roll, pitch and joints [T, 35]."""
    quaternions = qpos[:, body.QUATERNION]
    roll, pitch, yaw = rotations.to_euler(quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)).T
    yaw[1:] = yaw[0] + np.cumsum(rotations.wrap(yaw[1:] - yaw[:-1]))
    x, y, z = qpos[:, body.POSITION].T
    return np.column_stack([x, y, yaw, z, roll, pitch, qpos[:, body.ANGLES]])


def reference_of(posture: Array, rates: Array, heading: float) -> Reference:
    """A posture that changes at those rates, facing that way above the origin. In scalars, which are far quicker."""
    forward, leftward, yaw_rate, height, roll, pitch = posture[: JOINTS.start].tolist()
    climb, roll_rate, pitch_rate = rates[HEIGHT : JOINTS.start].tolist()
    cr, sr, cp, sp = math.cos(roll), math.sin(roll), math.cos(pitch), math.sin(pitch)
    upward, turn = sp * forward + cp * climb, cp * yaw_rate
    quaternion = rotations.from_euler(np.array([roll, pitch, heading]))
    return Reference(
        qpos=np.concatenate([(0.0, 0.0, height), quaternion, posture[JOINTS]]),
        velocity=np.array([cp * forward - sp * climb, cr * leftward + sr * upward, cr * upward - sr * leftward]),
        angular_velocity=np.array(
            [roll_rate - sp * yaw_rate, cr * pitch_rate + sr * turn, cr * turn - sr * pitch_rate]
        ),
        dq=rates[JOINTS],
    )


def checked_frames(qpos: Array, max_root_speed: float) -> Array:
    """A window's frames, or an error that says which limit it passes."""
    if np.shape(qpos) != (WINDOW_FRAMES, body.QPOS_SIZE):
        raise PamorError(f"A window has {WINDOW_FRAMES} frames of {body.QPOS_SIZE} values")
    if not (np.abs(qpos) < 1e9).all():
        raise PamorError("A window holds NaN, infinity or a huge value")
    if np.abs(np.linalg.norm(qpos[:, body.QUATERNION], axis=1) - 1).max() > 0.1:
        raise PamorError("A window's root quaternion is not of length 1")
    frames = frames_of(qpos)
    speeds = np.abs(np.diff(frames, axis=0)) * FPS
    beyond = np.maximum(body.LOWER - frames[:, JOINTS], frames[:, JOINTS] - body.UPPER).max(axis=0)
    if beyond.max() > ANGLE_TOLERANCE:
        raise PamorError(f"A window takes {body.JOINT_NAMES[beyond.argmax()]} {beyond.max():.2f} rad past its limit")
    fastest = speeds[:, JOINTS].max(axis=0)
    if fastest.max() > SPEED_TOLERANCE * REFERENCE_SPEED_LIMIT:
        name = body.JOINT_NAMES[fastest.argmax()]
        raise PamorError(
            f"A window moves {name} at {fastest.max():.0f} rad/s, past the limit of {REFERENCE_SPEED_LIMIT:g}"
        )
    for quantity, value, limit, unit in (
        ("speed", np.hypot(*speeds[:, FLOOR].T).max(), max_root_speed, "m/s"),
        ("vertical speed", speeds[:, HEIGHT].max(), MAX_CLIMB, "m/s"),
        ("yaw rate", speeds[:, YAW].max(), MAX_YAW_RATE, "rad/s"),
        ("tilt", np.hypot(*frames[:, LEAN].T).max(), MAX_LEAN, "rad"),
        ("tilt rate", speeds[:, LEAN].max(), MAX_LEAN_RATE, "rad/s"),
    ):
        if value > limit:
            raise PamorError(f"A window's root has a {quantity} of {value:.3g} {unit}, past the limit of {limit:g}")
    low, high = HEIGHT_RANGE
    if not low <= frames[:, HEIGHT].min() <= frames[:, HEIGHT].max() <= high:
        raise PamorError(f"A window's root must stay from {low:g} to {high:g} m above the floor")
    return frames


def begins_at_a_stand(frames: Array, and_stays: bool) -> bool:
    considered = frames if and_stays else frames[:1]
    near = np.abs(considered[:, JOINTS] - body.DEFAULT_POSE) <= NEAR_STAND
    speeds = np.abs(np.diff(frames[: len(considered) + 1], axis=0)) * FPS
    return bool(near.all() and (speeds <= _AT_REST).all())


@cache
def _cubics(count: int) -> Array:
    """Takes that many frames to the coefficients [count - 1, 4] of the curve after each, highest power first."""
    frames = np.eye(count)
    slopes = np.gradient(frames, axis=0, edge_order=2)
    rise, leaving, arriving = np.diff(frames, axis=0), slopes[:-1], slopes[1:]
    return np.stack([leaving + arriving - 2 * rise, 3 * rise - 2 * leaving - arriving, leaving, frames[:-1]], axis=1)


class Segment:
    """A cubic Hermite curve through frames 1 / FPS apart, which runs straight on past either end."""

    def __init__(self, start: float, frames: Array) -> None:
        self.start, self.end = start, start + (len(frames) - 1) / FPS
        self.frames = frames
        self._cubics = _cubics(len(frames)) @ frames

    def posture(self, time: float) -> Array:
        posture, slope = self._evaluate(time)
        cos, sin = math.cos(posture[YAW]), math.sin(posture[YAW])
        x, y, yaw = (FPS * slope[TRAVEL]).tolist()
        posture[TRAVEL] = cos * x + sin * y, cos * y - sin * x, yaw
        return posture

    def _evaluate(self, time: float) -> tuple[Array, Array]:
        """The frame at that time, and its change for each frame's worth of time."""
        place = (time - self.start) * FPS
        inside = min(max(place, 0.0), len(self.frames) - 1.0)
        index = min(int(inside), len(self.frames) - 2)
        u = inside - index
        a, b, c, d = (self._cubics[index, power] for power in range(4))
        frame, slope = ((a * u + b) * u + c) * u + d, (a * (3 * u) + 2.0 * b) * u + c
        if place != inside:
            frame += min(max(place - inside, -2.0), 2.0) * slope
        return frame, slope

    def followed_by(self, start: float, frames: Array) -> "Segment":
        """The next window's curve. One that jumps is refused; one that comes back to back is joined on."""
        gap = frames[0] - self._evaluate(min(max(start, self.start), self.end))[0]
        gap[YAW] = rotations.wrap(gap[YAW])
        unforeseen = max(start - self.end - 1 / FPS, self.start - start, 0.0)
        if start < self.end:
            unforeseen = max(unforeseen, start - self.start - 3 / FPS)
        excess = np.abs(gap) / (_JUMP * (1 + _DRIFT * unforeseen))
        if excess.max() > 1:
            worst = int(excess.argmax())
            name = body.JOINT_NAMES[worst - JOINTS.start] if worst >= JOINTS.start else "the root"
            raise PamorError(f"A window is discontinuous: {name} jumps by {abs(gap[worst]):.2f}")
        if abs((start - self.end) * FPS - 1) < 0.25:
            return Segment(start - 1 / FPS, np.vstack([frames[0] - gap, frames]))
        return Segment(start, frames)
