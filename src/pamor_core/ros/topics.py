"""The topic contract: every name, type and QoS stands here once. Importing this needs ROS."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from builtin_interfaces.msg import Duration, Time
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import Point, PointStamped, PoseStamped, PoseWithCovarianceStamped, Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.callback_groups import CallbackGroup
from rclpy.node import Node
from rclpy.publisher import Publisher, PublisherEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription, SubscriptionEventCallbacks
from sensor_msgs.msg import Imu, JointState, Joy
from std_msgs.msg import Int16MultiArray, String, UInt32
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from pamor_core.affect.point import Affect, Mood
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.executive.stop_latch import UNKNOWN_ORIGIN, Origin
from pamor_core.motion.window import FPS, WINDOW_FRAMES, Window
from pamor_core.robot import body

NAMESPACE = "/pamor"
FROM_A_STICK = "stick"  # the `frame_id` of `affect/target` while a person holds one
BACKLOG = 2000  # requests or results that are kept while a node is stalled or flooded


@dataclass(frozen=True)
class Topic:
    """Publishers are reliable and subscribers best-effort, so that each matches whatever a user's node offers.

    A latched topic is the exception: only a reliable subscriber is sent the last message.
    """

    name: str
    type: Any
    latched: bool = False
    depth: int = 10

    def publisher(self, node: Node) -> Publisher:
        # The default callbacks only log a mismatch, as the subscriber does too, and slow every executor round.
        qos, silent = self._qos(ReliabilityPolicy.RELIABLE), PublisherEventCallbacks(use_default_callbacks=False)
        return node.create_publisher(self.type, self.name, qos, event_callbacks=silent)

    def subscribe(
        self, node: Node, callback: Callable[[Any], None], group: CallbackGroup | None = None
    ) -> Subscription:
        qos = self._qos(ReliabilityPolicy.BEST_EFFORT)
        return node.create_subscription(self.type, self.name, callback, qos, callback_group=group)

    def subscribe_with_origin(
        self, node: Node, callback: Callable[[Any, Origin], None], reliable_depth: int = 0
    ) -> Subscription:
        """With a `reliable_depth`, it hears only reliable publishers, and keeps that many of their messages."""

        def with_info(message: Any, info: dict[str, Any]) -> None:
            callback(message, origin_of(info))

        qos = QoSProfile(depth=reliable_depth) if reliable_depth else self._qos(ReliabilityPolicy.BEST_EFFORT)
        gives_info = hasattr(Subscription, "CallbackType")  # Humble's callbacks get the message alone
        handler = with_info if gives_info else lambda message: callback(message, UNKNOWN_ORIGIN)
        silent = SubscriptionEventCallbacks(use_default_callbacks=False)  # a best-effort publisher is no mistake
        return node.create_subscription(self.type, self.name, handler, qos, event_callbacks=silent)

    def _qos(self, reliability: ReliabilityPolicy) -> QoSProfile:
        if self.latched:
            return QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        return QoSProfile(depth=self.depth, reliability=reliability)


TEXT = Topic("text", String)
REQUEST = Topic("request", String, depth=BACKLOG)
RESULT = Topic("result", String, depth=2 * BACKLOG)
FEEDBACK = Topic("feedback", String)
HEARTBEAT = Topic("heartbeat", String)
CMD_VEL = Topic("cmd_vel", Twist, depth=1)
CMD_VEL_STAMPED = Topic("cmd_vel", TwistStamped, depth=1)
LOOK_AT = Topic("look_at", PointStamped, depth=1)
POINT_AT = Topic("point_at", PointStamped, depth=1)
MIRROR = Topic("mirror", JointState, depth=1)
SPEECH_SCORE = Topic("speech/score", String, depth=1)
SAY = Topic("say", String)
SAY_STREAM = Topic("say/stream", String, depth=BACKLOG)
SPEECH = Topic("speech", Int16MultiArray, depth=500)
AFFECT = Topic("affect", Point)
EMOTION = Topic("emotion", String)
JOY = Topic("/joy", Joy)
REMOTE = Topic("remote", Joy)
REACHY_TEXT = Topic("reachy/text", String)
ACTION = Topic("action", String, latched=True)
AFFECT_TARGET = Topic("affect/target", PointStamped, depth=1)
AFFECT_EXECUTED = Topic("affect/executed", PointStamped, depth=1)
REACHY_AFFECT_EXECUTED = Topic("reachy/affect/executed", PointStamped, depth=1)
REACHY_JOINT_STATES = Topic("reachy/joint_states", JointState, depth=1)
WINDOW = Topic("window", JointTrajectory)
JOINT_STATES = Topic("joint_states", JointState)
IMU = Topic("imu", Imu)
ODOM = Topic("odom", Odometry, depth=1)
POSE = Topic("pose", PoseStamped, depth=1)
GOAL_POSE = Topic("goal_pose", PoseStamped, depth=1)
LOCALIZATION = Topic("localization", PoseWithCovarianceStamped, depth=1)
SIM_POSE = Topic("sim/pose", PoseStamped, depth=1)
TRACKER_STATE = Topic("tracker/state", String, latched=True)
TRACKER_MISSING_JOINTS = Topic("tracker/missing_joints", String, latched=True)
TRACKER_RESETS = Topic("tracker/resets", UInt32, latched=True)
TRACKER_GIVEN_UP = Topic("tracker/given_up", String, latched=True)
LIMITS = Topic("limits", String, latched=True)
DIAGNOSTICS = Topic("/diagnostics", DiagnosticArray)

# In qpos order.
WINDOW_JOINTS = (*(f"root/trans_{a}" for a in "xyz"), *(f"root/rot_{a}" for a in "wxyz"), *body.JOINT_NAMES)


def origin_of(info: dict[str, Any]) -> Origin:
    """From what the middleware says of a message."""
    if "publication_sequence_number" not in info:
        return UNKNOWN_ORIGIN
    return Origin(info["source_timestamp"] * 1e-9, info["publication_sequence_number"])


def affect_point(affect: Affect | Mood) -> Point:
    x, y, z = map(float, Mood(*affect))
    return Point(x=x, y=y, z=z)


def affect_message(node: Node, affect: Affect | Mood) -> PointStamped:
    message = PointStamped(point=affect_point(affect))
    message.header.stamp = node.get_clock().now().to_msg()
    return message


def window_message(window: Window) -> JointTrajectory:
    message = JointTrajectory(joint_names=list(WINDOW_JOINTS))
    message.header.stamp, message.header.frame_id = _ros_time(Time, window.stamp), window.stream
    message.points = [
        JointTrajectoryPoint(positions=frame, time_from_start=_ros_time(Duration, index / FPS))
        for index, frame in enumerate(window.qpos.tolist())
    ]
    return message


def read_window(message: JointTrajectory) -> Window:
    """Joints go by name, in any order. This checks the form; the values are the tracker's to judge."""
    names = tuple(message.joint_names)
    columns = window_columns(names)
    if len(message.points) != WINDOW_FRAMES:
        raise PamorError(f"A window has {WINDOW_FRAMES} points, not {len(message.points)}")
    if any(len(point.positions) != len(names) for point in message.points):
        raise PamorError(f"Each point of a window needs {len(names)} positions, one a name")
    offsets = [_seconds(point.time_from_start) for point in message.points]
    if any(abs(later - earlier - 1 / FPS) > 1e-3 for earlier, later in pairwise(offsets)):
        raise PamorError(f"A window's points must be {1 / FPS} s apart")
    qpos = np.array([point.positions for point in message.points]).take(columns, axis=1)
    return Window(_seconds(message.header.stamp), qpos, message.header.frame_id[:64])


@lru_cache(maxsize=1)  # every window repeats its names
def window_columns(names: tuple[str, ...]) -> Array:
    if missing := [name for name in WINDOW_JOINTS if names.count(name) != 1]:
        raise PamorError(f"A window must name each joint once, and does not name {', '.join(missing[:3])} once")
    return np.array([names.index(name) for name in WINDOW_JOINTS])


def _ros_time(kind: Any, seconds: float) -> Any:
    sec, nanosec = divmod(round(seconds * 1e9), 10**9)
    return kind(sec=sec, nanosec=nanosec)


def _seconds(time: Any) -> float:
    return float(time.sec + time.nanosec * 1e-9)
