"""Publishes `odom`, and the same pose on `/tf`."""

import math
from collections import deque
from statistics import fmean
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.node import Node

from pamor_core.robot.odometry import BASE_LINK, ODOM, Velocity
from pamor_core.ros import topics
from pamor_tracker.control.odometry import LegOdometry
from pamor_tracker.control.robot import RobotState
from pamor_tracker.ros.frames import transforms

STATES_A_MESSAGE = 2  # 25 Hz
STRIDE_MESSAGES = 25  # 1 s, about a stride
_DEVIATIONS = (0.05, 0.05, 0.01, 0.01, 0.01, 0.02)  # of the pose in m and rad, and of the twist in m/s and rad/s


class OdometryPublisher:
    def __init__(self, node: Node, prefix: str, tf: topics.Topic | None) -> None:
        self._legs, self._states = LegOdometry(), list[tuple[float, RobotState]]()
        self._publisher, self._message = topics.ODOM.publisher(node), Odometry(child_frame_id=prefix + BASE_LINK)
        self._message.header.frame_id = prefix + ODOM
        for covariance in (self._message.pose.covariance, self._message.twist.covariance):
            covariance[::7] = [deviation**2 for deviation in _DEVIATIONS]
        self._velocities = deque[Velocity](maxlen=STRIDE_MESSAGES)
        self._prefix, self._tf = prefix, tf.publisher(node) if tf else None

    def publish(self, now: float, robot: RobotState, stamp: Any) -> None:
        self._states.append((now, robot))
        if len(self._states) < STATES_A_MESSAGE:
            return
        odometry, self._states = self._legs.update(self._states), []
        pose, twist = self._message.pose.pose, self._message.twist.twist
        self._message.header.stamp = stamp
        pose.position.x, pose.position.y = odometry.x, odometry.y
        pose.orientation.w, pose.orientation.z = math.cos(odometry.yaw / 2), math.sin(odometry.yaw / 2)
        twist.linear.x, twist.linear.y, twist.angular.z = self._steadied(odometry.velocity)
        self._publisher.publish(self._message)
        if self._tf:
            self._tf.publish(self._tf.msg_type(transforms=transforms(self._prefix, odometry, robot, stamp)))

    def _steadied(self, velocity: Velocity) -> Velocity:
        """The pelvis sways and twists with each step, and a controller that saw that would steer after it."""
        self._velocities.append(velocity)
        _, lefts, turns = zip(*self._velocities, strict=True)
        return Velocity(velocity.forward, fmean(lefts), fmean(turns))
