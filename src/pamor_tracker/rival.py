"""Keeps two trackers out of one ROS namespace, where a simulation's windows would move a physical robot."""

import time
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node

from pamor_core import topics
from pamor_core.errors import PamorError

DISCOVERY_SECONDS = 0.6
LISTENING_SECONDS = 2.5  # diagnostics come at 1 Hz


def refuse_second_tracker(node: Node, started: float) -> None:
    """Call it before `node` spins or publishes its state. `started` is when it was made, on the monotonic clock.

    A killed tracker lingers in the graph, so one that is listed there must also be heard.
    """
    time.sleep(max(started + DISCOVERY_SECONDS - time.monotonic(), 0.0))
    if not node.count_publishers(node.resolve_topic_name(topics.TRACKER_STATE.name)):
        return
    heard: set[str] = set()

    def note(message: Any) -> None:
        heard.update(status.name for status in message.status)

    listener = rclpy.create_node("tracker_check", namespace=node.get_namespace(), use_global_arguments=False)
    executor, deadline = SingleThreadedExecutor(), time.monotonic() + LISTENING_SECONDS
    try:
        topics.DIAGNOSTICS.subscribe(listener, note)
        executor.add_node(listener)
        while (left := deadline - time.monotonic()) > 0:
            executor.spin_once(left)
            if node.get_fully_qualified_name() in heard:
                raise PamorError(
                    f"Another tracker is running in the namespace {node.get_namespace()}. "
                    "Stop it, or choose another namespace or ROS_DOMAIN_ID"
                )
    finally:
        executor.shutdown()
        listener.destroy_node()
