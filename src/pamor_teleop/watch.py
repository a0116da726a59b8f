"""What an operator is shown of a running stack. Importing this needs ROS."""

import math
import time
from functools import partial
from typing import NamedTuple

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PointStamped
from rclpy.node import Node
from std_msgs.msg import String

from pamor_core import topics
from pamor_core.affect import Affect
from pamor_core.node import OK, REFUSAL_SHOWN_SECONDS
from pamor_teleop.recent import Recent

STALE_SECONDS = 2.5  # diagnostics come at 1 Hz


class Sight(NamedTuple):
    state: str | None  # the tracker's
    action: str | None
    commanded: Affect | None
    executed: Affect | None
    notices: list[str]  # refusals, warnings and faults


class Watch:
    def __init__(self, node: Node) -> None:
        self._namespace = node.get_namespace().rstrip("/")
        self._state: str | None = None
        self._action: str | None = None
        self._tracker_heard = Recent[bool](2 * STALE_SECONDS)
        self._commanded = Recent[Affect](STALE_SECONDS)
        self._executed = Recent[Affect](STALE_SECONDS)
        self._own_notice = Recent[str](REFUSAL_SHOWN_SECONDS)
        self._notices: dict[str, Recent[list[str]]] = {}
        topics.TRACKER_STATE.subscribe(node, self._on_state)
        topics.ACTION.subscribe(node, self._on_action)
        topics.AFFECT_TARGET.subscribe(node, partial(self._on_affect, self._commanded))
        topics.AFFECT_EXECUTED.subscribe(node, partial(self._on_affect, self._executed))
        topics.DIAGNOSTICS.subscribe(node, self._on_diagnostics)

    def note(self, notice: str) -> None:
        self._own_notice.set(time.monotonic(), notice)

    def look(self) -> Sight:
        """Safe to call from any thread."""
        now = time.monotonic()
        reported = [notice for recent in list(self._notices.values()) for notice in recent.get(now) or ()]
        notices = list(dict.fromkeys(filter(None, [self._own_notice.get(now), *reported])))
        state = self._state if self._tracker_heard.get(now) else None
        return Sight(state, self._action, self._commanded.get(now), self._executed.get(now), notices)

    def _on_state(self, message: String) -> None:
        self._state = message.data
        self._tracker_heard.set(time.monotonic(), True)

    def _on_action(self, message: String) -> None:
        self._action = message.data

    def _on_affect(self, recent: Recent[Affect], message: PointStamped) -> None:
        affect = Affect(message.point.x, message.point.y)
        recent.set(time.monotonic(), affect if all(map(math.isfinite, affect)) else None)

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        now = time.monotonic()
        for status in message.status:
            namespace, _, name = status.name.rpartition("/")
            if namespace != self._namespace:
                continue
            if name == "tracker":
                self._tracker_heard.set(now, True)
            notices = [pair.value for pair in status.values if pair.key == "refused"]
            if status.level != OK:
                notices.append(status.message)
            self._notices.setdefault(name, Recent(STALE_SECONDS)).set(now, notices)
