"""The task: robots follow episodes through the gate, a slow link and imperfect sensors, and are pushed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.policies.tracking_policy import HISTORY
from pamor_tracker.reference.sample import LOOKAHEAD
from pamor_tracker.reference.segment import EXTRAPOLATED_FRAMES
from pamor_tracker.safety import gate
from pamor_tracker.safety.variants import torque_limit
from pamor_tracker.sim import physics
from pamor_tracker.sim.physics import ANGULAR, LINEAR, SPEEDS, TIMESTEP
from pamor_training.tracker.config import Config, Uniform
from pamor_training.tracker.episodes import STEPS
from pamor_training.tracker.library import HEAD_AND_HANDS, Sample
from pamor_training.tracker.network import (
    ACTION_SCALE,
    ACTIONS,
    GOAL_SIZES,
    READING_SIZES,
    Goal,
    heading_of,
    observe,
    to_matrix,
    wrap,
)
from pamor_training.tracker.rewards import Misses, Motion, has_fallen, measure
from pamor_training.tracker.simulator import SUBSTEPS, Build, Simulator

PRIVILEGED_SIZE = 663
ALIVE = 2.0  # the reward for staying up
REWARD_SCALE = 0.37 * CONTROL_PERIOD  # which keeps the critic's values at a few units
DRIFT_MEMORY = 1.0  # s
PUSH_PERIOD = 1.5  # s on average, from one recovery to the next push
RECOVERY = 1.2  # s after a push, in which stepping and drifting cost nothing
CRITIC_LOOKAHEAD = (20, 35)  # control steps
LAST_STEP = STEPS - 1 - max(LOOKAHEAD)
RETRIES = 0.9  # share of the falls after which the robot tries that passage again
RUN_UP = Uniform(60, 130)  # control steps before the fall, from which it does
# How an episode begins: often partway through, and a little out of pose.
FIRST_STEP = Uniform(0, 300, share=0.6)
DROP = 0.008  # m
ANGLE_OFFSET = Uniform(-0.04, 0.04, share=0.5)  # rad
VELOCITY_OFFSET = Uniform(-0.25, 0.25, share=0.3)  # m/s and rad/s
MAX_LAUNCH_SPEED = 12.0  # rad/s

_EXTRAPOLATED_STEPS = round(EXTRAPOLATED_FRAMES / FPS / CONTROL_PERIOD)
_SHAPES = {"imu_bias": 3, "gyro_bias": 3, "zero_offset": body.JOINT_COUNT}
_POINTS = (*body.SOLES, *HEAD_AND_HANDS)


class Outcome(NamedTuple):
    reward: Tensor
    fell: Tensor
    ended: Tensor  # the episode ran out
    errors: dict[str, Tensor]


class Truth(NamedTuple):
    """What only a simulator knows."""

    goals: Tensor  # with the true future
    readings: Tensor  # without noise
    shortfall: Tensor  # the present goal less what the robot does
    drift: Tensor  # m that it has lately gained on its reference, in its heading's frame
    is_fresh: Tensor  # it has just begun an episode


class Environment:
    """After each step, `goals` and `readings` are the policy's inputs. A robot that falls or ends begins anew.

    `observation` is what the actor makes of those, `clean` the same of the `truth`, and `velocity` the pelvis's own.
    """

    def __init__(self, simulator: Simulator, builds: Sequence[Build], library: Tensor, config: Config) -> None:
        self._simulator, self._library, self._config = simulator, library, config
        self._count = count = len(builds)
        self._levelling = _tensor([build.levelling for build in builds])
        self._floor = to_matrix(self._levelling[:, :, 0])
        self._torque_limits = _tensor([torque_limit(build.conditions.mode_machine) for build in builds])
        self._builds = torch.cat([self._floor[:, 2, :2], _tensor([_described(build) for build in builds])], 1)
        self._links = [builds[0].model.joint(body.JOINT_NAMES[joint]).bodyid.item() for joint, _ in _POINTS]
        self._places = _tensor([place for _, place in _POINTS])

        self._episode, self._step, self._age, self._recovery = torch.zeros(4, count, dtype=torch.long)
        self._disturbances = self._draw_disturbances()
        longest_delay = round(config.disturbances["delay"].high / CONTROL_PERIOD)
        self._sent = torch.zeros(count, 2 + longest_delay, body.JOINT_COUNT)  # targets on the link, newest first
        self._gated, self._correction = torch.zeros(2, count, body.JOINT_COUNT)
        self._drift, self._soles = torch.zeros(count, 2), torch.zeros(count, len(body.SOLES), 3)
        self._misses = torch.zeros(count, 3 * (len(_POINTS) + len(body.SOLES)))
        self.readings, self._clean_readings = torch.zeros(2, count, HISTORY, sum(READING_SIZES))
        self._shortfall = torch.zeros(count, sum(GOAL_SIZES))
        self._restart(torch.ones(count, dtype=torch.bool), torch.zeros(count, dtype=torch.bool))

    def step(self, correction: Tensor) -> Outcome:
        """Advance 20 ms, with those corrections [worlds, 29] to the feed-forward."""
        self._simulator.step(self._transmit(self._gate(self._wanted.feed_forward + correction)))
        self._step, self._age = self._step + 1, self._age + 1
        errors = self._judge(correction)
        fell = has_fallen(self._simulator.qpos)
        total = ALIVE + sum(term(errors[name]) for name, term in self._config.rewards.items())
        reward = REWARD_SCALE * torch.where(fell, 0, total).relu()
        ended = (self._step >= LAST_STEP) & ~fell
        self._correction = correction
        self._push()
        self._restart(fell | ended, retries=fell & (torch.rand(self._count) < RETRIES))
        return Outcome(reward, fell, ended, errors)

    def _gate(self, targets: Tensor) -> Tensor:
        """`gate.limit_targets`, on the device."""
        kp, kd, step, lower, upper = _tensor([body.KP, body.KD, gate.STEP_LIMIT, gate.TARGET_LOWER, gate.TARGET_UPPER])
        unloaded, reach = self._q + kd * self._dq / kp, self._torque_limits / kp
        targets = targets.clamp(unloaded - reach, unloaded + reach).clamp(self._gated - step, self._gated + step)
        gated: Tensor = targets.clamp(lower, upper)
        self._gated = gated
        return gated

    def _transmit(self, targets: Tensor) -> Tensor:
        """What the motors have in each time step [worlds, SUBSTEPS, 29]."""
        is_dropped = torch.rand(self._count, 1) < self._disturbances["loss"]
        self._sent = torch.cat([torch.where(is_dropped, self._sent[:, 0], targets)[:, None], self._sent[:, :-1]], 1)
        ages = ((self._delay - torch.arange(SUBSTEPS)) / SUBSTEPS).ceil().long()
        arrived: Tensor = self._sent[torch.arange(self._count)[:, None], ages]
        return arrived - self._disturbances["zero_offset"][:, None]

    @property
    def _delay(self) -> Tensor:
        """In time steps."""
        return (self._disturbances["delay"] / TIMESTEP).round()

    def _judge(self, correction: Tensor) -> dict[str, Tensor]:
        simulator, wanted = self._simulator, Sample.of(self._library[self._episode, self._step])
        attitude = self._floor @ to_matrix(simulator.qpos[:, body.QUATERNION])
        heading, has_past = heading_of(attitude), self._age > 1
        frames = to_matrix(simulator.xquat[:, self._links])
        points = simulator.xpos[:, self._links] + (frames * self._places[:, None]).sum(-1)
        around = _in_heading_frame((points - simulator.xpos[:, 1:2]) @ self._floor.mT, heading)
        soles, feet = points[:, : len(body.SOLES)], around[:, : len(body.SOLES)]
        sole_velocities = _in_heading_frame(soles - self._soles, heading) / CONTROL_PERIOD
        motion = Motion(
            heading,
            up=attitude[:, 2],
            velocity=_in_heading_frame(simulator.qvel[:, LINEAR], heading[:, 0]),
            soles=torch.cat([feet[..., :2], soles[..., 2:].relu()], -1),
            sole_velocities=sole_velocities.where(has_past[:, None, None], wanted.sole_velocities.view_as(soles)),
            head_and_hands=around[:, len(body.SOLES) :],
        )
        recovering, slip = self._recovery > 0, (motion.velocity - Goal.of(wanted.goal).velocity)[:, :2]
        self._drift = (self._drift + CONTROL_PERIOD * (slip - self._drift / DRIFT_MEMORY)) * ~recovering[:, None]
        self._soles, self._misses = soles, torch.cat(Misses.between(motion, wanted), 1).flatten(1)
        pelvis = heading, simulator.qpos[:, 2:3], motion.up, motion.velocity, simulator.qvel[:, ANGULAR]
        self._shortfall = wanted.goal - torch.cat([*pelvis, motion.soles.flatten(1), simulator.qpos[:, body.ANGLES]], 1)
        self._shortfall[:, 0] = wrap(self._shortfall[:, 0])
        action_change = (correction - self._correction)[:, :ACTIONS] / _tensor(ACTION_SCALE) * has_past[:, None]
        return measure(simulator, motion, wanted, self._drift, action_change, recovering)

    def _push(self) -> None:
        shares = Uniform(0.5, 1.0, share=CONTROL_PERIOD / PUSH_PERIOD).draw(self._count)
        speed = self._disturbances["push"][:, 0] * shares * (self._recovery == 0)
        way = 2 * np.pi * torch.rand(self._count)
        self._simulator.qvel[:, :2] += speed[:, None] * torch.stack([way.cos(), way.sin()], 1)
        self._recovery = torch.where(speed > 0, round(RECOVERY / CONTROL_PERIOD), (self._recovery - 1).relu())

    def _draw_disturbances(self) -> dict[str, Tensor]:
        ranges = self._config.disturbances
        return {name: values.draw(self._count, _SHAPES.get(name, 1)) for name, values in ranges.items()}

    def _restart(self, done: Tensor, retries: Tensor) -> None:
        """Every world is drawn anew and most are thrown away, since a GPU would wait for a list of the few."""
        simulator, count, rows = self._simulator, self._count, done[:, None]
        first_step = torch.where(retries, (self._step - RUN_UP.draw(count)).relu(), FIRST_STEP.draw(count))
        self._episode = torch.where(done & ~retries, torch.randint(len(self._library), (count,)), self._episode)
        self._step = torch.where(done, first_step.long(), self._step)
        self._age, self._recovery = self._age * ~done, self._recovery * ~done
        for name, drawn in self._draw_disturbances().items():
            self._disturbances[name] = torch.where(rows, drawn, self._disturbances[name])
        self._wanted = wanted = Sample.of(self._library[self._episode, self._step])

        qpos, qvel = wanted.qpos.clone(), wanted.qvel.clamp(-MAX_LAUNCH_SPEED, MAX_LAUNCH_SPEED)
        qpos[:, :2] = 0
        qpos[:, 2] += DROP - Goal.of(wanted.goal).soles[:, 2::3].amin(1)
        qpos[:, body.ANGLES] += ANGLE_OFFSET.draw(count, body.JOINT_COUNT)
        qvel[:, : SPEEDS.start] += VELOCITY_OFFSET.draw(count, SPEEDS.start)
        simulator.qpos[:] = torch.where(rows, qpos, simulator.qpos)
        simulator.qvel[:] = torch.where(rows, qvel, simulator.qvel)
        simulator.qacc_warmstart.masked_fill_(rows, 0)
        self._gated = torch.where(rows, wanted.feed_forward, self._gated)
        self._sent = torch.where(rows[..., None], wanted.feed_forward[:, None], self._sent)
        self._correction, self._drift, self._misses, self._shortfall = (
            values.masked_fill(rows, 0) for values in (self._correction, self._drift, self._misses, self._shortfall)
        )
        self._sense(done)

    def _sense(self, fresh: Tensor) -> None:
        qpos, qvel, faults = self._simulator.qpos, self._simulator.qvel, self._disturbances
        quaternion = (self._levelling @ qpos[:, body.QUATERNION, None])[..., 0]
        exact = faults["imu_bias"], qvel[:, ANGULAR] + faults["gyro_bias"], qpos[:, body.ANGLES] + faults["zero_offset"]
        clean = (*exact, qvel[:, SPEEDS])
        deviations = physics.TILT_NOISE, physics.GYRO_NOISE, physics.ANGLE_NOISE, physics.SPEED_NOISE
        noisy = [
            values + faults["noise"] * deviation * torch.randn_like(values)
            for values, deviation in zip(clean, deviations, strict=True)
        ]
        self._q, self._dq = noisy[2:]

        def remembered(readings: Tensor, tilt_error: Tensor, *sensed: Tensor) -> Tensor:
            parts = _tilted(quaternion, tilt_error), *sensed, self._wanted.qvel[:, SPEEDS], self._correction
            reading = torch.cat(parts, 1)[:, None]
            return torch.where(fresh[:, None, None], reading, torch.cat([reading, readings[:, :-1]], 1))

        self.readings = remembered(self.readings, *noisy)
        self._clean_readings = remembered(self._clean_readings, *clean)
        self.goals = self._expected_goals()
        self.observation = observe(self.goals, self.readings)
        true_goals = self._goals(torch.tensor([0, *LOOKAHEAD]))
        self.clean = observe(true_goals, self._clean_readings)
        self.truth = Truth(true_goals, self._clean_readings, self._shortfall, self._drift, fresh)
        attitude = to_matrix(quaternion)
        self.velocity = _in_heading_frame(qvel[:, LINEAR], heading_of(attitude)[:, 0])
        self._up = attitude[:, 2]

    def _goals(self, ahead: Tensor) -> Tensor:
        steps = (self._step[:, None] + ahead).clamp(0, STEPS - 1)
        return Sample.of(self._library).goal[self._episode[:, None], steps]

    def _expected_goals(self) -> Tensor:
        """Past what is known, the motion runs straight on for a little, as the play-out has it."""
        ahead = torch.tensor([0, *LOOKAHEAD])
        known = torch.minimum(ahead, (self._disturbances["foresight"] / CONTROL_PERIOD).long())
        last, beyond = self._goals(known), (ahead - known).clamp(max=_EXTRAPOLATED_STEPS)
        return last + beyond[..., None] * (last - self._goals(known - 1))

    def privileged(self) -> Tensor:
        """What the critic knows."""
        qpos, qvel, faults = self._simulator.qpos, self._simulator.qvel, self._disturbances
        height_error = qpos[:, 2:3] - Goal.of(self._wanted.goal).height
        speeds = qvel[:, ANGULAR.start : SPEEDS.start + ACTIONS]
        state = self.velocity, height_error, self._up, speeds, self._drift, self._recovery[:, None] / 1000, self._misses
        biases = faults["zero_offset"][:, :ACTIONS], faults["imu_bias"], faults["gyro_bias"]
        hidden = self._builds, *biases, faults["noise"], faults["push"], self._delay
        later = torch.cat(Goal.of(self._goals(torch.tensor(CRITIC_LOOKAHEAD)))[1:-1], -1).flatten(1)
        return torch.cat([self.clean, *state, *hidden, later], 1)


def _described(build: Build) -> list[float]:
    """What the critic is told of a robot's build."""
    names = "friction", "mat", "payload", "hand_mass", "armature", "dry_friction", "stiffness"
    rope = float(np.linalg.norm(build.forces))
    return [*build.mass_shift, *(getattr(build.conditions, name) for name in names), rope]


def _tensor(values: object) -> Tensor:
    return torch.tensor(np.array(values), dtype=torch.float32)


def _in_heading_frame(vectors: Tensor, heading: Tensor) -> Tensor:
    cos, sin, (x, y, z) = heading.cos(), heading.sin(), vectors.unbind(-1)
    return torch.stack([cos * x + sin * y, cos * y - sin * x, z], -1)


def _tilted(quaternion: Tensor, error: Tensor) -> Tensor:
    """Turned a little, so that the vertical's x and y in the pelvis's frame gain those of `error`."""
    (w, x, y, z), roll, pitch = quaternion.unbind(1), error[:, 1] / 2, -error[:, 0] / 2
    turn = -x * roll - y * pitch, w * roll - z * pitch, w * pitch + z * roll, x * pitch - y * roll
    return torch.nn.functional.normalize(quaternion + torch.stack(turn, 1))
