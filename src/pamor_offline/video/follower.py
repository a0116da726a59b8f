"""A person's arms and trunk as the G1's, picture by picture, with no look ahead."""

from collections import deque

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_core.robot.arm_ik import arm_angles, with_arms
from pamor_core.robot.kinematics import STANDING, link_frames
from pamor_generator.plan.channels import TORSO
from pamor_generator.plan.keyposes import waist_angles
from pamor_offline.video.landmarks import Landmarks
from pamor_offline.video.posing import chest_orientations, on_planted_feet, upright_orientation
from pamor_offline.video.steadying import Steadier

_REMEMBERED_PICTURES = 1200  # about a minute, from which the person's upright is told
_STRANGER_AFTER = 2.0  # s out of sight, after which it may be someone else


class Follower:
    """With `reflects`, the robot's left does what the person's right does, as in a looking glass."""

    def __init__(self, reflects: bool = False) -> None:
        self._reflects = reflects
        self._steadier: Steadier | None = None
        self._chests: deque[Array] = deque(maxlen=_REMEMBERED_PICTURES)
        self._seen_at = 0.0

    def pose(self, time: float, landmarks: Landmarks) -> Array:
        """qpos [36] with the legs at their stand, so that the waist has all of the trunk's bend."""
        if self._steadier is None or time - self._seen_at > _STRANGER_AFTER:
            self._steadier = Steadier(time, landmarks)
            self._chests.clear()
        self._seen_at = time
        steady = Landmarks(*(part[None] for part in self._steadier.next(time, landmarks)))
        self._chests.append(chest_orientations(steady.points)[0])
        posed = on_planted_feet(steady, upright_orientation(np.array(self._chests))).qpos
        qpos = with_arms(STANDING[None], arm_angles(posed)[:, :: -1 if self._reflects else 1])[0]
        waist = waist_angles(link_frames(posed)[:, TORSO, :3, :3])[0]
        qpos[body.ANGLES][body.WAIST] = waist * body.MIRROR_SIGN[body.WAIST] if self._reflects else waist
        return qpos
