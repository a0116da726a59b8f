"""The tracker's checks, read-only: no command writer is ever made, and Unitree's controller is only asked questions."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping

from pamor_core.errors import PamorError
from pamor_tracker.control.robot import RobotState
from pamor_tracker.safety import checks, health
from pamor_tracker.safety.calibration import calibration_checks
from pamor_tracker.safety.checks import Check
from pamor_tracker.settings import ARMS_ONLY, WHOLE_BODY, TrackerSettings, check_ros_domain
from pamor_tracker.unitree import dds
from pamor_tracker.unitree.link import Link
from pamor_tracker.unitree.services import ServicesClient

POLL_PERIOD = 0.001  # s
SHORTEST_LISTEN = 1.5  # s; another publisher of commands, or the battery, may take that long to be discovered
KEPT_STATES = 500  # the latest, from which the calibration is judged
ARM_SERVICE = "g1_arm_example"  # plays Unitree's own arm gestures


def attempt(name: str, check: Callable[[], str | None], good: str = "") -> Check:
    """A check that raises its failure, and may return what it found."""
    try:
        return Check(name, True, check() or good)
    except PamorError as error:
        return Check(name, False, str(error))


def examine(settings: TrackerSettings, environment: Mapping[str, str], seconds: float) -> Iterator[Check]:
    """Listens to the robot until every check passes, or for `seconds`."""
    interface = settings.network_interface
    local = [
        attempt("interface", lambda: dds.check_interface(interface), interface),
        attempt("DDS types", dds.check_type_ids, "the same ids as the robot's"),
    ]
    yield from local
    yield attempt(
        "ROS domain", lambda: check_ros_domain(environment, settings.dds_domain, True), "apart from the robot's"
    )
    if settings.mode == WHOLE_BODY:
        yield attempt("policy", lambda: f"{1000 * checks.checked_policy(settings)[1]:.2f} ms a step")
    if all(check.passed for check in local):
        try:
            yield from _listen(Link(settings), settings, seconds)
        except PamorError as error:
            yield Check("states", False, str(error))


def arm_service_check(running: set[str] | None) -> Check:
    remedy = f"Switch the service {ARM_SERVICE} off in Unitree's app, as it also sends on {dds.ARM_SDK}"
    if running is None:
        return Check("arm service", True, f"not judged: the robot does not list its services. {remedy}")
    if ARM_SERVICE in running:
        return Check("arm service", False, f"Unitree's own arm gestures are on. {remedy}")
    return Check("arm service", True, f"{ARM_SERVICE} is off")


def _listen(link: Link, settings: TrackerSettings, seconds: float) -> Iterator[Check]:
    start = now = time.monotonic()
    monitor, found = health.Health(settings), checks.robot_checks(link.findings(now), settings)
    heard: deque[RobotState] = deque(maxlen=KEPT_STATES)
    services = ServicesClient(link.bus) if settings.mode == ARMS_ONLY else None
    while now - start < seconds:
        time.sleep(POLL_PERIOD)
        now = time.monotonic()
        if monitor.observe(now, link.receive(now)) and monitor.robot:
            heard.append(monitor.robot)
        link.listen(now, ask_switcher=True)
        if services:
            services.poll(now)
        found = checks.robot_checks(link.findings(now), settings)
        if now - start > SHORTEST_LISTEN and link.has_surveyed(now) and all(check.passed for check in found):
            break
    yield from found
    if services:
        yield arm_service_check(services.running)
    if robot := monitor.robot:
        problem = health.motor_problem(robot) or health.warning(robot, link.battery)
        battery = "not reported" if link.battery is None else f"at {link.battery}%"
        good = f"no fault, at most {robot.temperatures.max():.0f} C; battery {battery}"
        yield Check("motors and battery", not problem, problem or good)
        yield from calibration_checks(list(heard))
