"""Unitree's `LowState_` and `LowCmd_` as bytes, through NumPy: the SDK's own Python takes over a millisecond a state.

The CRC covers the padded C struct. On the wire, in CDR, only the padding around the first motor's `mode` differs.
"""

import zlib
from typing import Any, NamedTuple

import numpy as np

from pamor_core import body, rotations
from pamor_core.arrays import Array
from pamor_tracker.arm_command import ArmCommand
from pamor_tracker.robot import REMOTE_BYTES, Command, RobotState

MOTOR_SLOTS = 35
WEIGHT_SLOT = 29  # its `q` is the weight of an arm command
_JOINTS = slice(0, body.JOINT_COUNT)
_HEADER = b"\x00\x01\x00\x00"  # CDR, little-endian
_GRAVITY = 9.81


def _struct(**fields: Any) -> "np.dtype[np.void]":
    return np.dtype(list(fields.items()), align=True)


_MOTOR_COMMAND = _struct(mode="u1", q="<f4", dq="<f4", tau="<f4", kp="<f4", kd="<f4", reserve="<u4")
_COMMAND = _struct(mode_pr="u1", mode_machine="u1", motors=(_MOTOR_COMMAND, MOTOR_SLOTS), reserve="<4u4", crc="<u4")
_IMU = _struct(quaternion="<4f4", gyroscope="<3f4", accelerometer="<3f4", rpy="<3f4", temperature="<i2")
_MOTOR_STATE = _struct(
    mode="u1",
    q="<f4",
    dq="<f4",
    ddq="<f4",
    tau_est="<f4",
    temperature="<2i2",
    vol="<f4",
    sensor="<2u4",
    motorstate="<u4",
    reserve="<4u4",
)
_STATE = _struct(
    version="<2u4",
    mode_pr="u1",
    mode_machine="u1",
    tick="<u4",
    imu=_IMU,
    motors=(_MOTOR_STATE, MOTOR_SLOTS),
    remote=("u1", REMOTE_BYTES),
    reserve="<4u4",
    crc="<u4",
)
_MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class CorruptMessage(Exception):
    """The bytes are not the message that they should be."""


class Order(NamedTuple):
    """A command as the robot receives it."""

    command: Command
    mode_machine: int


def crc(struct: bytes) -> int:
    """Unitree's CRC of all 32-bit words but the last. It is zlib's polynomial with every bit mirrored."""
    mirrored = np.frombuffer(struct, "<u4")[:-1].byteswap().tobytes().translate(_MIRRORED_BYTES)
    return int.from_bytes((zlib.crc32(mirrored) ^ 0xFFFFFFFF).to_bytes(4, "little").translate(_MIRRORED_BYTES), "big")


def _first_motor(layout: "np.dtype[np.void]") -> int:
    assert layout.fields
    return int(layout.fields["motors"][1])


def _pack(message: Array) -> bytes:
    message["crc"] = crc(message.tobytes())
    struct, motor = message.tobytes(), _first_motor(message.dtype)
    return _HEADER + struct[: motor - 2] + struct[motor : motor + 2] + struct[motor + 4 :]


def _unpack(data: bytes, layout: "np.dtype[np.void]", crc_optional: bool) -> Any:
    if data[:2] != _HEADER[:2] or len(data) != layout.itemsize:  # the header is as long as the padding that CDR saves
        raise CorruptMessage("an unknown encoding")
    cdr, motor = data[len(_HEADER) :], _first_motor(layout)
    struct = cdr[: motor - 2] + bytes(2) + cdr[motor - 2 : motor - 1] + bytes(3) + cdr[motor:]
    message = np.frombuffer(struct, layout)[0]
    if message["crc"] != crc(struct) and not (crc_optional and message["crc"] == 0):
        raise CorruptMessage("a bad CRC")
    return message


def encode_command(command: Command, mode_machine: int) -> bytes:
    message = np.zeros((), _COMMAND)
    message["mode_machine"] = mode_machine
    motors, joints = message["motors"], _JOINTS
    if isinstance(command, ArmCommand):
        motors["q"][WEIGHT_SLOT], joints = command.weight, body.UPPER_BODY
    motors["mode"][joints] = 1
    for field in ("q", "kp", "kd"):
        motors[field][joints] = getattr(command, field)[joints]
    return _pack(message)


def decode_command(data: bytes, arms: bool = False) -> Order:
    message = _unpack(data, _COMMAND, crc_optional=False)
    motors = message["motors"]
    q, kp, kd = (motors[field][_JOINTS].astype(float) for field in ("q", "kp", "kd"))
    command = ArmCommand(q, kp, kd, float(motors["q"][WEIGHT_SLOT])) if arms else Command(q, kp, kd)
    return Order(command, int(message["mode_machine"]))


def encode_state(robot: RobotState) -> bytes:
    message = np.zeros((), _STATE)
    message["mode_machine"], message["tick"] = robot.mode_machine, robot.tick % 2**32
    message["remote"] = np.frombuffer(robot.remote, np.uint8)
    imu, motors = message["imu"], message["motors"][_JOINTS]
    imu["quaternion"], imu["gyroscope"], imu["rpy"] = robot.quaternion, robot.gyro, rotations.to_euler(robot.quaternion)
    imu["accelerometer"] = _GRAVITY * rotations.to_matrix(robot.quaternion)[2]  # as at rest
    motors["mode"], motors["q"], motors["dq"], motors["tau_est"] = 1, robot.q, robot.dq, robot.torque
    motors["temperature"], motors["motorstate"] = robot.temperatures, robot.motor_faults
    return _pack(message)


def decode_state(data: bytes, crc_optional: bool = False) -> RobotState:
    """With `crc_optional`, a CRC of zero passes, since Unitree's simulator sets none."""
    message = _unpack(data, _STATE, crc_optional)
    imu, motors = message["imu"], message["motors"][_JOINTS]
    return RobotState(
        quaternion=imu["quaternion"].astype(float),
        gyro=imu["gyroscope"].astype(float),
        q=motors["q"].astype(float),
        dq=motors["dq"].astype(float),
        torque=motors["tau_est"].astype(float),
        temperatures=motors["temperature"].astype(float),
        motor_faults=motors["motorstate"].copy(),
        remote=message["remote"].tobytes(),
        tick=int(message["tick"]),
        mode_machine=int(message["mode_machine"]),
    )
