"""Where the robot has got to, from its legs and its IMU: the points of the soles that carry it stay still.

A foot that slides breaks that rule, and the accelerometer tells, since the pelvis has not changed its speed to match.
Points on the floor are complex numbers.
"""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics, rotations
from pamor_core.robot.odometry import LONGEST_GAP, Odometry
from pamor_tracker.control.robot import RobotState
from pamor_tracker.safety.floor import SHIN, STRAIGHT_KNEE, THIGH

_LOADS = 5.0, 1000.0  # N on a foot, at least and at most
_HEIGHT_SCALE = 0.01  # m above the lowest point at which another counts 1/e as much
_AGREEMENT = 0.1  # m/s by which the legs may differ from the accelerometer and be believed in full
_ADAPTING = 0.3  # m/s by which that follows the median difference, in a second
_VELOCITY_GAIN = 10.0  # 1/s at which they correct its velocity
_BIAS_GAIN = 20.0  # 1/s^2 at which they correct its bias
_HARDEST_SHOCK = 100.0  # m/s^2; a reading past it, or of nothing, is not used
_PITCH_JOINTS = [
    [body.INDEX[f"{side}_{joint}"] for side in ("left", "right")] for joint in ("hip_pitch", "knee", "ankle_pitch")
]


def _loads(robot: RobotState) -> Array:
    """The force on the foot of each sole point, from the leg's torques as `safety.floor` derives it."""
    (hips, knees, ankles), bends = robot.torque[_PITCH_JOINTS], np.maximum(robot.q[_PITCH_JOINTS[1]], STRAIGHT_KNEE)
    levers = THIGH * SHIN * np.sin(bends) / np.sqrt(THIGH**2 + SHIN**2 + 2 * THIGH * SHIN * np.cos(bends))
    loads: Array = ((SHIN * hips + THIGH * ankles) / (THIGH + SHIN) - knees) / levers
    return np.fmin(np.fmax(loads, _LOADS[0]), _LOADS[1]).repeat(2)


class _Inertia:
    """The pelvis's velocity by the accelerometer, which the legs keep from drifting."""

    def __init__(self) -> None:
        self._tick = 0
        self._agreement = _AGREEMENT  # or the usual difference if that is more, so that noise is not taken for a slide
        self._velocity = 0j  # m/s in the IMU's level frame
        self._bias = 0j  # m/s^2, ahead and to the left

    def believed(self, step: complex, robot: RobotState, heading: float) -> complex:
        """How far the pelvis went since the last state, given the `step` in m that the legs report."""
        elapsed, self._tick = (robot.tick - self._tick) / 1000, robot.tick  # states may be read late
        x, y, z = (rotations.to_matrix(robot.quaternion) @ robot.acceleration).tolist()
        if not (0 < elapsed < 1 / _VELOCITY_GAIN and 0 < math.hypot(x, y, z) < _HARDEST_SHOCK):
            self._velocity = step / elapsed if elapsed > 0 else self._velocity
            return step
        facing = cmath.exp(1j * heading)
        self._velocity += (complex(x, y) - self._bias * facing) * elapsed
        error = step / elapsed - self._velocity
        self._agreement += math.copysign(_ADAPTING * elapsed, abs(error) - self._agreement)
        self._agreement = max(self._agreement, _AGREEMENT)
        error *= self._agreement / max(abs(error), self._agreement)
        self._velocity += _VELOCITY_GAIN * error * elapsed
        self._bias -= _BIAS_GAIN * error / facing * elapsed
        return self._velocity * elapsed


class LegOdometry:
    """`odom` has its origin and its x where the robot first stood and faced."""

    def __init__(self) -> None:
        self._time, self._first_yaw = -math.inf, math.nan
        self.soles: Array = np.zeros((len(body.SOLES), 3))  # from the pelvis, in the IMU's level frame
        self._loads: Array = np.ones(len(body.SOLES))
        self._inertia = _Inertia()
        self.odometry = Odometry()

    def update(self, states: Sequence[tuple[float, RobotState]]) -> Odometry:
        """States with their times in s. Several cost about as much as one."""
        qpos = np.zeros((len(states), body.QPOS_SIZE))
        for row, (_, robot) in zip(qpos, states, strict=True):
            row[body.QUATERNION], row[body.ANGLES] = robot.quaternion, robot.q
        if np.isfinite(qpos).all():
            for (now, robot), soles in zip(states, kinematics.soles(kinematics.link_frames(qpos)), strict=True):
                self._step(now, robot, soles)
        return self.odometry

    def _step(self, now: float, robot: RobotState, soles: Array) -> None:
        heading, loads = rotations.euler_angles(*robot.quaternion.tolist())[2], _loads(robot)
        elapsed, before, last = now - self._time, self.soles, self.odometry
        carried = (loads + self._loads) ** 2  # a foot that scuffs is as low as the other, but carries little
        self._time, self.soles, self._loads = now, soles, loads
        if math.isnan(self._first_yaw):
            self._first_yaw = heading
        yaw = math.remainder(heading - self._first_yaw, math.tau)
        if not 0 < elapsed < LONGEST_GAP:
            self.odometry = Odometry(last.x, last.y, yaw)
            return
        heights = np.maximum(soles[:, 2] - soles[:, 2].min(), before[:, 2] - before[:, 2].min())
        weights = carried * np.exp((heights.min() - heights) / _HEIGHT_SCALE)
        x, y, _ = (weights @ (before - soles) / weights.sum()).tolist()
        step = self._inertia.believed(complex(x, y), robot, heading) * cmath.exp(-1j * self._first_yaw)
        self.odometry = last.moved_to(last.x + step.real, last.y + step.imag, yaw, elapsed)
