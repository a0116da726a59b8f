"""Augmentation: the same loop in the manner of a mood."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from pamor_core.affect.manner import BEATS_PER_SECOND, Manner
from pamor_core.arrays import Array
from pamor_core.motion.window import REFERENCE_SPEED_LIMIT
from pamor_core.robot import body, kinematics
from pamor_core.robot.rotations import from_euler
from pamor_core.robot.shapes import RUBBER
from pamor_training.corpus.arms import carried_arms, hands_clear
from pamor_training.corpus.gait import strided, vaulting
from pamor_training.corpus.loop import PITCH, ROLL, YAW, Loop, Z

_USUAL_LEAN = 0.17  # rad; an action whose `Limits.lean` is this takes a manner's trunk in full
_USUAL_CROUCH = 0.022  # m; likewise, for `Limits.crouch` and a manner's height
_LEANS = (-0.4, 0.55)  # rad that a manner may add
_WAIST_SHARES = np.array([0.85, 0.8, 0.7])  # of the trunk's twist, roll and lean; the pelvis does the rest
_CROUCH_IN_STEP = 0.7  # the share of a manner's height that is taken while the feet move
_GIVE = 0.015  # m by which the pelvis sinks for steps that do not vault, so that the legs reach
_SHARPENING = 0.3
_FASTEST = 0.93 * REFERENCE_SPEED_LIMIT
_MOVING_MASS = 28.0  # kg that go with the pelvis over planted feet
_MASSES, _CENTRES = zip(*body.upper_body_masses(RUBBER), strict=True)
_MASS_POINTS = kinematics.Points(_CENTRES)
# The second variation: a slight turn and tilt of the trunk, with one arm a little ahead of the other.
_ASYMMETRY = {"waist_yaw": 0.05, "waist_roll": 0.02, "left_wrist_roll": 0.15, "right_wrist_roll": 0.15}


@dataclass(frozen=True)
class Limits:
    """How far an action takes a `Manner`. Each factor is for a power of 1, and is divided by at -1."""

    tempo: float = 1.3
    amplitude: float = 1.25  # of the waist and arms, and of the pelvis unless the action is a gait
    stride: float = 1.0  # of a gait's steps, or of a kick
    about_start: bool = False  # amplitude grows from the first pose, as in a bow or a clap, not from the mean
    lean: float = _USUAL_LEAN  # rad; with less, the trunk takes less of a manner
    crouch: float = _USUAL_CROUCH  # m; with less, the pelvis takes less of a manner
    beat: float = 1.0  # the share of a manner's bounce, sway and pump
    yields: float = 0.0  # the share of the way to an emotion's own pose that an arm in use goes
    vaults: bool = False  # the pelvis rides over a straight leg, as in a person's walk
    left_arm: tuple[float, ...] = (0.12, 0.17, 0.3, 0.0, -0.4, 0.0, 0.0)  # rad added to an arm in use, as it opens
    right_arm: tuple[float, ...] = left_arm  # as for a left arm


def styled(loop: Loop, limits: Limits, steps: bool, manner: Manner, variation: Array) -> Loop:
    """The restyled loop, solved. Its affect is whatever is then measured, not what was asked for here."""
    # The first variation trades tempo against size; less so in a gait, whose timing is its balance.
    trade = (0.06 if steps else 0.1) * variation[0] * min((limits.amplitude - 1) / 0.25, 1)
    amplitude = float(limits.amplitude**manner.size * np.exp(-trade))

    def scaled(track: Array) -> Array:
        pivot = track[0] if limits.about_start else track.mean(axis=0)
        result: Array = pivot + amplitude * (track - pivot)
        return result

    stride = float(limits.stride**manner.stride)
    loop = strided(loop, stride) if steps else replace(loop, feet=loop.feet[0] + stride * (loop.feet - loop.feet[0]))
    planted = np.ptp(loop.feet[..., :ROLL], axis=0).max() < 0.02
    loop = sharpened(loop, float(manner.attack)) if planted else loop  # a step's timing is its balance
    # A pelvis that shifts the weight from foot to foot must still do so.
    joints, pelvis = scaled(loop.joints), scaled(loop.pelvis) if planted else loop.pelvis.copy()
    joints[:, body.LEGS] = loop.joints[:, body.LEGS]
    moment = _moment(pelvis, joints)

    angles = 2 * np.pi * np.arange(len(joints)) / len(joints)
    beats = 2 if steps else max(round(BEATS_PER_SECOND * loop.seconds), 1)
    beat, sway = (limits.beat * amplitude * wave for wave in (np.cos(beats * angles), np.sin(-(-beats // 3) * angles)))
    trunk = np.array([manner.twist, manner.roll, np.clip(manner.lean, *_LEANS)]) * limits.lean / _USUAL_LEAN
    joints[:, body.WAIST] += _WAIST_SHARES * trunk + np.outer(sway, [0, manner.sway, 0])
    pelvis[:, [YAW, ROLL, PITCH]] += (1 - _WAIST_SHARES) * trunk * [planted, planted, 1]
    opening = np.array([np.pad(each, (0, 7 - len(each))) for each in (limits.left_arm, limits.right_arm)])
    joints = carried_arms(joints, loop.joints, manner, trunk, opening, limits.yields, beat)
    for name, angle in _ASYMMETRY.items():
        joints[:, body.INDEX[name]] += angle * variation[1]
    joints = np.clip(joints, body.LOWER + 0.02, body.UPPER - 0.02)

    pelvis[:, :Z] -= (_moment(pelvis, joints) - moment) / _MOVING_MASS  # keeps the centre of mass over the feet
    height = float(manner.height) * limits.crouch / _USUAL_CROUCH
    if limits.vaults:
        pelvis[:, Z] = vaulting(pelvis, loop.feet) + _CROUCH_IN_STEP * min(height, 0)
    elif planted:
        pelvis[:, Z] += height - manner.bounce * (limits.beat * amplitude + beat) / 2
    else:
        pelvis[:, Z] += _CROUCH_IN_STEP * height - _GIVE

    seconds = loop.seconds / float(limits.tempo**manner.tempo * np.exp(0.7 * trade))
    loop = _within_speed(replace(loop, seconds=seconds, pelvis=pelvis, joints=joints).solved())
    return replace(loop, joints=hands_clear(loop.joints))


def sharpened(loop: Loop, attack: float) -> Loop:
    """The same path in the same time, with quicker strokes and longer holds, or else more evenly."""
    count = len(loop.joints)
    steps = np.linalg.norm(np.roll(loop.joints, -1, axis=0) - loop.joints, axis=1)
    steps = gaussian_filter1d(steps, count / 32, mode="wrap")
    times = np.r_[0, np.cumsum((steps + 0.3 * steps.mean() + 1e-9) ** (-_SHARPENING * attack))]
    samples = np.interp(np.arange(count) / count, times / times[-1], np.arange(count + 1))
    track = np.c_[loop.pelvis, loop.joints]
    retimed = CubicSpline(np.arange(count + 1), np.r_[track, track[:1]], bc_type="periodic")(samples)
    return replace(loop, pelvis=retimed[:, : YAW + 1], joints=retimed[:, YAW + 1 :])


def _moment(pelvis: Array, joints: Array) -> Array:
    """kg m [2] of the trunk and arms ahead of the pelvis and to its left, in the mean pose."""
    qpos = np.r_[0, 0, 0, from_euler(pelvis[:, ROLL:].mean(axis=0)), joints.mean(axis=0)]
    moment: Array = np.array(_MASSES) @ _MASS_POINTS(kinematics.link_frames(qpos))[:, :Z]
    return moment


def _within_speed(loop: Loop) -> Loop:
    """Round off the arms' quickest moves. The legs' would unplant the feet, so there the whole cycle slows."""
    joints, longest_step = loop.joints.copy(), _FASTEST * loop.seconds / len(loop.joints)
    for _ in range(40):
        steps = np.abs(joints - np.roll(joints, 1, axis=0)).max(axis=0)
        hasty = (steps > longest_step) & (np.arange(body.JOINT_COUNT) >= body.ARMS.start)
        if not hasty.any():
            break
        joints[:, hasty] = gaussian_filter1d(joints[:, hasty], 0.8, axis=0, mode="wrap")
    return replace(loop, joints=joints, seconds=loop.seconds * max(steps.max() / longest_step, 1))
