"""The simulated stack with a client on it, for the demo, the benchmark and the soak. Importing this needs ROS."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from pamor.client.node import Client
from pamor.launcher.plan import make_plan
from pamor.launcher.supervisor import Supervisor
from pamor.launcher.table import GENERATOR, MUX, SIM, TRACKER, TWIN
from pamor_core.errors import PamorError
from pamor_core.robot.states import State
from pamor_core.ros import topics

START_SECONDS = 120.0


class Simulation(ExitStack):
    """`output` is a file for what the nodes print, in place of the terminal."""

    def __init__(self, arguments: Mapping[str, str], output: Any = None) -> None:
        super().__init__()
        self.supervisor = Supervisor(make_plan(SIM, arguments), output)
        self._state = ""
        self._is_damped = False  # by the operator, until the robot is tracking again
        self._excused_falls = 0

    def __enter__(self) -> "Simulation":
        with ExitStack() as opening:
            opening.enter_context(self.supervisor)
            self.client = opening.enter_context(Client(self.supervisor.plan.namespace))
            self.client.every(0.2, self.supervisor.poll)
            topics.TRACKER_STATE.subscribe(self.client.node, self._on_state)
            self.push(opening.pop_all())
        return self

    def _on_state(self, message: Any) -> None:
        if message.data == State.DAMPING and self._state != State.FAULT and not self.failure:
            self._is_damped = True
        elif message.data == State.TRACKING and self._is_damped:
            self._is_damped, self._excused_falls = False, self._falls
        self._state = message.data

    @property
    def _falls(self) -> int:
        return int(self.client.values.get(TWIN.name, {}).get("falls", 0))

    def wait_until_ready(self) -> None:
        """Until the robot balances, and the generator and the mux listen."""
        client, nodes = self.client, self.supervisor.plan.nodes

        def is_ready() -> bool:
            has_generator = bool(client.action) or GENERATOR not in nodes
            return client.state == State.TRACKING and has_generator and (MUX not in nodes or MUX.name in client.values)

        if not client.wait(lambda: is_ready() or self.failure, START_SECONDS) or self.failure:
            reason = self.failure or client.summaries.get(TRACKER.name, "the tracker is silent")
            raise PamorError(f"The simulated robot did not come to tracking: {reason}")

    @property
    def failure(self) -> str:
        """Why the robot is down, if it is. A fall that the operator asked for with Damp is no failure."""
        if self._is_damped:
            return ""
        if self._falls > self._excused_falls:
            return "the robot fell"
        if self.client.state == State.FAULT:
            return f"the tracker reports a fault ({self.client.summaries.get(TRACKER.name, 'no reason yet')})"
        return ""
