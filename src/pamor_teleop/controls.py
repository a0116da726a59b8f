"""The commands that every way of steering gives: text, affect and the tracker's requests. Importing this needs ROS."""

from collections.abc import Callable

from geometry_msgs.msg import Point
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import String
from std_srvs.srv import Trigger

from pamor_core import topics
from pamor_core.affect import Affect
from pamor_teleop.pad_profile import REQUESTS, STOPS

Listener = Callable[[str], None]


class Controls:
    """No method waits. The tracker's answer to a request goes to `refused` or to `accepted`."""

    def __init__(self, node: Node, refused: Listener, accepted: Listener = lambda _: None) -> None:
        self._refused, self._accepted = refused, accepted
        self._text = topics.TEXT.publisher(node)
        self._affect = topics.AFFECT.publisher(node)
        self._clients = {name: node.create_client(Trigger, f"tracker/{name}") for name in REQUESTS}

    def text(self, text: str) -> None:
        self._text.publish(String(data=text))

    def affect(self, affect: Affect) -> None:
        self._affect.publish(Point(x=float(affect.valence), y=float(affect.arousal)))

    def request(self, name: str) -> None:
        client = self._clients[name]
        if client.service_is_ready():
            client.call_async(Trigger.Request()).add_done_callback(self._answered)
        else:  # never queued: a request must not act later, when a tracker appears
            self._refused(f"Cannot {name}: no tracker is running")
        if name in STOPS:
            self.text("stop")  # for a Reachy, which has no tracker

    def _answered(self, future: Future) -> None:
        if response := future.result():
            (self._accepted if response.success else self._refused)(response.message)
