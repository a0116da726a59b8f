"""`pamor.connect`: a robot whose stack runs in other processes. Importing this needs ROS."""

import json
import math
import time
from contextlib import ExitStack
from typing import Any, NamedTuple

from pamor.client.robot import Robot
from pamor.client.ros_link import PERFORMERS, RosLink
from pamor.launcher.plan import DEFAULT_NAMESPACE, checked_namespace
from pamor.launcher.table import GENERATOR, TRACKER
from pamor_core.commands.request import G1, REACHY
from pamor_core.errors import PamorError
from pamor_core.robot.rotations import euler_angles
from pamor_core.robot.states import State
from pamor_core.ros import topics

_LONGEST_TIMEOUT = 3600.0  # s
_STARTING = ("", State.WAITING, State.PASSIVE, State.STANDING, State.READY)
_ENGAGING_SECONDS = 0.3  # for the generator to hear of it too
_FRESH_SECONDS = 0.5  # after which a pose is not the present one


class Pose(NamedTuple):
    x: float  # m
    y: float  # m
    yaw: float  # rad


def connect(
    namespace: str = DEFAULT_NAMESPACE, *, robot: str | None = None, timeout: float = 10.0, strict: bool = False
) -> "ConnectedRobot":
    """The stack that runs in `namespace`, which may take `timeout` s to appear and engage. Use it in a `with`.

    `robot` is "g1" or "reachy" to direct only one of them. With `strict`, a request that is refused or interrupted
    raises NotDone, so that someone's stop ends the program too.
    """
    with ExitStack() as on_failure:
        connected = on_failure.enter_context(ConnectedRobot(namespace, robot, timeout, strict))
        connected.wait_for_the_stack()
        on_failure.pop_all()
    return connected


class ConnectedRobot(Robot):
    """Making one does not look for the stack, so that a stop need not wait for that."""

    def __init__(
        self, namespace: str, robot: str | None, timeout: float, strict: bool = False, leased: bool = True
    ) -> None:
        if robot not in PERFORMERS:
            raise PamorError(f"robot is {G1!r} or {REACHY!r}, not {robot!r}")
        if not isinstance(timeout, int | float) or not 0 < timeout <= _LONGEST_TIMEOUT:
            raise PamorError(f"timeout must be above 0 and at most {_LONGEST_TIMEOUT:g} s, not {timeout!r}")
        self.link = RosLink(checked_namespace(namespace), timeout, leased)
        super().__init__(self.link, robot, strict)
        self._client, self._timeout = self.link.client, timeout
        self._pose, self._located_at = Pose(0.0, 0.0, 0.0), -math.inf
        topics.POSE.subscribe(self._client.node, self._on_pose)

    @property
    def state(self) -> str:
        """The tracker's, such as "tracking"; empty if there is none."""
        return self._client.state

    @property
    def action(self) -> str:
        """What the G1 is doing."""
        return self._client.action

    @property
    def pose(self) -> Pose:
        """Where the G1 is: in `map` if localisation gives a pose, and otherwise in `odom`."""
        if not self._client.wait(lambda: time.monotonic() - self._located_at < _FRESH_SECONDS, self._timeout):
            raise PamorError("No pose is being published. Only a G1 with a running generator has one")
        return self._pose

    @property
    def places(self) -> list[str]:
        """The names of the places that the G1 knows."""
        return list(json.loads(self._client.values.get(GENERATOR.name, {}).get("places", "[]")))

    def wait_for_the_stack(self) -> None:
        """Until it is found, and no longer on its way to being engaged."""
        deadline, client = time.monotonic() + self._timeout, self._client
        node = self.link.find(topics.REQUEST, *PERFORMERS[self._robot])
        if node == GENERATOR.name and client.has(TRACKER.name) and self.state in _STARTING:
            client.wait(lambda: self.state not in _STARTING, deadline - time.monotonic())
            client.spin(_ENGAGING_SECONDS)

    def _on_pose(self, message: Any) -> None:
        place, turn = message.pose.position, message.pose.orientation
        self._pose = Pose(place.x, place.y, euler_angles(turn.w, turn.x, turn.y, turn.z)[2])
        self._located_at = time.monotonic()
