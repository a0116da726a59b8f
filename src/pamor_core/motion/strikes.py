"""Whether a motion strikes, measured from its frames."""

import numpy as np

from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics, rotations

BLOW_SPEED = 1.8  # m/s from the pelvis
BLOW_REACH = 0.25  # m ahead of the pelvis
BLOW_HEIGHT = 0.15  # m above the pelvis; lower, it is the swing of an arm
KICK_HEIGHT = 0.25  # m of an ankle above the other
_ANKLES = [body.KEYPOINT["left_ankle"], body.KEYPOINT["right_ankle"]]


def strikes(motion: Motion) -> bool:
    """Whether a raised hand moves fast in front of the body, where a person would stand, or a foot is thrown high."""
    points = kinematics.keypoints(kinematics.link_frames(motion.qpos))
    hands = kinematics.hands_from_pelvis(motion.qpos)
    yaws = rotations.to_euler(motion.qpos[:, body.QUATERNION])[:, 2:]
    ahead = hands[..., 0] * np.cos(yaws) + hands[..., 1] * np.sin(yaws)
    is_in_front = (ahead > BLOW_REACH) & (hands[..., 2] > BLOW_HEIGHT)
    is_fast = np.linalg.norm(np.diff(hands, axis=0), axis=-1) * motion.fps > BLOW_SPEED
    return bool((is_fast & is_in_front[1:]).any() or np.ptp(points[:, _ANKLES, 2], axis=1).max() > KICK_HEIGHT)
