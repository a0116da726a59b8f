"""Teach a trained model one more action from a folder of clips, without the corpus.

The old actions are replayed from the model itself, so that it keeps them. It keeps plans by imitating its old self
on the gestures that ship.
"""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from rich.progress import track

from pamor_core.affect.manner import EMOTIONS
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.language.stop_words import is_stop
from pamor_core.motion.actions import Action
from pamor_core.motion.motion import Motion
from pamor_core.motion.repertoire import Repertoire, Skill
from pamor_core.motion.strikes import strikes
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.robot.rotations import to_euler
from pamor_generator.model.features import HISTORY_FRAMES, LOG_RATE, to_features
from pamor_generator.model.priors import (
    PLAN_FRAMES,
    VARIATIONS,
    PriorInputs,
    Priors,
)
from pamor_generator.plan.channels import VELOCITY, free_frames
from pamor_generator.plan.recipes import checked_path
from pamor_generator.settings import Guidance
from pamor_offline.formats.load import SUFFIXES
from pamor_offline.retarget.floor import on_floor
from pamor_offline.simulation.simulate import simulate
from pamor_training.corpus.build import skill_of
from pamor_training.corpus.captured import captured_loop
from pamor_training.corpus.labelled import TAIL_FRAMES, Clip, drawn_moods, label, restyle
from pamor_training.corpus.style import Limits
from pamor_training.corpus.takes import MOST_TAKES, Material, Take, planted
from pamor_training.corpus.wording import apart_from, sentence_embeddings
from pamor_training.generator.capture import CapturedClip, recordings
from pamor_training.generator.examples import Examples
from pamor_training.generator.fitting import start_process
from pamor_training.generator.model_file import export_generator, load_encoder, load_sampler
from pamor_training.generator.objectives import fit_denoiser
from pamor_training.generator.spans import mean_velocity

PERIOD = (0.8, 4.5)  # s, of the cycle that is cut from each clip
MOST_CLIPS = 50
_RATE = 5e-4
_NEW_SHARE = 0.3  # of the training windows
_VARIANTS, _REPLAYS = 120, 50  # moods of each new take, and of each old one
_SETTLING_WINDOWS = 4


