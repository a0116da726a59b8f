"""Generate motion without ROS, through the classes that the generator node runs."""

import warnings
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral, Real
from operator import itemgetter
from pathlib import Path

import numpy as np

from pamor_core.affect.choice import chosen_mood
from pamor_core.affect.point import Affect, Mood, checked_affect, checked_mood
from pamor_core.affect.scales import mean_cues
from pamor_core.arrays import Array
from pamor_core.commands.commands import Command
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.gestures.recipe import parse_body_recipe
from pamor_core.motion.limits import TOP_SPEED
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_generator.settings import LARGEST_SEED, GeneratorSettings
from pamor_offline.simulation.aiming import nearest_command
from pamor_offline.simulation.stack import Model as Model
from pamor_offline.simulation.stack import OfflineStack
from pamor_offline.simulation.stack import load_priors as load_priors
from pamor_offline.simulation.style import Style

USUAL_SECONDS, MAX_SECONDS = 8.0, 3600.0
RELATIVE, ABSOLUTE = "relative", "absolute"
WITHIN_REACH = 0.15  # of an absolute mood, on either axis
_SHORTEST_REHEARSAL = 2.0  # s
_ROUNDING = 1e-9  # s
# From this time in s: what to do, and how. None leaves it as it is.
Step = tuple[float, str | Command | None, Affect | Mood | None]
Files = str | Path | Sequence[str | Path]


class IgnoredWords(UserWarning):
    """Some words of a prompt had no effect."""


class Unfinished(UserWarning):
    """The motion ends before all that was asked for has been done."""


class OutOfReach(UserWarning):
    """The action cannot have that mood on the absolute scale, as a jog cannot be still."""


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
    scale: str = RELATIVE,
) -> Motion:
    """The G1 doing `text`, or a `recipe`, in a mood, from standing, at 20 Hz. A seed repeats.

    It lasts `seconds`: by default 8, or as long as the text takes. `style` is a clip whose carriage it takes, and whose
    mood too if none is given. `model` names a taught model, and `gestures` YAML files of your own. Words that have no
    effect raise a warning. Valence and arousal are relative to the action, or with `scale="absolute"`, on the paper's
    one scale for all motion.
    """
    prompt, manner = checked_prompt(text, recipe), None if style is None else Style(style, load_priors(model))
    mood = given_mood(valence, arousal, dominance, emotion, manner)
    command = on_scale(scale, prompt, mood, seconds, model, gestures)
    motion = generate_timeline([(0.0, prompt, command)], seconds, seed, model, gestures, style=manner)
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
    settings = replace(settings_for(seed, False, gestures, model), max_speed=TOP_SPEED, expressive_idle=expressive_idle)
    stack = OfflineStack(settings, style=style)
    follow(stack, steps, seconds)
    return Motion(stack.generated.qpos[: None if seconds is None else frame_count(seconds)], FPS)


def on_scale(scale: str, prompt: str, mood: Mood, seconds: float | None, model: Model, gestures: Files = ()) -> Mood:
    """The relative mood in which `prompt` measures as `mood` on that scale. It warns if the action cannot get there."""
    if scale == RELATIVE:
        return mood
    if scale != ABSOLUTE:
        raise PamorError(f"The scale is {RELATIVE!r} or {ABSOLUTE!r}, not {scale!r}")
    frames = None if seconds is None else frame_count(seconds)
    rehearsal = None if frames is None else min(max(frames / FPS, _SHORTEST_REHEARSAL), USUAL_SECONDS)

    def measured(affect: Array) -> Array:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the performance itself gives them
            tried = Mood(affect.item(0), affect.item(1), mood.dominance)
            motion = generate_timeline([(0.0, prompt, tried)], rehearsal, 0, model, gestures)
        return np.clip(load_priors(model).repertoire.absolute.affect(mean_cues(motion)), -1, 1)

    relative, reached = nearest_command(measured, np.array(mood.affect))
    if np.abs(reached - mood.affect).max() > WITHIN_REACH:
        nearest = f"valence {reached[0]:.2f} and arousal {reached[1]:.2f}"
        warnings.warn(f"On the absolute scale, {prompt!r} comes no nearer than {nearest}", OutOfReach, stacklevel=3)
    return Mood(relative.item(0), relative.item(1), mood.dominance)


def follow(stack: OfflineStack, steps: Sequence[Step], seconds: float | None) -> None:
    """Give each command when it is due, for `seconds`; for None, for 8 s and until every command has finished."""
    end = MAX_SECONDS if seconds is None else frame_count(seconds) / FPS
    due = deque(sorted(((at, text, mood and checked_mood(*mood)) for at, text, mood in steps), key=itemgetter(0)))
    finite = ""  # the id of the command in hand, if it has an end
    while stack.now < end - _ROUNDING and (seconds or stack.now < USUAL_SECONDS - _ROUNDING or due or finite):
        while due and due[0][0] <= stack.now + _ROUNDING:
            _, text, mood = due.popleft()
            stack.director.target = mood or stack.director.target
            finite = finite if text is None else _told(stack, text)
        stack.tick()
        if finite and (result := stack.results[finite]).is_final:
            finite = ""
            if result.status is Status.INTERRUPTED:
                warnings.warn(f"{result.reason}, during: {result.understood}", Unfinished, stacklevel=2)
    for job in stack.executive.running:
        if finite and job.task.remainder():
            warnings.warn(f"The time ran out during: {job.task.understood}", Unfinished, stacklevel=2)


def _told(stack: OfflineStack, text: str | Command) -> str:
    """The request's id, if it will end by itself."""
    result = stack.tell(text)
    if result.ignored:
        warnings.warn(f"{result.understood}; ignored: {' '.join(result.ignored)}", IgnoredWords, stacklevel=2)
    return "" if stack.executive.latest and stack.executive.latest.task.is_endless else result.id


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


def settings_for(seed: object, closed_loop: bool, gestures: Files = (), model: Model = None) -> GeneratorSettings:
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= LARGEST_SEED:
        raise PamorError(f"The seed must be a whole number from 0 to {LARGEST_SEED}, not {seed!r}")
    paths = [gestures] if isinstance(gestures, str | Path) else gestures
    return GeneratorSettings(
        model=str(model or ""), seed=int(seed), closed_loop=closed_loop, gestures=",".join(map(str, paths))
    )
