"""The `reachy_bridge` node: requests, mood, gaze and speech in, a 50 Hz stream to the Reachy Mini daemon out."""

import gc
import json
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from sensor_msgs.msg import JointState
from std_srvs.srv import Trigger

from pamor_core.affect.point import checked_mood
from pamor_core.errors import PamorError
from pamor_core.robot.reachy_shapes import JOINT_NAMES
from pamor_core.ros import topics
from pamor_core.ros.executive_topics import ExecutiveTopics
from pamor_core.ros.node import ERROR, OK, WARN, PamorNode, Status, run_node
from pamor_core.speech.score import Score
from reachy_bridge.body import ReachyBody
from reachy_bridge.motion.measure import Meter
from reachy_bridge.robot.driver import Phase
from reachy_bridge.robot.link import DaemonLink
from reachy_bridge.robot.pose import STREAM_RATE, joint_positions
from reachy_bridge.settings import BridgeSettings
from reachy_bridge.tasks import LOOK_LAPSE, check_frame

MEASURE_RATE = 10.0  # Hz
POSE_RATE = 25.0  # Hz
# For a console's buttons.
FEATURED_MOVES = (
    *("nod", "shake head", "greet", "goodbye", "wave", "bow", "tilt head", "look around", "wiggle ears", "perk up"),
    *("shrug", "laugh", "sigh", "yawn", "cheer", "dance", "peekaboo", "sneeze"),
)


class ReachyBridge(PamorNode):
    def __init__(self) -> None:
        super().__init__("reachy_bridge")
        self._body = ReachyBody(self.declare(BridgeSettings))
        assert isinstance(self._body.link, DaemonLink)
        self._link = self._body.link
        gc.freeze()  # a full collection would hold every Python thread, and so the stream
        self._meter = Meter()
        self._sent_at: deque[float] = deque(maxlen=round(2 * STREAM_RATE))

        self._executed = topics.REACHY_AFFECT_EXECUTED.publisher(self)
        self._joints = topics.REACHY_JOINT_STATES.publisher(self)
        self._topics = ExecutiveTopics(self, self._body, self._tick)
        self._executive = self._topics.executive
        topics.AFFECT_TARGET.subscribe(self, self._refusing(self._on_affect))
        topics.LOOK_AT.subscribe(self, self._refusing(self._on_look_at))
        topics.SPEECH_SCORE.subscribe(self, self._refusing(self._on_score))
        self.create_service(Trigger, "reachy/stop", self._on_stop)
        self.create_service(Trigger, "reachy/resume", self._on_resume)
        self.create_timer(1 / STREAM_RATE, self._stream)
        self.create_timer(1 / POSE_RATE, self._publish_pose)
        self.create_timer(1 / MEASURE_RATE, self._publish_affect)

    def _refusing(self, callback: Callable[[Any], None]) -> Callable[[Any], None]:
        def call(message: Any) -> None:
            try:
                callback(message)
            except PamorError as error:
                self.refuse(str(error))

        return call

    def _on_affect(self, message: Any) -> None:
        self._body.mood = checked_mood(message.point.x, message.point.y, message.point.z)

    def _on_look_at(self, message: Any) -> None:
        now = time.monotonic()
        check_frame(message.header.frame_id)
        self._executive.check_stream(now, "look_at")
        self._body.look_at((message.point.x, message.point.y, message.point.z), now + LOOK_LAPSE)

    def _on_score(self, message: Any) -> None:
        self._body.speech.read(time.monotonic(), Score.from_json(message.data))

    def _on_stop(self, _request: Any, _response: Any) -> Any:
        self._executive.halt(time.monotonic())
        self._body.brake()
        return Trigger.Response(success=True, message="Reachy is still until the next movement, or reachy/resume")

    def _on_resume(self, _request: Any, _response: Any) -> Any:
        self._body.resume(time.monotonic())
        obstacle = self._link.obstacle
        return Trigger.Response(
            success=True,
            message=f"{obstacle}. Reachy resumes once it can" if obstacle else "Reachy follows text and affect",
        )

    def _tick(self) -> None:
        self._executive.tick(time.monotonic())
        self._topics.publish()

    def _stream(self) -> None:
        self._tick()
        if self._body.stream(now := time.monotonic()):
            self._sent_at.append(now)
        if reading := self._link.reading:
            self._meter.push(*reading)

    def _publish_pose(self) -> None:
        if reading := self._link.reading:
            message = JointState(name=list(JOINT_NAMES), position=joint_positions(reading.pose).tolist())
            message.header.stamp = self.get_clock().now().to_msg()
            self._joints.publish(message)

    def _publish_affect(self) -> None:
        is_driven = self._link.reading and self._body.driver.phase is not Phase.WAITING
        if is_driven and (mood := self._meter.read()):
            self._executed.publish(topics.affect_message(self, mood))

    def status(self) -> Status:
        link, phase, move, now = self._link, self._body.driver.phase, self._body.performer.move, time.monotonic()
        values = {
            "daemon": link.url,
            "daemon_version": link.version,
            "connections": link.connections,
            "motors": link.motors,
            "app": link.app,
            "phase": phase.name.lower(),
            "playing": move.name if move else "idle",
            "queue": json.dumps(self._executive.queue),
            "last_move": self._body.last_move,
            "moves": ",".join(FEATURED_MOVES),
            "stream_hz": sum(now - sent < 1 for sent in self._sent_at),
        }
        if link.reading is None:
            return ERROR, f"No daemon at {link.url}: {link.problem}", values
        if link.app:
            return WARN, link.obstacle, values
        if link.motors not in ("", "enabled"):
            return WARN, f"The motors are in the mode {link.motors!r}", values
        return WARN if phase in (Phase.WAITING, Phase.SETTLING) else OK, phase.value, values

    def destroy_node(self) -> None:
        self._executive.close()
        self._body.close()
        super().destroy_node()


def main() -> None:
    run_node(ReachyBridge)


if __name__ == "__main__":
    main()
