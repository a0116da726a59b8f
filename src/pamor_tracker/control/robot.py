"""What a G1 reports, and what it is told. Joints are in SDK order.

Threads share these, so use `dataclasses.replace` to change one. Freezing them would slow every control step.
"""

from dataclasses import dataclass, field

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body

CONTROL_RATE = 50.0  # Hz
CONTROL_PERIOD = 1 / CONTROL_RATE
REMOTE_BYTES = 40
ROOM_TEMPERATURE = 25.0


@dataclass(eq=False)
class RobotState:
    """Only what a real G1 senses: no position and no linear velocity."""

    quaternion: Array  # pelvis, wxyz; its heading is the IMU's own
    gyro: Array  # rad/s in the pelvis frame
    q: Array  # rad
    dq: Array  # rad/s
    torque: Array = field(default_factory=lambda: np.zeros(body.JOINT_COUNT))  # N m, as the motors estimate it
    # Degrees Celsius, [29, 2]: casing, then winding.
    temperatures: Array = field(default_factory=lambda: np.full((body.JOINT_COUNT, 2), ROOM_TEMPERATURE))
    motor_faults: Array = field(default_factory=lambda: np.zeros(body.JOINT_COUNT, np.uint32))  # 0 is healthy
    remote: bytes = bytes(REMOTE_BYTES)
    tick: int = 1  # ms on the robot's clock; 0 until it has booted
    mode_machine: int = 5  # a 29-DoF robot with a free waist
    # m/s^2 in the pelvis frame, as the IMU feels it, so 9.81 upward at rest. NaN is not given.
    acceleration: Array = field(default_factory=lambda: np.full(3, np.nan))


@dataclass(eq=False)
class Command:
    """Each motor applies `kp * (q - angle) - kd * speed`, in N m."""

    q: Array
    kp: Array = field(default_factory=body.KP.copy)
    kd: Array = field(default_factory=body.KD.copy)
