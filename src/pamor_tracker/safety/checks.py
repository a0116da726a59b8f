"""The checks before any torque. Each failure says what to do."""

import statistics
import time
from dataclasses import dataclass
from typing import NamedTuple

from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics
from pamor_tracker.control.robot import CONTROL_PERIOD, RobotState
from pamor_tracker.policies.policy import Policy, Reference, load_policy
from pamor_tracker.safety.fsm_state import HOW_TO_WALK, LOCKED_STANCE, FsmState
from pamor_tracker.safety.health import reading_problem
from pamor_tracker.safety.variants import describe_variant, variant_problem, without_missing_joints
from pamor_tracker.settings import ARMS_ONLY, SONIC, TrackerSettings

POLICY_BUDGET = CONTROL_PERIOD / 2  # s
MAX_CORRUPT_SHARE = 0.02
MIN_STATE_RATE = 40.0  # Hz, from a physical robot; the tracker reads at most 50 a second
CONTROLLER, COMMANDS = "built-in controller", "other commanders"


class Check(NamedTuple):
    name: str
    passed: bool
    message: str


@dataclass(frozen=True)
class NetworkSurvey:
    """What was heard on the robot's network in the last second or so."""

    robot: RobotState | None = None  # the latest state
    state_rate: float = 0.0  # Hz, of those that were read and whose tick had moved on
    corrupt_share: float = 0.0
    corruption: str = ""
    controller: str | None = None  # empty if the built-in one has let go; None if it does not answer
    competing_topic: str = ""  # the topic on which another program sends commands
    fsm: FsmState | None = None  # of the built-in controller; None if it does not answer, or was not asked
    mismatch: bool = False  # DDS has found a publisher of states, and cannot connect to it


def checked_policy(settings: TrackerSettings) -> tuple[Policy, float]:
    """The policy, and the seconds of processor time that one step takes."""
    kind, model = ("twist2", settings.twist2) if settings.twist2 else ("pamor", settings.policy or None)
    policy = load_policy(kind, model, settings.provider)
    return policy, check_speed(policy)


def check_speed(policy: Policy) -> float:
    qpos, durations = kinematics.STANDING, []
    robot = RobotState(qpos[body.QUATERNION], 0 * qpos[body.POSITION], body.DEFAULT_POSE, 0 * body.DEFAULT_POSE)
    policy.reset()
    for _ in range(3):
        start = time.thread_time()
        for _ in range(5):
            policy.step(robot, Reference.still(qpos))
        durations.append((time.thread_time() - start) / 5)
    if (seconds := statistics.median(durations)) > POLICY_BUDGET:
        raise PamorError(
            f"A policy step takes {1000 * seconds:.0f} ms, and must take under {1000 * POLICY_BUDGET:.0f}. "
            "Use a faster computer, or its performance power mode"
        )
    return seconds


def robot_checks(survey: NetworkSurvey, settings: TrackerSettings) -> list[Check]:
    """The checks on what was heard. If the robot is silent, that is the only one."""
    robot = survey.robot
    if problem := _state_problem(survey, settings):
        return [Check("states", False, problem)]
    assert robot
    variant = variant_problem(robot.mode_machine, settings)
    checks = [
        Check("states", True, f"read at {survey.state_rate:.0f} Hz, with a good CRC"),
        Check("variant", not variant, variant or describe_variant(robot.mode_machine)),
    ]
    if settings.mode == SONIC:
        return checks
    competition = f"Another program publishes {survey.competing_topic}. Stop it"
    if survey.controller and settings.mode != ARMS_ONLY:
        competition += ", unless it is Unitree's controller"
    return [
        *checks,
        _controller_check(survey.controller, settings),
        *([balance_check(survey.fsm)] if settings.mode == ARMS_ONLY and survey.controller else []),
        Check(COMMANDS, not survey.competing_topic, competition if survey.competing_topic else "none"),
    ]


def balance_check(fsm: FsmState | None) -> Check:
    """Whether Unitree's controller holds the robot up, and accepts our commands for the arms."""
    if fsm is None:
        remedy = "It needs motion control 8.2 or later, which Unitree's app shows. Update, wait, or restart the robot"
        return Check("balance", False, f"Unitree's service sport does not tell its FSM id. {remedy}")
    if not fsm.lends_arms:
        remedy = f"Press L2+Up for the locked stance, and to balance then press {HOW_TO_WALK}"
        return Check("balance", False, f"Unitree's controller is in {fsm}, and does not lend the arms there. {remedy}")
    if fsm.id == LOCKED_STANCE:
        return Check("balance", True, f"none in the locked stance ({fsm}), so keep the robot on its hoist")
    return Check("balance", True, f"kept by Unitree's controller ({fsm})")


def walking_problem(fsm: FsmState | None, settings: TrackerSettings) -> str | None:
    """Why Unitree's controller is not asked to walk, in arms-only mode."""
    if not settings.arms_only_walking:
        return "The robot does not walk in arms-only mode, unless it is launched with arms_only_walking:=true"
    if not (fsm and fsm.walks):
        return f"Unitree's controller walks for us only in FSM id 500 or 501. Press {HOW_TO_WALK}"
    return None


def _state_problem(survey: NetworkSurvey, settings: TrackerSettings) -> str | None:
    if survey.corrupt_share > MAX_CORRUPT_SHARE:
        return (
            f"{survey.corrupt_share:.0%} of states have {survey.corruption}. "
            "Check that this is a G1, and that no simulator shares the network"
        )
    if survey.robot is None and survey.mismatch and not settings.hardware:
        return (
            "The simulator describes rt/lowstate in another way. "
            f"If it is a G1's, set native_types:={str(not settings.native_types).lower()}"
        )
    if survey.robot is None:
        remedy = "Check the cable, and that the interface has an address in 192.168.123.0/24"
        return (
            f"No state on rt/lowstate, DDS domain {settings.dds_domain}, interface {settings.network_interface}. "
            f"{remedy if settings.hardware else 'Start g1_sim, or your simulator, on that domain'}"
        )
    if settings.hardware and survey.robot.tick == 0:
        return "The robot's tick is 0. Wait until it has booted"
    if survey.state_rate < (needed := MIN_STATE_RATE if settings.hardware else 2 / settings.state_timeout):
        return (
            f"New states arrive at a rate of {survey.state_rate:.0f} Hz, under {needed:.0f}. "
            "Use a cable and not Wi-Fi, and restart a robot whose state is frozen"
        )
    return reading_problem(without_missing_joints(survey.robot))


def _controller_check(name: str | None, settings: TrackerSettings) -> Check:
    if name is None and (settings.hardware or settings.mode == ARMS_ONLY):
        return Check(CONTROLLER, False, "The service motion_switcher does not answer. Wait until the robot has booted")
    if settings.mode == ARMS_ONLY:
        remedy = (
            "Unitree's controller is not active, and arms-only mode needs it to balance. Restart the robot and stand it"
        )
        return Check(CONTROLLER, bool(name), f"{name!r} is active" if name else remedy)
    remedy = f"Unitree's controller {name!r} is active. Hoist the robot, then call tracker/release or press L2+R2"
    return Check(CONTROLLER, not name, remedy if name else "has let go")
