"""A window as a smooth curve, and what makes one unfit to follow.

A *posture* is what the robot should do at one instant, free of any world frame, so that any two can be blended:
forward speed, leftward speed and yaw rate; then the pelvis's height, roll and pitch; then the 29 joints.
"""

import math
from functools import cache

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT, WINDOW_FRAMES
from pamor_core.robot import body, rotations
from pamor_tracker.reference.sample import Reference

FLOOR, YAW, HEIGHT, LEAN, JOINTS = slice(0, 2), 2, 3, slice(4, 6), slice(6, None)
TRAVEL = slice(0, 3)  # x, y and yaw in a frame; their speeds in a posture
POSTURE_SIZE = JOINTS.start + body.JOINT_COUNT

EXTRAPOLATED_FRAMES = 2.0  # for which a curve runs straight on past either end
HEIGHT_RANGE = (0.3, 1.0)  # m
MAX_LEAN = 0.95  # rad
MAX_YAW_RATE, MAX_LEAN_RATE = 6.0, 6.0  # rad/s
MAX_CLIMB = 2.5  # m/s
ANGLE_TOLERANCE = 0.05  # rad past a joint's travel, which is clipped
SPEED_TOLERANCE = 1.2
_LOWER, _UPPER = (np.tile(limits, (WINDOW_FRAMES, 1)) for limits in (body.LOWER, body.UPPER))

NEAR_STAND = np.full(body.JOINT_COUNT, 0.6)  # rad from the default pose
NEAR_STAND[body.ARMS] = 0.9
_AT_REST = np.full(POSTURE_SIZE, 2.5)  # rad/s
_AT_REST[FLOOR], _AT_REST[YAW], _AT_REST[JOINTS][body.ARMS] = 0.35, 1.0, 6.0

_JUMP = np.full(POSTURE_SIZE, 0.7)  # rad
_JUMP[FLOOR], _JUMP[HEIGHT], _JUMP[LEAN] = 0.4, 0.15, 0.4
_SETTING_OFF = 0.02  # rad from where the last window had a joint
_DRIFT = 7.0  # 1/s: how fast the allowed jump grows for each window that was lost


def frames_of(qpos: Array) -> Array:
    """qpos [T, 36] as floor position, unwrapped yaw, height, roll, pitch and joints [T, 35]."""
    roots: list[tuple[float, ...]] = []
    for x, y, z, qw, qx, qy, qz in qpos[:, : body.ANGLES.start].tolist():
        length = math.hypot(qw, qx, qy, qz)
        roll, pitch, yaw = rotations.euler_angles(qw / length, qx / length, qy / length, qz / length)
        if roots:
            yaw = roots[-1][YAW] + math.remainder(yaw - roots[-1][YAW], math.tau)
        roots.append((x, y, yaw, z, roll, pitch))
    return np.concatenate((roots, qpos[:, body.ANGLES]), 1)


def reference_of(posture: Array, rates: Array, heading: float) -> Reference:
    """A posture that changes at those rates, facing that way above the origin. In scalars, which are far quicker."""
    forward, leftward, yaw_rate, height, roll, pitch, *joints = posture.tolist()
    climb, roll_rate, pitch_rate = rates[HEIGHT : JOINTS.start].tolist()
    cr, sr, cp, sp = math.cos(roll), math.sin(roll), math.cos(pitch), math.sin(pitch)
    upward, turn = sp * forward + cp * climb, cp * yaw_rate
    velocity = cp * forward - sp * climb, cr * leftward + sr * upward, cr * upward - sr * leftward
    angular_velocity = roll_rate - sp * yaw_rate, cr * pitch_rate + sr * turn, cr * turn - sr * pitch_rate
    qpos = np.array([0.0, 0.0, height, *rotations.quaternion_of(roll, pitch, heading), *joints])
    return Reference(qpos, np.array(velocity), np.array(angular_velocity), rates[JOINTS])


def checked_frames(qpos: Array, max_root_speed: float) -> Array:
    """A window's frames, or an error that says which limit it passes."""
    if np.shape(qpos) != (WINDOW_FRAMES, body.QPOS_SIZE):
        raise PamorError(f"A window has {WINDOW_FRAMES} frames of {body.QPOS_SIZE} values")
    if not np.abs(qpos).max() < 1e9:
        raise PamorError("A window holds NaN, infinity or a huge value")
    if any(abs(math.hypot(*quaternion) - 1) > 0.1 for quaternion in qpos[:, body.QUATERNION].tolist()):
        raise PamorError("A window's root quaternion is not of length 1")
    frames = frames_of(qpos)
    _check_joints(frames[:, JOINTS].copy())
    _check_root(frames[:, : JOINTS.start], max_root_speed)
    return frames


def _check_joints(angles: Array) -> None:
    beyond, steps = np.maximum(_LOWER - angles, angles - _UPPER), abs(angles[1:] - angles[:-1])
    if beyond.max() > ANGLE_TOLERANCE:
        raise PamorError(f"A window takes {_worst_joint(beyond)} {beyond.max():.2f} rad past its limit")
    if (speed := FPS * steps.max()) > SPEED_TOLERANCE * REFERENCE_SPEED_LIMIT:
        raise PamorError(
            f"A window moves {_worst_joint(steps)} at {speed:.0f} rad/s, past the limit of {REFERENCE_SPEED_LIMIT:g}"
        )


