"""Track a motion in MuJoCo, through the controller, the policy and the gate that run on the robot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.limits import UNLIMITED
from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics, rotations
from pamor_core.robot.states import State
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.modes import WholeBody
from pamor_tracker.control.robot import CONTROL_PERIOD, CONTROL_RATE, Command
from pamor_tracker.policies.policy import Policy, Reference, load_policy
from pamor_tracker.reference.playout import Playout
from pamor_tracker.safety.alarm import Alarm, Response
from pamor_tracker.safety.health import Health
from pamor_tracker.settings import TrackerSettings
from pamor_tracker.sim.physics import IDEAL, Conditions, Physics

MAX_SECONDS = 3600.0


@dataclass(frozen=True)
class Run:
    motion: Motion  # what the robot did, frame for frame
    fell: bool
    alarm: str | None = None  # from `simulate`: the first cause for which the tracker node would have held or damped


class _ClipPlayout(Playout):
    """Gives a whole clip sample by sample from time 0, where a stream of windows would have to begin at a stand."""

    def __init__(self, references: Reference) -> None:
        super().__init__()
        self._references = references

    def step(self, now: float, robot_heading: float | None = None) -> Reference:
        return self._references.at(round(now / CONTROL_PERIOD))


class _AdvisoryHealth(Health):
    """Turns every alarm into a warning, since a jump or a deep bow may pass the limits without being a fall."""

    first_alarm: str | None = None

    def alarms(self, now: float, stiff: bool, balancing: bool = False) -> Iterator[Alarm]:
        for response, message in super().alarms(now, stiff, balancing):
            if response is not Response.WARN and stiff and not self.first_alarm:
                self.first_alarm = f"At {now:.2f} s: {message.partition('. ')[0]}"
            yield Alarm(Response.WARN, message)


def control_samples(motion: Motion) -> Array:
    """qpos at the control rate and within the joints' travel, with the soles of most low frames on the floor.

    The samples reach at least as far as the last frame.
    """
    held = np.pad(motion.qpos, ((0, int(motion.fps / CONTROL_RATE) + 1), (0, 0)), mode="edge")
    qpos = Motion(held, motion.fps).resampled(CONTROL_RATE).qpos
    qpos[:, body.ANGLES] = np.clip(qpos[:, body.ANGLES], body.LOWER, body.UPPER)
    some = qpos[:: len(qpos) // 1000 + 1]
    qpos[:, 2] -= np.quantile(some[:, 2] - kinematics.grounded(some)[:, 2], 0.25)
    return qpos


def launch_state(reference: Reference) -> tuple[Array, Array]:
    """MuJoCo's qpos and qvel for a robot that is already doing the reference, with a foot on the floor."""
    velocity = rotations.to_matrix(reference.qpos[body.QUATERNION]) @ reference.velocity
    qvel = np.r_[velocity, reference.angular_velocity, reference.dq]
    return kinematics.grounded(reference.qpos), np.clip(qvel, -body.SPEED_LIMIT.min(), body.SPEED_LIMIT.min())


def simulate(
    motion: Motion,
    conditions: Conditions = IDEAL,
    policy: Policy | None = None,
    seed: int = 0,
    mjcf: str | Path | None = None,
) -> Run:
    """Start in the motion's first pose and track it to the end. A robot that falls goes limp, as the real one would.

    Nothing but a fall ends the tracking. What would have stopped the `tracker` node sooner is in the run's `alarm`.
    """
    if motion.seconds > MAX_SECONDS:
        raise PamorError(f"The motion lasts {motion.seconds:.0f} s; at most {MAX_SECONDS:.0f} s can be simulated")
    references = Reference.along(control_samples(motion))
    settings = TrackerSettings(hardware=False)
    controller = Controller(settings, WholeBody(policy or load_policy(), handover_seconds=0.0))
    controller.guard.limits = UNLIMITED
    health = _AdvisoryHealth(settings)
    controller.health, controller.playout = health, _ClipPlayout(references)
    physics = Physics(conditions, seed, mjcf)
    physics.reset(*launch_state(references[0]))
    physics.drive(Command(physics.qpos[body.ANGLES]))  # until the first command has crossed the link
    executed = [physics.qpos]
    for step in range(len(references.qpos) - 1):
        state = physics.state()
        if step == 0:
            controller.begin_tracking(state)
        controller.outside_fault = "The robot has fallen" if physics.fell else None
        if command := controller.step(step * CONTROL_PERIOD, state):
            physics.apply(command)
        if controller.state is not State.TRACKING and not physics.fell:
            raise PamorError(controller.warning)  # the policy failed
        physics.step()
        executed.append(physics.qpos)
    frames = Motion(np.array(executed), CONTROL_RATE).resampled(motion.fps).qpos[: len(motion.qpos)]
    return Run(replace(motion, qpos=frames), physics.fell, health.first_alarm)
