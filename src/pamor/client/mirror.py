"""Has a running robot follow a person. Importing this needs ROS."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from sensor_msgs.msg import JointState

from pamor.client.node import Client
from pamor_core.affect.meter import AffectMeter
from pamor_core.arrays import Array
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING, link_frames, soles
from pamor_core.robot.rotations import from_euler, to_euler
from pamor_core.ros import topics
from pamor_offline.video.follower import Follower
from pamor_offline.video.live import LiveFootage
from pamor_offline.video.watcher import Watcher

LOST_AFTER = 0.3  # s without a sight of the person
LONGEST_RECORDING = 3600.0  # s
_POLL = 0.003  # s
_AFFECT_PERIOD = 0.5  # s
_REFUSAL_SHOWN = 1.5  # s; the generator repeats one each second
_JOINTS = list(body.JOINT_NAMES[body.UPPER_BODY])


class Mirror:
    """`tell` hears each change of what it is doing, as a sentence."""

    def __init__(self, client: Client, tell: Callable[[str], object], reflects: bool, sends_affect: bool) -> None:
        self._client, self._tell, self._told = client, tell, ""
        self._watcher, self._follower = Watcher(), Follower(reflects)
        self._poses = client.publisher(topics.MIRROR)
        self._meter = AffectMeter() if sends_affect else None
        self._pose: Array | None = None
        self._seen_at = self._felt_at = self._refused_at = -math.inf
        self._refusal, self._was_held = "", False
        topics.RESULT.subscribe(client.node, self._on_result)

    def run(self, footage: LiveFootage, is_held: Callable[[], bool]) -> None:
        """Until the footage ends. The robot follows only while `is_held`."""
        self._client.spin_in_background()  # or a deadman's release would wait in a queue behind the pictures
        try:
            while not footage.has_ended:
                due = time.monotonic() + 1 / FPS
                while not footage.has_news and time.monotonic() < due:
                    time.sleep(_POLL)
                self._watch(footage)
                self._send(time.monotonic(), is_held())
        finally:
            self._send(time.monotonic(), is_held=False)

    def _watch(self, footage: LiveFootage) -> None:
        picture = footage.take()
        landmarks = self._watcher.see(picture) if picture else None
        if picture and landmarks and not self._watcher.is_crowded:
            self._pose, self._seen_at = self._follower.pose(picture.time, landmarks), time.monotonic()
        elif time.monotonic() - self._seen_at > LOST_AFTER:
            self._pose = None

    def _send(self, now: float, is_held: bool) -> None:
        """An empty pose lets go. It is sent all the while the person is lost, so that only a release ends a stop."""
        pose = self._pose if is_held else None
        if pose is not None:
            self._poses.publish(JointState(name=_JOINTS, position=pose[body.ANGLES][body.UPPER_BODY].tolist()))
        elif is_held or self._was_held:
            self._poses.publish(JointState())
        self._was_held = is_held
        self._send_affect(now, pose)
        if (state := self._state(now, is_held)) != self._told:
            self._told = state
            self._tell(state)

    def _send_affect(self, now: float, pose: Array | None) -> None:
        if self._meter is None:
            return
        # A new name starts the meter afresh, and one that is no action has the absolute scale.
        self._meter.set_action("nobody" if pose is None else "a person")
        if pose is not None:
            self._meter.push(now, pose[body.QUATERNION], pose[body.ANGLES])
            if now - self._felt_at >= _AFFECT_PERIOD and (mood := self._meter.read_mood()):
                self._felt_at = now
                self._client.feel(mood)

    def _state(self, now: float, is_held: bool) -> str:
        if self._pose is None:
            return "Several people are in view" if self._watcher.is_crowded else "Nobody is in view"
        if not is_held:
            return "Hold the space bar or the pad's deadman, and the robot follows"
        return self._refusal if now - self._refused_at < _REFUSAL_SHOWN else "Following"

    def _on_result(self, message: Any) -> None:
        result = Result.from_json(message.data)
        if result.status is Status.REFUSED and not result.id and topics.MIRROR.name in result.reason:
            self._refusal, self._refused_at = result.reason, time.monotonic()


class Recording:
    """What the robot does while its client spins, with the feet where they began."""

    def __init__(self, client: Client) -> None:
        self._samples: list[tuple[float, Array]] = []  # stamps in s, and qpos
        self._orientation = STANDING[body.QUATERNION]
        topics.IMU.subscribe(client.node, self._on_imu)
        topics.JOINT_STATES.subscribe(client.node, self._on_joints)

    def motion(self) -> Motion:
        if not self._samples:
            raise PamorError("There is nothing to record, as no tracker has published joint_states")
        times, frames = map(np.array, zip(*self._samples.copy(), strict=True))
        angles = np.unwrap(to_euler(frames[:, body.QUATERNION]), axis=0)
        angles[:, 2] -= angles[0, 2]
        due = np.arange(times[0], times[-1] + 1e-6, 1 / FPS)
        even = np.array([np.interp(due, times, column) for column in np.c_[angles, frames[:, body.ANGLES]].T]).T
        qpos = np.c_[np.zeros((len(due), 3)), from_euler(even[:, :3]), even[:, 3:]]
        feet = soles(link_frames(qpos))
        qpos[:, body.POSITION] = -np.c_[feet[..., :2].mean(axis=1), feet[..., 2].min(axis=1)]
        return Motion(qpos, FPS)

    def _on_imu(self, message: Any) -> None:
        turn = message.orientation
        self._orientation = np.array([turn.w, turn.x, turn.y, turn.z])

    def _on_joints(self, message: Any) -> None:
        stamp = message.header.stamp.sec + 1e-9 * message.header.stamp.nanosec
        if not self._samples or self._samples[-1][0] < stamp < self._samples[0][0] + LONGEST_RECORDING:
            self._samples.append((stamp, np.r_[np.zeros(3), self._orientation, message.position]))
