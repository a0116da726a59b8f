from itertools import pairwise

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from scipy.spatial.transform import Rotation

from pamor_core.robot import body, kinematics, rotations
from pamor_core.robot.odometry import Odometry
from pamor_tracker.control.robot import RobotState
from pamor_tracker.ros.frames import frame_prefix, transforms


@pytest.mark.parametrize(
    ("setting", "namespace", "prefix"),
    [("auto", "/pamor", ""), ("auto", "/", ""), ("auto", "/a/b", "a/b/"), ("/", "/left", ""), ("g1_", "/pamor", "g1_")],
)
def test_each_namespace_has_frames_of_its_own(setting, namespace, prefix):
    assert frame_prefix(setting, namespace) == prefix


def test_the_chain_from_odom_ends_at_the_true_pelvis():
    rng = np.random.default_rng(0)
    for x, y, yaw, imu_yaw in rng.uniform(-3, 3, (10, 4)):
        tilt, angles = rng.uniform(-0.4, 0.4, 2), body.DEFAULT_POSE + rng.uniform(-0.2, 0.2, body.JOINT_COUNT)
        true = kinematics.grounded(np.r_[x, y, 0, rotations.from_euler(np.r_[tilt, yaw]), angles])
        robot = RobotState(rotations.from_euler(np.r_[tilt, imu_yaw]), np.zeros(3), angles, 0 * angles)
        chain = transforms("left/", Odometry(x, y, yaw), robot, Time(sec=5))
        names = [f"left/{name}" for name in ("odom", "base_footprint", "base_link", "pelvis")]
        assert [(link.header.frame_id, link.child_frame_id) for link in chain] == list(pairwise(names))
        place, turn = np.zeros(3), Rotation.identity()
        for link in chain:
            step, rotation = link.transform.translation, link.transform.rotation
            place = place + turn.apply([step.x, step.y, step.z])
            turn = turn * Rotation.from_quat([rotation.x, rotation.y, rotation.z, rotation.w])
        assert place == pytest.approx(true[body.POSITION])
        assert turn.as_matrix() == pytest.approx(rotations.to_matrix(true[body.QUATERNION]))