def teach(
    name: str,
    folder: Path,
    output: Path,
    phrases: Sequence[str],
    base: Path,
    steps: int,
    read: Callable[[Path], Motion],
) -> None:
    """Write a model that knows `name` beside all that `base` knows."""
    priors, name = Priors(base), " ".join(name.lower().split())
    known = priors.repertoire.skills
    if not name.replace(" ", "").isalnum() or is_stop(name):
        raise PamorError(f"An action's name is words of letters and digits, and no stop word; {name!r} is not")
    if name in known:
        raise PamorError(f"The model already knows {name!r}; choose another name")
    material = _material(name, tuple(phrases), folder, read)
    labelled = label(material, _VARIANTS)
    embedding = apart_from(sentence_embeddings([material.action])[0], np.array([s.embedding for s in known.values()]))
    repertoire = Repertoire({**known, name: skill_of(material, labelled, embedding)}, priors.repertoire.absolute)

    device, rng = start_process(0), np.random.default_rng(0)
    clips = {
        old: [
            _replay(priors, skill, take, rng)
            for take in range(skill.takes)
            for _ in range(min(_REPLAYS, steps // 40 + 1))
        ]
        for old, skill in track(known.items(), "Replaying the old actions")
    }
    emphasis = _NEW_SHARE / (1 - _NEW_SHARE) * sum(map(len, clips.values())) / len(labelled.clips)
    capture, paced = _plan_replays(priors, steps // 20 + 1, rng) if priors.follows_plans else ([], {})
    examples = Examples(repertoire, {**clips, name: labelled.clips}, device, {name: emphasis}, capture, paced)
    sampler = load_sampler(base).to(device)
    teacher = copy.deepcopy(sampler.denoiser) if capture else None
    fit_denoiser(sampler.denoiser, load_encoder(base).to(device), examples, steps, _RATE, None, teacher=teacher)
    export_generator(sampler, repertoire, output, priors.follows_plans)


def _plan_replays(
    priors: Priors, count: int, rng: np.random.Generator
) -> tuple[list[CapturedClip], dict[str, list[Clip]]]:
    """What stands in for the capture: up to `count` of the library's gestures, and the gaits at lower speeds."""
    gestures = list(shipped_gestures().values())
    chosen = (gestures[index] for index in rng.permutation(len(gestures))[:count])
    capture = [each for gesture in chosen for each in recordings(checked_path(gesture.recipe).qpos, walks=False)]
    gaits = {name: skill for name, skill in priors.repertoire.skills.items() if skill.steps and skill.action.travels}
    paced: dict[str, list[Clip]] = {name: [] for name in gaits}
    for name, skill in gaits.items():
        for take in rng.integers(skill.takes, size=count // 10 + 1).tolist():
            plan = free_frames(len(PLAN_FRAMES))
            plan[:, VELOCITY] = rng.uniform(0.4, 1) * mean_velocity(_replay(priors, skill, take, rng))
            paced[name].append(_replay(priors, skill, take, rng, plan))
    return capture, paced


def _material(name: str, phrases: tuple[str, ...], folder: Path, read: Callable[[Path], Motion]) -> Material:
    """A take from each of the first clips that the tracker can perform."""
    paths = sorted(path for path in folder.glob("*") if path.name.lower().endswith(SUFFIXES))
    if not 0 < len(paths) <= MOST_CLIPS:
        raise PamorError(f"{folder} must hold 1 to {MOST_CLIPS} clips (motions or videos), and has {len(paths)}")
    motions = [on_floor(read(path).resampled(FPS)) for path in paths]
    travels = bool(np.median([_pace(motion) for motion in motions]) > 0.2)
    material = Material(Action(name, phrases, travels), (), steps=False)
    for path, motion in zip(paths, motions, strict=True):
        try:
            loop = captured_loop(motion, PERIOD, travels)
        except PamorError as error:
            raise PamorError(f"{path.name}: {error}") from error
        stays = not travels and np.ptp(loop.feet[..., :3], axis=0).max() < 0.06
        take = Take(planted(loop) if stays else loop, Limits(tempo=1.3 if stays else 1.15, amplitude=1.15))
        lively = restyle(material, take, np.array([0.0, 1.0, 0.0]))
        trial = Motion(lively.play(np.arange(8 * FPS) / FPS / lively.seconds), FPS)
        if simulate(trial).fell:
            print(f"{path.name}: left out, as the simulated robot falls")
            continue
        print(f"{path.name}: a cycle of {loop.seconds:.1f} s")
        action = replace(
            material.action,
            needs_legs=material.action.needs_legs or not stays or bool(np.ptp(take.loop.pelvis[:, 2]) > 0.05),
            steps=material.action.steps or not (stays or travels),
            strikes=material.action.strikes or strikes(trial),
        )
        material = Material(action, (*material.takes, take), steps=False)
        if len(material.takes) == MOST_TAKES:
            break
    if not material.takes:
        raise PamorError(f"The simulated robot falls on every clip in {folder}")
    return material


def _pace(motion: Motion) -> float:
    """m/s from the first frame to the last, with a radian of turning counted as half a metre."""
    yaw = np.unwrap(to_euler(motion.qpos[:, body.QUATERNION])[:, 2])
    return float(np.hypot(*(motion.qpos[-1, :2] - motion.qpos[0, :2])) + abs(yaw[-1] - yaw[0]) / 2) / motion.seconds


def _replay(priors: Priors, skill: Skill, take: int, rng: np.random.Generator, plan: Array | None = None) -> Clip:
    """A clip like the corpus's: the model is run until it has settled, timed so that it is then at phase 0."""
    affect = np.hstack(drawn_moods(len(EMOTIONS) + 1, rng))[0]
    variation = rng.uniform(-1, 1, VARIATIONS)
    skill = replace(skill, shown_arousals=())  # the priors learn their own conditions again, so the calibration holds
    frames = to_features(np.stack([STANDING] * (HISTORY_FRAMES + 1)), 1.0)

    def window(phase: float) -> Array:
        conditions = PriorInputs(skill, take, affect, variation, phase, plan)
        return priors.sample(frames[-HISTORY_FRAMES:], conditions, Guidance(), rng.standard_normal(priors.latent_size))

    rate = float(np.exp(window(0.0)[:, LOG_RATE].mean()))
    length = math.ceil(FPS / rate) + TAIL_FRAMES + 1
    for index in range(-_SETTLING_WINDOWS, math.ceil(length / WINDOW_FRAMES)):
        frames = np.concatenate([frames, window(index * WINDOW_FRAMES * rate / FPS)])
    return Clip(take, affect, variation, rate, frames[_SETTLING_WINDOWS * WINDOW_FRAMES :][:length].astype(np.float32))
