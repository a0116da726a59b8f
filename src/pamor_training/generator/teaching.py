"""Teach a trained model one more action from a folder of clips, without the corpus.

A copy of the priors is tuned on the new action, and is grafted onto the model for that action alone. Nothing else
can be forgotten, so no step is spent on keeping it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from pamor_core.affect.cues import ENERGY, frame_cues
from pamor_core.affect.manner import EMOTIONS
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.io.onnx_model import OnnxModel
from pamor_core.language.stop_words import is_stop
from pamor_core.motion.actions import Action
from pamor_core.motion.motion import Motion
from pamor_core.motion.repertoire import GENERATOR_FORMAT_VERSION, GENERATOR_KIND, Repertoire, Skill
from pamor_core.motion.strikes import strikes
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.robot.rotations import to_euler
from pamor_core.text import text_encoder
from pamor_generator.model.features import HISTORY_FRAMES, LOG_RATE, to_features
from pamor_generator.model.priors import VARIATIONS, PriorInputs, Priors
from pamor_generator.plan.recipes import checked_path
from pamor_generator.settings import Guidance
from pamor_offline.formats.load import SUFFIXES
from pamor_offline.retarget.floor import on_floor
from pamor_offline.simulation.simulate import simulate
from pamor_training.corpus.build import skill_of
from pamor_training.corpus.captured import captured_loop
from pamor_training.corpus.labelled import TAIL_FRAMES, Clip, drawn_moods, label, restyle
from pamor_training.corpus.loop import Loop
from pamor_training.corpus.style import Limits
from pamor_training.corpus.takes import MOST_TAKES, Material, Take, planted
from pamor_training.corpus.wording import apart_from
from pamor_training.generator.calibration import shown_arousals
from pamor_training.generator.capture import recordings
from pamor_training.generator.examples import Examples
from pamor_training.generator.fitting import start_process
from pamor_training.generator.grafting import graft
from pamor_training.generator.model_file import export_generator, load_encoder, load_sampler
from pamor_training.generator.objectives import RATE, fit_denoiser

PERIOD = (0.8, 4.5)  # s, of the cycle that is cut from each clip
MOST_CLIPS = 50
_BATCH = 256  # windows
_NEW_SHARE = 0.95  # of the actions' windows
_VARIANTS = 160  # moods of each take, at most
_STEPS_PER_VARIANT = 4
_GESTURES = 40  # from the library
_MEASURED_SECONDS = 12.0
_MOST_RETIMING = 2.0  # times, either way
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
    labelled = label(material, min(_VARIANTS, math.ceil(steps / _STEPS_PER_VARIANT)))
    wording = text_encoder.load_encoder().embed([name, *phrases]).mean(axis=0)
    embedding = apart_from(wording, np.array([old.embedding for old in known.values()]))
    skill = skill_of(material, labelled, embedding)
    repertoire = replace(priors.repertoire, skills={**known, name: skill})

    device = start_process(0)
    sampler, encoder = load_sampler(base), load_encoder(base).to(device)
    with TemporaryDirectory() as scratch:
        expert, rewritten = Path(scratch, "expert.onnx"), Path(scratch, "base.onnx")
        if is_outdated := _format_version(base) < GENERATOR_FORMAT_VERSION:  # it lacks some of the expert's inputs
            export_generator(sampler, priors.repertoire, rewritten, priors.follows_plans, encoder)
        examples = _examples(priors, repertoire, name, labelled.clips, device)
        fit_denoiser(sampler.denoiser.to(device), encoder, examples, steps, RATE, None, batch_size=_BATCH)
        export_generator(sampler, repertoire, expert, priors.follows_plans)
        skill = replace(skill, shown_arousals=shown_arousals(Priors(expert), skill))
        repertoire = replace(repertoire, skills={**known, name: skill})
        graft(rewritten if is_outdated else base, expert, repertoire, name, output)


def _format_version(model: Path) -> int:
    return int(OnnxModel(model, GENERATOR_KIND, GENERATOR_FORMAT_VERSION).metadata["format_version"])


def _examples(priors: Priors, repertoire: Repertoire, name: str, clips: list[Clip], device: torch.device) -> Examples:
    """The new action, with the old ones to enter it from, and some of the library's gestures to lay over it."""
    rng, gestures = np.random.default_rng(0), list(shipped_gestures().values())
    replays = {
        old: [_replay(priors, skill, take, rng) for take in range(skill.takes)]
        for old, skill in priors.repertoire.skills.items()
    }
    emphasis = _NEW_SHARE / (1 - _NEW_SHARE) * sum(map(len, replays.values())) / len(clips)
    chosen = [gestures[index] for index in rng.permutation(len(gestures))[:_GESTURES]] if priors.follows_plans else []
    capture = [each for gesture in chosen for each in recordings(checked_path(gesture.recipe).qpos, walks=False)]
    return Examples(repertoire, {**replays, name: clips}, device, {name: emphasis}, capture)


