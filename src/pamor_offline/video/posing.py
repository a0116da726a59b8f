"""The G1 in the poses of a person's landmarks, through the retargeter.

An orientation [3, 3] has the person's forward, left and up as its columns, in the camera's frame.
"""

from dataclasses import astuple

import numpy as np
from scipy.spatial.transform import Rotation

from pamor_core.arrays import Array
from pamor_core.gestures.recipe import TRUNK_KEYS, Trunk
from pamor_core.motion.motion import Motion
from pamor_core.robot.ik import LEG_REACH
from pamor_core.robot.kinematics import link_frames
from pamor_generator.plan.channels import TORSO
from pamor_generator.plan.keyposes import trunk_poses
from pamor_offline.retarget import retarget_performer, with_arms_of
from pamor_offline.retarget.performer import HumanMotion
from pamor_offline.retarget.signals import LEFT_AND_RIGHT, across, bearing, length, ramp, unit, within
from pamor_offline.video import landmarks as marks
from pamor_offline.video.landmarks import Landmarks

_UPRIGHT_QUANTILE = 0.25  # of the lean: people bend forward from upright, and seldom back
_HIDDEN, _SEEN = 0.15, 0.45  # below the first a landmark is a guess, and over the second it is believed
_HANGING_UPPER_ARM = unit(np.c_[[-0.1, -0.1], 0.2 * LEFT_AND_RIGHT, [-1, -1]])  # in the chest's frame
_HANGING_FOREARM = unit(np.c_[[0.3, 0.3], 0.1 * LEFT_AND_RIGHT, [-1, -1]])
_HAND_TRUST = 0.5  # of the wrist's bend, which the model reads poorly
_TRUSTED_LEGS = 0.7  # how well each knee and ankle is seen, in nine pictures of ten
_LEGWORK = 0.15  # of a leg's length, by which a foot must come nearer to its hip for the legs to be followed
_SHARED_WEIGHT = 0.02  # m; a foot that is higher than the other by much more than this bears none
_WEIGHT_HEIGHT = 0.2  # of the way from the hips to the shoulders
_LEVELLINGS = 3  # each can change which foot is the lower
_PICTURE_AXES = np.r_[np.eye(3)[:2], -np.eye(3)[:2]]
_TRUNK_LIMITS = np.array([(TRUNK_KEYS[name].low, TRUNK_KEYS[name].high) for name in Trunk._fields]).T


def chest_orientations(points: Array) -> Array:
    """From landmarks [T, 33, 3]."""
    shoulders = points[:, marks.SHOULDERS]
    return _orientation(shoulders[:, 0] - shoulders[:, 1], (shoulders - points[:, marks.HIPS]).mean(axis=1))


def upright_orientation(chests: Array) -> Array:
    """The orientation in which a person with these `chests` [T, 3, 3] stands at ease. A camera knows no vertical."""
    usual = _orientation(np.median(chests[..., 1], axis=0), np.median(chests[..., 2], axis=0))
    spines = within(usual, chests[..., 2])
    lean = np.quantile(np.arctan2(spines[:, 0], spines[:, 2]), _UPRIGHT_QUANTILE)
    upright: Array = usual @ Rotation.from_euler("y", lean).as_matrix()
    return upright


def retarget_landmarks(landmarks: Landmarks) -> Motion:
    """From landmarks at 20 Hz. The feet stay planted, unless the legs are in plain view and have work to do."""
    upright = upright_orientation(chest_orientations(landmarks.points))
    return _with_legs(landmarks, upright) if _shows_legwork(landmarks) else on_planted_feet(landmarks, upright)


def on_planted_feet(landmarks: Landmarks, upright: Array) -> Motion:
    """The arms and trunk of landmarks at 20 Hz, of which one picture is enough."""
    chests = chest_orientations(landmarks.points)
    qpos = trunk_poses(_trunks(upright.T @ chests))
    # The arms keep their places on the trunk, also where the robot's cannot turn as far as the person's.
    return with_arms_of(_turned(_performer(landmarks, chests), link_frames(qpos)[:, TORSO, :3, :3]), qpos)


def _trunks(chests: Array) -> Array:
    """Rows of `Trunk` [T, 4]. The turn fades for a person who faces away, so that it never jumps from side to side."""
    left = chests[..., 1]
    turn = np.arctan2(-left[:, 0], left[:, 1])
    lean = np.arctan2(-chests[:, 2, 0], chests[:, 2, 2])
    tilt = -np.arcsin(left[:, 2].clip(-1, 1))
    angles = np.c_[turn, lean, tilt]
    angles *= ramp(np.pi - np.abs(angles), 0, np.pi / 2)
    trunks: Array = np.clip(np.c_[np.degrees(angles), np.zeros(len(angles))], *_TRUNK_LIMITS)
    return trunks


