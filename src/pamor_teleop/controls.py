"""What every way of steering sends: requests, affect and calls to the tracker. Importing this needs ROS."""

import math
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from uuid import uuid4

from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import String
from std_srvs.srv import Trigger

from pamor_core.affect.point import Affect, Mood
from pamor_core.commands.commands import Cancel, Command, Stop
from pamor_core.commands.request import Request
from pamor_core.executive.executive import HEARTBEAT_PERIOD
from pamor_core.ros import topics
from pamor_teleop.joystick.pad_profile import REQUESTS, STOPS

Listener = Callable[[str], None]
NO_TRACKER = "no tracker is running"
_REMEMBERED_REQUESTS = 8


class Controls:
    """No method waits. `refused` hears why a call to the tracker failed, and `recorded` where a recording went."""

    def __init__(self, node: Node, refused: Listener, recorded: Listener = lambda _: None) -> None:
        self._refused, self._recorded = refused, recorded
        self._requests = topics.REQUEST.publisher(node)
        self._heartbeats = topics.HEARTBEAT.publisher(node)
        self._affect = topics.AFFECT.publisher(node)
        self._clients = {name: node.create_client(Trigger, f"tracker/{name}") for name in REQUESTS}

    def send(self, request: Request) -> None:
        self._requests.publish(String(data=request.to_json()))

    def heartbeat(self, owner: str) -> None:
        self._heartbeats.publish(String(data=owner))

    def affect(self, affect: Affect | Mood) -> None:
        self._affect.publish(topics.affect_point(affect))

    def call_tracker(self, name: str) -> None:
        """A hold or a damp also stops the voice and Reachy, which have no tracker."""
        client = self._clients[name]
        if client.service_is_ready():
            client.call_async(Trigger.Request()).add_done_callback(partial(self._answered, name))
        else:  # never queued: a request must not act later, when a tracker appears
            self._refused(f"Cannot {name}: {NO_TRACKER}")
        if name in STOPS:
            self.send(Request(Stop()))

    def _answered(self, name: str, future: Future) -> None:
        response = future.result()
        if response and not response.success:
            self._refused(response.message)
        elif response and name == "record":
            self._recorded(response.message)


class Lease:
    """The commands of one pad or keyboard. Their travel lapses unless `renew` keeps being called."""

    def __init__(self, controls: Controls) -> None:
        self._controls, self._owner = controls, uuid4().hex
        self._ids: deque[str] = deque(maxlen=_REMEMBERED_REQUESTS)  # any may be running, if the later were refused
        self._renewed_at = -math.inf

    def send(self, command: Command) -> None:
        request = Request(command, owner=self._owner)
        self._ids.append(request.id)
        self._controls.send(request)

    def renew(self) -> None:
        now = time.monotonic()
        if self._ids and now - self._renewed_at >= HEARTBEAT_PERIOD:
            self._renewed_at = now
            self._controls.heartbeat(self._owner)

    def end(self) -> bool:
        """Cancel what was asked for here, and nobody else's request. Returns whether anything had been."""
        ids = list(self._ids)
        self._ids.clear()
        for id in ids:
            self._controls.send(Request(Cancel(), id))
        return bool(ids)
