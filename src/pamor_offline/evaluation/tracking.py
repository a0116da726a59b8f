"""How well a policy tracks, and how often it falls. Each function returns plain numbers, ready for JSON."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.motion.actions import ACTIONS
from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics, rotations
from pamor_offline.evaluation.following import toes_up_kept
from pamor_offline.simulation.generate import generate_timeline
from pamor_offline.simulation.simulate import simulate
from pamor_tracker.control.robot import CONTROL_RATE
from pamor_tracker.policies.policy import Policy, load_policy
from pamor_tracker.sim.physics import IDEAL, Conditions, has_fallen

RUN_SECONDS = 20.0
LONG_DELAY = 0.04  # s
TRAVELLING = 0.3  # m in a second, above which the reference counts as going somewhere
WAVE_FREQUENCIES = (0.5, 1.0, 2.0, 3.0)  # Hz
_SETTLING, _PROBE_SECONDS = 2.0, 8.0
_ANKLES = [body.KEYPOINT["left_ankle"], body.KEYPOINT["right_ankle"]]


def tracking(motions: Sequence[Motion], policy: Policy | None = None, conditions: Conditions = IDEAL) -> dict[str, Any]:
    """Falls, and mean errors over every frame before a fall. Keypoints are taken relative to the pelvis."""
    policy = policy or load_policy()
    pairs, strides, falls = [], [], 0
    for seed, motion in enumerate(motions):
        run = simulate(motion, conditions, policy, seed)
        falls += run.fell
        upright = ~np.maximum.accumulate(has_fallen(run.motion.qpos))
        pairs.append(np.stack([motion.qpos, run.motion.qpos])[:, upright])
        strides.append(np.linalg.norm(np.diff(pairs[-1][:, :: round(motion.fps), :2], axis=1), axis=-1))
    qpos, (asked, covered) = np.concatenate(pairs, axis=1), np.concatenate(strides, axis=1)
    error, travelling = np.abs(qpos[0] - qpos[1]), asked > TRAVELLING
    joints = error[:, body.ANGLES]
    wanted, reached = (kinematics.keypoints(kinematics.link_frames(q)) - q[:, None, body.POSITION] for q in qpos)
    return {
        "clips": len(motions),
        "seconds": sum(motion.seconds for motion in motions),
        "falls": falls,
        "joint_error": float(joints.mean()),
        "legs_and_waist_error": float(joints[:, body.LOAD_BEARING].mean()),
        "leg_error": float(joints[:, body.LEGS].mean()),
        "waist_error": float(joints[:, body.WAIST].mean()),
        "arm_error": float(joints[:, body.ARMS].mean()),
        "height_error": float(error[:, 2].mean()),
        "keypoint_error": float(np.linalg.norm(wanted - reached, axis=-1).mean()),
        "speed_kept": float(covered[travelling].sum() / asked[travelling].sum()) if travelling.any() else None,
        "toes_up_kept": toes_up_kept([(asked, executed) for asked, executed in pairs]),
    }


def random_performance(seed: int, seconds: float = RUN_SECONDS) -> Motion:
    """Generated motion that changes to a random action in a random mood every 3 to 7 s."""
    rng, names = np.random.default_rng(seed), list(ACTIONS)
    steps, start = [], 0.0
    while start < seconds:
        steps.append((start, names[rng.integers(len(names))], Affect(*rng.uniform(-1, 1, 2).tolist())))
        start += rng.uniform(3, 7)
    return generate_timeline(steps, seconds, seed)


def harsh_conditions(seed: int) -> Conditions:
    """0 to 20 ms of delay, sensor noise, up to 3 kg, friction 0.5 to 1.2, and a 0.5 m/s push every 3 s."""
    rng = np.random.default_rng([seed, 1])
    return Conditions(
        delay=rng.uniform(0, 0.02), noise=1.0, payload=rng.uniform(0, 3), friction=rng.uniform(0.5, 1.2), push=0.5
    )


def robustness(
    policy: Policy | None = None, runs: int = 200, seed: int = 0, motions: Sequence[Motion] | None = None
) -> dict[str, Any]:
    """Falls in harsh conditions, and in the same with 40 ms of delay. A seed gives every policy the same runs.

    `motions` takes the place of the `runs` random performances, so that several policies can share them.
    """
    policy = policy or load_policy()
    motions = motions or [random_performance(seed + run) for run in range(runs)]
    falls = falls_at_40_ms = 0
    for run, motion in enumerate(motions, seed):
        conditions = harsh_conditions(run)
        falls += simulate(motion, conditions, policy, run).fell
        falls_at_40_ms += simulate(motion, replace(conditions, delay=LONG_DELAY), policy, run).fell
    return {"runs": len(motions), "falls": falls, "falls_at_40_ms": falls_at_40_ms}


def fidelity(policy: Policy | None = None, conditions: Conditions = IDEAL) -> dict[str, Any]:
    """The response to standing still, to waves of the forearm, and to a squat at 0.5 Hz."""
    policy = policy or load_policy()
    times = np.arange(0, _PROBE_SECONDS, 1 / CONTROL_RATE)
    settled = times >= _SETTLING

    def perform(**offsets: Array | float) -> tuple[Array, Array]:
        qpos = np.tile(kinematics.STANDING, (len(times), 1))
        for joint, offset in offsets.items():
            qpos[:, body.ANGLES.start + body.INDEX[joint]] += offset * np.minimum(times, 1)
        qpos = kinematics.grounded(qpos)
        return qpos[settled], simulate(Motion(qpos, CONTROL_RATE), conditions, policy).motion.qpos[settled]

    def response(pair: tuple[Array, Array], column: int, frequency: float) -> dict[str, float]:
        wanted, executed = (qpos[:, column] @ np.exp(-2j * np.pi * frequency * times[settled]) for qpos in pair)
        ankles = kinematics.keypoints(kinematics.link_frames(pair[1]))[:, _ANKLES, 2]
        return {
            "amplitude_kept": float(abs(executed / wanted)),
            "lag": float(np.angle(wanted / executed) / (2 * np.pi * frequency)),
            "foot_lift": float(ankles.max() - body.ANKLE_HEIGHT),
        }

    _, stand = perform()
    points = kinematics.keypoints(kinematics.link_frames(stand))
    waves = {}
    for frequency in WAVE_FREQUENCIES:
        swing = 0.4 * np.sin(2 * np.pi * frequency * times)
        wave = perform(right_shoulder_pitch=-1.3, right_elbow=-1.2, right_shoulder_yaw=swing)
        waves[f"{frequency:g} Hz"] = response(wave, body.ANGLES.start + body.INDEX["right_shoulder_yaw"], frequency)
    bend = 0.25 * (1 - np.cos(np.pi * times))
    shares = {"hip_pitch": -1, "knee": 2, "ankle_pitch": -1}
    squat = perform(**{f"{side}_{name}": share * bend for side in ("left", "right") for name, share in shares.items()})
    return {
        "stand": {
            "keypoint_speed": float(np.linalg.norm(np.diff(points, axis=0), axis=-1).mean() * CONTROL_RATE),
            "drift": float(np.linalg.norm(stand[-1, :2])),
            "turn": float(abs(rotations.to_euler(stand[-1, body.QUATERNION])[2])),
        },
        "wave": waves,
        "squat": response(squat, 2, 0.5),
    }
