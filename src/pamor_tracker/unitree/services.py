"""Unitree's `robot_state` service, which lists the programs on the robot."""

import json
import math
from contextlib import suppress

from pamor_tracker.unitree import rpc
from pamor_tracker.unitree.dds import SERVICES_REQUEST, SERVICES_RESPONSE, Bus

SERVICE_LIST = 1003
RUNNING = 0  # a service's status; 1 is stopped


class ServicesClient:
    """It only asks, and never blocks. `running` holds the services' names, or None until the robot has answered."""

    def __init__(self, bus: Bus) -> None:
        self._requests, self._responses = bus.writer(SERVICES_REQUEST), bus.reader(SERVICES_RESPONSE, depth=16)
        self._asked_at = -math.inf
        self.running: set[str] | None = None

    def poll(self, now: float) -> None:
        for response in self._responses.take():
            if response.header.identity.api_id == SERVICE_LIST and response.header.status.code == 0:
                with suppress(ValueError, KeyError, TypeError):
                    self.running = {each["name"] for each in json.loads(response.data) if each["status"] == RUNNING}
        if now - self._asked_at >= rpc.ASKING_PERIOD:
            self._asked_at = now
            self._requests.write(rpc.request(SERVICE_LIST))
