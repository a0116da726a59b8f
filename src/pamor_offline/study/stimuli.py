"""Films the simulated robot doing each action in each emotion, under names that give nothing away."""

import secrets
from pathlib import Path

from rich.progress import track

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_core.text.words import normalise
from pamor_generator.model.priors import Priors
from pamor_generator.requests.director import Director
from pamor_generator.requests.reader import reader_of
from pamor_generator.settings import GeneratorSettings
from pamor_offline.render.film import checked_size
from pamor_offline.render.g1 import render
from pamor_offline.simulation.generate import Step, load_priors, settings_for
from pamor_offline.simulation.perform import perform_timeline
from pamor_offline.study.design import Design
from pamor_offline.study.key import CONTROL, KEY, RANKS, STIMULI, Stimulus, StudyKey, read_key

IDLE = "idle"  # as an action: the expressive idle, as the mood arrives
MOST_STIMULI, MOST_EMOTIONS, LONGEST_SECONDS = 2000, 24, 60.0
_LEAD_IN = 2.5  # s of standing that are not shown, in which the robot takes on the mood's posture


def make_study(folder: Path, design: Design) -> StudyKey:
    """Begin a study in a new or empty folder, or film what an interrupted one of the same design still lacks."""
    key = _key_of(design)
    if (folder / KEY).exists():
        wanted, key = key, read_key(folder)
        if _contents(key) != _contents(wanted):
            raise PamorError(f"{folder} holds a study of another design. Give the same options, or another folder")
    elif folder.exists() and (not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())):
        raise PamorError(f"Cannot make a study in {folder}: it must be a new or empty folder")
    else:
        key.save(folder)
    for name in track(key.missing(folder), "Filming", transient=True):
        stimulus = key.stimuli[name]
        mood = Mood(*key.emotions.get(stimulus.emotion, ()))
        render(executed(stimulus, mood, design.seconds, design.model), folder / STIMULI / name, design.size)
    return key


def executed(stimulus: Stimulus, mood: Mood, seconds: float, model: str | None = None) -> Motion:
    """What the simulated robot does, with the affect loop closed."""
    is_idle = stimulus.action == IDLE
    steps: list[Step] = [(_LEAD_IN, None, mood)] if is_idle else [(0.0, None, mood), (_LEAD_IN, stimulus.action, None)]
    run = perform_timeline(steps, _LEAD_IN + seconds, stimulus.seed, model=model, expressive_idle=is_idle)
    if run.fell:
        raise PamorError(
            f"The robot fell in {stimulus.action!r}, {stimulus.emotion}, with seed {stimulus.seed}. "
            "Make the study in another folder, with another seed or without that action"
        )
    return Motion(run.motion.qpos[round(_LEAD_IN * FPS) :], FPS)


def _key_of(design: Design) -> StudyKey:
    """Refuses whatever is wrong with the design now, and not after minutes of filming."""
    actions = _once_each([" ".join(action.lower().split()) for action in design.actions], "action")
    words = _once_each([normalise(word) for word in design.emotions], "emotion")
    if not actions or not RANKS < len(words) <= MOST_EMOTIONS:
        raise PamorError(f"A study needs an action, and {RANKS + 1} to {MOST_EMOTIONS} emotions")
    if not 1 <= len(actions) * (len(words) + 1) * design.takes <= MOST_STIMULI:
        raise PamorError(f"A study needs at least one take, and has at most {MOST_STIMULI} stimuli")
    if not 1 <= design.seconds <= LONGEST_SECONDS:
        raise PamorError(f"A stimulus lasts from 1 to {LONGEST_SECONDS:g} s, not {design.seconds:g}")
    emotions = dict(zip(words, map(Emotions().mood, words), strict=True))
    if flat := [word for word, mood in emotions.items() if not any(mood.affect)]:
        raise PamorError(f"{flat[0]!r} has no valence or arousal. The {CONTROL} control is added to every study")
    _check_actions(actions, load_priors(design.model), settings_for(design.seed, True))
    takes = [(action, take) for take in range(design.takes) for action in actions]
    stimuli = {
        secrets.token_hex(8) + (".png" if design.sheets else ".mp4"): Stimulus(action, emotion, design.seed + index)
        for index, (action, _) in enumerate(takes)
        for emotion in (*words, CONTROL)
    }
    size = design.size and list(checked_size(design.size))
    options = {"seconds": design.seconds, "size": size, "sheets": design.sheets, "model": design.model}
    return StudyKey({word: list(mood) for word, mood in emotions.items()}, stimuli, options)


def _check_actions(actions: list[str], priors: Priors, settings: GeneratorSettings) -> None:
    """A word that is ignored, or a mood in the prompt, would make the key say what the film does not show."""
    reader, director = reader_of(priors, settings), Director(priors, settings)
    for action in actions:
        if action == IDLE:
            if not priors.follows_plans:
                raise PamorError(f"The model {priors.path} has no {IDLE}, as it was trained without plans")
            continue
        routine = reader.read(action)
        if routine.ignored:
            raise PamorError(f"In the action {action!r}, these words have no effect: {' '.join(routine.ignored)}")
        if any(director.check(intent).mood for intent in routine.intents):
            raise PamorError(f"The action {action!r} names a mood, which would take the place of the study's emotions")


def _once_each(names: list[str], kind: str) -> list[str]:
    if twice := [name for name in names if names.count(name) > 1]:
        raise PamorError(f"The {kind} {twice[0]!r} is given twice")
    return names


def _contents(key: StudyKey) -> tuple[object, ...]:
    return list(key.emotions), sorted(key.stimuli.values()), key.options
