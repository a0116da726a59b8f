"""Whether a policy does what it is asked, open loop: the ground that it covers, and the expression that it keeps."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from pamor_core.affect.cues import CUES, grounded_points, point_cues
from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.motion.actions import ACTIONS
from pamor_core.robot import body, kinematics, rotations
from pamor_offline.simulation.generate import generate_timeline
from pamor_offline.simulation.simulate import simulate
from pamor_tracker.control.robot import CONTROL_PERIOD, Command
from pamor_tracker.policies.policy import Policy, Reference
from pamor_tracker.sim.physics import Conditions, Physics

GAITS = ("walk", "walk backward", "sidestep left", "sidestep right", "jog")
MOODS = (Affect(), *(Affect(valence, arousal) for valence in (-0.8, 0.8) for arousal in (-0.8, 0.8)))
GAIT_SECONDS = 8.0
MARCH_SECONDS = 30.0
ACTION_SECONDS = 6.0
NOISY = Conditions(noise=1.0, delay=0.02)
HEEL_DOWN = 0.015  # m, under which a heel has landed
HEEL_STRIKE = np.radians(10)  # of toes up, from which a landing is on the heel
_SETTLING_FRAMES = 30
_EXPRESSION = {"energy": "speed", "expansion": "span", "lean": "upright", "pelvis_height": "height"}
_SOLE_LENGTH = body.SOLES[1][1][0] - body.SOLES[0][1][0]  # m

Pair = tuple[Array, Array]  # qpos as asked, and as executed


def following(policy: Policy, seed: int) -> dict[str, Any]:
    """Every action in five moods. A seed gives every policy the same runs."""
    seeds = itertools.count(seed)

    def performed(action: str, seconds: float) -> list[Pair]:
        motions = [generate_timeline([(0.0, action, mood)], seconds, next(seeds)) for mood in MOODS]
        return [(motion.qpos, simulate(motion, policy=policy).motion.qpos) for motion in motions]

    runs = {action: performed(action, GAIT_SECONDS if action in GAITS else ACTION_SECONDS) for action in ACTIONS}
    shares = {gait: [_missed(pair)[-1] / _travelled(pair[0]) for pair in runs[gait]] for gait in GAITS}
    asked_kicks, kicks = np.array([[_highest_foot(qpos) for qpos in pair] for pair in runs["kick"]]).T
    return {
        "gait_position_error": {
            "mean": float(np.mean(list(shares.values()))),
            **{f"worst {gait}": float(max(errors)) for gait, errors in shares.items()},
        },
        "marching_drift": max(float(_missed(pair).max()) for pair in performed("march", MARCH_SECONDS)),
        "expression_kept": expression_kept(list(runs.values())),
        "kick_height_kept": float(kicks.sum() / asked_kicks.sum()),
        "target_noise": target_noise(policy, seed),
    }


def expression_kept(groups: Sequence[Sequence[Pair]]) -> dict[str, float]:
    """The slope of each executed quantity against the asked one, over the moods within each action's group."""
    measured = np.array([[[_expression(qpos[_SETTLING_FRAMES:]) for qpos in pair] for pair in runs] for runs in groups])
    asked, executed = np.moveaxis(measured - measured.mean(axis=1, keepdims=True), 2, 0)
    slopes = (asked * executed).sum(axis=(0, 1)) / (asked**2).sum(axis=(0, 1))
    return dict(zip(("amplitude", *_EXPRESSION), slopes.tolist(), strict=True))


def toes_up_kept(pairs: Sequence[Pair]) -> float | None:
    """The share of the soles' pitch, at its most within 0.1 s of each of the reference's landings on a heel."""
    peaks = []
    for pair in pairs:
        heels, toes = (kinematics.soles(kinematics.link_frames(np.array(pair)))[..., end::2, 2] for end in (0, 1))
        pitches = np.arcsin(np.clip((toes - heels) / _SOLE_LENGTH, -1, 1))
        lands = (heels[0, :-1] >= HEEL_DOWN) & (heels[0, 1:] < HEEL_DOWN) & (pitches[0, 1:] > HEEL_STRIKE)
        peaks += [pitches[:, max(frame - 1, 0) : frame + 4, foot].max(axis=1) for frame, foot in np.argwhere(lands)]
    if not peaks:
        return None
    asked, executed = np.sum(peaks, axis=0)
    return float(executed / asked)


def target_noise(policy: Policy, seed: int, seconds: float = 10.0) -> float:
    """The RMS change in rad of the legs' and waist's targets in one step, standing with noisy sensors and delay."""
    physics, stand, targets = Physics(NOISY, seed), Reference.still(kinematics.STANDING), []
    physics.drive(Command(body.DEFAULT_POSE))
    policy.reset()
    while physics.time < seconds:
        targets.append(policy.step(physics.state(), stand).copy())
        physics.apply(Command(targets[-1]))
        physics.step()
    changes = np.diff(targets[round(1 / CONTROL_PERIOD) :], axis=0)[:, body.LOAD_BEARING]
    return float(np.sqrt(np.mean(changes**2)))


def _missed(pair: Pair) -> Array:
    """How far the pelvis is from where it should be on the floor, in m in each frame."""
    distances: Array = np.linalg.norm((pair[0] - pair[1])[:, :2], axis=1)
    return distances


def _travelled(qpos: Array) -> float:
    return float(np.linalg.norm(qpos[-1, :2] - qpos[0, :2]))


def _highest_foot(qpos: Array) -> float:
    return float(kinematics.soles(kinematics.link_frames(qpos))[..., 2].reshape(-1, 2, 2).min(axis=2).max())


def _expression(qpos: Array) -> list[float]:
    """The keypoints' mean excursion, and then the cues of `_EXPRESSION`."""
    points = grounded_points(_facing_forward(qpos))
    cues = point_cues(points).mean(axis=0)
    amplitude = np.linalg.norm(points.std(axis=0), axis=1).mean()
    return [amplitude, *(cues[CUES.index(cue)] for cue in _EXPRESSION.values())]


def _facing_forward(qpos: Array) -> Array:
    turned = qpos.copy()
    turned[:, body.QUATERNION] = rotations.from_euler(rotations.to_euler(qpos[:, body.QUATERNION]) * (1, 1, 0))
    return turned
