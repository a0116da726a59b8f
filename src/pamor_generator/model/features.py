"""The heading-free form in which the model sees a frame, and the way back to qpos."""

import numpy as np

from pamor_core.arrays import Array, clip
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT
from pamor_core.robot import body, kinematics
from pamor_core.robot.rotations import from_euler, to_euler, wrap

TILT = slice(0, 2)  # pelvis roll and pitch, rad
YAW_STEP = 2  # rad since the last frame
STEP = slice(3, 5)  # m since the last frame, along and across its heading
CLEARANCE = 5  # m between the lowest sole point and the floor
CONTACTS = slice(6, 8)  # left and right foot, 0 to 1
LOG_RATE = 8  # logarithm of the action's cycles a second
JOINTS = slice(9, 9 + body.JOINT_COUNT)
FEATURE_COUNT = JOINTS.stop
HISTORY_FRAMES = 2

_LIMIT_MARGIN = 0.01  # rad
_LONGEST_STEP = 0.95 * REFERENCE_SPEED_LIMIT / FPS
_PULL = 0.3  # 1/s
_PULLED_SHIFT = 0.05  # m at most, so that a walk's last step is not slid back


def to_features(qpos: Array, cycles_per_second: float) -> Array:
    """qpos [T + 1, 36] at 20 Hz to the features [T, 38] of every frame but the first."""
    angles = to_euler(qpos[:, body.QUATERNION])
    step = np.diff(_floor(qpos)) * np.exp(-1j * angles[:-1, 2])
    soles = kinematics.soles(kinematics.link_frames(qpos))
    heights, speeds = soles[1:, :, 2], np.abs(np.diff(_floor(soles), axis=0)) * FPS
    touching = ramp(heights, 0.02, 0.008) * ramp(speeds, 0.4, 0.15)

    features = np.empty((len(qpos) - 1, FEATURE_COUNT))
    features[:, TILT] = angles[1:, :2]
    features[:, YAW_STEP] = wrap(np.diff(angles[:, 2]))
    features[:, STEP] = np.c_[step.real, step.imag]
    features[:, CLEARANCE] = np.maximum(heights.min(axis=1), 0)
    features[:, CONTACTS] = touching.reshape(-1, 2, 2).max(axis=2)
    features[:, LOG_RATE] = np.log(cycles_per_second)
    features[:, JOINTS] = qpos[1:, body.ANGLES]
    return features


def within_limits(joints: Array, previous: Array) -> Array:
    """Joint angles [T, 29] that follow `previous` [29], kept inside each joint's range and the speed limit."""
    return slowed(np.clip(joints, body.LOWER + _LIMIT_MARGIN, body.UPPER - _LIMIT_MARGIN), previous, _LONGEST_STEP)


def slowed(angles: Array, previous: Array, step: float) -> Array:
    """`angles` [T, N] that follow `previous` [N], changed in place to move at most `step` rad in a frame."""
    if np.abs(np.diff(angles, axis=0, prepend=previous[None])).max() > step:
        for frame in angles:
            previous = np.clip(frame, previous - step, previous + step, out=frame)
    return angles


def to_qpos(features: Array, previous: Array, travels: bool = True) -> Array:
    """The frames [T, 36] that follow the qpos row `previous`.

    The pelvis goes wherever leaves the planted feet still and on the floor. The model's own steps count
    only where no foot is planted. Unless the motion `travels`, feet that slide past each other do not turn it.
    """
    start = to_euler(previous[body.QUATERNION])
    angles = np.zeros((len(features) + 1, 3))
    angles[0, :2], angles[1:, :2] = start[:2], features[:, TILT]
    qpos = np.zeros((len(angles), body.QPOS_SIZE))
    qpos[:, body.QUATERNION] = from_euler(angles)
    qpos[0, body.ANGLES], qpos[1:, body.ANGLES] = previous[body.ANGLES], features[:, JOINTS]

    soles = kinematics.soles(kinematics.link_frames(qpos))
    lowest = soles[..., 2].min(axis=1)
    low = ramp(soles[..., 2] - lowest[:, None], 0.02, 0.008)
    planted = np.minimum(low[1:], low[:-1]) * np.repeat(ramp(features[:, CONTACTS], 0.2, 0.7), 2, axis=1)
    yaw_steps, steps = _odometry(_floor(soles), planted, features[:, YAW_STEP], _floor(features[:, STEP]), travels)

    angles[:, 2] = start[2] + np.concatenate([[0], np.cumsum(yaw_steps)])
    places = _floor(previous) + np.cumsum(steps * np.exp(1j * angles[:-1, 2]))
    flight = np.maximum(features[:, CLEARANCE], 0) * (1 - planted.max(axis=1))
    qpos[1:, 0], qpos[1:, 1], qpos[1:, 2] = places.real, places.imag, flight - lowest[1:]
    qpos[:, body.QUATERNION] = from_euler(angles)
    return qpos[1:]


def without_drift(qpos: Array, previous: Array, anchor: Array, travels: bool) -> Array:
    """The frames [T, 36] after `previous`, eased towards the anchor's heading, and its place unless they travel.

    Steps are never quite even, so they would drift. The pull is too weak to show as skating.
    """
    shares = _PULL * np.arange(1, len(qpos) + 1)[:, None] / FPS
    angles = to_euler(qpos[:, body.QUATERNION])
    turn = wrap(to_euler(anchor[body.QUATERNION]) - to_euler(previous[body.QUATERNION]))[2]
    angles[:, 2:] += shares * turn
    drawn = qpos.copy()
    drawn[:, body.QUATERNION] = from_euler(angles)
    if not travels:
        drawn[:, :2] += shares * np.clip((anchor - previous)[:2], -_PULLED_SHIFT, _PULLED_SHIFT)
    return drawn


def _odometry(
    soles: Array, planted: Array, free_yaw_steps: Array, free_steps: Array, travels: bool
) -> tuple[Array, Array]:
    """The turn and step between frames that move the planted sole points least. Floor points are complex numbers."""
    before, after = soles[:-1], soles[1:]
    support = planted.sum(axis=1)
    shares = planted / np.maximum(support, 1e-9)[:, None]
    centre_before, centre_after = (shares * before).sum(axis=1), (shares * after).sum(axis=1)
    twist = (planted * (before - centre_before[:, None]) * (after - centre_after[:, None]).conj()).sum(axis=1)
    pivoting = 0.02 * ramp(support, 2.0, 1.0)  # one point alone says nothing of the turn
    if not travels:  # a stride that closes into a stand turns the line between the feet, but neither foot
        feet = soles[:, 1::2] - soles[:, ::2]
        twist = (np.minimum(planted[:, ::2], planted[:, 1::2]) * feet[:-1] * feet[1:].conj()).sum(axis=1)
        pivoting = pivoting + 1e-4
    yaw_steps = np.angle(twist + pivoting * np.exp(1j * free_yaw_steps))
    trust = np.minimum(support, 1)
    return yaw_steps, trust * (centre_before - np.exp(1j * yaw_steps) * centre_after) + (1 - trust) * free_steps


def _floor(points: Array) -> Array:
    floor: Array = points[..., 0] + 1j * points[..., 1]
    return floor


def ramp(values: Array, zero_at: float, one_at: float) -> Array:
    return clip((values - zero_at) / (one_at - zero_at), 0, 1)
