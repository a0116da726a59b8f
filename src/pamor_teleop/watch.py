"""What an operator is shown of a running stack. Importing this needs ROS."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PointStamped
from rclpy.node import Node
from std_msgs.msg import String

from pamor_core.affect.point import Mood
from pamor_core.robot.states import BALANCING
from pamor_core.ros import topics
from pamor_core.ros.node import OK, REFUSAL_SHOWN_SECONDS
from pamor_teleop.recent import Recent

STALE_SECONDS = 2.5  # diagnostics come at 1 Hz
_AFFECT_MOVED = 0.02  # between two messages, which the tail of an earlier change does not reach
_PERFORMING = (None, *BALANCING)  # the tracker's states in which the action is real; None is no tracker


class StackSnapshot(NamedTuple):
    state: str | None  # the tracker's
    action: str | None  # None unless the robot is performing it
    commanded: Mood | None
    executed: Mood | None
    notices: list[str]  # refusals, warnings and faults


@dataclass
class _Refusal:
    """A node repeats its last refusal in its diagnostics for some seconds, even after a later command has worked."""

    text: str
    command: object  # the last that the operator had sent when it appeared
    is_outdated: bool = False


class StackMonitor:
    def __init__(self, node: Node) -> None:
        self._namespace = node.get_namespace().rstrip("/")
        self._state: str | None = None
        self._action: str | None = None
        self._tracker_heard = Recent[bool](2 * STALE_SECONDS)
        self._commanded = Recent[Mood](STALE_SECONDS)
        self._executed = Recent[Mood](STALE_SECONDS)
        self._own_notice = Recent[str](REFUSAL_SHOWN_SECONDS)
        self._notices: dict[str, Recent[list[str]]] = {}
        self._values: dict[str, Recent[dict[str, str]]] = {}
        self._started_at: dict[str, float] = {}  # by the node's name
        self._generator_heard = Recent[bool](STALE_SECONDS)
        self._refusals: dict[str, _Refusal] = {}  # each node's latest
        self._command: object = None
        topics.TRACKER_STATE.subscribe(node, self._on_state)
        topics.ACTION.subscribe(node, self._on_action)
        topics.AFFECT_TARGET.subscribe(node, self._on_target)
        topics.AFFECT_EXECUTED.subscribe(node, partial(self._on_affect, self._executed))
        topics.REACHY_AFFECT_EXECUTED.subscribe(node, self._on_reachy_affect)
        topics.DIAGNOSTICS.subscribe(node, self._on_diagnostics)

    @property
    def has_g1(self) -> bool:
        """Whether a tracker or a generator has ever been heard."""
        return (self._state, self._action) != (None, None)

    def values(self, node_name: str) -> Mapping[str, str]:
        """Those of a node's diagnostics; none if it has fallen silent."""
        recent = self._values.get(node_name)
        return (recent and recent.get(time.monotonic())) or {}

    def has_ended(self, node_name: str, since: float) -> bool:
        """Whether a node that was running at the time `since` has fallen silent, or has been started anew."""
        is_silent = not self.values(node_name) and time.monotonic() - since > STALE_SECONDS
        return is_silent or self._started_at.get(node_name, -math.inf) > since

    def note(self, notice: str) -> None:
        self._own_notice.set(time.monotonic(), notice)

    def sending(self, command: object) -> None:
        """The operator sends a command. If it was refused a moment ago, that refusal applies again."""
        self._command = command
        for refusal in list(self._refusals.values()):
            if refusal.command == command:
                refusal.is_outdated = False

    def look(self) -> StackSnapshot:
        """Safe to call from any thread."""
        now = time.monotonic()
        reported = [notice for recent in list(self._notices.values()) for notice in recent.get(now) or ()]
        outdated = [refusal.text for refusal in list(self._refusals.values()) if refusal.is_outdated]
        current = [self._own_notice.get(now), *(notice for notice in reported if notice not in outdated)]
        notices = list(dict.fromkeys(filter(None, current)))
        state = self._state if self._tracker_heard.get(now) else None
        is_performing = self._generator_heard.get(now) and state == self._state and state in _PERFORMING
        return StackSnapshot(
            state, self._action if is_performing else None, self._commanded.get(now), self._executed.get(now), notices
        )

    def _on_state(self, message: String) -> None:
        if self._state not in (None, message.data):
            self._outdate("tracker", "generator")
        self._state = message.data
        self._tracker_heard.set(time.monotonic(), True)

    def _on_action(self, message: String) -> None:
        if self._action not in (None, message.data):
            self._outdate("tracker", "generator")
        self._action = message.data
        self._generator_heard.set(time.monotonic(), True)

    def _on_target(self, message: PointStamped) -> None:
        before = self._commanded.get(time.monotonic())
        if before and math.dist(before, _mood(message)) > _AFFECT_MOVED:
            self._outdate("affect_mux")
        self._on_affect(self._commanded, message)

    def _outdate(self, *nodes: str) -> None:
        """A command has worked, so these nodes' earlier refusals are no longer shown."""
        if "tracker" in nodes:
            self._own_notice.set(time.monotonic(), None)
        for name in self._refusals.keys() & nodes:
            self._refusals[name].is_outdated = True

    def _on_reachy_affect(self, message: PointStamped) -> None:
        if not self.has_g1:
            self._on_affect(self._executed, message)

    def _on_affect(self, recent: Recent[Mood], message: PointStamped) -> None:
        mood = _mood(message)
        recent.set(time.monotonic(), mood if all(map(math.isfinite, mood)) else None)

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        now = time.monotonic()
        for status in message.status:
            namespace, _, name = status.name.rpartition("/")
            if namespace != self._namespace:
                continue
            if name == "tracker":
                self._tracker_heard.set(now, True)
            if name == "generator":
                self._generator_heard.set(now, True)
            values = {pair.key: pair.value for pair in status.values}
            self._values.setdefault(name, Recent(STALE_SECONDS)).set(now, values)
            with suppress(KeyError, ValueError):
                self._started_at[name] = now - float(values["uptime"])
            notices = [values["refused"]] if "refused" in values else []
            if not notices:
                self._refusals.pop(name, None)
            elif name not in self._refusals or self._refusals[name].text != notices[0]:
                self._refusals[name] = _Refusal(notices[0], self._command)
            if status.level != OK:
                notices.append(status.message)
            self._notices.setdefault(name, Recent(STALE_SECONDS)).set(now, notices)


def _mood(message: PointStamped) -> Mood:
    return Mood(message.point.x, message.point.y, message.point.z)
