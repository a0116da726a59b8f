"""Human motion on the G1: all 29 joints at 20 Hz, from the trunk outward.

- Travel is scaled by the ratio of the leg lengths, and the timing is kept. It starts at the origin, facing along x.
- The line from the hips to the shoulders gives the lean, which the robot's hips and waist share.
- A foot that is low and slow is held still on the floor. It rolls on its heel or toe, and swings 3 cm clear.
- Damped Gauss-Newton takes the legs to those feet, and the pelvis is lowered where a planted foot is out of reach.
- Each bone of an arm points as the person's does, along the smoothest path through the shoulder's two solutions.
  Hands that meet still meet, and are pushed out of the head, trunk and thighs. Wrists follow the hand.
- Every joint stays inside its limits, and under 10 rad/s.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from pamor_core.arrays import Array
from pamor_core.motion.motion import Motion
from pamor_core.robot import body
from pamor_core.robot.kinematics import link_frames, soles
from pamor_offline.formats.bvh import Bvh
from pamor_offline.retarget.arms import pose_arms
from pamor_offline.retarget.feet import plan_steps
from pamor_offline.retarget.legs import pose_legs
from pamor_offline.retarget.performer import HumanMotion, read_performer
from pamor_offline.retarget.signals import FPS, limit_steps
from pamor_offline.retarget.skeletons import SkeletonMapping
from pamor_offline.retarget.trunk import pose_trunk
from pamor_offline.retarget.wrists import pose_wrists

TOP_SPEED = 10.0  # rad/s: under half of what the slowest motor can do, and faster than all but a human's glitches


def retarget(bvh: Bvh, mapping: SkeletonMapping) -> Motion:
    """The G1 doing what the file's performer does. It starts at the origin, facing x."""
    return retarget_performer(read_performer(bvh, mapping))


def retarget_performer(performer: HumanMotion) -> Motion:
    qpos = np.zeros((len(performer.hip), body.QPOS_SIZE))
    pelvis, qpos[:, body.ANGLES][:, body.WAIST] = pose_trunk(performer)
    quaternions = np.roll(Rotation.from_matrix(pelvis).as_quat(), 1, axis=1)
    flips = np.r_[quaternions[0, 0], np.sum(quaternions[1:] * quaternions[:-1], axis=1)] < 0
    qpos[:, body.QUATERNION] = quaternions * np.cumprod(np.where(flips, -1, 1))[:, None]

    return with_arms_of(performer, pose_legs(qpos, performer, plan_steps(performer)))


def with_arms_of(performer: HumanMotion, qpos: Array) -> Motion:
    """Finish qpos [T, 36], whose trunk and legs are already posed."""
    qpos = pose_wrists(pose_arms(qpos, performer), performer)
    qpos[:, body.ANGLES] = limit_steps(qpos[:, body.ANGLES], TOP_SPEED / FPS).clip(body.LOWER, body.UPPER)
    qpos[:, 2] -= np.minimum(soles(link_frames(qpos))[..., 2].min(axis=1), 0)
    return Motion(qpos, FPS)
