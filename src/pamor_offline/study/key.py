"""A study's folder, and the key that says what each stimulus shows. Raters never get the key."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from pamor_core.errors import PamorError
from pamor_core.io.files import atomic_path

KEY, STIMULI, ANSWERS = "key.json", "stimuli", "answers.jsonl"
UNFINISHED = "answers.unfinished"  # what crashes left of answers
CONTROL = "neutral"
RANKS = 3  # how many words a rater chooses
FORMAT_VERSION = 1
_FILE_NAME = re.compile(r"[0-9a-f]+\.(mp4|png)")


class Stimulus(NamedTuple):
    action: str
    emotion: str
    seed: int


@dataclass(frozen=True)
class StudyKey:
    emotions: dict[str, list[float]]  # the words that raters choose from, with the affect that each commanded
    stimuli: dict[str, Stimulus]  # by file name
    options: Mapping[str, object]  # whatever else shaped the stimuli

    def save(self, folder: Path) -> None:
        stimuli = {name: stimulus._asdict() for name, stimulus in self.stimuli.items()}
        content = {"format_version": FORMAT_VERSION, **asdict(self), "stimuli": stimuli}
        with atomic_path(folder / KEY) as scratch:
            scratch.write_text(json.dumps(content, indent=1) + "\n")

    def missing(self, folder: Path) -> list[str]:
        """The stimuli that have no file yet, in an order that says nothing of what they show."""
        return [name for name in sorted(self.stimuli) if not (folder / STIMULI / name).is_file()]


def read_key(folder: Path) -> StudyKey:
    path = folder / KEY
    if not path.is_file():
        raise PamorError(f"{folder} is not a study, as it has no {KEY}. `pamor study make {folder}` makes one")
    try:
        content = json.loads(path.read_bytes())
        if content["format_version"] != FORMAT_VERSION:
            raise PamorError(f"{path} has format {content['format_version']!r}, and this pamor reads {FORMAT_VERSION}")
        emotions = {word: [float(v), float(a), *map(float, d)] for word, (v, a, *d) in content["emotions"].items()}
        stimuli = {name: Stimulus(**fields) for name, fields in content["stimuli"].items()}
        if len(emotions) < RANKS or not stimuli:
            raise ValueError("it lists too few emotions or stimuli")
        for name, stimulus in stimuli.items():
            if not _FILE_NAME.fullmatch(name) or stimulus.emotion not in (*emotions, CONTROL):
                raise ValueError(f"see the stimulus {name!r}")
        return StudyKey(emotions, stimuli, dict(content["options"]))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise PamorError(f"{path} is damaged ({error}). Restore it from a copy: it cannot be made again") from error
