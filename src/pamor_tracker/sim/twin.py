"""The simulated G1's firmware, and an automatic hoist that infers the tracker's state from its commands."""

import numpy as np

from pamor_core.robot import body
from pamor_tracker.control.arm_command import ArmCommand
from pamor_tracker.control.robot import Command
from pamor_tracker.sim.physics import SPEEDS, Physics

_HOLD = Command(body.DEFAULT_POSE)


class HeldTorquePhysics(Physics):
    """Like unitree_mujoco's Python simulator: a torque is computed when a command arrives, and held until the next."""

    def drive(self, command: Command) -> None:
        error, speed = command.q - self.sensor_frames.zeros - self.data.qpos[body.ANGLES], self.data.qvel[SPEEDS]
        self.data.ctrl[:] = self.conditions.stiffness * command.kp * error - command.kd * speed
        self.model.actuator_gainprm[:, 0], self.model.actuator_biasprm[:, :3] = 1, 0


class Twin:
    """The robot hangs until its targets have reached the default pose and left it again: then a policy has engaged.

    It is hoisted again when a tracker starts or ramps up, and when it has lain for `hoist_after` seconds (0 is never).
    """

    def __init__(self, physics: Physics, hoist_after: float = 0.0) -> None:
        self.physics = physics
        self.falls = 0
        self._hoist_after, self._lying = hoist_after, 0.0
        self._was_stiff = self._was_ready = False
        physics.support(True)
        physics.drive(_HOLD)

    def obey(self, command: Command) -> None:
        if not np.isfinite([command.q, command.kp, command.kd]).all():
            return
        if isinstance(command, ArmCommand):
            self.physics.apply(_blend(command))
            return
        stiff = bool(command.kp.any())
        ready = stiff and np.abs(command.q - body.DEFAULT_POSE).max() < 1e-6
        if (stiff and not self._was_stiff) or not command.kd.any():
            self.physics.support(True)
        elif stiff and self._was_ready and not ready:
            self.physics.support(False)
        self._was_stiff, self._was_ready = stiff, ready
        self.physics.apply(command)

    def step(self, seconds: float) -> None:
        had_fallen = self.physics.fell
        self.physics.step(seconds)
        self.falls += self.physics.fell and not had_fallen
        self._lying = self._lying + seconds if self.physics.fell else 0.0
        if 0 < self._hoist_after <= self._lying:
            self.physics.support(True)


def _blend(command: ArmCommand) -> Command:
    """The share of the upper body that is not ours holds the default pose, as Unitree's controller roughly does."""
    share = np.zeros(body.JOINT_COUNT)
    share[body.UPPER_BODY] = np.clip(np.nan_to_num(command.weight), 0, 1)
    q, kp, kd, torque = (
        own + share * (ours - own)
        for own, ours in ((_HOLD.q, command.q), (_HOLD.kp, command.kp), (_HOLD.kd, command.kd), (0, command.torque))
    )
    return Command(q + np.divide(torque, kp, out=np.zeros_like(q), where=kp > 0), kp, kd)
