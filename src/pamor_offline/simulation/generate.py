"""Generate motion without ROS, through the classes that the generator node runs."""

import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from numbers import Integral, Real
from pathlib import Path

import numpy as np

from pamor_core.affect.choice import chosen_mood
from pamor_core.affect.point import Affect, Mood, checked_affect, checked_mood
from pamor_core.errors import PamorError
from pamor_core.gestures.recipe import parse_body_recipe
from pamor_core.motion.actions import STAND
from pamor_core.motion.limits import TOP_SPEED
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS, Window
from pamor_generator.model.priors import Priors
from pamor_generator.requests.director import WINDOW_PERIOD, Director
from pamor_generator.requests.reader import PromptReader
from pamor_generator.requests.routine_task import RoutineTask
from pamor_generator.settings import LARGEST_SEED, GeneratorSettings
from pamor_offline.simulation.style import Style

USUAL_SECONDS, MAX_SECONDS = 8.0, 3600.0
_STRIDE = round(WINDOW_PERIOD * FPS)  # frames
# From this time in s: what to do, and how. None leaves it as it is.
Step = tuple[float, str | None, Affect | Mood | None]
Model = str | Path | None
Files = str | Path | Sequence[str | Path]


class IgnoredWords(UserWarning):
    """Some words of a prompt had no effect."""


class Unfinished(UserWarning):
    """The motion ends before all that was asked for has been done."""


def generate(
    text: str | None = None,
    valence: float = 0.0,
    arousal: float = 0.0,
    seconds: float | None = None,
    seed: int = 0,
    model: Model = None,
    *,
    emotion: str | None = None,
    dominance: float | None = None,
    recipe: str | None = None,
    style: Motion | None = None,
    gestures: Files = (),
) -> Motion:
    """The G1 doing `text`, or a `recipe`, in a mood, from standing, at 20 Hz. A seed repeats.

    It lasts `seconds`: by default 8, or as long as the text takes. `style` is a clip whose carriage it takes, and whose
    mood too if none is given. `model` names a taught model, and `gestures` YAML files of your own. Words that have no
    effect raise a warning.
    """
    prompt, manner = checked_prompt(text, recipe), None if style is None else Style(style, load_priors(model))
    mood = given_mood(valence, arousal, dominance, emotion, manner)
    motion = generate_timeline([(0.0, prompt, mood)], seconds, seed, model, gestures, style=manner)
    return Motion(motion.qpos, FPS, prompt, mood.affect, mood.dominance)


def generate_timeline(
    steps: Sequence[Step],
    seconds: float | None,
    seed: int = 0,
    model: Model = None,
    gestures: Files = (),
    *,
    style: Style | None = None,
    expressive_idle: bool = False,
) -> Motion:
    """One motion through a series of commands. No robot need keep up with it, so its speed is not limited."""
    settings = replace(settings_for(seed, False, gestures), max_speed=TOP_SPEED, expressive_idle=expressive_idle)
    return play(Timeline(load_priors(model), steps, settings, style), None if seconds is None else frame_count(seconds))


class Timeline:
    """A director that gives itself its commands when they are due. Each interrupts the one before."""

    def __init__(
        self, priors: Priors, steps: Sequence[Step], settings: GeneratorSettings, style: Style | None = None
    ) -> None:
        self.director, self._style = Director(priors, settings), style
        # A user's files may have changed since the last call.
        reader = PromptReader.of(priors, settings) if settings.gestures else _shipped_reader(priors)
        self._steps = [
            (time, None if text is None else reader.routines.read(text), mood and checked_mood(*mood))
            for time, text, mood in sorted(steps, key=lambda step: step[0])[::-1]
        ]
        self._performance: RoutineTask | None = None

    def times(self, frames: int | None) -> Iterator[float]:
        """When each window is due, for that many frames; for None, for 8 s and until every command is finished."""
        for index in range(math.ceil((frames or MAX_SECONDS * FPS) / _STRIDE)):
            if frames is None and index * _STRIDE >= USUAL_SECONDS * FPS and not (self._steps or self._unfinished):
                return
            yield index * _STRIDE / FPS
        if (performance := self._unfinished) and performance.is_under_way:
            warnings.warn(f"The time ran out during: {performance.understood}", Unfinished, stacklevel=2)

    def advance(self, now: float) -> None:
        try:
            if self._performance and self._performance.advance(now):
                self._performance = None
        except PamorError as error:
            self._give_up(str(error))
            self.director.command(now, STAND)
        while self._steps and self._steps[-1][0] <= now + 1e-9:
            _, routine, mood = self._steps.pop()
            if routine:
                self._perform(now, RoutineTask(routine, self.director))
            self.director.target = mood or self.director.target

    def window(self, now: float) -> Window:
        director = self.director
        window = director.window(now)
        return (
            self._style.carried(window, None if director.is_gesturing else director.action) if self._style else window
        )

    def restart(self, reason: str) -> None:
        self._give_up(reason)
        self.director.restart()

    @property
    def _unfinished(self) -> RoutineTask | None:
        return self._performance if self._performance and self._performance.routine.ends else None

    def _perform(self, now: float, performance: RoutineTask) -> None:
        performance.check()
        if performance.ignored:
            words = " ".join(performance.ignored)
            warnings.warn(f"{performance.understood}; ignored: {words}", IgnoredWords, stacklevel=2)
        performance.start(now)
        self._performance = performance

    def _give_up(self, reason: str) -> None:
        if performance := self._unfinished:
            warnings.warn(f"{reason}, during: {performance.understood}", Unfinished, stacklevel=2)
        self._performance = None


def play(timeline: Timeline, frames: int | None) -> Motion:
    played = []
    for now in timeline.times(frames):
        timeline.advance(now)
        played.append(timeline.window(now).qpos[:_STRIDE])
    return Motion(np.concatenate(played)[:frames], FPS)


def checked_prompt(text: object, recipe: object) -> str:
    if recipe is None:
        return checked_text(text)
    if text is not None:
        raise PamorError("Give a text or a recipe, not both")
    return parse_body_recipe(checked_text(recipe)).text


def given_mood(
    valence: float, arousal: float, dominance: float | None, emotion: str | None, style: Style | None
) -> Mood:
    """Where none is given, the style's. An axis at 0 counts as not given, since that is its default."""
    affect = checked_affect(valence, arousal)
    mood = chosen_mood(emotion, affect.valence or None, affect.arousal or None, dominance)
    return mood or (style.mood if style else Mood())


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise PamorError(f"The prompt must be text, not {text!r}")
    return text


def frame_count(seconds: object) -> int:
    if not isinstance(seconds, Real) or not 1 / FPS <= float(seconds) <= MAX_SECONDS:
        raise PamorError(f"seconds must be a number from {1 / FPS} to {MAX_SECONDS:g}, not {seconds!r}")
    return round(float(seconds) * FPS)


def settings_for(seed: object, closed_loop: bool, gestures: Files = ()) -> GeneratorSettings:
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= LARGEST_SEED:
        raise PamorError(f"The seed must be a whole number from 0 to {LARGEST_SEED}, not {seed!r}")
    paths = [gestures] if isinstance(gestures, str | Path) else gestures
    return GeneratorSettings(seed=int(seed), closed_loop=closed_loop, gestures=",".join(map(str, paths)))


@cache
def load_priors(model: Model = None) -> Priors:
    return Priors(model)


@cache
def _shipped_reader(priors: Priors) -> PromptReader:
    return PromptReader.of(priors, GeneratorSettings())
