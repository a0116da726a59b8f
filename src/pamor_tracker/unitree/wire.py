"""Unitree's `LowState_` and `LowCmd_` as bytes, through NumPy: the SDK's own Python takes over a millisecond a state.

The CRC covers the padded C struct. On the wire, in CDR, only the padding around the first motor's `mode` differs.
"""

import zlib
from array import array
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pamor_core.arrays import Array, doubles
from pamor_core.robot import body, rotations
from pamor_tracker.control.arm_command import ArmCommand
from pamor_tracker.control.robot import REMOTE_BYTES, Command, RobotState
from pamor_tracker.safety.variants import missing_joints

MOTOR_SLOTS = 35
WEIGHT_SLOT = 29  # its `q` is the weight of an arm command
_JOINTS = slice(0, body.JOINT_COUNT)
_HEADER = b"\x00\x01\x00\x00"  # CDR, little-endian
_F4, _I2, _U4 = np.dtype("<f4"), np.dtype("<i2"), np.dtype("<u4")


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
    mirrored = array("I", struct[:-4].translate(_MIRRORED_BYTES))
    mirrored.byteswap()
    return int.from_bytes((zlib.crc32(mirrored) ^ 0xFFFFFFFF).to_bytes(4, "little").translate(_MIRRORED_BYTES), "big")


def _bytes_of(layout: "np.dtype[np.void]", field: str) -> slice:
    assert layout.fields
    kind, offset = layout.fields[field][:2]
    return slice(offset, offset + kind.itemsize)


def _places(layout: "np.dtype[np.void]", kind: "np.dtype[Any]") -> Any:
    """A table of indices: each field of that dtype holds its position in a flat array view of the struct.

    A state is read by these indices, which takes half as long as by name.
    """
    return np.arange(layout.itemsize // kind.itemsize, dtype=kind).view(layout)[0]


def _indices(*places: Array) -> Array:
    return np.concatenate(places).astype(np.intp)


_state = _places(_STATE, _F4)
_SENSED = _indices(
    *(_state["imu"][field] for field in ("quaternion", "gyroscope")),
    *(_state["motors"][field][_JOINTS] for field in ("q", "dq", "tau_est")),
    _state["imu"]["accelerometer"],
)
_TEMPERATURES = _indices(_places(_STATE, _I2)["motors"]["temperature"][_JOINTS])
_FAULTS = _indices(_places(_STATE, _U4)["motors"]["motorstate"][_JOINTS])
_COMMAND_MOTORS, _STATE_MOTORS = _bytes_of(_COMMAND, "motors").start, _bytes_of(_STATE, "motors").start
_TARGETS = slice(_COMMAND_MOTORS // 4 + 1, None, _MOTOR_COMMAND.itemsize // 4)  # among a command's words
_TORQUES = slice(_TARGETS.start + 2, None, _TARGETS.step)
_MODE_MACHINE, _TICK, _REMOTE = (_bytes_of(_STATE, field) for field in ("mode_machine", "tick", "remote"))


def _pack(struct: bytes, motor: int) -> bytes:
    check = crc(struct).to_bytes(4, "little")
    return _HEADER + struct[: motor - 2] + struct[motor : motor + 2] + struct[motor + 4 : -4] + check


def _unpack(data: bytes, size: int, motor: int, crc_optional: bool = False) -> bytes:
    if data[:2] != _HEADER[:2] or len(data) != size:  # the header is as long as the padding that CDR saves
        raise CorruptMessage("an unknown encoding")
    cdr = data[len(_HEADER) :]
    struct = cdr[: motor - 2] + b"\0\0" + cdr[motor - 2 : motor - 1] + b"\0\0\0" + cdr[motor:]
    check = int.from_bytes(struct[-4:], "little")
    if check != crc(struct) and not (crc_optional and check == 0):
        raise CorruptMessage("a bad CRC")
    return struct


@lru_cache(maxsize=1)  # from one command to the next, only the targets change
def _blank_command(mode_machine: int, arms: bool, kp: bytes, kd: bytes) -> Array:
    message, joints = np.zeros(1, _COMMAND), body.UPPER_BODY if arms else _JOINTS
    message["mode_machine"], motors = mode_machine, message["motors"][0, joints]
    motors["mode"], motors["kp"], motors["kd"] = 1, np.frombuffer(kp)[joints], np.frombuffer(kd)[joints]
    if arms:
        message["motors"][0, missing_joints(mode_machine)] = 0
    return message.view(_F4)


def encode_command(command: Command, mode_machine: int) -> bytes:
    gains = doubles(command.kp), doubles(command.kd)
    words = _blank_command(mode_machine, isinstance(command, ArmCommand), *gains).copy()
    targets = words[_TARGETS]
    if isinstance(command, ArmCommand):
        targets[body.UPPER_BODY], targets[WEIGHT_SLOT] = command.q[body.UPPER_BODY], command.weight
        words[_TORQUES][body.UPPER_BODY] = command.torque[body.UPPER_BODY]
        missing = missing_joints(mode_machine)
        targets[missing] = words[_TORQUES][missing] = 0
    else:
        targets[_JOINTS] = command.q
    return _pack(words.tobytes(), _COMMAND_MOTORS)


def decode_command(data: bytes, arms: bool = False) -> Order:
    message = np.frombuffer(_unpack(data, _COMMAND.itemsize, _COMMAND_MOTORS), _COMMAND)[0]
    motors = message["motors"]
    q, kp, kd, torque = (motors[field][_JOINTS].astype(float) for field in ("q", "kp", "kd", "tau"))
    command = ArmCommand(q, kp, kd, float(motors["q"][WEIGHT_SLOT]), torque) if arms else Command(q, kp, kd)
    return Order(command, int(message["mode_machine"]))


def encode_state(robot: RobotState, with_crc: bool = True) -> bytes:
    message = np.zeros((), _STATE)
    message["mode_machine"], message["tick"] = robot.mode_machine, robot.tick % 2**32
    message["remote"] = np.frombuffer(robot.remote, np.uint8)
    imu, motors = message["imu"], message["motors"][_JOINTS]
    imu["quaternion"], imu["gyroscope"], imu["rpy"] = robot.quaternion, robot.gyro, rotations.to_euler(robot.quaternion)
    imu["accelerometer"] = robot.acceleration
    motors["mode"], motors["q"], motors["dq"], motors["tau_est"] = 1, robot.q, robot.dq, robot.torque
    motors["temperature"], motors["motorstate"] = robot.temperatures, robot.motor_faults
    data = _pack(message.tobytes(), _STATE_MOTORS)
    return data if with_crc else data[:-4] + bytes(4)


def decode_state(data: bytes, crc_optional: bool = False) -> RobotState:
    """With `crc_optional`, a CRC of zero passes, since Unitree's simulator sets none."""
    struct = _unpack(data, _STATE.itemsize, _STATE_MOTORS, crc_optional)
    sensed = np.frombuffer(struct, _F4).take(_SENSED).astype(float)
    return RobotState(
        quaternion=sensed[:4],
        gyro=sensed[4:7],
        q=sensed[7:36],
        dq=sensed[36:65],
        torque=sensed[65:94],
        acceleration=sensed[94:],
        temperatures=np.frombuffer(struct, _I2).take(_TEMPERATURES).astype(float),
        motor_faults=np.frombuffer(struct, _U4).take(_FAULTS),
        remote=struct[_REMOTE],
        tick=int.from_bytes(struct[_TICK], "little"),
        mode_machine=ord(struct[_MODE_MACHINE]),
    )
