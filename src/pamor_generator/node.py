"""The `generator` node: commands and affect in, windows and results out."""

import json
import sys
import time
from collections import deque
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any

from std_msgs.msg import String

from pamor_core.affect.point import Mood, checked_mood
from pamor_core.errors import PamorError
from pamor_core.language.stop_latch import Origin
from pamor_core.motion.clip import PLAY
from pamor_core.motion.window import GivenUp
from pamor_core.ros import topics
from pamor_core.ros.node import OK, PamorNode, Status, run_node
from pamor_core.ros.prompt_listener import PromptListener
from pamor_core.ros.request_listener import RequestListener
from pamor_core.speech.score import Score
from pamor_generator.model.priors import Priors
from pamor_generator.requests.clip_task import ClipTask
from pamor_generator.requests.director import Director
from pamor_generator.requests.dispatcher import TICK, Dispatcher
from pamor_generator.requests.prompts import Prompts
from pamor_generator.requests.reader import PromptReader
from pamor_generator.requests.worker import Worker
from pamor_generator.settings import LIVE, GeneratorSettings
from pamor_generator.steering.topics import SteeringTopics


class GeneratorNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("generator")
        self._at_start = settings = self.declare(GeneratorSettings, live=LIVE)
        self._priors = Priors(settings.model or None, settings.provider)
        reader = PromptReader.of(self._priors, settings)
        self._director = Director(self._priors, settings, reader.interpreter)
        prompts = Prompts(self._priors.repertoire.actions, reader)
        self._dispatcher = Dispatcher(self._director, prompts, Worker())
        self._told: tuple[str, tuple[str, ...]] = ("", ())  # the last prompt with ignored words that was reported
        self._announced = ("", 0)
        self._queue: list[str] = []
        self._window_seconds: deque[float] = deque([0.0], maxlen=50)

        self._windows, self._actions = topics.WINDOW.publisher(self), topics.ACTION.publisher(self)
        self._results = topics.RESULT.publisher(self)
        PromptListener(self, topics.TEXT, self._on_text)
        RequestListener(self, self._on_request)
        SteeringTopics(self, self._dispatcher, self._director)
        self._dispatcher.register(PLAY, partial(ClipTask, self._director))
        topics.AFFECT_TARGET.subscribe(self, self._on_target)
        topics.AFFECT_EXECUTED.subscribe(self, self._on_executed)
        topics.SPEECH_SCORE.subscribe(self, self._on_score)
        topics.TRACKER_STATE.subscribe_with_origin(self, self._on_tracker_state)
        topics.TRACKER_GIVEN_UP.subscribe(self, self._on_given_up)
        self._limits = topics.LIMITS.publisher(self)
        self._limits.publish(String(data=settings.announcement(self._at_start)))
        self.follow(settings, self._configure)
        self.create_timer(TICK, self._tick)
        self.get_logger().info(f"{len(self._priors.repertoire.skills)} actions, on {self._priors.provider}")

    def status(self) -> Status:
        values = {
            "action": self._director.action,
            "provider": self._priors.provider,
            "valence_correction": f"{self._director.correction.valence:.2f}",
            "arousal_correction": f"{self._director.correction.arousal:.2f}",
            "median_window_ms": f"{1000 * median(self._window_seconds):.1f}",
            "longest_window_ms": f"{1000 * max(self._window_seconds):.1f}",
            "queue": json.dumps(self._queue),
            "tracker": self._dispatcher.tracker_state or "not heard",
        }
        if job := self._dispatcher.latest:
            text, task = job.request.text[:200], job.task
            values |= {"prompt": text, "understood": task.understood, "ignored": " ".join(task.ignored)}
        return OK, self._director.action, values

    def _on_text(self, text: str, origin: Origin) -> None:
        self._dispatcher.on_text(time.monotonic(), text, origin)
        self._tick()

    def _on_request(self, message: str, origin: Origin) -> None:
        self._dispatcher.on_request(time.monotonic(), message, origin)
        self._tick()

    def _on_target(self, message: Any) -> None:
        try:
            self._director.target = checked_mood(message.point.x, message.point.y, message.point.z)
        except PamorError as error:
            self.refuse(str(error))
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

    def _on_tracker_state(self, message: Any, origin: Origin) -> None:
        self._dispatcher.on_tracker_state(time.monotonic(), message.data, origin)

    def _on_given_up(self, message: Any) -> None:
        try:
            self._dispatcher.on_tracker_resets(time.monotonic(), *GivenUp.from_json(message.data))
        except PamorError as error:
            self.refuse(str(error))

    def _configure(self, settings: GeneratorSettings) -> None:
        if reason := self._director.configure(settings):
            self._dispatcher.interrupt(time.monotonic(), reason)
        self._limits.publish(String(data=settings.announcement(self._at_start)))

    def _tick(self) -> None:
        # The schedule runs on the monotonic clock, and a stamp is that moment on the node's own.
        now, dispatcher = time.monotonic(), self._dispatcher
        offset = self.get_clock().now().nanoseconds * 1e-9 - now
        if window := dispatcher.tick(now):
            self._windows.publish(topics.window_message(replace(window, stamp=window.stamp + offset)))
            self._window_seconds.append(time.monotonic() - now)
        while dispatcher.refusals:
            self.refuse(dispatcher.refusals.pop(0))
        for result in dispatcher.results():
            self._results.publish(String(data=result.to_json()))
        if dispatcher.queue != self._queue:
            self._queue = dispatcher.queue
            self.report()
        if (announcement := (self._director.action, dispatcher.obeyed)) != self._announced:
            self._announced = announcement
            self._actions.publish(String(data=self._director.action))
            self._tell_of_ignored_words()

    def _tell_of_ignored_words(self) -> None:
        if not (job := self._dispatcher.latest):
            return
        text, task = job.request.text, job.task
        if task.ignored and self._told != (text, task.ignored):
            self.get_logger().info(f"{task.understood}; ignored: {' '.join(task.ignored)}", throttle_duration_sec=0.2)
            self.report()
        self._told = text, task.ignored


def main() -> None:
    sys.setswitchinterval(0.0005)  # how long a worker may keep the GIL from the windows
    run_node(GeneratorNode)


if __name__ == "__main__":
    main()
