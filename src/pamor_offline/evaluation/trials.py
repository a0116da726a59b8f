"""One run of one action in one mood, and everything that is measured on it."""

from dataclasses import dataclass

import numpy as np

from pamor_core.affect.cues import frame_cues
from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT
from pamor_core.robot import body
from pamor_core.robot.clearance import hand_clearance
from pamor_offline.evaluation.classifier import signature
from pamor_offline.evaluation.criteria import CRITERIA, UP, Traits, wave_hertz
from pamor_offline.simulation.generate import Model, generate, load_priors
from pamor_offline.simulation.perform import perform
from pamor_tracker.sim.physics import Conditions

# Seconds left out at the start, and seconds measured. The affect loop hears nothing for the first two.
GENERATED_SECONDS, EXECUTED_SECONDS = (2.0, 12.0), (6.0, 10.0)
_TOUCHING = 0.01  # m


@dataclass(frozen=True)
class Trial:
    action: str
    affect: Affect
    seed: int
    model: Model = None
    physics: Conditions | None = None  # None for generated motion
    closed_loop: bool = True
    dominance: float = 0.0


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    relative: Array
    marked: bool
    signature: Array
    fell: bool
    feet_down: bool
    wave_hertz: float
    skate: float
    hand_inside: float
    frames_past_limits: int
    dominance: float = 0.0  # relative to the action


def run_trial(trial: Trial) -> Outcome:
    lead, seconds = GENERATED_SECONDS if trial.physics is None else EXECUTED_SECONDS
    arguments = trial.action, *trial.affect, lead + seconds, trial.seed
    if trial.physics is None:
        qpos, fell = generate(*arguments, trial.model, dominance=trial.dominance).qpos, False
    else:
        run = perform(*arguments, trial.closed_loop, trial.physics, trial.model, dominance=trial.dominance)
        qpos, fell = run.motion.qpos, run.fell
    settled, whole = Traits(qpos[round(lead * FPS) :]), Traits(qpos)
    cues, repertoire = frame_cues(qpos[round(lead * FPS) :]).mean(axis=0), load_priors(trial.model).repertoire
    mood = np.clip(repertoire.skills[trial.action].scale.mood(cues), -1, 1)
    return Outcome(
        trial,
        relative=mood[:2],
        marked=not fell and bool(CRITERIA[trial.action](settled)),
        signature=signature(settled),
        fell=fell,
        feet_down=whole.feet_down,
        wave_hertz=wave_hertz(settled),
        skate=foot_skate(whole),
        hand_inside=hand_inside(qpos),
        frames_past_limits=frames_past_limits(qpos),
        dominance=float(mood[2]),
    )


def foot_skate(traits: Traits) -> float:
    """The mean speed in m/s of heels and toes, between frames in which they are within 1 cm of the floor."""
    touching = traits.soles[..., UP] < _TOUCHING
    speeds = np.linalg.norm(np.diff(traits.soles[..., :UP], axis=0), axis=-1) * FPS
    return float(speeds[touching[1:] & touching[:-1]].mean())


def hand_inside(qpos: Array) -> float:
    """The share of frames in which a hand overlaps the head, trunk or a thigh at all."""
    return float((hand_clearance(qpos).min(axis=1) < 0).mean())


def frames_past_limits(qpos: Array) -> int:
    joints = qpos[:, body.ANGLES]
    too_fast = np.abs(np.diff(joints, axis=0, prepend=joints[:1])) * FPS > REFERENCE_SPEED_LIMIT
    return int(((joints < body.LOWER) | (joints > body.UPPER) | too_fast).any(axis=1).sum())
