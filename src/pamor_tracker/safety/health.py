"""What the robot's states and the loop's timing say about whether it is safe to go on."""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_tracker.control.robot import CONTROL_PERIOD, Command, RobotState
from pamor_tracker.safety import stepping
from pamor_tracker.safety.alarm import Alarm, Response
from pamor_tracker.safety.floor import FloorMonitor
from pamor_tracker.safety.motors import HEAT_WARNING_MARGIN, MotorMonitor, fault_code, overheating
from pamor_tracker.safety.obedience import ObedienceMonitor
from pamor_tracker.safety.variants import variant_problem, without_missing_joints
from pamor_tracker.settings import TrackerSettings

BATTERY_WARNING, BATTERY_LOW = 30, 20  # percent; Unitree's own controller stops at the second
MAX_SPIN = 6.0  # rad/s about any axis of the pelvis
OVERSPEED_STATES = 3  # in a row, for tilt too, since a heel strike can ring for one
RUNAWAY_STATES, RUNAWAY_WINDOW = 15, 50  # too fast, of the latest; catching a push of 2 m/s took up to 9
READING_MARGIN = 0.25  # rad past a joint's travel that no sound encoder reports
ABSURD_READING = 1000.0  # in rad or rad/s
LATE_PERIOD = 1.25 * CONTROL_PERIOD
SHORT_PAUSE, LONG_PAUSE = 0.05, 0.2  # s without a usable state: a warning, and on hardware a hold
_LOWEST_READING, _HIGHEST_READING = body.LOWER - READING_MARGIN, body.UPPER + READING_MARGIN
_READ_THE_RECORDING = "Hoist the robot, and read the recording"


def tilt(quaternion: Array) -> float:
    """The angle in rad between the body's z axis and the vertical."""
    w, x, y, z = quaternion.tolist()
    return 2 * math.atan2(math.hypot(x, y), math.hypot(w, z))


def reading_problem(robot: RobotState) -> str | None:
    """Why a state cannot be believed."""
    return _bad_numbers(_readings(robot)) or _past_travel(_misread(robot))


def _readings(robot: RobotState) -> list[float]:
    return [*robot.quaternion.tolist(), *robot.gyro.tolist(), *robot.q.tolist(), *robot.dq.tolist()]


def _bad_numbers(readings: list[float]) -> str | None:
    if not math.hypot(*readings) < ABSURD_READING:
        return "The robot's state holds NaN, infinity or an absurd value. Restart the robot"
    if abs(math.hypot(*readings[:4]) - 1) > 0.1:
        return "The IMU's quaternion is not of length 1. Restart the robot"
    return None


def _misread(robot: RobotState) -> Array:
    misread: Array = (robot.q < _LOWEST_READING) | (robot.q > _HIGHEST_READING)
    return misread


def _past_travel(misread: Array) -> str | None:
    if not misread.any():
        return None
    return f"{body.JOINT_NAMES[misread.argmax()]} reads an angle past its travel. Calibrate it"


def motor_problem(robot: RobotState) -> str | None:
    """A fault code, or a temperature past its limit, in this one state."""
    return fault_code(robot) or overheating(robot)


def warning(robot: RobotState | None, battery: int | None) -> str | None:
    """What will end the run soon, while there is still time to hoist the robot."""
    if robot and (heat := overheating(robot, HEAT_WARNING_MARGIN)):
        return heat
    return battery_alarm(battery).message if battery is not None and battery < BATTERY_WARNING else None


def battery_alarm(percent: int) -> Alarm:
    """For a battery under `BATTERY_WARNING`."""
    response, when = (Response.HOLD, "now") if percent < BATTERY_LOW else (Response.WARN, "soon")
    return Alarm(response, f"The battery is at {percent}%. Hoist the robot and change it {when}")


