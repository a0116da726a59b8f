"""What the tracker tells ROS about the robot at each control step."""

import time
from array import array
from collections import deque

from rclpy.duration import Duration
from rclpy.node import Node
from sensor_msgs.msg import Imu, JointState, Joy

from pamor_core.affect.meter import AffectMeter
from pamor_core.arrays import doubles
from pamor_core.robot import body
from pamor_core.ros import topics
from pamor_tracker.control.remote import Remote
from pamor_tracker.control.robot import CONTROL_RATE, RobotState
from pamor_tracker.ros.frames import PELVIS, frame_prefix, tf_topic
from pamor_tracker.ros.odometry_publisher import OdometryPublisher
from pamor_tracker.settings import WHOLE_BODY, TrackerSettings

AFFECT_PERIOD = 0.2  # s


class Telemetry:
    """`publish` sends one state, and keeps it for `measure`, which sends the executed affect."""

    def __init__(self, node: Node, meter: AffectMeter | None, settings: TrackerSettings) -> None:
        self._node, self._meter = node, meter
        self._joint_states, self._imu = topics.JOINT_STATES.publisher(node), topics.IMU.publisher(node)
        prefix = frame_prefix(settings.frame_prefix, node.get_namespace())
        self._odometry = OdometryPublisher(node, prefix, tf_topic(node) if settings.publish_tf else None)
        self._affect = topics.AFFECT_EXECUTED.publisher(node)
        self._remote = topics.REMOTE.publisher(node) if settings.mode == WHOLE_BODY else None
        # Filling a message costs far less than building one.
        self._joint_message, self._imu_message = JointState(name=list(body.JOINT_NAMES)), Imu()
        self._imu_message.header.frame_id = prefix + PELVIS
        self._imu_message.linear_acceleration_covariance[0] = -1.0  # not given
        self._unmeasured: deque[tuple[float, RobotState]] = deque(maxlen=round(CONTROL_RATE))
        self._affect_due, self.is_due = 0.0, False
        self._remote_heard = False
        if meter:
            topics.ACTION.subscribe(node, lambda message: self._set_action(meter, message.data))

    def publish(self, now: float, robot: RobotState) -> None:
        """`now` is when the state was read, on the monotonic clock."""
        age = time.monotonic() - now
        stamp = (self._node.get_clock().now() - Duration(seconds=age)).to_msg()
        joints, imu = self._joint_message, self._imu_message
        joints.header.stamp = imu.header.stamp = stamp
        joints.position, joints.velocity, joints.effort = (
            array("d", doubles(values)) for values in (robot.q, robot.dq, robot.torque)
        )
        self._joint_states.publish(joints)
        orientation, spin = imu.orientation, imu.angular_velocity
        orientation.w, orientation.x, orientation.y, orientation.z = robot.quaternion.tolist()
        spin.x, spin.y, spin.z = robot.gyro.tolist()
        self._imu.publish(imu)
        self._odometry.publish(now, robot, stamp)
        self._remote_heard = self._remote_heard or any(robot.remote)
        if self._remote and self._remote_heard:
            axes, buttons = Remote.decode(robot.remote).as_joy()
            joy = Joy(axes=axes, buttons=buttons)
            joy.header.stamp = stamp
            self._remote.publish(joy)
        if self._meter:
            self._unmeasured.append((now, robot))
            if now >= self._affect_due:
                self._affect_due, self.is_due = max(self._affect_due + AFFECT_PERIOD, now), True

    def measure(self) -> None:
        """Publish the affect, if that is due."""
        if self._meter and self.is_due:
            self.is_due = False
            self._catch_up(self._meter)
            if affect := self._meter.read_mood():
                self._affect.publish(topics.affect_message(self._node, affect))

    def _set_action(self, meter: AffectMeter, name: str) -> None:
        self._catch_up(meter)
        meter.set_action(name)

    def _catch_up(self, meter: AffectMeter) -> None:
        while self._unmeasured:
            now, robot = self._unmeasured.popleft()
            meter.push(now, robot.quaternion, robot.q)
