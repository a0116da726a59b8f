"""A twin that computes torque only when a command arrives, as unitree_mujoco's Python simulator does."""

import mujoco
import numpy as np
import pytest

from pamor_core.robot import body
from pamor_core.robot.states import State
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.held_torque import MAX_KD, HeldTorqueWholeBody
from pamor_tracker.control.modes import WholeBody
from pamor_tracker.policies.policy import load_policy
from pamor_tracker.settings import TrackerSettings
from pamor_tracker.sim.physics import SPEEDS, TIMESTEP, Physics
from pamor_tracker.sim.twin import HeldTorquePhysics, Twin
from tracker_harness import SHOULDER_COLUMN, waving, window_of


def wave(control_mode, sends):
    """4 s in which each command is sent that many times. Returns the last state, the poses and the top joint speed."""
    twin, poses, speed = Twin(HeldTorquePhysics()), [], 0.0
    controller = Controller(TrackerSettings(hardware=False, auto_engage=True), control_mode(load_policy()))
    for step in range(200):
        now = step / 50
        if step >= 75 and step % 5 == 0:
            controller.receive(window_of(waving, now - 1.5), now)
        command = controller.step(now, twin.physics.state())
        controller.admit()
        for part in range(4):
            if command and part % (4 // sends) == 0:
                twin.obey(command)
            twin.step(TIMESTEP)
            speed = max(speed, np.abs(twin.physics.state().dq).max())
        poses.append(twin.physics.qpos)
    return controller.state, np.array(poses), speed


def test_with_repeated_commands_and_less_damping_it_stands_and_waves():
    state, poses, speed = wave(HeldTorqueWholeBody, sends=4)
    assert state is State.TRACKING and poses[:, body.POSITION][:, 2].min() > 0.7
    assert poses[:, SHOULDER_COLUMN].min() < -1 and speed < 10


@pytest.mark.parametrize(("control_mode", "sends"), [(HeldTorqueWholeBody, 1), (WholeBody, 4)])
def test_either_alone_leaves_the_joints_shaking(control_mode, sends):
    assert wave(control_mode, sends)[2] > 15


@pytest.mark.parametrize("elbow", [0.0, 0.6, 1.2])
def test_no_joints_that_move_together_are_damped_past_stability(elbow):
    """Damping from speeds that are one step old is unstable once a step takes away the whole speed."""
    model, data = (physics := Physics()).model, physics.data
    model.dof_armature[SPEEDS] = 0.01  # as in unitree_mujoco
    data.joint("left_elbow_joint").qpos = data.joint("right_elbow_joint").qpos = elbow
    mujoco.mj_forward(model, data)
    inverse_inertia = np.zeros((model.nv, model.nv))
    mujoco.mj_solveM(model, data, inverse_inertia, np.eye(model.nv))
    shares = np.linalg.eigvals(TIMESTEP * inverse_inertia[SPEEDS, SPEEDS] * np.minimum(body.KD, MAX_KD))
    assert shares.real.max() < 0.75
