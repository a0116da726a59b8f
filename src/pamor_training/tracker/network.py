"""The policy: what it makes of its inputs, its networks, and its export. Nothing in it depends on place or heading."""

import copy
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.onnx_model import OnnxModel
from pamor_core.robot import body, rotations
from pamor_tracker.control.robot import CONTROL_RATE
from pamor_tracker.policies.tracking_policy import FORMAT_VERSION, HISTORY, KIND
from pamor_tracker.reference.sample import LOOKAHEAD
from pamor_training.export import export_onnx

ACTIONS = body.LOAD_BEARING.stop  # the legs and the waist
ACTION_SCALE = np.r_[np.full(12, 0.25), np.full(3, 0.12)]  # rad for an action of 1
ACTION_LIMIT = 6.0
ARM_SCALE = 0.25  # rad
LAGS = (1, 2, 3, 5, 9)  # control steps ago, from which the readings are seen
ACCELERATION_LAG = 2  # control steps over which the arms see the reference's speeds change
MAX_HEADING_ERROR = 0.5  # rad; shown more, the policy twists until it falls
MIRRORED_SHARE = 0.45  # with a half, a robot that is pushed straight back could not choose a foot to step with
INPUT_LIMIT = 8.0  # standard deviations
SCALE_BATCHES = 300  # from which a new network learns the scale of its inputs


class Goal(NamedTuple):
    """The parts of a row of `goals_of`."""

    heading: Tensor
    height: Tensor
    up: Tensor
    velocity: Tensor
    angular_velocity: Tensor
    soles: Tensor
    q: Tensor

    @classmethod
    def of(cls, rows: Tensor) -> "Goal":
        return cls(*rows.split(GOAL_SIZES, -1))


class Reading(NamedTuple):
    """The parts of what `TrackingPolicy` remembers of a control step."""

    quaternion: Tensor
    gyro: Tensor
    q: Tensor
    dq: Tensor
    reference_dq: Tensor
    correction: Tensor  # of the step before

    @classmethod
    def of(cls, rows: Tensor) -> "Reading":
        return cls(*rows.split(READING_SIZES, -1))


GOAL_SIZES = [1, 1, 3, 3, 3, 3 * len(body.SOLES), body.JOINT_COUNT]
READING_SIZES = [4, 3, *[body.JOINT_COUNT] * 4]


def _rotation_form() -> Array:
    """A rotation matrix is linear in the 16 products of its quaternion's components. Returns that map [16, 9]."""
    quaternions = np.random.default_rng(0).standard_normal((32, 4))
    quaternions /= np.linalg.norm(quaternions, axis=1, keepdims=True)
    products = (quaternions[:, :, None] * quaternions[:, None]).reshape(-1, 16)
    form: Array = np.linalg.lstsq(products, rotations.to_matrix(quaternions).reshape(-1, 9), rcond=None)[0]
    return form.round(6)


_ROTATION_FORM = _rotation_form()


def to_matrix(quaternion: Tensor) -> Tensor:
    """Unit quaternions [..., 4] to matrices [..., 3, 3], in few enough operations for the exported graph."""
    products = (quaternion[..., :, None] * quaternion[..., None, :]).flatten(-2)
    return (products @ quaternion.new_tensor(_ROTATION_FORM)).reshape(*quaternion.shape[:-1], 3, 3)


def heading_of(attitude: Tensor) -> Tensor:
    return torch.atan2(attitude[..., 1, :1], attitude[..., 0, :1])


def wrap(angle: Tensor) -> Tensor:
    return angle - 2 * np.pi * torch.round(angle / (2 * np.pi))


def observe(goals: Tensor, readings: Tensor) -> Tensor:
    """What the actor sees [B, 521] of goals [B, 3, 52], now and ahead, and readings [B, 10, 123], newest first."""
    reading, goal = Reading.of(readings[:, [0, *LAGS]]), Goal.of(goals[:, 0])
    attitudes = to_matrix(reading.quaternion)
    action = reading.correction[..., :ACTIONS] / readings.new_tensor(ACTION_SCALE)
    joints = reading.q[..., :ACTIONS], reading.dq[..., :ACTIONS]
    sensed = torch.cat([attitudes[:, :, 2], reading.gyro, *joints, action], -1)
    heading_error = wrap(goal.heading - heading_of(attitudes[:, 0])).clamp(-MAX_HEADING_ERROR, MAX_HEADING_ERROR)
    asked = goals[..., 1:]
    present = asked[:, 0], reading.reference_dq[:, 0], sensed[:, 0]
    errors = goal.up - attitudes[:, 0, 2], goal.q - reading.q[:, 0], heading_error
    changes = (asked[:, 1:] - asked[:, :1]).flatten(1), (sensed[:, 1:] - sensed[:, :1]).flatten(1)
    return torch.cat([*present, *errors, *changes], 1)


class Mirror(nn.Module):
    """Swaps left and right in rows that are made of those parts. Each part is an order and its signs."""

    order: Tensor
    signs: Tensor

    def __init__(self, *parts: tuple[Array, Array]) -> None:
        super().__init__()
        starts = np.cumsum([0, *(len(order) for order, _ in parts)])
        order = np.concatenate([start + order for start, (order, _) in zip(starts, parts, strict=False)])
        signs = np.concatenate([signs for _, signs in parts])
        self.register_buffer("order", torch.tensor(order), persistent=False)
        self.register_buffer("signs", torch.tensor(signs, dtype=torch.float32), persistent=False)

    def forward(self, rows: Tensor) -> Tensor:
        return rows.index_select(1, self.order) * self.signs


