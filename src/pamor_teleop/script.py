"""A script is a YAML list of steps, each with how long it lasts and what changes as it begins."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pamor_core.affect.choice import chosen_mood
from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Affect, Mood
from pamor_core.commands.commands import Command, Perform, Stop
from pamor_core.errors import PamorError
from pamor_core.gestures.library import Gesture
from pamor_core.io.files import LAUNCH
from pamor_core.io.user_files import read_yaml
from pamor_core.language.intent import Interpreter
from pamor_core.language.routine_reader import RoutineReader
from pamor_core.motion.actions import ACTIONS, STAND, Action
from pamor_teleop.fields import read_fields
from pamor_teleop.prompts import command_for

TOUR = LAUNCH / "tour.yaml"
MIN_STEP_SECONDS = 0.1
MAX_SECONDS = 3600.0


class Step(NamedTuple):
    """None leaves the action or the affect as it was."""

    at: float  # s from the start
    text: str | None  # an action's name, or the prompt itself where it says more than that
    affect: Affect | None


@dataclass(frozen=True)
class Script:
    steps: tuple[Step, ...]
    seconds: float
    dominances: Mapping[Step, float] = field(default_factory=dict)  # of the steps that have one

    def mood(self, step: Step) -> Mood | None:
        return None if step.affect is None else Mood(*step.affect, self.dominances.get(step, 0.0))

    def command(self, step: Step) -> Command | None:
        """A step's own "stop" only stands, since a stop would end the script."""
        command = None if step.text is None else command_for(step.text)
        return Perform(STAND) if command == Stop() else command


def load_script(
    path: str | Path,
    emotions: Emotions | None = None,
    actions: Mapping[str, Action] = ACTIONS,
    gestures: Mapping[str, Gesture] | None = None,
) -> Script:
    """Every prompt and word is resolved here, so a mistake in the last step shows before the robot moves."""
    content = read_yaml(Path(path))
    if not isinstance(content, list) or not any(content):
        raise PamorError(f"{path} must be a list of steps, such as '- {{text: wave, emotion: happy, seconds: 6}}'")
    reader, emotions = RoutineReader(Interpreter(actions, gestures)), emotions or Emotions()
    steps, dominances, at, mood = [], {}, 0.0, Mood()
    for number, entry in enumerate((entry for entry in content if entry is not None), 1):
        try:
            fields = read_fields(entry, "It", ("seconds", "text", "emotion", *Mood._fields))
            seconds = _seconds(fields)
            if at + seconds > MAX_SECONDS:
                raise PamorError(f"A script lasts at most {MAX_SECONDS:g} s")
            text = _prompt(_words(fields, "text"), reader) if "text" in fields else None
            chosen = _mood(fields, mood, emotions)
        except PamorError as error:
            raise PamorError(f"{path}, step {number}: {error}") from error
        steps.append(Step(at, text, chosen.affect if chosen else None))
        if chosen and chosen.dominance:
            dominances[steps[-1]] = chosen.dominance
        at, mood = round(at + seconds, 6), chosen or mood
    return Script(tuple(steps), at, dominances)


def _prompt(text: str, reader: RoutineReader) -> str:
    routine = reader.read(text)
    intent = routine.intents[0]
    return intent.name if intent.action and routine.understood == intent.name and intent.tempo == 1 else text


def _seconds(fields: dict[str, Any]) -> float:
    if "seconds" not in fields:
        raise PamorError("It needs 'seconds', how long it lasts")
    if (seconds := _number(fields, "seconds")) < MIN_STEP_SECONDS:
        raise PamorError(f"It must last at least {MIN_STEP_SECONDS} s, not {seconds:g}")
    return seconds


def _mood(fields: dict[str, Any], before: Mood, emotions: Emotions) -> Mood | None:
    valence, arousal, dominance = (_number(fields, axis) if axis in fields else None for axis in Mood._fields)
    emotion = _words(fields, "emotion") if "emotion" in fields else None
    return chosen_mood(emotion, valence, arousal, dominance, before, emotions)


def _words(fields: dict[str, Any], name: str) -> str:
    if not isinstance(value := fields[name], str):
        raise PamorError(f"{name} must be words")
    return value


def _number(fields: dict[str, Any], name: str) -> float:
    if not isinstance(value := fields[name], int | float | str):
        raise PamorError(f"{name} must be one number")
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise PamorError(f"{name} must be a number such as 0.5, not {str(value)[:40]!r}")
    return number
