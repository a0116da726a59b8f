"""The `affect_mux` node: points, words and sticks in, one eased affect out at 20 Hz."""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

from geometry_msgs.msg import Point, PointStamped
from rclpy.exceptions import InvalidTopicNameException
from sensor_msgs.msg import Joy
from std_msgs.msg import String

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Affect, Mood, checked_affect, checked_mood
from pamor_core.commands.commands import Resume
from pamor_core.commands.request import Request
from pamor_core.errors import PamorError
from pamor_core.ros import topics
from pamor_core.ros.node import ERROR, OK, PamorNode, Status, run_node
from pamor_core.speech.score import Score
from pamor_teleop.controls import Controls, Lease
from pamor_teleop.joystick.pad import Joystick
from pamor_teleop.joystick.pad_profile import DEFAULT_PROFILE, load_profile
from pamor_teleop.joystick.velocity_publisher import VelocityPublisher
from pamor_teleop.mux.arbiter import AffectMux
from pamor_teleop.prompts import command_for
from pamor_teleop.settings import MuxSettings

RATE = 20
FLICK = 0.3  # a stick that is so far from the mood in force does not wait for the next tick
DUPLICATE_SHOWN_SECONDS = 2.0


class MuxNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("affect_mux")
        settings = self.declare(MuxSettings)
        self._mux = AffectMux(settings.ease_seconds, time.monotonic())
        self._emotions = Emotions(settings.emotions_file)
        self._encoder = ThreadPoolExecutor(1, "encoder")  # for unlisted words, so that none delays the pad
        self._lookups: deque[tuple[Future[Mood], float]] = deque()  # each with the time at which its word came
        self._pad = Joystick(load_profile(settings.pad), settings.pad_timeout)
        self._remote = Joystick(load_profile(DEFAULT_PROFILE).stick_only(), settings.pad_timeout)
        self._controls, self._cmd_vel = Controls(self, self.refuse), VelocityPublisher(self, settings.cmd_vel_stamped)
        self._lease = Lease(self._controls)
        self._own_stamps: deque[Any] = deque(maxlen=2 * RATE)
        self._duplicate_until = 0.0

        self._target = topics.AFFECT_TARGET.publisher(self)
        topics.AFFECT_TARGET.subscribe(self, self._on_target)
        topics.SPEECH_SCORE.subscribe(self, partial(self._refusing, self._on_score))
        topics.JOY.subscribe(self, partial(self._on_joy, self._pad))
        topics.REMOTE.subscribe(self, partial(self._on_joy, self._remote))
        self._follow(self.get_namespace())
        if (source := settings.affect_source.strip("/")) and f"/{source}" != self.get_namespace():
            try:
                self._follow(f"/{source}")
            except InvalidTopicNameException as error:
                raise PamorError(f"affect_source must be a namespace such as /mood, not {source!r}") from error
        self.create_timer(1 / RATE, self._tick)

    def _follow(self, namespace: str) -> None:
        sources: dict[topics.Topic, Callable[[Any], None]] = {
            topics.AFFECT: self._on_point,
            topics.EMOTION: self._on_word,
        }
        if find_spec("hri_msgs"):
            from hri_msgs.msg import Expression

            sources[topics.Topic("expression", Expression)] = self._on_expression
        for topic, handler in sources.items():
            there = replace(topic, name=f"{namespace.rstrip('/')}/{topic.name}")
            there.subscribe(self, partial(self._refusing, handler))

    def _refusing(self, handler: Callable[..., None], *arguments: object) -> None:
        try:
            handler(*arguments)
        except PamorError as error:
            self.refuse(str(error))

    def _on_point(self, message: Point) -> None:
        self._mux.command(checked_mood(message.x, message.y, message.z), "affect", time.monotonic())

    def _on_word(self, message: String) -> None:
        now = time.monotonic()
        if (mood := self._emotions.listed_mood(message.data)) is not None:
            self._mux.command(mood, "emotion", now)
            return
        if self._lookups and self._lookups[-1][0].cancel():  # of the words that wait, only the newest is kept
            self._lookups.pop()
        self._lookups.append((self._encoder.submit(self._emotions.mood, message.data), now))

    def _on_score(self, message: String) -> None:
        self._mux.speech.read(time.monotonic(), Score.from_json(message.data))

    def _on_expression(self, message: Any) -> None:
        """ROS4HRI's publishers fill in the word, the coordinates or both. Coordinates say more."""
        if message.expression and not (message.valence or message.arousal):
            self._on_word(String(data=message.expression))
        else:
            self._mux.command(checked_affect(message.valence, message.arousal), "expression", time.monotonic())

    def _on_joy(self, joystick: Joystick, message: Joy) -> None:
        now = time.monotonic()
        stamp = message.header.stamp
        presses = joystick.read(now, message.axes, message.buttons, stamp.sec + 1e-9 * stamp.nanosec)
        for request in presses.requests:
            self._controls.call_tracker(request)
        if presses.resumes and joystick is self._pad:  # Unitree's remote does not drive
            self._controls.send(Request(Resume()))
        if presses.action:
            self._lease.send(command_for(presses.action))
        if presses.latched is not None:
            self._mux.command(presses.latched, "latch", now)
        if presses.problem:
            self.refuse(presses.problem)
        if (stick := self._stick(now)) and math.dist(stick, self._mux.in_force.affect) > FLICK:
            self._tick()

    def _stick(self, now: float) -> Affect | None:
        return self._pad.stick(now) or self._remote.stick(now)

    def _on_target(self, message: PointStamped) -> None:
        """A second mux is known by its messages. The graph also lists a killed predecessor, until its lease ends."""
        if message.header.stamp not in self._own_stamps:
            now = time.monotonic()
            if now > self._duplicate_until:
                self.get_logger().error(self._duplicate_report())
            self._duplicate_until = now + DUPLICATE_SHOWN_SECONDS

    def _duplicate_report(self) -> str:
        return f"A second affect_mux publishes affect/target in {self.get_namespace()}: stop one, or use mux:=false"

    def _collect_word(self) -> None:
        while self._lookups and self._lookups[0][0].done():
            lookup, asked_at = self._lookups.popleft()
            if (error := lookup.exception()) and not isinstance(error, PamorError):  # the pad's Stop needs this node
                raise PamorError(f"The text encoder failed: {error!r}") from error
            self._mux.command(lookup.result(), "emotion", asked_at)

    def _tick(self) -> None:
        self._refusing(self._collect_word)
        now = time.monotonic()
        if self._pad.lost(now) and self._lease.end():
            self.get_logger().warning("The pad is lost, so what it asked for ends")
        self._lease.renew()
        if (velocity := self._pad.velocity(now)) is not None:
            self._cmd_vel.publish(velocity)
        self._mux.tick(now, stick := self._stick(now))
        message = topics.affect_message(self, self._mux.in_force)
        message.header.frame_id = topics.FROM_A_STICK if stick else ""
        self._own_stamps.append(message.header.stamp)
        self._target.publish(message)

    def status(self) -> Status:
        now = time.monotonic()
        source = "pad" if self._pad.stick(now) else "remote" if self._remote.stick(now) else self._mux.source
        values = {"source": source, "pad": "silent" if self._pad.lost(now) else "heard"}
        return (ERROR, self._duplicate_report(), values) if now < self._duplicate_until else (OK, "running", values)

    def destroy_node(self) -> None:
        self._encoder.shutdown(wait=False, cancel_futures=True)
        super().destroy_node()


def main() -> None:
    run_node(MuxNode)


if __name__ == "__main__":
    main()