def _worst_joint(values: Array) -> str:
    return body.JOINT_NAMES[values.max(axis=0).argmax()]


def _check_root(roots: Array, max_speed: float) -> None:
    *_, heights, rolls, pitches = roots.T.tolist()
    xs, ys, turns, climbs, roll_steps, pitch_steps = abs(roots[1:] - roots[:-1]).T.tolist()
    for quantity, value, limit, unit in (
        ("speed", FPS * max(map(math.hypot, xs, ys)), max_speed, "m/s"),
        ("vertical speed", FPS * max(climbs), MAX_CLIMB, "m/s"),
        ("yaw rate", FPS * max(turns), MAX_YAW_RATE, "rad/s"),
        ("tilt", max(map(math.hypot, rolls, pitches)), MAX_LEAN, "rad"),
        ("tilt rate", FPS * max(roll_steps + pitch_steps), MAX_LEAN_RATE, "rad/s"),
    ):
        if value > limit:
            raise PamorError(f"A window's root has a {quantity} of {value:.3g} {unit}, past the limit of {limit:g}")
    low, high = HEIGHT_RANGE
    if not low <= min(heights) <= max(heights) <= high:
        raise PamorError(f"A window's root must stay from {low:g} to {high:g} m above the floor")


def begins_at_a_stand(frames: Array, and_stays: bool) -> bool:
    considered = frames if and_stays else frames[:1]
    near = np.abs(considered[:, JOINTS] - body.DEFAULT_POSE) <= NEAR_STAND
    speeds = np.abs(np.diff(frames[: len(considered) + 1], axis=0)) * FPS
    return bool(near.all() and (speeds <= _AT_REST).all())


@cache
def _cubics(count: int) -> Array:
    """Maps `count` frames to the coefficients [count - 1, 4] of the curve after each, highest power first."""
    frames = np.eye(count)
    slopes = np.gradient(frames, axis=0, edge_order=2)
    rise, leaving, arriving = np.diff(frames, axis=0), slopes[:-1], slopes[1:]
    return np.stack([leaving + arriving - 2 * rise, 3 * rise - 2 * leaving - arriving, leaving, frames[:-1]], axis=1)


class Segment:
    """A cubic Hermite curve through frames 1 / FPS apart, which runs straight on past either end.

    It is followed from the time `due`, which is `lead` s before its first frame.
    """

    def __init__(self, start: float, frames: Array, lead: float = 0.0) -> None:
        self.due, self.start, self.end = start - lead, start, start + (len(frames) - 1) / FPS
        self.frames = frames
        self._cubics = _cubics(len(frames)) @ frames

    def posture(self, time: float) -> Array:
        posture, slope = self._evaluate(time)
        yaw, (x, y, turn) = posture.item(YAW), slope[TRAVEL].tolist()
        cos, sin = FPS * math.cos(yaw), FPS * math.sin(yaw)
        posture[0], posture[1], posture[YAW] = cos * x + sin * y, cos * y - sin * x, FPS * turn
        return posture

    def heading(self, time: float) -> float:
        """In the sender's own frame."""
        return self._evaluate(time)[0].item(YAW)

    def _evaluate(self, time: float) -> tuple[Array, Array]:
        """The frame at that time, and its change for each frame's worth of time."""
        place, last = (time - self.start) * FPS, len(self.frames) - 1
        inside = min(max(place, 0.0), last)
        index = min(int(inside), last - 1)
        beyond = min(max(place - inside, -EXTRAPOLATED_FRAMES), EXTRAPOLATED_FRAMES)
        u = inside - index
        powers = u * u * (u + 3 * beyond), u * (u + 2 * beyond), u + beyond, 1.0
        both = np.array((powers, (3 * u * u, 2 * u, 1.0, 0.0))).dot(self._cubics[index])
        return both[0], both[1]

    def followed_by(self, start: float, frames: Array) -> "Segment":
        """The next window's curve. One that jumps is refused; one that comes back to back is joined on."""
        gap = frames[0] - self._evaluate(min(max(start, self.start), self.end))[0]
        gap[YAW] = math.remainder(gap.item(YAW), math.tau)
        unforeseen = max(start - self.end - 1 / FPS, self.start - start, 0.0)
        if start < self.end:
            unforeseen = max(unforeseen, start - self.start - 3 / FPS)
        excess = abs(gap) / _JUMP
        if excess.max() > 1 + _DRIFT * unforeseen:
            worst = int(excess.argmax())
            name = body.JOINT_NAMES[worst - JOINTS.start] if worst >= JOINTS.start else "the root"
            raise PamorError(f"A window is discontinuous: {name} jumps by {abs(gap[worst]):.2f}")
        if abs((start - self.end) * FPS - 1) < 0.25:
            return Segment(start - 1 / FPS, np.vstack([frames[0] - gap, frames]))
        # An arm that has set off did so a frame before the window, and waiting would only leave more to make up.
        has_set_off = start < self.end and abs(gap[JOINTS][body.ARMS]).max() > _SETTING_OFF
        return Segment(start, frames, lead=has_set_off / FPS)
