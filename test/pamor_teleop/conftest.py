import pytest
from std_srvs.srv import Trigger

from pamor_teleop.pad_profile import REQUESTS


@pytest.fixture(scope="session")
def serve_requests():
    """Offers the tracker's services on a probe, refusing `reset`, and returns the list of those called."""

    def serve(probe):
        called = []

        def answer(name):
            called.append(name)
            return Trigger.Response(success=name != "reset", message="There is no fault" if name == "reset" else "")

        for name in REQUESTS:
            probe.node.create_service(Trigger, f"tracker/{name}", lambda *_, name=name: answer(name))
        return called

    return serve
