"""What the motors say of themselves: fault codes (`motorstate`) and temperatures."""

from collections.abc import Iterator

import numpy as np

from pamor_core.robot import body
from pamor_tracker.control.robot import RobotState
from pamor_tracker.safety.alarm import Alarm, Response

TEMPERATURE_PLACES = ("casing", "winding")
TEMPERATURE_LIMITS = np.array([85.0, 120.0])  # degrees Celsius; Unitree's own
HEAT_WARNING_MARGIN, HEAT_HOLD_MARGIN = 15.0, 5.0  # degrees under the limit
LASTING_STATES = 25  # half a second; a code or a temperature that passes sooner is only a warning

# Bits of `motorstate`, from Unitree's G1 developer guide.
HARMLESS_CODES = 0x2 | 0x8 | 0x20000  # transient overvoltage, transient undervoltage, calibration mode
DISABLING_CODES = 0x400 | 0x800 | 0x1000 | 0x40000000 | 0x80000000  # the three encoders, and two lost connections


def overheating(robot: RobotState, margin: float = 0.0) -> str | None:
    """Names the hottest motor, if it is within `margin` degrees of its limit."""
    excess = robot.temperatures - TEMPERATURE_LIMITS
    if excess.max() <= -margin:
        return None
    joint, place = np.unravel_index(excess.argmax(), excess.shape)
    return (
        f"The {TEMPERATURE_PLACES[place]} temperature of {body.JOINT_NAMES[joint]} is "
        f"{robot.temperatures[joint, place]:.0f} C, and the limit is {TEMPERATURE_LIMITS[place]:.0f} C. Let it cool"
    )


def fault_code(robot: RobotState, bits: int = 0xFFFFFFFF) -> str | None:
    """Names the first motor that has any of those bits set."""
    for name, code in zip(body.JOINT_NAMES, robot.motor_faults.tolist(), strict=True):
        if code & bits:
            return f"The motor of {name} reports fault {code:#x}. Look it up in Unitree's app"
    return None


class MotorMonitor:
    def __init__(self) -> None:
        # For each motor, how many states in a row have shown the condition.
        self._faulty = self._disabled = self._hot = self._overheated = 0

    def observe(self, robot: RobotState) -> None:
        codes = robot.motor_faults.tolist()
        faulty = any(codes) and any(code & ~HARMLESS_CODES for code in codes)
        disabled = faulty and any(code & DISABLING_CODES for code in codes[body.LOAD_BEARING])
        excess = (robot.temperatures - TEMPERATURE_LIMITS).max()
        self._faulty = self._faulty + 1 if faulty else 0
        self._disabled = self._disabled + 1 if disabled else 0
        self._hot = self._hot + 1 if excess > -HEAT_HOLD_MARGIN else 0
        self._overheated = self._overheated + 1 if excess > 0 else 0

    def alarms(self, robot: RobotState, stiff: bool) -> Iterator[Alarm]:
        """`robot` is the state last observed. A robot that is already limp is only kept from standing."""
        worst = Response.DAMP if stiff else Response.HOLD
        if self._disabled >= LASTING_STATES and (code := fault_code(robot, DISABLING_CODES)):
            yield Alarm(worst, code)
        elif self._faulty >= LASTING_STATES and (code := fault_code(robot, ~HARMLESS_CODES)):
            yield Alarm(Response.HOLD, code)
        elif any(robot.motor_faults.tolist()) and (code := fault_code(robot)):
            yield Alarm(Response.WARN, code)
        if heat := overheating(robot, HEAT_WARNING_MARGIN):
            if self._overheated >= LASTING_STATES:
                yield Alarm(min(Response.LOWER, worst), heat)
            else:
                yield Alarm(Response.HOLD if self._hot >= LASTING_STATES else Response.WARN, heat)
