"""What the tracker tells ROS about the robot at each control step."""

from array import array

import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import Imu, JointState, Joy

from pamor_core import body, topics
from pamor_core.arrays import Array
from pamor_core.meter import AffectMeter
from pamor_tracker.remote import Remote
from pamor_tracker.robot import RobotState

AFFECT_PERIOD = 0.2  # s


class Telemetry:
    """A message that nobody subscribes to is not built."""

    def __init__(self, node: Node, meter: AffectMeter | None, with_remote: bool) -> None:
        self._node, self._meter = node, meter
        self._joint_states, self._imu = topics.JOINT_STATES.publisher(node), topics.IMU.publisher(node)
        self._affect = topics.AFFECT_EXECUTED.publisher(node)
        self._remote = topics.REMOTE.publisher(node) if with_remote else None
        self._joint_message = JointState(name=list(body.JOINT_NAMES))
        self._imu_message = Imu()
        self._imu_message.header.frame_id = "pelvis"
        self._imu_message.header.stamp = self._joint_message.header.stamp  # one object, set once a step
        self._imu_message.linear_acceleration_covariance[0] = -1.0  # not given
        self._affect_due = 0.0
        self._remote_heard = False
        if meter:
            topics.ACTION.subscribe(node, lambda message: meter.set_action(message.data))

    def publish(self, now: float, robot: RobotState) -> None:
        stamp = self._joint_message.header.stamp
        stamp.sec, stamp.nanosec = self._node.get_clock().now().seconds_nanoseconds()
        if self._joint_states.get_subscription_count():
            joints = self._joint_message
            joints.position, joints.velocity, joints.effort = (
                _doubles(robot.q),
                _doubles(robot.dq),
                _doubles(robot.torque),
            )
            self._joint_states.publish(joints)
        if self._imu.get_subscription_count():
            orientation, gyro = self._imu_message.orientation, self._imu_message.angular_velocity
            orientation.w, orientation.x, orientation.y, orientation.z = robot.quaternion.tolist()
            gyro.x, gyro.y, gyro.z = robot.gyro.tolist()
            self._imu.publish(self._imu_message)
        self._remote_heard = self._remote_heard or any(robot.remote)
        if self._remote and self._remote_heard:
            axes, buttons = Remote.decode(robot.remote).as_joy()
            joy = Joy(axes=axes, buttons=buttons)
            joy.header.stamp = stamp
            self._remote.publish(joy)
        self._measure(now, robot)

    def _measure(self, now: float, robot: RobotState) -> None:
        if self._meter is None:
            return
        self._meter.push(now, robot.quaternion, robot.q)
        if now >= self._affect_due:
            self._affect_due = max(self._affect_due + AFFECT_PERIOD, now)
            if affect := self._meter.read():
                self._affect.publish(topics.affect_message(self._node, affect))


def _doubles(values: Array) -> "array[float]":
    """The one kind of sequence that a message takes without checking each element."""
    return array("d", values.astype(np.float64).tobytes())
