"""The `console` node: a page that shows the robot and commands it.

The page asks for each frame, so a slow or hidden page builds no backlog for a stop to wait behind.
"""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped, Quaternion
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import String
from trajectory_msgs.msg import JointTrajectory

from pamor_core.affect.emotions import Emotions
from pamor_core.arrays import Array
from pamor_core.commands.result import Result
from pamor_core.errors import PamorError
from pamor_core.executive.stop_latch import Origin
from pamor_core.gestures.library import load_gestures
from pamor_core.io.files import g1_mjcf
from pamor_core.motion.actions import ACTIONS, Action
from pamor_core.robot import body, reachy_shapes
from pamor_core.robot.kinematics import link_frames
from pamor_core.ros import topics
from pamor_core.ros.node import PamorNode, run_node
from pamor_teleop.console.commands import PageCommands
from pamor_teleop.console.meshes import COARSE_CELL, packed_meshes, packed_reachy
from pamor_teleop.console.results import ResultLog
from pamor_teleop.console.scene import Scene
from pamor_teleop.console.server import ConsoleServer
from pamor_teleop.console.wording import for_operator
from pamor_teleop.controls import NO_TRACKER
from pamor_teleop.recent import Recent
from pamor_teleop.settings import ConsoleSettings
from pamor_teleop.watch import StackMonitor

PAGE = Path(__file__).with_name("page")
UNWATCHED_SECONDS = 5.0


class ConsoleNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("console")
        settings = self.declare(ConsoleSettings)
        self._watch, self._scene, self._results = StackMonitor(self), Scene(), ResultLog()
        self._commands = PageCommands(self, self._watch, self._scene, settings.cmd_vel_stamped)
        self._watched = Recent[bool](UNWATCHED_SECONDS)
        self._feeds: dict[topics.Topic, Callable[[Any], None]] = {
            topics.JOINT_STATES: self._on_joints,
            topics.IMU: self._on_imu,
            topics.SIM_POSE: self._on_pose,
            topics.WINDOW: self._on_window,
            topics.REACHY_JOINT_STATES: self._on_reachy_joints,
        }
        topics.RESULT.subscribe_with_origin(self, self._on_result, reliable_depth=topics.RESULT.depth)
        self.create_timer(0.5, self._follow_while_watched)

        vocabulary = json.dumps({**_vocabulary(settings), "robot": self.get_namespace()})
        files: dict[str, Callable[[], bytes]] = {path.name: path.read_bytes for path in PAGE.iterdir()}
        files["vocabulary.json"] = vocabulary.encode
        files["robot.bin"] = cache(lambda: packed_meshes(g1_mjcf()))
        files["robot-coarse.bin"] = cache(lambda: packed_meshes(g1_mjcf(), COARSE_CELL))
        files["reachy.bin"] = cache(packed_reachy)
        self._server = ConsoleServer(settings.console_host, settings.console_port, files, self._answer)
        print(f"Console: {self._server.address}", flush=True)

    def _follow_while_watched(self) -> None:
        """The robot's 160 messages a second are decoded only while a page is open."""
        following = [entry for entry in self.subscriptions if entry.callback in self._feeds.values()]
        if not self._watched.get(time.monotonic()):
            for subscription in following:
                self.destroy_subscription(subscription)
        elif not following:
            for topic, callback in self._feeds.items():
                topic.subscribe(self, callback)

    def _on_joints(self, message: JointState) -> None:
        self._scene.joints.set(time.monotonic(), _positions(message, body.JOINT_NAMES))

    def _on_imu(self, message: Imu) -> None:
        self._scene.orientation.set(time.monotonic(), np.array(_wxyz(message.orientation)))

    def _on_pose(self, message: PoseStamped) -> None:
        place = message.pose.position
        self._scene.root.set(time.monotonic(), np.array([place.x, place.y, place.z, *_wxyz(message.pose.orientation)]))

    def _on_window(self, message: JointTrajectory) -> None:
        with suppress(PamorError):  # the tracker reports a malformed window
            self._scene.add_window(time.monotonic(), topics.read_window(message))

    def _on_reachy_joints(self, message: JointState) -> None:
        self._scene.reachy_joints.set(time.monotonic(), _positions(message, reachy_shapes.JOINT_NAMES))

    def _on_result(self, message: String, _: Origin) -> None:
        with suppress(PamorError):
            self._results.add(time.monotonic(), Result.from_json(message.data))

    def _answer(self, message: str | bytes) -> str | None:
        """Runs on a connection's thread."""
        if (parsed := _parsed(message)) == ["look"]:
            return self._frame()
        self._commands.obey(parsed)
        return None

    def _frame(self) -> str:
        now = time.monotonic()
        self._watched.set(now, True)
        robot, is_simulated = self._scene.robot(now), self._scene.root.get(now) is not None
        ghost = None if robot is None else self._scene.ghost(now, robot)
        snapshot, bridge = self._watch.look(), self._watch.values("reachy_bridge")
        notices = [for_operator(notice, snapshot.state, is_simulated) for notice in snapshot.notices]
        frame = {
            **snapshot._asdict(),
            "notices": list(dict.fromkeys(notices)),
            "results": self._results.rows(self._watch.values("generator").get("queue", "[]"), self._watch.has_ended),
            "robot": None if robot is None else _flat(link_frames(robot)),
            "ghost": None if ghost is None else _flat(link_frames(ghost)),
            "reachy": None if (parts := self._scene.reachy(now, robot)) is None else _flat(parts),
            "moves": bridge.get("moves", ""),
            "places": self._watch.values("generator").get("places", "[]"),
            "clock": now,
        }
        if bridge and not self._watch.has_g1:
            notices = [notice for notice in snapshot.notices if not notice.endswith(NO_TRACKER)]
            frame |= {"state": "Reachy", "action": bridge.get("playing"), "notices": notices}
        return json.dumps(frame)

    def destroy_node(self) -> None:
        self._server.close()
        super().destroy_node()


def _parsed(message: str | bytes) -> object:
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        return None


def _vocabulary(settings: ConsoleSettings) -> dict[str, Any]:
    """What the page lists and searches. A gesture is its name, its group and its phrases."""
    actions: Mapping[str, Action] = ACTIONS
    if settings.actions_model:
        from pamor_core.motion.repertoire import load_repertoire  # ONNX Runtime takes 18 MB

        actions = load_repertoire(settings.actions_model).actions
    gestures = load_gestures(path.strip() for path in settings.gestures.split(",") if path.strip())
    return {
        "actions": {name: action.phrases for name, action in actions.items()},
        "gestures": [(name, each.group.replace("_", " "), each.phrases) for name, each in gestures.items()],
        "emotions": Emotions().words,
    }


def _positions(message: JointState, names: Sequence[str]) -> Array:
    positions = dict(zip(message.name, message.position, strict=False))
    return np.array([positions.get(name, 0.0) for name in names])


def _wxyz(quaternion: Quaternion) -> list[float]:
    return [quaternion.w, quaternion.x, quaternion.y, quaternion.z]


def _flat(transforms: Array) -> list[float]:
    """Each link's transform in WebGL's column order."""
    flat: list[float] = transforms.swapaxes(1, 2).round(4).ravel().tolist()
    return flat


def main() -> None:
    run_node(ConsoleNode)


if __name__ == "__main__":
    main()
