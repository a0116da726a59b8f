"""A plain ROS node for commands that talk to a running stack. Importing this needs ROS."""

import os
import threading
import time
from collections.abc import Callable
from typing import Any
from uuid import uuid4

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String

from pamor.launcher.claims import joining_environment
from pamor_core.affect.point import Affect, Mood
from pamor_core.errors import PamorError
from pamor_core.ros import topics

_LINGER_SECONDS = 0.5


class Client:
    """Callbacks run inside `wait`, on the caller's thread, until `spin_in_background`. Signals stay the caller's."""

    def __init__(self, namespace: str = topics.NAMESPACE) -> None:
        os.environ.update(joining_environment(namespace))
        self._context = rclpy.Context()
        self._context.init(args=[], initialize_logging=False)
        self.node = rclpy.create_node(
            f"client_{uuid4().hex[:8]}",
            namespace=namespace,
            context=self._context,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._publishers = {topic: topic.publisher(self.node) for topic in (topics.TEXT, topics.REQUEST, topics.AFFECT)}
        self.state = self.action = ""
        self.summaries: dict[str, str] = {}  # by node, from diagnostics
        self.values: dict[str, dict[str, str]] = {}
        self.heard_at: dict[str, float] = {}
        self._closed = threading.Event()
        self._spinner: threading.Thread | None = None
        topics.TRACKER_STATE.subscribe(self.node, lambda message: setattr(self, "state", message.data))
        topics.ACTION.subscribe(self.node, lambda message: setattr(self, "action", message.data))
        topics.DIAGNOSTICS.subscribe(self.node, self._on_diagnostics)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        if self._spinner:
            self._spinner.join()
        self._executor.shutdown(timeout_sec=0)
        self.node.destroy_node()
        self._context.try_shutdown()

    def spin_in_background(self) -> None:
        """From now on callbacks run in a thread, and any thread may `wait`."""

        def spin() -> None:
            while not self._closed.is_set():
                self._executor.spin_once(timeout_sec=0.05)

        self._spinner = threading.Thread(target=spin, daemon=True)
        self._spinner.start()

    def wait(self, condition: Callable[[], object], seconds: float) -> bool:
        """Handle messages until the condition holds; false if `seconds` pass first."""
        deadline = time.monotonic() + seconds
        while not condition():
            if (left := deadline - time.monotonic()) <= 0:
                return False
            if not self._spinner:
                self._executor.spin_once(timeout_sec=min(left, 0.05))
            elif self._closed.wait(min(left, 0.02)):
                raise PamorError("The connection to the robot is closed")
        return True

    def every(self, seconds: float, callback: Callable[[], object]) -> Any:
        """A timer on the steady clock. ROS's own follows the wall clock, which NTP may set back."""
        return self.node.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def spin(self, seconds: float) -> None:
        self.wait(lambda: False, seconds)

    def linger(self) -> None:
        """Call it after a last message: a subscriber drops the unread ones of a publisher that has gone."""
        time.sleep(_LINGER_SECONDS)  # without spinning, so that no callback sends anything later

    def publisher(self, topic: topics.Topic) -> Any:
        if self._closed.is_set():
            raise PamorError("The connection to the robot is closed")
        if topic not in self._publishers:
            self._publishers[topic] = topic.publisher(self.node)
        return self._publishers[topic]

    def say(self, text: str, topic: topics.Topic = topics.TEXT) -> None:
        self.publisher(topic).publish(String(data=text))

    def feel(self, affect: Affect | Mood) -> None:
        self.publisher(topics.AFFECT).publish(topics.affect_point(affect))

    def has(self, node_name: str) -> bool:
        return (node_name, self.node.get_namespace()) in self.node.get_node_names_and_namespaces()

    def is_published(self, topic: topics.Topic) -> bool:
        return bool(self.node.count_publishers(topic.name))

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        for status in message.status:
            namespace, _, name = status.name.rpartition("/")
            if namespace == self.node.get_namespace().rstrip("/"):
                self.summaries[name] = status.message
                self.values[name] = {pair.key: pair.value for pair in status.values}
                self.heard_at[name] = time.monotonic()
