"""The arms of a loop in a manner. An idle arm takes the manner's pose, and one in use goes on with its work."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from pamor_core.affect.manner import RESTING_ARM, Manner, idle_arms
from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_ik import ELBOW, PITCH, ROLL, arm_angles, hand_poses, swivelled, with_arms
from pamor_core.robot.arm_shapes import WORN
from pamor_core.robot.clearance import hand_clearance
from pamor_core.robot.ik import ARM
from pamor_core.robot.shapes import RUBBER
from pamor_generator.model.features import ramp

_ELBOW_OUT = 0.2  # m beyond an elbow towards which the manner draws it at most; it gets about a quarter of the way
_ELBOW_IN = 0.14  # m, and inwards
_SQUARING = 0.15  # rad by which an idle shoulder rolls out with the manner's `elbows`
_FOLDED = (-0.5, -0.85)  # rad of an elbow, as its hand comes up to the face
_STRAIGHT = (0.5, 1.2)  # rad of an elbow, as it straightens
_STILLING = 0.65  # the share of its swing that an arm in use loses there
_HAND_ROOM = 0.02  # m
_TIGHTEST_ROOM = 0.016  # m, within which a hand is steered round the body
_SHOULDER_LEVER = 0.3  # m that a hand moves for each rad of the shoulder's roll
_STEERING_STEPS = 6
_STEERING_DAMPING = np.array([0.01] * 4 + [1e3] * 3)  # m^2. The wrists stay as they were captured.
_WAIST_HEIGHT = kinematics.link_frames(kinematics.STANDING)[body.INDEX["waist_pitch"], 2, 3] - kinematics.STANDING[2]


def hanging(joints: Array) -> Array:
    """[2]: 1 for a left or right arm that the action leaves hanging, and 0 for one that it uses."""
    hands = hand_poses(ARM.frames(arm_angles(_standing(joints)).reshape(-1, 7))).places.reshape(-1, 2, 3)
    return ramp(_WAIST_HEIGHT + hands[..., 2].max(axis=0), 0.06, 0.02)


def carried_arms(
    joints: Array, original: Array, manner: Manner, trunk: Array, opening: Array, yields: float, beat: Array
) -> Array:
    """Joints [N, 29] with the manner's arms, on a `trunk` that has been given that twist, roll and lean.

    `original` is the take, which tells the idle arms. `opening` [2, 7] and `yields` are as in `Limits`, and `beat` [N]
    swings from -1 to 1.
    """
    qpos, free = _standing(joints), hanging(original[::4])[:, None]
    arms, pose = arm_angles(qpos), idle_arms(manner, trunk[2], trunk[1], beat)
    mean = arms.mean(axis=0)
    idle = mean + pose - RESTING_ARM + np.exp(manner.idle_swing) * (arms - mean)
    idle[..., ROLL] += _SQUARING * manner.strength * manner.elbows
    way, share = pose - mean, yields * manner.strength
    way[..., ELBOW] = np.minimum(way[..., ELBOW], 0)  # an arm that went slack could not do its work
    at_face = ramp(manner.arms[:, ELBOW, None], *_FOLDED)  # there, a full swing would strike the head
    used = arms + (1 - share) * manner.openness * opening + share * (way - _STILLING * at_face * (arms - mean))
    # A straight arm keeps its aim as the trunk leans back. Raised ahead, it would be a fascist salute.
    used[..., PITCH] -= min(trunk[2], 0) * ramp(arms[..., ELBOW], *_STRAIGHT)
    if free.min() < 1:
        outwards = np.tanh(manner.elbows) * (_ELBOW_OUT if manner.elbows > 0 else _ELBOW_IN)
        used = swivelled(used.reshape(-1, 7), float(outwards)).reshape(used.shape)
    return with_arms(qpos, free * idle + (1 - free) * used)[:, body.ANGLES]


def hands_clear(joints: Array) -> Array:
    """Swing each arm outwards until its hand passes the thigh, and steer it round whatever it still touches."""
    qpos, shapes = _standing(joints), WORN[RUBBER]
    angles = arm_angles(qpos)
    for _ in range(3):
        lack = np.maximum(_HAND_ROOM - hand_clearance(qpos).min(axis=0), 0)
        if not lack.any():
            return qpos[:, body.ANGLES]
        angles[..., ROLL] += lack / _SHOULDER_LEVER
        qpos = with_arms(qpos, angles)
    for _ in range(_STEERING_STEPS):
        if hand_clearance(qpos).min() > _TIGHTEST_ROOM:
            break
        task = shapes.clearance_task(np.concatenate(shapes.body_capsules(qpos)), _HAND_ROOM)
        detour = ARM.solve(task, angles.reshape(-1, 7), 1, _STEERING_DAMPING).reshape(angles.shape) - angles
        angles += gaussian_filter1d(detour, len(joints) / 24, axis=0, mode="wrap")
        qpos = with_arms(qpos, angles)
    return qpos[:, body.ANGLES]


def _standing(joints: Array) -> Array:
    """Joints [N, 29] to qpos [N, 36] with the pelvis of a stand."""
    return np.hstack([np.tile(kinematics.STANDING[: body.ANGLES.start], (len(joints), 1)), joints])
