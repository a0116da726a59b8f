"""The robot's frames on /tf: `odom`, then `base_footprint`, `base_link` and `pelvis`. Its URDF has the rest."""

import math
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

import numpy as np
from geometry_msgs.msg import TransformStamped
from rclpy.node import Node

from pamor_core.robot import body, kinematics, rotations
from pamor_core.robot.odometry import BASE_LINK, ODOM, Odometry
from pamor_core.ros import topics
from pamor_tracker.control.robot import RobotState
from pamor_tracker.settings import AUTOMATIC

BASE_FOOTPRINT, PELVIS = "base_footprint", "pelvis"


def frame_prefix(setting: str, namespace: str) -> str:
    """Robots in two namespaces share /tf, so by default each outside /pamor names its frames after its own."""
    if setting == AUTOMATIC:
        setting = "" if namespace == topics.NAMESPACE else f"{namespace}/"
    return setting.lstrip("/")  # tf2 refuses a frame that begins with a slash


def transforms(prefix: str, odometry: Odometry, robot: RobotState, stamp: Any) -> list[TransformStamped]:
    """`base_footprint` and `base_link` coincide, on the floor under the pelvis. The lowest sole gives its height."""
    roll, pitch, _ = rotations.euler_angles(*robot.quaternion.tolist())
    tilt = rotations.quaternion_of(roll, pitch, 0.0)
    height = kinematics.grounded(np.concatenate([(0, 0, 0), tilt, robot.q]))[body.POSITION].item(2)
    heading = (math.cos(odometry.yaw / 2), 0.0, 0.0, math.sin(odometry.yaw / 2))
    poses = [
        ((odometry.x, odometry.y, 0.0), heading),
        ((0.0, 0.0, 0.0), (1.0, 0.0, 0.0, 0.0)),
        ((0.0, 0.0, height), tilt),
    ]
    links, messages = pairwise((ODOM, BASE_FOOTPRINT, BASE_LINK, PELVIS)), []
    for (parent, child), (position, quaternion) in zip(links, poses, strict=True):
        message = TransformStamped(child_frame_id=prefix + child)
        message.header.frame_id, message.header.stamp = prefix + parent, stamp
        translation, rotation = message.transform.translation, message.transform.rotation
        translation.x, translation.y, translation.z = position
        rotation.w, rotation.x, rotation.y, rotation.z = quaternion
        messages.append(message)
    return messages


def tf_topic(node: Node) -> topics.Topic | None:
    """None without tf2_msgs, which the ROS wheels on PyPI lack."""
    if not find_spec("tf2_msgs"):
        node.get_logger().info("Nothing is published on /tf, as tf2_msgs is not installed")
        return None
    from tf2_msgs.msg import TFMessage

    return topics.Topic("/tf", TFMessage)