class Health:
    """Keeps the last usable state, and raises alarms. A state that is frozen or cannot be believed is left out."""

    def __init__(self, settings: TrackerSettings) -> None:
        self._settings = settings
        self.robot: RobotState | None = None
        self.battery: int | None = None  # percent, set by the caller
        self.unbelievable: str | None = None
        self.misread = np.zeros(body.JOINT_COUNT, bool)  # the arm joints of `robot` that read past their travel
        self.floor, self.obedience, self._motors = FloorMonitor(), ObedienceMonitor(), MotorMonitor()
        self.stepping = stepping.SteppingMonitor()
        self._heard_at = self._fresh_at = -math.inf
        self._tick, self._readings = -1, list[float]()
        self._unchanged = self._tilted = self._too_fast = self._arms_too_fast = 0  # states in a row
        self._lately_too_fast: deque[bool] = deque(maxlen=RUNAWAY_WINDOW)
        self._stepped_at: float | None = None
        self._seconds_late = 0.0
        self.period = CONTROL_PERIOD  # s that the last step took

    def observe(
        self, now: float, robot: RobotState | None, command: Command | None = None, balancing: bool = False
    ) -> bool:
        """Call it each control step with the state that arrived, if one did. Returns whether that is new and usable.

        `command` is the last one sent. `balancing` says that our policy keeps the balance.
        """
        self.period = period = CONTROL_PERIOD if self._stepped_at is None else now - self._stepped_at
        self._stepped_at = now
        if not balancing:
            self.stepping.restart()
        lateness = self._seconds_late + (period if period > LATE_PERIOD else -period)
        self._seconds_late = min(max(lateness, 0.0), 2 * self._settings.overrun_seconds)
        if robot is None:
            return False
        self._heard_at, robot = now, without_missing_joints(robot)
        readings, misread = _readings(robot), _misread(robot)
        self.unbelievable = _bad_numbers(readings) or _past_travel(misread[body.LOAD_BEARING])
        if self.unbelievable:
            return False
        changed, ticked = readings != self._readings, robot.tick != self._tick
        self._tick, self._readings = robot.tick, readings
        if not (ticked or (changed and robot.tick == 0)):  # Unitree's Python simulator sets no tick
            return False
        self._fresh_at = now
        # Only a robot that our policy balances is sure to move. Any other may be still enough to look frozen.
        self._unchanged = self._unchanged + 1 if balancing and not changed else 0
        if self._unchanged * CONTROL_PERIOD > SHORT_PAUSE:
            return False
        self.robot, self.misread = robot, misread
        self._monitor(robot, command)
        return True

    def _monitor(self, robot: RobotState, command: Command | None) -> None:
        self._tilted = self._tilted + 1 if self.fallen() else 0
        self._too_fast = self._too_fast + 1 if self._overspeed(robot, body.LOAD_BEARING) or _spin(robot) else 0
        self._lately_too_fast.append(self._too_fast > 0)
        self._arms_too_fast = self._arms_too_fast + 1 if self._overspeed(robot, body.ARMS) else 0
        self._motors.observe(robot)
        if math.hypot(*robot.torque.tolist()) < ABSURD_READING:  # one NaN would spoil the averages for good
            self.floor.observe(robot)
            self.obedience.observe(robot, command)

    def fallen(self) -> str | None:
        """Says so if the last state is tilted past the limit."""
        if self.robot and (angle := tilt(self.robot.quaternion)) > (limit := self._settings.max_tilt):
            return f"The pelvis has a tilt of {angle:.2f} rad, past {limit:g}: the robot has fallen. Hoist it"
        return None

    def fault(self, now: float, stiff: bool, balancing: bool = False) -> str | None:
        """The first cause to damp at once."""
        alarms = self.alarms(now, stiff, balancing)
        return next((alarm.message for alarm in alarms if alarm.response is Response.DAMP), None)

    def alarms(self, now: float, stiff: bool, balancing: bool = False) -> Iterator[Alarm]:
        """A limp robot may lie or swing as it will, so its motion counts only while it is `stiff`."""
        yield from self._timing_alarms(now)
        if (robot := self.robot) is None:
            return
        yield from self._motors.alarms(robot, stiff)
        if self.battery is not None and self.battery < BATTERY_WARNING:
            yield battery_alarm(self.battery)
        if problem := variant_problem(robot.mode_machine, self._settings):
            yield Alarm(Response.HOLD, problem)
        # Unless our policy keeps the balance, a rope or Unitree's controller does, and letting go drops nothing.
        lesser = Response.DAMP if stiff and not balancing else Response.HOLD
        if problem := _past_travel(self.misread):
            yield Alarm(lesser, problem)
        if not stiff:
            return
        if idle := self.obedience.idle_joints:
            collapsing = sum(joint < body.LEGS.stop for joint in idle) > 1
            yield Alarm(Response.DAMP if collapsing else lesser, _not_following(idle))
        if self._tilted >= OVERSPEED_STATES and (problem := self.fallen()):
            yield Alarm(Response.DAMP, problem)
        if self._too_fast >= OVERSPEED_STATES and (
            problem := self._overspeed(robot, body.LOAD_BEARING) or _spin(robot)
        ):
            yield Alarm(Response.DAMP if sum(self._lately_too_fast) >= RUNAWAY_STATES else lesser, problem)
        if self._arms_too_fast >= OVERSPEED_STATES and (problem := self._overspeed(robot, body.ARMS)):
            yield Alarm(lesser, problem)
        if balancing and self.floor.is_airborne:
            yield Alarm(Response.DAMP, "The feet carry no weight. Lower the robot onto the floor before you engage it")
        if self.stepping.keeps_stepping:
            yield Alarm(Response.WARN, stepping.MESSAGE)

    def _timing_alarms(self, now: float) -> Iterator[Alarm]:
        timeout = self._settings.state_timeout
        pause = max(now - self._fresh_at, self._unchanged * CONTROL_PERIOD)
        if pause > timeout:
            yield Alarm(Response.DAMP, self._cause_of_pause(now))
        elif pause > SHORT_PAUSE or self.unbelievable:
            # A simulator's world pauses along with its states, which does the robot no harm.
            response = Response.HOLD if self._settings.hardware and pause > LONG_PAUSE else Response.WARN
            yield Alarm(response, self.unbelievable or "The robot's states paused. Check the cable")
        if self._seconds_late > self._settings.overrun_seconds:
            advice = "Close other programs, or use a faster computer"
            yield Alarm(Response.HOLD, f"The control loop has a lasting overrun. {advice}")

    def _cause_of_pause(self, now: float) -> str:
        if now - self._heard_at > min(LONG_PAUSE, self._settings.state_timeout):
            milliseconds = 1000 * self._settings.state_timeout
            return f"The robot's state is lost: none for {milliseconds:.0f} ms. Check the cable and the power"
        sign = "no sensor changes" if now == self._fresh_at else "its tick has stopped"
        return self.unbelievable or f"The robot's state is frozen: {sign}. Restart the robot"

    def _overspeed(self, robot: RobotState, joints: slice) -> str | None:
        speeds = abs(robot.dq[joints])
        if speeds.max() <= self._settings.max_joint_speed:
            return None
        name = body.JOINT_NAMES[joints][speeds.argmax()]
        return f"Overspeed: {name} moves at {speeds.max():.3g} rad/s. {_READ_THE_RECORDING}"


def _spin(robot: RobotState) -> str | None:
    spin = max(map(abs, robot.gyro.tolist()))
    return f"Overspeed: the pelvis spins at {spin:.3g} rad/s. {_READ_THE_RECORDING}" if spin > MAX_SPIN else None


def _not_following(joints: list[int]) -> str:
    others = f" and {len(joints) - 1} more" if len(joints) > 1 else ""
    return (
        f"The joints did not follow their commands ({body.JOINT_NAMES[joints[0]]}{others}). "
        "Check that the motors have power, and that Unitree's controller is in the right mode"
    )
