"""Shapes that the robot must not make among people: they insult, read as a political salute, or look like a blow.

The rules are geometric, so they hold for any motion: a recipe's path, or what the robot did.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pamor_core.arrays import Array
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_core.robot.arm_ik import ARM, MIRROR, arm_angles, hand_poses
from pamor_core.robot.ik import SIDES
from pamor_core.robot.kinematics import link_frames

STRIKE_SPEED = 1.3  # m/s away from the body, with the arm well out
BLOW = "a blow at a bystander"
_TORSO = body.INDEX["waist_pitch"]
_GROIN = np.array([0.11, 0, -0.15, 1])  # in the pelvis's frame
_SHOULDER, _ELBOW, _WRIST = 1, 3, 5  # among an arm's links


def offences(qpos: Array) -> dict[str, Array]:
    """For frames [T, 36] at 20 Hz: by what it looks like, whether each hand [T, 2] is making each shape."""
    frames = ARM.frames(arm_angles(qpos).reshape(-1, 7))
    hand, palm, fingers = (vectors.reshape(-1, 2, 3) for vectors in hand_poses(frames))
    shoulder, elbow, wrist = (frames[:, link, :3, 3].reshape(-1, 2, 3) for link in (_SHOULDER, _ELBOW, _WRIST))
    velocity = FPS * np.diff(hand, axis=0, prepend=hand[:1])
    links = link_frames(qpos, (_TORSO,))
    torso = links[:, _TORSO, :3]
    groin = np.einsum("nab,na->nb", torso[..., :3], (links[:, body.PELVIS] @ _GROIN)[:, :3] - torso[..., 3])
    to_groin = np.linalg.norm(hand + 0.05 * fingers - groin[:, None] * SIDES, axis=2)
    up = torso[:, None, 2, :3] * SIDES  # the vertical, as each arm has it
    arm, forearm = _unit(wrist - shoulder), _unit(wrist - elbow)
    straight = _dot(_unit(elbow - shoulder), forearm) > np.cos(np.radians(35))
    x, y, z = np.moveaxis(hand, 2, 0)
    level = _unit(hand * (1, 1, 0) - shoulder * (1, 1, 0))

    raised_ahead = straight & (_dot(arm, up) > 0.1) & (_dot(arm, up) < 0.87) & (level[..., 0] > 0.64)
    palm_down = (_dot(palm, up) < -0.45) & (_dot(fingers, forearm) > 0.75)
    # The hands cannot close, so a lone hand held high with its knuckles or its edge forward stands for a fist.
    lone_high = (z > 0.52) & (y > 0.16) & (z[:, ::-1] < 0.3) & (_dot(forearm, up) > 0.8) & (palm[..., 0] < 0.4)
    is_still = np.linalg.norm(velocity, axis=2) < 0.15
    in_the_crook = np.linalg.norm(hand[:, ::-1] * MIRROR - elbow, axis=2) < 0.15
    at_throat = (x > 0) & (x < 0.2) & (np.abs(y) < 0.1) & (z > 0.26) & (z < 0.37)
    is_slicing = np.abs(velocity[..., 1]) > np.maximum(0.25, 2 * np.abs(velocity[..., 2]))
    return {
        "a straight arm raised ahead with the palm down": _lasting(raised_ahead & palm_down, 0.15),
        "a raised fist": _lasting(lone_high & is_still, 0.6),
        "a forearm jerk": _lasting(in_the_crook & (_dot(forearm, up) > 0.7) & (palm[..., 0] < -0.3), 0.15),
        "a cut across the throat": _lasting(at_throat & (np.abs(palm[..., 2]) > 0.7) & is_slicing, 0.1),
        "a hand at the groin": _lasting(to_groin < 0.1, 0.15),
        BLOW: (_dot(hand - shoulder, level) > 0.33) & (_dot(velocity, level) > STRIKE_SPEED),
    }


def _lasting(flags: Array, seconds: float) -> Array:
    if not flags.any():
        return flags
    count = round(seconds * FPS)
    padded = np.pad(flags, ((count // 2, (count - 1) // 2), (0, 0)))
    return np.asarray(sliding_window_view(padded, count, axis=0).all(axis=-1))


def _unit(vectors: Array) -> Array:
    units: Array = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return units


def _dot(a: Array, b: Array) -> Array:
    products: Array = np.sum(a * b, axis=-1)
    return products
