"""Streams the reference to NVIDIA's SONIC, whose own program commands the robot. Our gate and watchdog do not apply.

The format is that of NVlabs/GR00T-WholeBodyControl at 1983e888, docs/source/tutorials/zmq.md.
"""

import copy
import json
from collections.abc import Callable

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.robot import CONTROL_PERIOD, RobotState
from pamor_tracker.reference.playout import Playout
from pamor_tracker.reference.sample import Reference
from pamor_tracker.safety.envelope_hands import HandLimiter

TOPIC, HEADER_BYTES = b"pose", 1280
# SONIC plays a frame only when it has those that it looks ahead to: 10 in its low-latency model, 46 in its default.
# The buffered windows always reach this far. Each message replaces the last one's forecast.
FUTURE_FRAMES = 10
QUEUED_MESSAGES = 10  # for a slow reader, at most


def _depth(joint: int) -> int:
    return 0 if joint == body.PELVIS else 1 + _depth(body.PARENTS[joint])


ISAAC_ORDER = np.array(sorted(range(body.JOINT_COUNT), key=_depth))  # Isaac Lab walks the tree breadth first


def encode(references: list[Reference], first_index: int) -> bytes:
    qpos = np.array([reference.qpos for reference in references])
    fields = (
        ("joint_pos", "f32", qpos[:, body.ANGLES][:, ISAAC_ORDER].astype("<f4")),
        ("joint_vel", "f32", np.array([reference.dq[ISAAC_ORDER] for reference in references], "<f4")),
        ("body_quat", "f32", qpos[:, body.QUATERNION].astype("<f4")),
        ("frame_index", "i64", np.arange(first_index, first_index + len(qpos), dtype="<i8")),
    )
    described = [{"name": name, "dtype": dtype, "shape": values.shape} for name, dtype, values in fields]
    header = json.dumps({"v": 1, "endian": "le", "count": 1, "fields": described}, separators=(",", ":"))
    return b"".join([TOPIC, header.encode().ljust(HEADER_BYTES, b"\0"), *(values.tobytes() for *_, values in fields)])


def open_stream(address: str) -> Callable[[bytes], object]:
    """Bind a publisher, which drops messages sooner than wait for a slow reader."""
    try:
        import zmq
    except ModuleNotFoundError as error:
        raise PamorError("The mode sonic needs pyzmq: pip install pyzmq") from error
    socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.PUB)
    socket.sndhwm, socket.linger = QUEUED_MESSAGES, 0
    try:
        socket.bind(address)
    except zmq.ZMQError as error:
        raise PamorError(f"Cannot offer the SONIC stream at {address}: {error}") from error
    return socket.send


def forecast(playout: Playout, hands: HandLimiter, limit: float, now: float) -> list[Reference]:
    """The next control steps' references if no other window comes, with the hands within `limit` m/s."""
    playout, hands = copy.deepcopy((playout, hands))  # which leaves the caller's as they are
    return [hands.applied(playout.step(now + step * CONTROL_PERIOD), limit) for step in range(1, FUTURE_FRAMES + 1)]


class Sonic:
    """A control mode that sends no motor command. In `damping` and `fault`, it streams a standing pose.

    `tracker` gives the controller whose references it is asked to follow, and `clock` that controller's time.
    """

    def __init__(
        self, send: Callable[[bytes], object], tracker: Callable[[], Controller], clock: Callable[[], float]
    ) -> None:
        self._send, self._tracker, self._clock = send, tracker, clock
        self._count, self._qpos = 0, kinematics.STANDING
        self._resting: tuple[Playout, HandLimiter] | None = None

    def idle(self) -> None:
        return None

    def position(self, targets: Array, progress: float) -> None:
        self._rest()

    def engage(self, robot: RobotState) -> Array:
        return self._qpos  # SONIC aligns the heading once, so the stream's must never jump

    def heading(self, robot: RobotState) -> None:
        return None

    def follow(self, robot: RobotState, reference: Reference) -> None:
        self._resting, tracker = None, self._tracker()
        self._stream(reference, forecast(tracker.playout, tracker.guard.hands, self._hand_speed, self._clock()))

    def let_go(self, elapsed: float) -> None:
        if self._count:
            self._rest()

    @property
    def _hand_speed(self) -> float:
        return self._tracker().guard.limits.reference_hand_speed

    def _rest(self) -> None:
        if self._resting is None:
            self._resting = Playout(), HandLimiter()
            self._resting[0].begin(self._qpos)
        (playout, hands), now = self._resting, self._count * CONTROL_PERIOD
        reference = hands.applied(playout.step(now), self._hand_speed)
        self._stream(reference, forecast(playout, hands, self._hand_speed, now))

    def _stream(self, reference: Reference, future: list[Reference]) -> None:
        # SONIC starts playing at a message's first frame and never hurries, so past frames would add to its lag.
        self._send(encode([reference, *future], self._count))
        self._count, self._qpos = self._count + 1, reference.qpos
