"""What the tracker tells ROS about the robot at each control step."""

import time
from collections import deque

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, PointStamped, Quaternion, Vector3
from rclpy.node import Node
from rclpy.serialization import serialize_message
from sensor_msgs.msg import Imu, JointState, Joy

from pamor_core import body, topics
from pamor_core.arrays import doubles
from pamor_core.meter import AffectMeter
from pamor_tracker.remote import Remote
from pamor_tracker.robot import CONTROL_RATE, RobotState
from pamor_tracker.stencil import STAMP, Stencil

AFFECT_PERIOD = 0.2  # s


def _joint_stencil() -> Stencil:
    """For positions, velocities and efforts."""
    marks = np.outer((1.0, 2.0, 3.0), np.ones(body.JOINT_COUNT))
    message = JointState(name=list(body.JOINT_NAMES))
    message.position, message.velocity, message.effort = marks.tolist()
    return Stencil(serialize_message(message), [row.tobytes() for row in marks])


def _imu_stencil() -> Stencil:
    """For the orientation's xyz and w, and the angular velocity."""
    message = Imu(orientation=Quaternion(x=2.0, y=2.0, z=2.0, w=3.0), angular_velocity=Vector3(x=4.0, y=4.0, z=4.0))
    message.header.frame_id = "pelvis"
    message.linear_acceleration_covariance[0] = -1.0  # not given
    return Stencil(serialize_message(message), [np.array(marks).tobytes() for marks in ([2.0] * 3, [3.0], [4.0] * 3)])


def _affect_stencil() -> Stencil:
    """For valence and arousal."""
    return Stencil(serialize_message(PointStamped(point=Point(x=2.0, y=2.0))), [np.full(2, 2.0).tobytes()])


class Telemetry:
    """`publish` is quick enough for the control thread. It leaves the states for another, which calls `measure`."""

    def __init__(self, node: Node, meter: AffectMeter | None, with_remote: bool) -> None:
        self._meter = meter
        self._joint_states, self._imu = topics.JOINT_STATES.publisher(node), topics.IMU.publisher(node)
        self._affect = topics.AFFECT_EXECUTED.publisher(node)
        self._remote = topics.REMOTE.publisher(node) if with_remote else None
        self._joint_stencil, self._imu_stencil = _joint_stencil(), _imu_stencil()
        self._affect_stencil = _affect_stencil()
        self._unmeasured: deque[tuple[float, RobotState]] = deque(maxlen=round(CONTROL_RATE))
        self._affect_due, self.is_due = 0.0, False
        simulated, clock = node.get_parameter("use_sim_time").value, node.get_clock()
        self._nanoseconds = (lambda: clock.now().nanoseconds) if simulated else time.time_ns  # at a tenth of the cost
        self._remote_heard = False
        if meter:
            topics.ACTION.subscribe(node, lambda message: self._set_action(meter, message.data))

    def publish(self, now: float, robot: RobotState) -> None:
        seconds, nanoseconds = divmod(self._nanoseconds(), 10**9)
        stamp, wxyz = STAMP.pack(seconds, nanoseconds), doubles(robot.quaternion)
        joints = map(doubles, (robot.q, robot.dq, robot.torque))
        self._joint_states.handle.publish_raw(self._joint_stencil.fill(stamp, *joints))
        self._imu.handle.publish_raw(self._imu_stencil.fill(stamp, wxyz[8:], wxyz[:8], doubles(robot.gyro)))
        self._remote_heard = self._remote_heard or any(robot.remote)
        if self._remote and self._remote_heard:
            axes, buttons = Remote.decode(robot.remote).as_joy()
            joy = Joy(axes=axes, buttons=buttons)
            joy.header.stamp = Time(sec=seconds, nanosec=nanoseconds)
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
            if affect := self._meter.read():
                stamp = STAMP.pack(*divmod(self._nanoseconds(), 10**9))
                self._affect.handle.publish_raw(self._affect_stencil.fill(stamp, doubles(np.array(affect))))

    def _set_action(self, meter: AffectMeter, name: str) -> None:
        self._catch_up(meter)
        meter.set_action(name)

    def _catch_up(self, meter: AffectMeter) -> None:
        while self._unmeasured:
            now, robot = self._unmeasured.popleft()
            meter.push(now, robot.quaternion, robot.q)
