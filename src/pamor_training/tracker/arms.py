"""The arms need no reinforcement: they are fitted to the inverse dynamics of the reference."""

import mujoco
import numpy as np
import torch
from rich.progress import track
from torch import Tensor

from pamor_core.robot import body
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.policies.tracking_policy import LEAD
from pamor_tracker.sim.physics import SPEEDS, g1_model
from pamor_training.optimiser import Soap
from pamor_training.tracker.library import Sample
from pamor_training.tracker.network import ACCELERATION_LAG, ARM_SCALE, Goal, Mlp, observe_arms

BATCH = 1024
SAMPLES_PER_STEP = 100
LEARNING_RATE = 4e-3
HUBER = 0.1  # of an output; a reference's jitter cannot be foreseen, and must not outweigh gravity


def fit_arms(arms: Mlp, library: Tensor, steps: int) -> None:
    inputs, labels = _examples(library, max(BATCH, SAMPLES_PER_STEP * steps))
    arms.eval().learn_scale(inputs)  # in full precision
    optimiser = Soap(arms.parameters(), LEARNING_RATE)
    for step in track(range(steps), "Fitting the arms", transient=True):
        rows = torch.randint(len(inputs), (BATCH,))
        optimiser.set_rate(LEARNING_RATE * (1 - step / steps))
        optimiser.zero_grad()
        torch.nn.functional.huber_loss(arms(inputs[rows]), labels[rows], delta=HUBER).backward()
        optimiser.step()


def _examples(library: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Observations, and the corrections under which the arms would follow the reference exactly."""
    episodes = torch.randint(len(library), (count,))
    steps = torch.randint(ACCELERATION_LAG, library.shape[1] - 2, (count,))

    def dq(later: int) -> Tensor:
        return Sample.of(library).qvel[episodes, steps + later, SPEEDS]

    now = Sample.of(library[episodes, steps])
    accelerations = torch.zeros_like(now.qvel)
    accelerations[:, SPEEDS][:, body.UPPER_BODY] = (dq(2) - dq(-1))[:, body.UPPER_BODY] / (3 * CONTROL_PERIOD)
    torques = _inverse_dynamics(now.qpos, now.qvel, accelerations)[:, SPEEDS]
    lead, kp = torques.new_tensor(LEAD), torques.new_tensor(body.KP)
    # A target is held for a whole step, so it aims at the middle of that step.
    corrections = (lead + CONTROL_PERIOD / 2) * dq(1) - lead * dq(0) + torques / kp
    return observe_arms(Goal.of(now.goal), dq(0), dq(-ACCELERATION_LAG)), corrections[:, body.ARMS] / ARM_SCALE


def _inverse_dynamics(qpos: Tensor, qvel: Tensor, qacc: Tensor) -> Tensor:
    model = g1_model(visuals=False)
    model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONSTRAINT
    data, torques = mujoco.MjData(model), np.empty(qvel.shape)
    for torque, *state in zip(torques, *(part.cpu().numpy() for part in (qpos, qvel, qacc)), strict=True):
        data.qpos[:], data.qvel[:], data.qacc[:] = state
        mujoco.mj_inverse(model, data)
        torque[:] = data.qfrc_inverse
    return qvel.new_tensor(torques)
