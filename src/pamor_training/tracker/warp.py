"""The `Simulator` on a GPU, in MuJoCo Warp. It also runs on the CPU, though far too slowly to train."""

from collections.abc import Sequence
from operator import attrgetter

import mujoco_warp
import numpy as np
import torch
import warp
from torch import Tensor

from pamor_training.tracker.simulator import Build

CONTACTS = 32  # in a world, on average
CONSTRAINTS = 192  # in a world, at most
# The model's fields in which builds differ.
VARIED = (
    *("opt.gravity", "pair_friction", "pair_solref", "pair_solimp"),
    *("body_mass", "body_ipos", "body_subtreemass", "body_invweight0"),
    *("dof_armature", "dof_frictionloss", "dof_invweight0", "jnt_actfrcrange"),
    *("actuator_gainprm", "actuator_biasprm", "actuator_forcerange"),
)


class WarpSimulator:
    """On torch's default device. The tensors share their memory with Warp's."""

    def __init__(self, builds: Sequence[Build]) -> None:
        warp.init()
        warp.set_device(str(torch.empty(0).device))
        if is_on_gpu := warp.get_device().is_cuda:  # one stream, so that each waits for the other
            torch.cuda.set_stream(warp.stream_to_torch(warp.get_stream()))
        self._model = mujoco_warp.put_model(builds[0].model)
        self._model.opt.warn_overflow = 0  # the twin's five solver iterations would flood the log
        for path in VARIED:
            name = path.removeprefix("opt.")
            owner = self._model if name == path else self._model.opt
            values = np.array([attrgetter(path)(build.model) for build in builds])
            setattr(owner, name, warp.array(values, dtype=getattr(owner, name).dtype))
        self._data = data = mujoco_warp.make_data(
            builds[0].model, nworld=len(builds), nconmax=CONTACTS, njmax=CONSTRAINTS
        )
        self.qpos, self.qvel, self.qacc_warmstart = map(warp.to_torch, (data.qpos, data.qvel, data.qacc_warmstart))
        self.xpos, self.xquat, self.actuator_force = map(warp.to_torch, (data.xpos, data.xquat, data.actuator_force))
        self._ctrl = warp.to_torch(data.ctrl)
        warp.to_torch(data.xfrc_applied)[:] = self._ctrl.new_tensor(np.array([build.forces for build in builds]))
        self._graph = None
        if is_on_gpu:
            mujoco_warp.step(self._model, data)  # compiles the kernels
            with warp.ScopedCapture() as capture:
                mujoco_warp.step(self._model, data)
            self._graph = capture.graph

    def step(self, targets: Tensor) -> None:
        for target in targets.unbind(1):
            self._ctrl[:] = target
            if self._graph:
                warp.capture_launch(self._graph)
            else:
                mujoco_warp.step(self._model, self._data)
