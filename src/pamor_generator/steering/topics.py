"""The generator node's topics of place: `cmd_vel`, `look_at`, `point_at`, `odom`, `localization` and the poses."""

import math
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from geometry_msgs.msg import PoseStamped
from rclpy.time import Time

from pamor_core.commands.commands import GoTo
from pamor_core.commands.request import Request
from pamor_core.errors import PamorError
from pamor_core.executive.stop_latch import Origin
from pamor_core.robot.body import Vector
from pamor_core.robot.odometry import MAP, ODOM, Odometry, Velocity
from pamor_core.robot.rotations import euler_angles
from pamor_core.ros import topics
from pamor_core.ros.node import PamorNode
from pamor_generator.generator import Generator
from pamor_generator.steering.stutter import Stutter

POSE_PERIOD = 0.1  # s
_PUBLISHERS_PERIOD = 2.0  # s between looks at who publishes cmd_vel
_REMEMBERED_ODOMETRY = 125  # messages, which is 5 s; localisation may be that late


class SteeringTopics:
    def __init__(self, node: PamorNode, generator: Generator) -> None:
        self._node, self._generator, self._places = node, generator, generator.director.places
        self._odometry: deque[tuple[int, Odometry]] = deque(maxlen=_REMEMBERED_ODOMETRY)  # with stamps in ns
        self._stutter = Stutter()
        self._poses, self._posed_at = topics.POSE.publisher(node), -math.inf
        self._is_stamped = bool(node.get_parameter("cmd_vel_stamped").value)
        (topics.CMD_VEL_STAMPED if self._is_stamped else topics.CMD_VEL).subscribe(node, self._on_velocity)
        topics.LOOK_AT.subscribe(node, partial(self._on_target, generator.look_at))
        topics.POINT_AT.subscribe(node, partial(self._on_target, generator.point_at))
        topics.ODOM.subscribe(node, self._on_odometry)
        topics.LOCALIZATION.subscribe(node, self._on_localization)
        topics.GOAL_POSE.subscribe_with_origin(node, self._on_goal)
        node.create_timer(_PUBLISHERS_PERIOD, self._check_publishers)

    def _on_velocity(self, message: Any) -> None:
        now, velocity = time.monotonic(), _velocity(message.twist if self._is_stamped else message)
        self._generator.drive(now, velocity)
        if warning := self._stutter.hear(now, velocity):
            self._node.refuse(warning)

    def _on_target(self, aim: Callable[[float, Vector, str], None], message: Any) -> None:
        aim(time.monotonic(), (message.point.x, message.point.y, message.point.z), message.header.frame_id)

    def _on_odometry(self, message: Any) -> None:
        """The velocity is taken from the poses, as the twist hides the sway that the pilot must know."""
        now, stamp = time.monotonic(), Time.from_msg(message.header.stamp).nanoseconds
        x, y, yaw, _ = _pose(message.pose.pose)
        if not math.isfinite(x + y + yaw):
            return
        last_stamp, last = self._odometry[-1] if self._odometry else (stamp, Odometry())
        odometry = last.moved_to(x, y, yaw, 1e-9 * (stamp - last_stamp))
        self._places.prefix = message.header.frame_id.removesuffix(ODOM)
        self._generator.director.locate(now, odometry)
        self._odometry.append((stamp, odometry))
        if now - self._posed_at >= POSE_PERIOD * 0.75:
            self._posed_at = now
            self._poses.publish(self._pose_message(self._places.pose(odometry), message.header))

    def _on_localization(self, message: Any) -> None:
        """A pose is paired with the odometry of its own moment, or with the latest if its stamp is another clock's."""
        if not self._odometry:
            return
        stamp = Time.from_msg(message.header.stamp).nanoseconds
        is_remembered = stamp >= self._odometry[0][0]
        _, odometry = (
            min(self._odometry, key=lambda each: abs(each[0] - stamp)) if is_remembered else self._odometry[-1]
        )
        try:
            if self._places.frame_named(message.header.frame_id or MAP) != MAP:
                raise PamorError(f"A pose on localization is in the frame {MAP}, not {message.header.frame_id[:60]!r}")
            self._places.localise(_pose(message.pose.pose), odometry)
        except PamorError as error:
            self._node.refuse(str(error))

    def _on_goal(self, message: Any, origin: Origin) -> None:
        x, y, yaw, _ = _pose(message.pose)
        try:
            request = Request(GoTo(x, y, frame=message.header.frame_id, yaw=yaw), id="")
            self._generator.executive.hear(time.monotonic(), request, origin)
        except PamorError as error:
            self._generator.executive.refuse(str(error))

    def _check_publishers(self) -> None:
        """ROS delivers nothing from a publisher of the other type, and says nothing of it."""
        publishers = self._node.get_publishers_info_by_topic(self._node.resolve_topic_name(topics.CMD_VEL.name))
        for publisher in publishers:
            if publisher.topic_type.endswith("Stamped") != self._is_stamped:
                self._node.refuse(
                    f"{publisher.node_name} publishes cmd_vel as {publisher.topic_type}, which is not heard. "
                    f"Launch with cmd_vel_stamped:={str(not self._is_stamped).lower()}"
                )

    def _pose_message(self, pose: Odometry, header: Any) -> PoseStamped:
        message = PoseStamped(header=header)
        message.header.frame_id = MAP if self._places.frame == MAP else header.frame_id
        place, turn = message.pose.position, message.pose.orientation
        place.x, place.y, turn.z, turn.w = pose.x, pose.y, math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
        return message


def _pose(pose: Any) -> Odometry:
    turn = pose.orientation
    return Odometry(pose.position.x, pose.position.y, euler_angles(turn.w, turn.x, turn.y, turn.z)[2])


def _velocity(twist: Any) -> Velocity:
    return Velocity(twist.linear.x, twist.linear.y, twist.angular.z)
