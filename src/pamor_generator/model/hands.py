"""The last steps of arm IK on generated frames: held hands go to their places, and arms stay out of the body."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_core.robot.arm_ik import ARM, HandPoses, arm_angles, hand_poses, hand_task, kept_clear
from pamor_core.robot.ik import SIDES
from pamor_generator.model import features
from pamor_generator.model.clearing import Cleared, steered_clear
from pamor_generator.model.rendition import Guide
from pamor_generator.plan import channels

_STEPS = 2
_FIRMNESS = np.array([1.8, 1.0, 1.0])  # of place, palm and fingers: the arm gives up no place for a stiff wrist
# m^2. A person places a hand from the shoulder and the elbow, so the wrist is stiffer than they are.
_DAMPING = np.array([1e-3, 1e-3, 1e-3, 1e-3, 1.5e-3, 5e-3, 5e-3])
# rad by which the correction of each arm joint may change in a frame. A hand that brushes the thigh can give way
# to either side, so the wrist's bend is slower, or it would flick between the two.
_CORRECTION_STEP = np.tile([0.15] * 5 + [0.1] * 2, 2)


def corrected(qpos: Array, last_features: Array, last_qpos: Array, guide: Guide | None = None) -> Array:
    """The frames [T, 36] after that last one, with their arms clear, and with the hands that the `guide` holds.

    The correction changes smoothly, unless that would take an arm into something.
    """
    solved = _reaching(qpos, guide) if guide else kept_clear(qpos)
    qpos, last_joints = qpos.copy(), last_qpos[body.ANGLES]
    joints, correction = qpos[:, body.ANGLES], (last_joints - last_features[features.JOINTS])[body.ARMS]
    for arms, wanted in zip(joints[:, body.ARMS], solved[:, body.ANGLES][:, body.ARMS], strict=True):
        correction = np.clip(wanted - arms, correction - _CORRECTION_STEP, correction + _CORRECTION_STEP)
        arms += correction
    joints[:] = features.within_limits(joints, last_joints)
    return steered_clear(qpos, Cleared(joints=last_joints))[0]


def _reaching(qpos: Array, guide: Guide) -> Array:
    """As `kept_clear`, with each of the `VECTORS` moved towards its target as far as it is held."""
    wanted = (guide.targets[:, : channels.TRUNK.start].reshape(-1, 3, 2, 3) * SIDES).swapaxes(1, 2).reshape(-1, 3, 3)
    held = np.where(np.isnan(wanted[..., 0]), 0, guide.held.reshape(-1, 3, 2).swapaxes(1, 2).reshape(-1, 3))
    actual = np.stack(hand_poses(ARM.frames(arm_angles(qpos).reshape(-1, 7))), axis=1)
    goals = actual + held[..., None] * np.nan_to_num(wanted - actual)
    task = hand_task(HandPoses(*goals.swapaxes(0, 1)), _FIRMNESS * held)
    return kept_clear(qpos, task, steps=_STEPS, damping=_DAMPING)
