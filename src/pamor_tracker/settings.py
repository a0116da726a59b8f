"""The parameters of the `tracker` node."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pamor_core.errors import PamorError
from pamor_core.motion.limits import GENTLE_LIMITS, MotionLimits
from pamor_core.robot.body import HAND_MASSES
from pamor_core.settings import Settings, setting

WHOLE_BODY, ARMS_ONLY, SONIC = MODES = ("whole_body", "arms_only", "sonic")
LOOPBACK = "lo"
AUTOMATIC = "auto"
DOMAINS = (0, 232)


def check_ros_domain(environment: Mapping[str, str], dds_domain: int, hardware: bool) -> None:
    text = environment.get("ROS_DOMAIN_ID", "").strip() or "0"
    if not text.isdecimal():
        raise PamorError(f"ROS_DOMAIN_ID must be a whole number, not {text!r}")
    if int(text) == dds_domain or (hardware and int(text) == 0):
        raise PamorError(
            f"ROS would share DDS domain {int(text)} with the robot, which can crash the robot's software. "
            f"Choose another in every terminal: export ROS_DOMAIN_ID={8 if dds_domain == 7 else 7}"
        )


@dataclass(frozen=True)
class RobotKind(Settings):
    """The parameter that decides the defaults of the envelope."""

    hardware: bool = setting(True, "Whether the robot is physical. A simulated one is sought on loopback alone")

    @property
    def default_limits(self) -> MotionLimits:
        return GENTLE_LIMITS if self.hardware else MotionLimits()


@dataclass(frozen=True)
class TrackerSettings(RobotKind, MotionLimits):
    interface: str = setting("", "The network interface that is wired to the robot")
    dds_domain: int = setting(0, "The robot's DDS domain, which ROS must not share", DOMAINS)
    auto_engage: bool = setting(False, "Stand and engage once, unasked. Refused on hardware")
    mode: str = setting(WHOLE_BODY, "Who keeps the balance: our policy, Unitree's controller, or SONIC", choices=MODES)
    arms_only_walking: bool = setting(False, "In arms-only mode, pass cmd_vel on to Unitree's controller")
    hands: str = setting("rubber", "The hands whose weight arms-only mode holds up", choices=tuple(HAND_MASSES))
    provider: str = setting("cpu", "Where ONNX Runtime runs the policy", choices=("cpu", "cuda", "tensorrt"))
    policy: str = setting("", "A tracker model in place of the one that ships")
    twist2: str = setting("", "TWIST2's ONNX file, to run in place of our policy")
    generator_model: str = setting(
        "", "The generator model whose scales affect/executed uses, if not the one that ships"
    )
    sonic_address: str = setting("tcp://127.0.0.1:5556", "Where the ZeroMQ stream for SONIC is offered")
    max_root_speed: float = setting(3.0, "A window that travels faster is refused, in m/s", (0.1, 5.0))
    gap_seconds: float = setting(0.5, "How long motion may run out before the action is given up, in s", (0.1, 10.0))
    state_timeout: float = setting(1.0, "Time without a usable state that is a fault, in s", (0.03, 10.0))
    overrun_seconds: float = setting(1.0, "How long the control loop may run late before a hold, in s", (0.1, 600.0))
    watchdog_timeout: float = setting(
        0.5, "How long the tracker may hang before the watchdog damps, in s", (0.05, 10.0)
    )
    max_tilt: float = setting(1.0, "Pelvis tilt that is a fault, in rad", (0.2, 1.2))
    max_joint_speed: float = setting(20.0, "Joint speed that is a fault, in rad/s", (1.0, 35.0))
    recordings: str = setting("", "The flight recorder's folder, if not ~/.cache/pamor/recordings")
    publish_tf: bool = setting(True, "Publish the frames from odom to pelvis on /tf")
    frame_prefix: str = setting(
        AUTOMATIC, "Put before each frame; auto is the namespace unless that is /pamor; / is none"
    )
    command_rate: float = setting(
        50.0,
        "How often commands are sent, in Hz. Above 50 each is repeated, for a simulator that computes torque only then",
        (50.0, 1000.0),
    )
    require_remote: bool = setting(True, "Refuse to engage a physical robot while Unitree's remote is off")
    native_types: bool = setting(
        False, "Describe DDS types as the installed Cyclone does, for a simulator in the same Python environment"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hardware and self.auto_engage:
            raise PamorError("auto_engage is for the simulation: a physical robot moves only when a person asks")
        if not self.hardware and self.interface not in ("", LOOPBACK):
            raise PamorError(f"A simulation stays on {LOOPBACK}; it cannot use the interface {self.interface!r}")
        if self.hardware and self.command_rate != 50:
            raise PamorError("command_rate is for a simulator: a physical robot is commanded at 50 Hz")
        if self.hardware and self.native_types:
            raise PamorError("native_types is for a simulator: it could crash a physical robot's software")
        if not re.fullmatch(r"[\w/]{0,100}", self.frame_prefix, re.ASCII):
            raise PamorError(f"frame_prefix is letters, digits, _ and /, such as left/, not {self.frame_prefix[:40]!r}")
        if self.policy and self.twist2:
            raise PamorError("Name either policy or twist2, not both")

    @property
    def network_interface(self) -> str:
        return self.interface if self.hardware else LOOPBACK
