"""Many of the twin's robots in lock-step, each of its own build. `warp.py` has the same for a GPU."""

import copy
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import mujoco
import torch
from torch import Tensor

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_tracker.control.robot import CONTROL_PERIOD, Command
from pamor_tracker.safety.variants import VARIANTS
from pamor_tracker.sim.physics import TIMESTEP, Conditions, Physics
from pamor_training.tracker.config import Uniform

SUBSTEPS = round(CONTROL_PERIOD / TIMESTEP)
MOST_BUILDS = 1024  # further worlds repeat them


class Build(NamedTuple):
    """A robot and its floor, as the twin makes them of some conditions."""

    conditions: Conditions
    model: mujoco.MjModel  # with the policy's gains
    forces: Array  # the rope's, as MuJoCo's `xfrc_applied`
    levelling: Array  # [4, 4]; it takes a quaternion from the floor's frame to a level one
    mass_shift: Array  # m, in the torso's frame


def draw_builds(ranges: Mapping[str, Uniform], count: int) -> list[Build]:
    physics, builds = Physics(seed=int(torch.randint(2**31, ()))), []
    torso = physics.model.joint("waist_pitch_joint").bodyid[0]
    centre = physics.model.body_ipos[torso].copy()
    for index in range(min(count, MOST_BUILDS)):
        drawn = {name: values.draw(1).item() for name, values in ranges.items()}
        conditions = Conditions(**drawn, mode_machine=list(VARIANTS)[index % len(VARIANTS)])
        physics.reset(conditions=conditions)
        physics.drive(Command(body.DEFAULT_POSE))
        model, forces = copy.copy(physics.model), physics.data.xfrc_applied.copy()
        builds.append(
            Build(conditions, model, forces, physics.sensor_frames.levelling, model.body_ipos[torso] - centre)
        )
    return [builds[index % len(builds)] for index in range(count)]


class Simulator(Protocol):
    """The tensors are MuJoCo's fields of those names, with a row for each world. The first three may be written."""

    qpos: Tensor
    qvel: Tensor
    qacc_warmstart: Tensor
    xpos: Tensor
    xquat: Tensor
    actuator_force: Tensor

    def step(self, targets: Tensor) -> None:
        """Advance one control step, with the motors' targets [worlds, SUBSTEPS, 29] in each time step."""


class MujocoSimulator:
    """On one core. The worlds take turns in one `MjData`, which so stays in the processor's cache."""

    def __init__(self, builds: Sequence[Build]) -> None:
        self._builds, self._data = builds, mujoco.MjData(builds[0].model)
        names = "qpos", "qvel", "qacc_warmstart", "xpos", "xquat", "actuator_force"
        self._fields = [getattr(self._data, name) for name in names]
        tensors = [torch.zeros(len(builds), *field.shape) for field in self._fields]
        self.qpos, self.qvel, self.qacc_warmstart, self.xpos, self.xquat, self.actuator_force = tensors
        self._rows = list(zip(*(tensor.numpy() for tensor in tensors), strict=True))

    def step(self, targets: Tensor) -> None:
        data, ctrl, fields = self._data, self._data.ctrl, self._fields
        for build, rows, substeps in zip(self._builds, self._rows, targets.numpy(), strict=True):
            data.qpos, data.qvel, data.qacc_warmstart, *_ = rows
            data.xfrc_applied = build.forces
            for target in substeps:
                ctrl[:] = target
                mujoco.mj_step(build.model, data)
            for row, field in zip(rows, fields, strict=True):
                row[:] = field