def _performer(landmarks: Landmarks, chests: Array) -> HumanMotion:
    """In the chest's frame, about the hips. An arm that cannot be seen hangs."""
    points, seen = within(chests[:, None], landmarks.points), ramp(landmarks.seen, _HIDDEN, _SEEN)[..., None]
    shoulder, elbow, wrist = (points[:, pair] for pair in (marks.SHOULDERS, marks.ELBOWS, marks.WRISTS))
    upper, fore = elbow - shoulder, wrist - elbow
    arm_trust = np.maximum(seen[:, marks.ELBOWS], seen[:, marks.WRISTS])
    # A hand that has left by the top or the side of the picture is still on its forearm.
    forearm_trust = np.maximum(seen[:, marks.WRISTS], arm_trust * ramp(unit(fore)[..., 2:], -0.3, 0.0))
    upper, fore = _blended(upper, _HANGING_UPPER_ARM, arm_trust), _blended(fore, _HANGING_FOREARM, forearm_trust)

    index, little = points[:, marks.INDEX_FINGERS], points[:, marks.LITTLE_FINGERS]
    hand_trust = seen[:, marks.WRISTS]
    fingers = unit(_blended((index + little) / 2 - wrist, unit(fore), _HAND_TRUST * hand_trust))
    thumb = unit(across(_blended(index - little, np.array([1.0, 0, 0]), hand_trust), fingers))
    hip, knee, ankle = (points[:, pair] for pair in (marks.HIPS, marks.KNEES, marks.ANKLES))
    toes = unit(points[:, marks.TOES] - points[:, marks.HEELS])
    return HumanMotion(hip, knee, ankle, shoulder, shoulder + upper, shoulder + upper + fore, toes, fingers, thumb)


def _shows_legwork(landmarks: Landmarks) -> bool:
    if np.quantile(landmarks.seen[:, marks.KNEES + marks.ANKLES], 0.1, axis=0).min() < _TRUSTED_LEGS:
        return False
    # Depth is left out, as it bends the knees of a person who stands still.
    spans = length((landmarks.points[:, marks.HIPS] - landmarks.points[:, marks.ANKLES])[..., :2])
    shortest, longest = np.quantile(spans, [0.02, 0.98], axis=0)
    return bool((shortest < (1 - _LEGWORK) * longest).any())


def _with_legs(landmarks: Landmarks, upright: Array) -> Motion:
    chests = chest_orientations(landmarks.points)
    # The vertical is first the picture's, and then the one that puts the weight over the lower foot, on average.
    level = _orientation(upright[:, 1], _PICTURE_AXES[np.argmax(_PICTURE_AXES @ upright[:, 2])])
    person = _turned(_performer(landmarks, chests), level.T @ chests)
    weight = _WEIGHT_HEIGHT * person.shoulder.mean(axis=(0, 1))
    for _ in range(_LEVELLINGS):
        under = np.sum(person.ankle * _weight_shares(person.ankle), axis=1).mean(axis=0)
        levelling = _orientation(np.array([0.0, 1, 0]), weight - under)
        person, weight = _turned(person, levelling.T[None]), within(levelling, weight)
    hip, knee, ankle, toes = person.hip, person.knee, person.ankle, person.toes
    points = np.stack([hip, knee, ankle, person.shoulder, person.elbow, person.wrist])
    points *= LEG_REACH / np.median(length(hip - knee) + length(knee - ankle))

    # Landmarks move with the hips, so the travel is what holds the lower foot still.
    ankle = points[2]
    travel = -np.cumsum(np.sum(np.diff(ankle, axis=0, prepend=ankle[:1]) * _weight_shares(ankle), axis=1), axis=0)
    travel[:, 2] = -ankle[..., 2].min(axis=1)
    performer = HumanMotion(*[*(points + travel[:, None]), toes, person.fingers, person.thumb])
    heading = bearing(hip[0, 0] - hip[0, 1]) - np.pi / 2
    return retarget_performer(_turned(performer, Rotation.from_euler("z", -heading).as_matrix()[None]))


def _weight_shares(ankles: Array) -> Array:
    """How much of the weight each foot bears [T, 2, 1]."""
    shares: Array = 0.5 + 0.5 * np.tanh((ankles[:, ::-1, 2:] - ankles[..., 2:]) / _SHARED_WEIGHT)
    return shares


def _blended(bones: Array, otherwise: Array, trust: Array) -> Array:
    """Bones [T, 2, 3] of the same lengths, turned toward the direction `otherwise` as `trust` falls to 0."""
    blended: Array = length(bones)[..., None] * unit(trust * unit(bones) + (1 - trust) * otherwise)
    return blended


def _turned(performer: HumanMotion, rotations: Array) -> HumanMotion:
    return HumanMotion(*(part @ rotations.swapaxes(1, 2) for part in astuple(performer) if part is not None))


def _orientation(left: Array, up: Array) -> Array:
    up = unit(up)
    left = unit(across(left, up))
    return np.stack([np.cross(left, up), left, up], axis=-1)
