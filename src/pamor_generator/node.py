"""The `generator` node: text and affect in, windows out."""

import time
from collections import deque
from dataclasses import replace
from statistics import median
from typing import Any

from std_msgs.msg import String

from pamor_core import topics
from pamor_core.actions import STAND
from pamor_core.affect import Affect, checked_affect
from pamor_core.errors import PamorError
from pamor_core.node import OK, PamorNode, Status, run_node
from pamor_generator.director import WINDOW_PERIOD, Director
from pamor_generator.priors import Priors
from pamor_generator.prompts import Prompts
from pamor_generator.settings import GeneratorSettings

_TICK = 0.02  # s; also the shortest time between windows, however fast commands come
_TRACKING = "tracking"


class GeneratorNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("generator")
        settings = self.declare(GeneratorSettings, live=("closed_loop",))
        self._priors = Priors(settings.model or None, settings.provider)
        self._director = Director(self._priors, settings)
        self._prompts = Prompts(self._priors.repertoire.actions)
        self._tracker_state = _TRACKING  # without a tracker, there is nobody to wait for
        self._tracker_resets: int | None = None
        self._sent_at, self._announced = 0.0, ""
        self._window_seconds: deque[float] = deque([0.0], maxlen=50)

        self._windows, self._actions = topics.WINDOW.publisher(self), topics.ACTION.publisher(self)
        topics.TEXT.subscribe(self, self._on_text)
        topics.AFFECT_TARGET.subscribe(self, self._on_target)
        topics.AFFECT_EXECUTED.subscribe(self, self._on_executed)
        topics.TRACKER_STATE.subscribe(self, self._on_tracker_state)
        topics.TRACKER_RESETS.subscribe(self, self._on_tracker_resets)
        self.create_timer(_TICK, self._tick)
        self.get_logger().info(f"{len(self._priors.repertoire.skills)} actions, on {self._priors.provider}")

    def status(self) -> Status:
        values = {
            "action": self._director.action,
            "provider": self._priors.provider,
            "valence_correction": f"{self._director.correction.valence:.2f}",
            "arousal_correction": f"{self._director.correction.arousal:.2f}",
            "median_window_ms": f"{1000 * median(self._window_seconds):.1f}",
            "longest_window_ms": f"{1000 * max(self._window_seconds):.1f}",
        }
        return OK, self._director.action, values

    def _on_text(self, message: Any) -> None:
        self._prompts.submit(message.data)
        self._tick()

    def _on_target(self, message: Any) -> None:
        try:
            self._director.target = checked_affect(message.point.x, message.point.y)
        except PamorError as error:
            self.refuse(str(error))

    def _on_executed(self, message: Any) -> None:
        self._director.closed_loop = self.get_parameter("closed_loop").value
        self._director.observe(time.monotonic(), Affect(message.point.x, message.point.y))

    def _on_tracker_state(self, message: Any) -> None:
        if message.data != _TRACKING:
            self._restart()
        elif self._tracker_state != _TRACKING:
            self._director.restart()  # it has heard no window yet, and joins only a stream that opens at rest
        self._tracker_state = message.data

    def _on_tracker_resets(self, message: Any) -> None:
        if self._tracker_resets not in (None, message.data):
            self._restart()
        self._tracker_resets = message.data

    def _restart(self) -> None:
        self._prompts.forget()
        self._director.restart()

    def _tick(self) -> None:
        now = time.monotonic()
        for answer in self._prompts.answers():
            try:
                if isinstance(answer, PamorError):
                    raise answer
                self._obey(now, answer.name)
            except PamorError as error:
                self.refuse(str(error))
        if now - self._sent_at >= (_TICK if self._director.has_news else WINDOW_PERIOD - _TICK / 2):
            self._send(now)

    def _obey(self, now: float, action: str) -> None:
        if action != STAND and self._tracker_state != _TRACKING:
            raise PamorError(f"Cannot {action} while the tracker is {self._tracker_state}: engage it first")
        self._director.command(now, action)
        self._announce()

    def _send(self, now: float) -> None:
        # The schedule runs on the monotonic clock, and the stamp is that moment on the node's own.
        offset = self.get_clock().now().nanoseconds * 1e-9 - time.monotonic()
        window = self._director.window(now)
        self._windows.publish(topics.window_message(replace(window, stamp=window.stamp + offset)))
        self._sent_at = now
        self._window_seconds.append(time.monotonic() - now)
        if self._announced != self._director.action:
            self._announce()

    def _announce(self) -> None:
        self._announced = self._director.action
        self._actions.publish(String(data=self._announced))


def main() -> None:
    run_node(GeneratorNode)


if __name__ == "__main__":
    main()