def _material(name: str, phrases: tuple[str, ...], folder: Path, read: Callable[[Path], Motion]) -> Material:
    """A take from each of the first clips that the tracker can perform."""
    paths = sorted(path for path in folder.glob("*") if path.name.lower().endswith(SUFFIXES))
    if not 0 < len(paths) <= MOST_CLIPS:
        raise PamorError(f"{folder} must hold 1 to {MOST_CLIPS} clips (motions or videos), and has {len(paths)}")
    motions = [on_floor(read(path).resampled(FPS)) for path in paths]
    travels = bool(np.median([_pace(motion) for motion in motions]) > 0.2)
    material = Material(Action(name, phrases, travels), (), steps=False)
    loops = [_cycle(path, motion, travels) for path, motion in zip(paths, motions, strict=True)]
    for path, loop in zip(paths, _equally_lively(loops), strict=True):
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


def _cycle(path: Path, motion: Motion, travels: bool) -> Loop:
    try:
        return captured_loop(motion, PERIOD, travels)
    except PamorError as error:
        raise PamorError(f"{path.name}: {error}") from error


def _equally_lively(loops: list[Loop]) -> list[Loop]:
    """Retimed to their mean energy. On the scale that they share, a brisk one could otherwise never be calm."""
    cues = (frame_cues(loop.play(np.arange(_MEASURED_SECONDS * FPS) / FPS / loop.seconds)) for loop in loops)
    energies = np.log([each.mean(axis=0)[ENERGY] + 1e-6 for each in cues]).sum(axis=1)
    # Speed goes with the tempo, and acceleration with its square.
    tempos = np.exp((energies.mean() - energies) / 3).clip(1 / _MOST_RETIMING, _MOST_RETIMING)
    return [replace(loop, seconds=loop.seconds / tempo) for loop, tempo in zip(loops, tempos.tolist(), strict=True)]


def _pace(motion: Motion) -> float:
    """m/s from the first frame to the last, with a radian of turning counted as half a metre."""
    yaw = np.unwrap(to_euler(motion.qpos[:, body.QUATERNION])[:, 2])
    return float(np.hypot(*(motion.qpos[-1, :2] - motion.qpos[0, :2])) + abs(yaw[-1] - yaw[0]) / 2) / motion.seconds


def _replay(priors: Priors, skill: Skill, take: int, rng: np.random.Generator) -> Clip:
    """A clip like the corpus's: the model is run until it has settled, timed so that it is then at phase 0."""
    affect = np.hstack(drawn_moods(len(EMOTIONS) + 1, rng))[0]
    variation = rng.uniform(-1, 1, VARIATIONS)
    skill = replace(skill, shown_arousals=())  # a clip's label is the priors' own condition
    frames = to_features(np.stack([STANDING] * (HISTORY_FRAMES + 1)), 1.0)

    def window(phase: float) -> Array:
        conditions = PriorInputs(skill, take, affect, variation, phase)
        return priors.sample(frames[-HISTORY_FRAMES:], conditions, Guidance(), rng.standard_normal(priors.latent_size))

    rate = float(np.exp(window(0.0)[:, LOG_RATE].mean()))
    length = math.ceil(FPS / rate) + TAIL_FRAMES + 1
    for index in range(-_SETTLING_WINDOWS, math.ceil(length / WINDOW_FRAMES)):
        frames = np.concatenate([frames, window(index * WINDOW_FRAMES * rate / FPS)])
    return Clip(take, affect, variation, rate, frames[_SETTLING_WINDOWS * WINDOW_FRAMES :][:length].astype(np.float32))
