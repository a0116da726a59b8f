"""Shows a standing policy a hard, level floor, whatever the robot stands on.

The policy reads a tilted sole as a foot that is tipping over, and steps. But a slope, a heel that sinks into a mat
and a joint's zero that is off all tilt a sole that is firmly down. While both soles lie flat, their tilt is
the floor's. That tilt is taken out of the ankle's reading and put back into its target, as if
a wedge were under the foot. A foot that stands higher than the other gets a shorter leg in the same way.
"""

import math

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_core.robot.feet import STANCE_WIDTH, foot_poses, is_planted
from pamor_tracker.control.robot import RobotState
from pamor_tracker.reference.sample import Reference
from pamor_tracker.safety.floor import PITCH_JOINTS, SHIN, THIGH, foot_load, leg_length

LOADED = 50.0  # N on a foot
TURNING = 0.6  # rad/s of pitch, from which a sole is rolling over its heel or toes
HEEL, TOES, EDGE = 0.04, 0.1, 0.024  # m from the ankle; a sole that is pressed further out may be tipping
PLANTED_STEPS = 10  # for which the reference must have had both feet down; a gait never has
FADING = 0.95  # what is kept of the estimates, each control step of a gait
FIRST_STEPS = 25  # after a reset, in which the robot was set down steady, and any reading is believed
# For each sole's pitch in rad, and for the left foot's height over the right in m:
SMOOTHING = np.array([0.1, 0.1, 0.05])  # each reading's share in the estimate
MOST_CHANGE = np.array([0.01, 0.01, 0.001])  # in a control step, so that a stumble teaches little
IGNORED = np.array([0.005, 0.005, 0.002])  # which leaves a hard, level floor as it is
LIMIT = np.array([0.2, 0.2, 0.04])
_ANKLES = [body.INDEX[f"{side}_ankle_{axis}"] for axis in ("pitch", "roll") for side in ("left", "right")]
_BEND = np.array([-SHIN, THIGH + SHIN, -THIGH]) / (THIGH + SHIN)  # the pitch joints, keeping the ankle under the hip


class Leveller:
    """For one robot. Its offsets are zero on a hard, level floor, and fade while the reference steps."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._floor, self._planted_steps, self._steps = np.zeros(len(LIMIT)), PLANTED_STEPS, 0

    def offsets(self, state: RobotState, reference: Reference) -> Array:
        """What to subtract from the joint angles [29], and add to the targets. Call it once a control step."""
        self._planted_steps = self._planted_steps + 1 if is_planted(reference.qpos) else 0
        self._steps += 1
        if self._planted_steps < PLANTED_STEPS:
            self._floor *= FADING
        elif self._steps <= FIRST_STEPS or (_lies_flat(state, 0) and _lies_flat(state, 1)):
            left, right = foot_poses(state.quaternion, state.q)
            error = np.array([left.pitch, right.pitch, left.height - right.height]) - self._floor
            self._floor = _within(self._floor + _within(SMOOTHING * error, MOST_CHANGE), LIMIT)
        left_pitch, right_pitch, step = (self._floor - _within(self._floor, IGNORED)).tolist()
        roll = step / STANCE_WIDTH  # a sole's own roll says little, since it is narrow enough to roll into a mat
        offsets = np.zeros(body.JOINT_COUNT)
        offsets[_ANKLES] = left_pitch, right_pitch, roll, roll
        if step:
            _, knee, _ = joints = PITCH_JOINTS[step < 0]
            offsets[joints] += _BEND * _extra_bend(max(float(reference.qpos[body.ANGLES][knee]), 0.0), abs(step))
        return offsets


def _lies_flat(state: RobotState, side: int) -> bool:
    """Whether a sole is loaded, does not turn, and has its centre of pressure away from its edges."""
    load, (pitch, roll) = foot_load(state, side), state.torque[_ANKLES[side::2]].tolist()
    turning = state.gyro[1] + sum(state.dq[PITCH_JOINTS[side]].tolist())
    is_inside = -HEEL * load < pitch < TOES * load and abs(roll) < EDGE * load
    return bool(load > LOADED and abs(turning) < TURNING and is_inside)


def _extra_bend(bend: float, shortening: float) -> float:
    """How much further a knee must bend to shorten its leg by that many metres."""
    length = leg_length(bend) - shortening
    return math.acos(max((length**2 - THIGH**2 - SHIN**2) / (2 * THIGH * SHIN), -1.0)) - bend


def _within(values: Array, limit: Array) -> Array:
    limited: Array = np.minimum(np.maximum(values, -limit), limit)
    return limited
