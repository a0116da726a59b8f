from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from scipy.spatial.transform import Rotation

from pamor_core.robot import body, kinematics, rotations
from pamor_core.robot.odometry import Odometry
from pamor_tracker.control.robot import RobotState
from pamor_tracker.ros.frames import frame_prefix, transforms
from pamor_tracker.ros.odometry_publisher import OdometryPublisher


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


def test_the_twist_shows_a_turn_without_the_sway_of_each_step_and_tf_agrees_with_odom():
    twists, trees = [], []
    odom = SimpleNamespace(publish=lambda message: twists.append(message.twist.twist.angular.z))
    tf = SimpleNamespace(publish=trees.append, msg_type=SimpleNamespace)  # the ROS wheels have no tf2_msgs
    node, topic = SimpleNamespace(create_publisher=lambda *_, **__: odom), SimpleNamespace(publisher=lambda _: tf)
    publisher = OdometryPublisher(node, "left/", topic)
    for now in np.arange(200) * 0.02:
        yaw = 0.3 * now + 0.1 * np.sin(2 * np.pi * now / 1.1)  # a sway of 0.57 rad/s
        attitude = rotations.from_euler(np.array([0, 0, yaw]))
        publisher.publish(now, RobotState(attitude, np.zeros(3), body.DEFAULT_POSE, np.zeros(29)), Time())
    assert twists[50:] == pytest.approx([0.3] * 50, abs=0.06)
    assert trees[-1].transforms[0].transform.rotation.z == pytest.approx(np.sin(yaw / 2))
