"""Whether the robot stands on the floor. A G1 has no foot sensors, so the load is worked out from the legs' torques.

Hip, knee and ankle form a triangle. A force along the line from ankle to hip has no moment about those two, and about
the knee it has the knee's distance from that line as its lever. Any other force or moment on the foot changes the
three torques in proportion to their place along the line, so it cancels when the knee's torque is compared with the
torque interpolated between hip and ankle.
"""

import math
from collections import deque
from statistics import fmean

from pamor_core.robot import body
from pamor_tracker.control.robot import RobotState

THIGH, SHIN = 0.3366, 0.3  # m, between the pitch axes
HANGING_LOAD = -59.0  # N: what the formula gives for the weight of two legs that hang in the default pose
LIMP = 1.0  # N m, at every joint of the legs
STRAIGHT_KNEE = 0.15  # rad, under which the lever is too short to show the load
ENGAGE_LOAD, AIRBORNE_LOAD = 80.0, 40.0  # N on the feet; the whole robot weighs about 330
THRASHING_SPEED = 2.0  # rad/s, of the fastest leg joint on average
THRASHING_LOAD = 50.0  # N
SWING_LOAD = 1.0  # N s^2: legs that pedal in the air read as this much load for each square of that speed
SHORT_WINDOW, LONG_WINDOW = 15, 50  # states: 0.3 s and 1 s
_LEAST_WEIGHT = 0.05
PITCH_JOINTS = [
    [body.INDEX[f"{side}_{joint}"] for joint in ("hip_pitch", "knee", "ankle_pitch")] for side in ("left", "right")
]


def is_limp(robot: RobotState) -> bool:
    return bool(abs(robot.torque[body.LEGS]).max() < LIMP)


def knees_are_bent(robot: RobotState) -> bool:
    """Whether both are bent enough to show a load."""
    return all(robot.q[knee] >= STRAIGHT_KNEE for _, knee, _ in PITCH_JOINTS)


def floor_load(robot: RobotState) -> float | None:
    """The force in N that the floor puts on both feet, or None while a knee is straight."""
    return foot_load(robot, 0) + foot_load(robot, 1) if knees_are_bent(robot) else None


def foot_load(robot: RobotState, side: int) -> float:
    """The force in N on the left foot (0) or the right (1). A straight knee shows too little."""
    hip, knee, ankle = robot.torque[PITCH_JOINTS[side]].tolist()
    bend = float(robot.q[PITCH_JOINTS[side][1]])
    lever = THIGH * SHIN * math.sin(bend) / leg_length(bend)
    interpolated: float = (SHIN * hip + THIGH * ankle) / (THIGH + SHIN)
    return float((interpolated - knee) / max(lever, 0.02) - HANGING_LOAD / 2)


def leg_length(bend: float) -> float:
    """From hip to ankle in m, at that angle of the knee."""
    return math.sqrt(THIGH**2 + SHIN**2 + 2 * THIGH * SHIN * math.cos(bend))


class FloorMonitor:
    """Single estimates swing by more than the robot's weight as it steps, so only averages count."""

    def __init__(self) -> None:
        self._loads: deque[float] = deque(maxlen=LONG_WINDOW)
        self._speeds: deque[float] = deque(maxlen=LONG_WINDOW)
        self._legs = [deque[tuple[float, float]](maxlen=LONG_WINDOW) for _ in PITCH_JOINTS]  # loads and weights

    def restart(self) -> None:
        self._loads.clear()
        self._speeds.clear()
        for leg in self._legs:
            leg.clear()

    def observe(self, robot: RobotState) -> None:
        bends, loads = [robot.q.item(knee) for _, knee, _ in PITCH_JOINTS], [foot_load(robot, 0), foot_load(robot, 1)]
        if min(bends) >= STRAIGHT_KNEE:
            self._loads.append(sum(loads))
        self._speeds.append(max(map(abs, robot.dq[body.LEGS].tolist())))
        for leg, load, bend in zip(self._legs, loads, bends, strict=True):
            leg.append((load, max(math.sin(bend), _LEAST_WEIGHT)))

    @property
    def recent_load(self) -> float:
        """In N, over the last 0.3 s."""
        return fmean(list(self._loads)[-SHORT_WINDOW:] or [0.0])

    @property
    def is_airborne(self) -> bool:
        """In the first second after a restart, unloaded feet suffice. Later the legs must also be moving fast."""
        if len(self._speeds) < LONG_WINDOW:
            return len(self._loads) >= SHORT_WINDOW and fmean(self._loads) <= AIRBORNE_LOAD
        speed = fmean(self._speeds)
        return speed > THRASHING_SPEED and self._load_in_motion() - SWING_LOAD * speed**2 <= THRASHING_LOAD

    def _load_in_motion(self) -> float:
        """Weighted by the knee's lever, the torques that swing a leg to and fro cancel. In a plain mean they do not."""
        return sum(sum(load * weight for load, weight in leg) / sum(weight for _, weight in leg) for leg in self._legs)