_EVEN = np.arange(1), np.ones(1)
_ODD = np.arange(1), -np.ones(1)
_VECTOR = np.arange(3), np.array([1, -1, 1])
_AXIS = np.arange(3), np.array([-1, 1, -1])
_SOLES = np.roll(np.arange(12), 6), np.tile(_VECTOR[1], 4)
_JOINTS = body.MIRROR_ORDER, body.MIRROR_SIGN
_ACTIONS = body.MIRROR_ORDER[:ACTIONS], body.MIRROR_SIGN[:ACTIONS]
_ASKED = _EVEN, _VECTOR, _VECTOR, _AXIS, _SOLES, _JOINTS
_SENSED = _VECTOR, _AXIS, _ACTIONS, _ACTIONS, _ACTIONS
_OBSERVED = (*_ASKED, _JOINTS, *_SENSED, _VECTOR, _JOINTS, _ODD, *_ASKED * len(LOOKAHEAD), *_SENSED * len(LAGS))


class Mlp(nn.Module):
    """It standardises its inputs, and begins with outputs near 0."""

    mean: Tensor
    variance: Tensor
    count: Tensor

    def __init__(self, *widths: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(widths[0]))
        self.register_buffer("variance", torch.ones(widths[0]))
        self.register_buffer("count", torch.zeros(()))
        self.hidden = nn.Sequential(*(part for pair in pairwise(widths[:-1]) for part in (nn.Linear(*pair), nn.SiLU())))
        self.head = nn.Linear(widths[-2], widths[-1])
        self.head.weight.data *= 0.05
        self.head.bias.data *= 0

    def learn_scale(self, inputs: Tensor) -> None:
        """Take a batch into the running mean and variance, until they have settled."""
        if self.count >= SCALE_BATCHES:
            return
        self.count += 1
        self.mean.lerp_(inputs.mean(0), 1 / self.count)
        self.variance.lerp_((inputs - self.mean).square().mean(0), 1 / self.count)

    def forward(self, inputs: Tensor) -> Tensor:
        standard = ((inputs - self.mean) / (self.variance.sqrt() + 0.01)).clamp(-INPUT_LIMIT, INPUT_LIMIT)
        with torch.autocast(inputs.device.type, torch.bfloat16, enabled=self.training):
            hidden = self.hidden(standard)
        outputs: Tensor = self.head(hidden.float())
        return outputs


class Actor(nn.Module):
    """Actions [B, 15], and an estimate of the pelvis's velocity [B, 3] that only guides the learning.

    Its answer is averaged with its answer to the mirror image, so it hardly favours a side.
    """

    def __init__(self) -> None:
        super().__init__()
        self.mirror_inputs, self.mirror_outputs = Mirror(*_OBSERVED), Mirror(_ACTIONS, _VECTOR)
        self.mlp = Mlp(len(self.mirror_inputs.order), 512, 512, 256, ACTIONS + 3)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        direct, mirrored = self.mlp(torch.cat([observation, self.mirror_inputs(observation)])).chunk(2)
        outputs = (1 - MIRRORED_SHARE) * direct + MIRRORED_SHARE * self.mirror_outputs(mirrored)
        return outputs[:, :ACTIONS], outputs[:, ACTIONS:]


def observe_arms(goal: Goal, reference_dq: Tensor, earlier_dq: Tensor) -> Tensor:
    """The arms see only the reference, so no sensor can shake them."""
    joints = (part[..., body.UPPER_BODY] for part in (goal.q, reference_dq, reference_dq - earlier_dq))
    return torch.cat([goal.up, goal.angular_velocity, *joints], -1)


class Policy(nn.Module):
    """Corrections [B, 29] in rad to the feed-forward."""

    def __init__(self) -> None:
        super().__init__()
        self.actor = Actor()
        self.arms = Mlp(6 + 3 * len(body.JOINTS[body.UPPER_BODY]), 128, 128, body.JOINT_COUNT - ACTIONS)

    def forward(self, goals: Tensor, readings: Tensor) -> Tensor:
        action, _ = self.actor(observe(goals, readings))
        return self.corrections(action, goals, readings)

    def corrections(self, action: Tensor, goals: Tensor, readings: Tensor) -> Tensor:
        speeds = Reading.of(readings).reference_dq
        arms = self.arms(observe_arms(Goal.of(goals[:, 0]), speeds[:, 0], speeds[:, ACCELERATION_LAG]))
        scaled = action.clamp(-ACTION_LIMIT, ACTION_LIMIT) * action.new_tensor(ACTION_SCALE)
        return torch.cat([scaled, ARM_SCALE * arms], 1)

    def load(self, path: Path) -> None:
        """Take the weights of an exported policy."""
        if OnnxModel(path, KIND, FORMAT_VERSION).metadata["format_version"] < FORMAT_VERSION:
            raise PamorError(f"{path} was distilled. It still runs, but only a policy like the shipped one trains on")
        stored = {part.name: onnx.numpy_helper.to_array(part) for part in onnx.load(path).graph.initializer}
        for name, values in self.state_dict().items():
            values.copy_(torch.tensor(SCALE_BATCHES if name.endswith("count") else stored[name]))

    def export(self, path: Path) -> None:
        metadata = {
            "kind": KIND,
            "format_version": FORMAT_VERSION,
            "rate": CONTROL_RATE,
            "joint_names": body.JOINT_NAMES,
            "kp": body.KP.tolist(),
            "kd": body.KD.tolist(),
        }
        with torch.device("cpu"):
            goals = torch.zeros(1, 1 + len(LOOKAHEAD), sum(GOAL_SIZES))
            examples = {"goals": goals, "readings": torch.zeros(1, HISTORY, sum(READING_SIZES))}
            # One robot: with fixed shapes, ONNX Runtime folds away all the arithmetic on shapes.
            export_onnx(copy.deepcopy(self).cpu(), examples, path, metadata, {name: {} for name in examples})
