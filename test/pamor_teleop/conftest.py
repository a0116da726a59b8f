import pytest
from std_srvs.srv import Trigger

from pamor_core.commands.request import Request
from pamor_core.ros import topics
from pamor_teleop.joystick.pad_profile import REQUESTS

MESSAGES = {"reset": "There is no fault", "record": "Recorded last.mcap"}


@pytest.fixture(scope="session")
def serve_requests():
    """Offers the tracker's services on a probe, refusing `reset`, and returns the list of those called."""

    def serve(probe):
        called = []

        def answer(name):
            called.append(name)
            return Trigger.Response(success=name != "reset", message=MESSAGES.get(name, ""))

        for name in REQUESTS:
            probe.node.create_service(Trigger, f"tracker/{name}", lambda *_, name=name: answer(name))
        return called

    return serve


@pytest.fixture(scope="session")
def hear_requests():
    """Returns a list that grows with each request that a probe hears."""

    def hear(probe):
        requests = []
        topics.REQUEST.subscribe(probe.node, lambda message: requests.append(Request.from_json(message.data)))
        return requests

    return hear
