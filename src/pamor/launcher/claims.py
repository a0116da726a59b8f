"""What a launch takes for itself on this machine: its namespace, and for a simulation a DDS domain."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack

from pamor.launcher.plan import LOCAL, LaunchPlan, ros_domain
from pamor.launcher.table import SIM, TRACKER, TWIN
from pamor_core.errors import PamorError
from pamor_core.ros.claim import TRACKER_NODE, claim, is_claimed
from pamor_core.ros.loopback import loopback_environment

# Past the kernel's ephemeral ports, and far from the domains that people choose for ROS.
SIMULATION_DOMAINS = range(215, 231)
_PARTICIPANTS = 48


class Claims(ExitStack):
    """Holds what a plan needs, and writes the simulation's DDS domain into it."""

    def __init__(self, plan: LaunchPlan) -> None:
        super().__init__()
        self.descriptors: list[int] = []
        self.environment: dict[str, str] = {}
        try:
            self._claim(plan)
        except PamorError:
            self.close()
            raise

    def _claim(self, plan: LaunchPlan) -> None:
        self.environment = loopback_environment() if plan.network == LOCAL else {}
        if TRACKER not in plan.nodes:
            self.environment |= joining_environment(plan.namespace)
            return
        if not self._take("tracker", ros_domain(), plan.namespace) or (
            plan.stack is SIM and _finds_tracker(plan.namespace)
        ):
            raise PamorError(
                f"Another tracker is running in {plan.namespace} on ROS domain {ros_domain()}. "
                "Stop it, or choose another namespace:= or ROS_DOMAIN_ID"
            )
        if plan.network == LOCAL:
            self._take(LOCAL, ros_domain(), plan.namespace)
        if plan.stack is SIM:
            tracker, twin = plan.nodes[TRACKER], plan.nodes.get(TWIN, {})
            asked = tracker.get("dds_domain", twin.get("dds_domain"))
            domain = self._take_domain(None if asked is None else int(asked), has_twin=TWIN in plan.nodes)
            tracker["dds_domain"] = twin["dds_domain"] = domain

    def _take_domain(self, asked: int | None, has_twin: bool) -> int:
        """The twin needs an empty domain. Without the twin, another simulator is expected to be there already."""
        if asked is None and not has_twin:
            raise PamorError("twin:=false needs dds_domain:=N, the DDS domain of the simulator that is the robot")
        if asked in (0, ros_domain()):
            raise PamorError(f"A simulation's dds_domain must differ from ROS_DOMAIN_ID and the robot's 0, not {asked}")
        for domain in SIMULATION_DOMAINS if asked is None else [asked]:
            if domain != ros_domain() and not (has_twin and _has_participants(domain)) and self._take("dds", domain):
                return domain
        raise PamorError(f"DDS domain {asked} is in use" if asked else "No DDS domain is free: name one, dds_domain:=N")

    def _take(self, *what: object) -> bool:
        if holder := claim(*what):
            self.descriptors.append(self.enter_context(holder).fileno())
        return holder is not None


def joining_environment(namespace: str) -> dict[str, str]:
    """For a program that joins a stack: loopback where that stack is local, so that no other robot hears it."""
    return loopback_environment() if is_claimed(LOCAL, ros_domain(), namespace) else {}


def _has_participants(domain: int) -> bool:
    """Whether a program on this machine holds one of the discovery ports that RTPS gives a domain."""
    first = 7410 + 250 * domain
    for port in range(first, first + 2 * _PARTICIPANTS, 2):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as holder:
            try:
                holder.bind(("127.0.0.1", port))
            except OSError:
                return True
    return False


def _finds_tracker(namespace: str) -> bool:
    """Whether a tracker that no launcher started is running. Asking ROS takes a second, so it is asked last."""
    if is_claimed(TRACKER_NODE, ros_domain(), namespace):
        return True
    if not _has_participants(ros_domain()):
        return False
    command = [sys.executable, "-m", "pamor.launcher.find_tracker", namespace]
    answer = subprocess.run(command, env={**os.environ, **loopback_environment()}, capture_output=True, text=True)
    if answer.returncode:
        raise PamorError(f"Cannot look for another tracker: {answer.stderr.strip()[-300:]}")
    return "tracker" in answer.stdout.split()
