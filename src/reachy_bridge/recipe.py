"""The recipe language: `go D key=value ...`, `hold D [E=value]` and `osc D channel amplitude period [E=value]`."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from pamor_core.errors import PamorError
from reachy_bridge.pose import BODY, EAR_LEFT, EAR_RIGHT, PITCH, ROLL, YAW, Z

MAX_SECONDS = 30.0
MAX_CHARACTERS = 4000


class Key(NamedTuple):
    meaning: str
    low: float
    high: float
    channels: tuple[int, ...] = ()


ENERGY = "E"
KEYS = {
    "e": Key("the droop of both ears in degrees", -25, 175, (EAR_RIGHT, EAR_LEFT)),
    "eR": Key("the right ear's droop in degrees", -25, 175, (EAR_RIGHT,)),
    "eL": Key("the left ear's droop in degrees", -25, 175, (EAR_LEFT,)),
    "p": Key("pitch in degrees", -30, 30, (PITCH,)),
    "r": Key("roll in degrees", -25, 25, (ROLL,)),
    "y": Key("yaw in degrees", -50, 50, (YAW,)),
    "z": Key("height in mm", -25, 25, (Z,)),
    "b": Key("body yaw in degrees", -60, 60, (BODY,)),
    ENERGY: Key("energy in degrees", 0, 12),
}
DURATION = Key("a duration in seconds", 0.05, 10)
PERIOD = Key("a period in seconds", 0.3, 60)
FORMS = {"go": "go D key=value ...", "hold": "hold D [E=value]", "osc": "osc D channel amplitude period [E=value]"}

# Case matters only between e and E.
_SPELLINGS = {name.lower(): name for name in KEYS if name.lower() != "e"}
_TOKEN = re.compile(r"[^\s=]+(?:\s*=\s*[^\s=]*)?|=")


class Oscillation(NamedTuple):
    channels: tuple[int, ...]
    amplitude: float
    period: float


@dataclass(frozen=True)
class Segment:
    seconds: float
    targets: dict[int, float]  # by channel
    energy: float | None
    oscillation: Oscillation | None


@dataclass(frozen=True)
class Recipe:
    text: str
    segments: tuple[Segment, ...]


class RecipeError(PamorError):
    """Names the segment, the column and the token, and shows a caret under it."""


class _Token(NamedTuple):
    text: str
    recipe: str
    start: int
    segment: int

    def error(self, problem: str) -> RecipeError:
        left = max(self.start - 50, 0)
        excerpt = "".join(c if c.isprintable() else " " for c in self.recipe[left : self.start + 40])
        caret = " " * (self.start - left) + "^" * min(len(self.text), 40)
        place = f"Recipe segment {self.segment}, column {self.start + 1}, at {self.text[:40]!r}"
        return RecipeError(f"{place}: {problem}\n  {excerpt}\n  {caret}")

    def number(self, key: Key, text: str | None = None) -> float:
        try:
            value = float((self.text if text is None else text).replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            value = math.nan
        if not key.low <= value <= key.high:
            raise self.error(f"expected {key.meaning}, a number from {key.low:g} to {key.high:g}")
        return value


def looks_like_recipe(text: str) -> bool:
    """Whether text is meant as a recipe, though perhaps a malformed one, and not as a prompt."""
    return re.search(r"[|=]|^\s*(osc\b|(go|hold)\s+-?[\d.]+\s*$)", text[:MAX_CHARACTERS], re.IGNORECASE) is not None


def parse_recipe(text: str) -> Recipe:
    """Segments are joined by `|` or by line breaks."""
    if len(text) > MAX_CHARACTERS:
        raise RecipeError(f"A recipe has at most {MAX_CHARACTERS} characters, not {len(text)}")
    segments: list[Segment] = []
    for part in re.finditer(r"[^|\r\n\ufeff]+", text):
        found = _TOKEN.finditer(text, part.start(), part.end())
        if tokens := [_Token(match[0], text, match.start(), len(segments) + 1) for match in found]:
            segments.append(_segment(*tokens))
            if sum(segment.seconds for segment in segments) > MAX_SECONDS + 1e-9:
                raise tokens[1].error(f"this takes the recipe past its limit of {MAX_SECONDS:g} s")
    if not segments:
        raise RecipeError("The recipe is empty. An example: go 0.5 e=0 p=-8 | osc 2 r 10 1 E=3 | hold 1")
    return Recipe(text.strip(), tuple(segments))


def _segment(first: _Token, *rest: _Token) -> Segment:
    verb = first.text.lower()
    if verb not in FORMS:
        raise first.error(f"expected one of {', '.join(FORMS)}")
    positional = 4 if verb == "osc" else 1
    if len(rest) < positional:
        raise (first, *rest)[-1].error(f"the segment ends too soon; its form is {FORMS[verb]}")
    seconds = rest[0].number(DURATION)
    oscillation = _oscillation(*rest[1:positional]) if verb == "osc" else None
    targets: dict[int, float] = {}
    energy = None
    for token in rest[positional:]:
        name, equals, value = token.text.partition("=")
        name = _SPELLINGS.get(name.strip().lower(), name.strip())
        if not equals or (verb != "go" and name != ENERGY):
            raise token.error(f"the form is {FORMS[verb]}")
        if name not in KEYS:
            raise token.error(f"expected one of the keys {', '.join(KEYS)}")
        number = token.number(KEYS[name], value)
        targets |= dict.fromkeys(KEYS[name].channels, number)
        energy = number if name == ENERGY else energy
    return Segment(seconds, targets, energy, oscillation)


def _oscillation(channel: _Token, amplitude: _Token, period: _Token) -> Oscillation:
    key = KEYS.get(_SPELLINGS.get(channel.text.lower(), channel.text))
    if key is None or not key.channels:
        raise channel.error(f"expected one of the channels {', '.join(name for name in KEYS if name != ENERGY)}")
    size = amplitude.number(Key("an amplitude", -key.high, key.high))
    return Oscillation(key.channels, size, period.number(PERIOD))
