"""The controller on MuJoCo with injected time, where a test can tamper with all that it hears."""

from dataclasses import replace

import numpy as np

from pamor_core.errors import PamorError
from pamor_core.motion.window import FPS, WINDOW_FRAMES, Window
from pamor_core.robot import body, kinematics, rotations
from pamor_core.robot.states import Request, State
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.modes import ArmsOnly, WholeBody
from pamor_tracker.control.remote import Remote
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.policies.policy import load_policy
from pamor_tracker.settings import TrackerSettings
from pamor_tracker.sim.physics import Conditions, Physics, g1_scene
from pamor_tracker.sim.twin import Twin

SHOULDER = body.INDEX["right_shoulder_pitch"]
SHOULDER_COLUMN = body.ANGLES.start + SHOULDER


def _urdf_efforts(hip_pitch, hip_roll, wrist):
    leg, arm = [hip_pitch, hip_roll, 88, 139, 35, 35], [25, 25, 25, 25, 25, wrist, wrist]
    return np.array([*leg, *leg, 88, 35, 35, *arm, *arm])


# By mode_machine: `effort` in the URDFs of unitree_ros, robots/g1_description, at d6f13aa.
URDF_TORQUES = {
    0: _urdf_efforts(88, 139, 5),
    2: _urdf_efforts(88, 88, 5),
    5: _urdf_efforts(88, 139, 5),
    11: _urdf_efforts(139, 139, 5),
    13: _urdf_efforts(88, 139, 13.4),
    15: _urdf_efforts(139, 139, 13.4),
}
# As docs/safety.md has them, in rad.
OVERTRAVEL = np.array(2 * [0.35, 0.35, 0.35, 0.35, 0.8, 0.8] + 3 * [0.2] + 14 * [0.1])
LONGEST_STEP = np.array(2 * [0.6, 0.6, 0.6, 0.6, 0.8, 0.8] + 3 * [0.3] + 14 * [0.4])


def standing(times):
    return np.tile(kinematics.STANDING, (len(times), 1))


def waving(times):
    """From a stand, the right arm rises and swings at 1 Hz, between 0.8 and 1.6 rad."""
    qpos = standing(times)
    rise = np.clip(np.asarray(times) - 0.5, 0, 1)
    qpos[:, SHOULDER_COLUMN] = -rise * rise * (3 - 2 * rise) * (1.2 + 0.4 * np.sin(2 * np.pi * np.asarray(times)))
    return qpos


def placed(qpos, heading, x=0.0, y=0.0):
    """The same motion in another world frame."""
    moved = qpos.copy()
    moved[:, :2] = rotations.turn(qpos[:, :2], heading) + np.array([x, y])
    moved[:, body.QUATERNION] = rotations.from_euler(
        rotations.to_euler(qpos[:, body.QUATERNION]) + np.array([0, 0, heading])
    )
    return moved


def window_of(motion, start, clock=0.0):
    return Window(start + clock, motion(start + np.arange(WINDOW_FRAMES) / FPS))


def heading_of(qpos):
    return rotations.to_euler(qpos[..., body.QUATERNION])[..., 2]


def is_damping(command):
    return not command.kp.any() and (command.kd == 8).all()


def assert_within_gate(command, previous, robot):
    """The limits, worked out here and not by the gate."""
    assert np.isfinite([command.q, command.kp, command.kd]).all()
    if not command.kp.any():
        assert ((command.kd >= 0) & (command.kd <= 8)).all()
        return
    assert ((command.q >= body.LOWER - OVERTRAVEL) & (command.q <= body.UPPER + OVERTRAVEL)).all()
    before = previous.q if previous is not None and previous.kp.any() else robot.q
    assert (np.abs(command.q - before) <= LONGEST_STEP + 1e-9).all()
    torque = command.kp * (command.q - robot.q) - command.kd * robot.dq + getattr(command, "torque", 0)
    assert (np.abs(torque) <= URDF_TORQUES.get(robot.mode_machine, URDF_TORQUES[5]) + 1e-6).all()


class Harness:
    """Every command is held to the gate's limits. `tamper` may change a state, or lose it by returning None."""

    def __init__(self, policy=None, control_mode=None, heading=0.0, conditions=None, rope_length=None, **settings):
        self.settings = TrackerSettings(**{"hardware": False, **settings})
        arms_only = self.settings.mode == "arms_only"
        scene = g1_scene(self.settings.hands)
        physics = Physics(conditions or Conditions(), mjcf=scene, fixed_base=arms_only, rope_length=rope_length)
        physics.reset(placed(standing([0]), heading)[0])
        self.twin = Twin(physics)
        control_mode = control_mode or (
            ArmsOnly(self.settings.hands) if arms_only else WholeBody(policy or load_policy())
        )
        self.controller = Controller(self.settings, control_mode)
        self.now, self.tamper = 0.0, lambda robot: robot
        self.remote = Remote().encode()  # switched on, and idle
        self.commands, self.poses, self.refusals = [], [], []

    @property
    def state(self):
        return self.controller.state

    @property
    def resets(self):
        return self.controller.playout.resets

    def request(self, name):
        self.controller.request(Request(name), self.now)

    def send(self, window):
        try:
            self.controller.receive(window, self.now)
        except PamorError as error:
            self.refusals.append(str(error))

    def step(self, period=CONTROL_PERIOD):
        self.now += period
        command = self.controller.step(self.now, self.tamper(replace(self.twin.physics.state(), remote=self.remote)))
        if command:
            assert_within_gate(command, self.commands[-1] if self.commands else None, self.controller.health.robot)
            self.twin.obey(command)
        self.commands.append(command)
        self.twin.step(CONTROL_PERIOD)
        self.poses.append(self.twin.physics.qpos)
        return command

    def run(self, seconds, motion=None, since=0.0):
        """Stream `motion` meanwhile, from its time `since`. Returns the poses on the way."""
        start, steps = self.now, round(seconds / CONTROL_PERIOD)
        for step in range(steps):
            if motion and step % 5 == 0:
                self.send(window_of(motion, since + self.now - start, clock=start - since))
            self.step()
        return np.array(self.poses[-steps:])

    def change(self, **fields):
        """From now on, states have those fields."""
        self.tamper = lambda robot: replace(robot, **fields)

    def press(self, *buttons):
        """Hold them for one step, and let go for another."""
        self.change(remote=Remote(frozenset(buttons)).encode())
        self.step()
        self.change()
        self.step()

    def lower(self):
        """Put a ready robot on its feet, where it stays up for about a second."""
        self.run(0.04)
        self.twin.physics.support(False)
        self.run(0.3)

    def reach(self, name):
        """Go the usual way from waiting to that state."""
        target = State(name)
        self.step()
        if target is not State.WAITING:
            self.controller.admit()
            self.step()
        if target is State.FAULT:
            self.controller.outside_fault = "A test asked for a fault"
            self.step()
            self.controller.outside_fault = None
            self.step()
        if target is State.DAMPING:
            self.request("damp")
        if self.state is not target:
            self.request("stand")
        while self.state is State.STANDING and target is not State.STANDING:
            self.step()
        if self.state is State.READY and self.settings.hardware:
            self.lower()
        if self.state is not target:
            self.run(0.1)
            self.request("engage")
            self.run(0.5)
        if self.state is not target:
            self.request("hold")
        assert self.state is target
        return self

    def assert_standing_alone(self):
        physics = self.twin.physics
        assert not (physics.supported or self.twin.falls)
        assert np.abs(physics.qpos[body.ANGLES] - body.DEFAULT_POSE).max() < 0.3
