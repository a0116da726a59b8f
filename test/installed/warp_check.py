"""Needs the `warp` extra, and half a minute to compile its kernels. Run it by name."""

import numpy as np
import torch

from pamor_core.robot import body, kinematics
from pamor_tracker.reference.sample import Reference
from pamor_training.tracker.config import BUILDS, Config, Uniform
from pamor_training.tracker.environment import Environment
from pamor_training.tracker.episodes import STEPS
from pamor_training.tracker.learner import Learner
from pamor_training.tracker.library import rows_of
from pamor_training.tracker.ppo import Ppo
from pamor_training.tracker.simulator import SUBSTEPS, MujocoSimulator, draw_builds
from pamor_training.tracker.warp import WarpSimulator


def test_robots_of_different_builds_move_in_warp_as_they_do_in_mujoco():
    torch.manual_seed(0)
    builds = draw_builds({name: Uniform(values.low, values.high) for name, values in BUILDS.items()}, 3)
    targets = torch.tensor(body.DEFAULT_POSE, dtype=torch.float32) + 0.1 * torch.randn(10, 1, SUBSTEPS, 29)
    plain, warp = MujocoSimulator(builds), WarpSimulator(builds)
    for simulator in (plain, warp):
        simulator.qpos[:] = torch.tensor(kinematics.STANDING)
        simulator.qpos[:, 2] += 0.002  # at exactly 0, rounding would decide which soles touch
        for step in targets:
            simulator.step(step.expand(3, -1, -1))
    assert (plain.qpos[0] - plain.qpos[1]).abs().max() > 0.02
    for name, tolerance in (("qpos", 0.003), ("xpos", 0.003), ("xquat", 0.003), ("actuator_force", 0.5)):
        torch.testing.assert_close(getattr(warp, name), getattr(plain, name), atol=tolerance, rtol=0)


def test_an_update_runs_on_warp():
    config, builds = Config(horizon=2, epochs=1, batches=1, warm_up=0), draw_builds(BUILDS, 3)
    library = torch.from_numpy(rows_of(Reference.along(np.tile(kinematics.STANDING, (STEPS, 1)))))[None]
    report = Ppo(Learner(), Environment(WarpSimulator(builds), builds, library, config), config).iterate(0.0)
    assert report.reward > 1 and report.joint_error < 0.1
