"""A subscription that is waited on by itself.

For each message, an executor gathers all of a node's services and timers twice, which costs more than checking a
window does. This uses the calls that `rclpy.wait_for_message` does.
"""

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node

from pamor_core.topics import Topic


class _HiddenFromExecutors(ReentrantCallbackGroup):  # type: ignore[misc]
    def can_execute(self, entity: object) -> bool:
        return False


class Inbox:
    """For one thread."""

    def __init__(self, node: Node, topic: Topic) -> None:
        self._group = _HiddenFromExecutors()
        self._subscription = topic.subscribe(node, lambda _: None, self._group)
        self._wait_set = rclpy_implementation.WaitSet(1, 0, 0, 0, 0, 0, node.context.handle)

    def wait(self, seconds: float) -> bool:
        """Whether a message came in that time."""
        self._wait_set.clear_entities()
        self._wait_set.add_subscription(self._subscription.handle)
        self._wait_set.wait(round(1e9 * seconds))
        return bool(self._wait_set.get_ready_entities("subscription"))

    def take(self) -> bytes | None:
        """The oldest message, still serialised."""
        taken = self._subscription.handle.take_message(self._subscription.msg_type, True)
        return taken and taken[0]
