"""The last steps of arm IK on generated frames: held hands go to their places, and arms stay out of the body."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot.arm_ik import ARM, MIRROR, HandPoses, arm_angles, hand_poses, hand_task
from pamor_core.robot.arm_ik import kept_clear as kept_clear
from pamor_generator.plan import channels

_STEPS = 2
_FIRMNESS = np.array([1.8, 1.0, 1.0])  # of place, palm and fingers: the arm gives up no place for a stiff wrist
_SIDES = np.stack([np.ones(3), MIRROR])
# m^2. A person places a hand from the shoulder and the elbow, so the wrist is stiffer than they are.
_DAMPING = np.array([1e-3, 1e-3, 1e-3, 1e-3, 1.5e-3, 5e-3, 5e-3])


def reaching(qpos: Array, targets: Array, held: Array) -> Array:
    """As `kept_clear`, with each of the `VECTORS` moved `held` [T, 6] of the way to its place in `targets` [T, 25]."""
    wanted = (targets[:, : channels.TRUNK.start].reshape(-1, 3, 2, 3) * _SIDES).swapaxes(1, 2).reshape(-1, 3, 3)
    held = np.where(np.isnan(wanted[..., 0]), 0, held.reshape(-1, 3, 2).swapaxes(1, 2).reshape(-1, 3))
    actual = np.stack(hand_poses(ARM.frames(arm_angles(qpos).reshape(-1, 7))), axis=1)
    goals = actual + held[..., None] * np.nan_to_num(wanted - actual)
    task = hand_task(HandPoses(*goals.swapaxes(0, 1)), _FIRMNESS * held)
    return kept_clear(qpos, task, steps=_STEPS, damping=_DAMPING)
