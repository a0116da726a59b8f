"""Joint angles for a recipe's keyframes, and for the ends of its oscillations."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.gestures.recipe import RESTING, Hand, Keyframe
from pamor_core.robot import body
from pamor_core.robot.arm_ik import ARM, HandPoses, arm_angles, hand_poses, reach_options, solve_arms
from pamor_core.robot.arm_shapes import PLANNED
from pamor_core.robot.kinematics import STANDING, soles
from pamor_core.robot.rotations import from_euler, to_matrix

MARGIN = 0.011  # m at which an arm is pushed back from what it touches, because the robot follows a plan only roughly
REACH_TOLERANCE = 0.08  # m by which a hand may miss its place
REST_ANGLES = arm_angles(STANDING[None])[0, 0]

_OPTIONS = 4
_TRAVEL_COST = 2e-4  # square metres of error that are worth a square radian of travel between keyframes
_HIPS_SHARE, _MOST_WAIST_LEAN = 0.35, 0.42
_LEG_LENGTH = 0.62  # m from hip to ankle
_PITCHES = [
    [body.INDEX[f"{side}_{joint}"] for side in ("left", "right")] for joint in ("hip_pitch", "knee", "ankle_pitch")
]
_FEET = soles.of(STANDING).mean(axis=0)


def trunk_poses(trunks: Array) -> Array:
    """Rows of `Trunk` [T, 4] to qpos [T, 36] with both feet where they stand, and the arms at rest."""
    turn, lean, tilt = np.radians(trunks[:, :3]).T
    hips = np.maximum(_HIPS_SHARE * lean, lean - _MOST_WAIST_LEAN)
    qpos = np.tile(STANDING, (len(trunks), 1))
    qpos[:, body.QUATERNION] = from_euler(np.outer(hips, (0, 1, 0)))
    angles = qpos[:, body.ANGLES]
    chest = to_matrix(qpos[:, body.QUATERNION]).swapaxes(1, 2) @ to_matrix(from_euler(np.c_[-tilt, lean, turn]))
    angles[:, body.WAIST] = waist_angles(chest)
    standing = body.DEFAULT_POSE[_PITCHES[1][0]] / 2
    fold = np.arccos(np.cos(standing) - trunks[:, 3] / _LEG_LENGTH) - standing
    back = 0.15 * lean + 0.2 * fold  # the hips go back, to keep the weight over the feet
    for joints, change in zip(_PITCHES, (-fold - hips - back, 2 * fold, back - fold), strict=True):
        angles[:, joints] += change[:, None]
    qpos[:, body.POSITION] += _FEET - soles.of(qpos).mean(axis=1)
    return qpos


def waist_angles(chest: Array) -> Array:
    """The yaw, roll and pitch [T, 3] that come nearest to turning the chest so [T, 3, 3] on the pelvis."""
    yaw, pitch = np.arctan2(-chest[:, 0, 1], chest[:, 1, 1]), np.arctan2(-chest[:, 2, 0], chest[:, 2, 2])
    angles: Array = np.clip(
        np.c_[yaw, np.arcsin(chest[:, 2, 1]), pitch], body.LOWER[body.WAIST], body.UPPER[body.WAIST]
    )
    return angles


def solve_keyframes(keyframes: tuple[Keyframe, ...], capsules: Array) -> Array:
    """The arms' angles [K, 2, 7], among the keyframes' `body_capsules`. Raises the error of a hand out of reach."""
    hands = [hand for key in keyframes for hand in key.hands]
    first_row = {hand: hands.index(hand) for hand in hands if hand != RESTING}
    angles = np.tile(REST_ANGLES, (len(hands), 1))
    if not first_row:
        return angles.reshape(-1, 2, 7)
    goals, rows = _goals(hands), np.array(list(first_row.values()))
    options, costs = reach_options(goals.take(rows), np.concatenate(capsules)[rows], MARGIN, _OPTIONS)
    choices = {
        RESTING: (angles[:1].copy(), np.zeros(1)),
        **dict(zip(first_row, zip(options, costs, strict=True), strict=True)),
    }
    for side in range(2):
        angles[side::2] = _smoothest([choices[hand] for hand in hands[side::2]])

    placed = np.array([hand != RESTING for hand in hands])
    for _ in range(3):  # each arm makes way for the other, a little at a time
        obstacles = PLANNED.with_other_arm(capsules, angles.reshape(-1, 2, 7))
        rows = np.flatnonzero(placed & (PLANNED.gaps(ARM.frames(angles), obstacles) < MARGIN / 3))
        if not len(rows):
            break
        angles[rows] += 0.6 * (solve_arms(angles[rows], goals.take(rows), obstacles[rows], MARGIN, 3) - angles[rows])

    misses = np.linalg.norm(hand_poses(ARM.frames(angles)).places - goals.places, axis=1)
    for row in np.flatnonzero(misses > REACH_TOLERANCE):
        key = keyframes[row // 2]
        raise (key.hand_tokens[row % 2] or key.token).error(
            f"the hand stops {100 * misses[row]:.0f} cm short of this place, which is out of reach or inside the body"
        )
    return angles.reshape(-1, 2, 7)


def solve_offsets(angles: Array, offsets: Array, capsules: Array) -> Array:
    """Angles [N, 7] that shift each hand by `offsets` [N, 3] from where `angles` put it, as far as it can go."""
    poses = hand_poses(ARM.frames(angles))
    return solve_arms(angles, poses._replace(places=poses.places + offsets), capsules, MARGIN, iterations=4)


def _goals(hands: list[Hand]) -> HandPoses:
    return HandPoses(*np.array([[vector or (0, 0, 0) for vector in hand] for hand in hands], float).swapaxes(0, 1))


def _smoothest(choices: list[tuple[Array, Array]]) -> Array:
    """From each keyframe's options and their costs, the sequence [K, 7] that errs and travels least from rest."""
    paths, totals = REST_ANGLES[None, None], np.zeros(1)
    for options, costs in choices:
        arriving = totals + _TRAVEL_COST * np.sum((options[:, None] - paths[:, -1]) ** 2, axis=2)
        paths = np.concatenate([paths[arriving.argmin(axis=1)], options[:, None]], axis=1)
        totals = arriving.min(axis=1) + costs
    best: Array = paths[totals.argmin(), 1:]
    return best
