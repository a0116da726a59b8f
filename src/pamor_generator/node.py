"""The `generator` node: commands and affect in, windows and results out."""

import json
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import median
from typing import Any

from std_msgs.msg import String
from std_srvs.srv import Trigger

from pamor_core.affect.point import Mood, checked_mood
from pamor_core.commands.commands import Command, Do
from pamor_core.errors import PamorError
from pamor_core.executive.stop_latch import Origin
from pamor_core.memory import release_freed_memory
from pamor_core.motion.window import GivenUp
from pamor_core.ros import topics
from pamor_core.ros.executive_topics import ExecutiveTopics
from pamor_core.ros.node import OK, PamorNode, Status, run_node
from pamor_core.speech.score import Score
from pamor_generator.body import G1Body
from pamor_generator.generator import TICK, Generator
from pamor_generator.model.priors import Priors
from pamor_generator.requests.director import Director
from pamor_generator.requests.reader import reader_of
from pamor_generator.settings import LIVE, GeneratorSettings
from pamor_generator.steering.topics import SteeringTopics

_TRIM_PERIOD = 10.0  # s; a held pose, a clip or a burst takes megabytes for a while


class GeneratorNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("generator")
        self._at_start = settings = self.declare(GeneratorSettings, live=LIVE)
        self._priors = Priors(settings.model or None, settings.provider)
        reader = reader_of(self._priors, settings)
        self._planner = ThreadPoolExecutor(1, "planner")
        self._director = Director(self._priors, settings, reader.interpreter, self._planner)
        body = G1Body(self._director, reader)
        self._topics = ExecutiveTopics(self, body, self._tick)
        self._executive = self._topics.executive
        self._generator = Generator(body, self._executive)
        self._executive.warm_up(body.warm_up)
        self._told: tuple[Command | None, tuple[str, ...]] = (None, ())  # the last with ignored words that was logged
        self._announced = ("", 0)
        self._reported: tuple[object, ...] = ()
        self._window_seconds: deque[float] = deque([0.0], maxlen=50)
        # A stamp runs with the steady clock, from where the wall clock stood at the start.
        self._clock_offset = self.get_clock().now().nanoseconds * 1e-9 - time.monotonic()

        self._windows, self._actions = topics.WINDOW.publisher(self), topics.ACTION.publisher(self)
        SteeringTopics(self, self._generator)
        topics.AFFECT_TARGET.subscribe(self, self._on_target)
        topics.AFFECT_EXECUTED.subscribe(self, self._on_executed)
        topics.SPEECH_SCORE.subscribe(self, self._on_score)
        topics.MIRROR.subscribe(self, self._on_mirror)
        topics.TRACKER_STATE.subscribe_with_origin(self, self._on_tracker_state)
        topics.TRACKER_MISSING_JOINTS.subscribe(self, lambda message: self._director.lack(message.data.split(",")))
        topics.TRACKER_GIVEN_UP.subscribe(self, self._on_given_up)
        self._limits = topics.LIMITS.publisher(self)
        self._limits.publish(String(data=settings.announcement(self._at_start)))
        self.follow(settings, self._configure)
        self.create_service(Trigger, "resume", self._on_resume)
        self.create_timer(TICK, self._tick)
        self.create_timer(_TRIM_PERIOD, lambda: self._planner.submit(release_freed_memory))
        self.get_logger().info(f"{len(self._priors.repertoire.skills)} actions, on {self._priors.provider}")
        self._generator.join(time.monotonic())

    def destroy_node(self) -> None:
        self._executive.close()
        self._planner.shutdown(wait=False, cancel_futures=True)
        super().destroy_node()

    def status(self) -> Status:
        values = {
            "action": self._director.action,
            "provider": self._priors.provider,
            "valence_correction": f"{self._director.correction.valence:.2f}",
            "arousal_correction": f"{self._director.correction.arousal:.2f}",
            "median_window_ms": f"{1000 * median(self._window_seconds):.1f}",
            "longest_window_ms": f"{1000 * max(self._window_seconds):.1f}",
            "queue": json.dumps(self._executive.queue),
            "travel": "locked" if self._executive.is_locked else "free",
            "places": json.dumps(self._director.places.names),
            "tracker": self._generator.body.tracker_state or "not heard",
        }
        if job := self._executive.latest:
            command, task = job.request.command, job.task
            prompt = command.text[:200] if isinstance(command, Do) else command.kind
            values |= {"prompt": prompt, "understood": task.understood, "ignored": " ".join(task.ignored)}
        return OK, self._director.action, values

    def _on_resume(self, _request: Any, _response: Any) -> Any:
        self._executive.resume()
        return Trigger.Response(success=True, message="cmd_vel and a language model may move the robot again")

    def _on_target(self, message: Any) -> None:
        try:
            self._director.target = checked_mood(message.point.x, message.point.y, message.point.z)
        except PamorError as error:
            self.refuse(str(error))
        if message.header.frame_id == topics.FROM_A_STICK:
            self._director.hear_stick()
        if self._director.is_outdated:
            self._tick()

    def _on_executed(self, message: Any) -> None:
        self._director.observe(time.monotonic(), Mood(message.point.x, message.point.y, message.point.z))

    def _on_score(self, message: Any) -> None:
        try:
            self._director.follow_speech(time.monotonic(), Score.from_json(message.data))
        except PamorError as error:
            self.refuse(str(error))
        self._tick()

    def _on_mirror(self, message: Any) -> None:
        if len(message.name) != len(message.position):
            self.refuse("A pose on mirror needs one position for each name")
        else:
            self._generator.mirror(time.monotonic(), dict(zip(message.name, message.position, strict=True)))

    def _on_tracker_state(self, message: Any, origin: Origin) -> None:
        self._generator.on_tracker_state(time.monotonic(), message.data, origin)

    def _on_given_up(self, message: Any) -> None:
        try:
            self._generator.on_given_up(time.monotonic(), GivenUp.from_json(message.data))
        except PamorError as error:
            self.refuse(str(error))

    def _configure(self, settings: GeneratorSettings) -> None:
        self._generator.configure(time.monotonic(), settings)
        self._limits.publish(String(data=settings.announcement(self._at_start)))

    def _tick(self) -> None:
        now, executive = time.monotonic(), self._executive
        if window := self._generator.tick(now):
            self._windows.publish(topics.window_message(replace(window, stamp=window.stamp + self._clock_offset)))
            self._window_seconds.append(time.monotonic() - now)
        self._topics.publish()
        if (shown := (executive.queue, executive.is_locked, self._director.places.names)) != self._reported:
            self._reported = shown
            self.report()
        if (announcement := (self._director.action, executive.obeyed)) != self._announced:
            self._announced = announcement
            self._actions.publish(String(data=self._director.action))
            self._tell_of_ignored_words()

    def _tell_of_ignored_words(self) -> None:
        if not (job := self._executive.latest):
            return
        command, task = job.request.command, job.task
        if task.ignored and self._told != (command, task.ignored):
            self.get_logger().info(f"{task.understood}; ignored: {' '.join(task.ignored)}", throttle_duration_sec=0.2)
            self.report()
        self._told = command, task.ignored


def main() -> None:
    sys.setswitchinterval(0.0005)  # how long a worker may keep the GIL from the windows
    run_node(GeneratorNode)


if __name__ == "__main__":
    main()
