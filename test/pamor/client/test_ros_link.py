import sys
from concurrent.futures import ThreadPoolExecutor

from live import PATIENCE
from pamor.client.connection import ConnectedRobot

# In its first life it never reports, accepts one request and dies. In its second it only reports.
VOICE = """
import os, sys
from std_msgs.msg import String
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result, Status
from pamor_core.ros import topics
from pamor_core.ros.node import PamorNode, run_node

class Mortal(PamorNode):
    def __init__(self):
        super().__init__("voice")
        self.results = topics.RESULT.publisher(self)
        topics.REQUEST.subscribe(self, self.accept)

    def report(self):
        pass

    def accept(self, message):
        if self.results.get_subscription_count():
            result = Result(Request.from_json(message.data).id, Status.ACCEPTED)
            self.results.publish(String(data=result.to_json()))
            self.create_timer(0.5, lambda: os._exit(0))

run_node(Mortal if sys.argv[1] == "first" else lambda: PamorNode("voice"))
"""


def test_a_wait_ends_when_a_node_restarts_before_its_first_report_was_heard(live):
    first = live.start(sys.executable, "-c", VOICE, "first")
    with ThreadPoolExecutor(1) as waiter, ConnectedRobot("/pamor", None, PATIENCE) as robot:
        result = waiter.submit(robot.say, "hello")
        assert first.wait(PATIENCE) == 0
        live.start(sys.executable, "-c", VOICE, "second")
        assert result.result(PATIENCE).reason == "The voice has restarted"
