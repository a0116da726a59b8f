"""The gestures that ship with pamor, and users' own. A gesture is a name, some phrases, and a recipe or a clip."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

from pamor_core.errors import PamorError
from pamor_core.gestures.recipe import BodyRecipe, parse_body_recipe
from pamor_core.gestures.shown import shown_recipe
from pamor_core.io.user_files import read_yaml
from pamor_core.language.stop_words import is_stop
from pamor_core.motion.actions import ACTIONS
from pamor_core.text.words import checked_text, normalise

MAX_USER_GESTURES = 500
NEEDS = ("arms", "trunk", "legs")
_FIELDS = ("say", "do", "clip", "needs")
_FORM = "a gesture is a name with `do:` or `clip:` and, if you like, `say:` and `needs:` indented under it"
_NAMES_A_HAND = re.compile(r"\b(?:left|right|both)\s*=", re.IGNORECASE)  # far quicker than parsing every recipe
# A smaller part for the trunk or legs only colours what the hands do.
_TELLING_DEGREES, _TELLING_CROUCH = 25.0, 0.1


@dataclass(frozen=True)
class Gesture:
    name: str
    group: str
    phrases: tuple[str, ...] = field(repr=False)  # the name comes first
    text: str  # the recipe, or the name of the clip
    stated_needs: str | None = field(default=None, repr=False)
    shown: BodyRecipe | None = field(default=None, repr=False)  # in the clip

    @cached_property
    def recipe(self) -> BodyRecipe:
        return self.shown or parse_body_recipe(self.text)

    @property
    def uses_a_hand(self) -> bool:
        return any(self.shown.hands_used) if self.shown else bool(_NAMES_A_HAND.search(self.text))

    @cached_property
    def needs(self) -> str:
        """The most that it cannot do without: "arms", "trunk" or "legs". Unless stated, the recipe decides."""
        if self.stated_needs:
            return self.stated_needs
        trunks = [key.trunk for key in self.recipe.keyframes]
        if max(trunk.crouch for trunk in trunks) >= _TELLING_CROUCH:
            return "legs"
        bent = max(abs(angle) for trunk in trunks for angle in (trunk.turn, trunk.lean, trunk.tilt))
        return "trunk" if bent >= _TELLING_DEGREES or not any(self.recipe.hands_used) else "arms"


@cache
def shipped_gestures() -> dict[str, Gesture]:
    """By name. Each file beside this one is a group."""
    return {
        name: Gesture(name, path.stem, (name, *_phrases(entry["say"])), entry["do"], entry.get("needs"))
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
        for name, entry in yaml.load(path.read_bytes(), yaml.CSafeLoader).items()
    }


def load_gestures(paths: Iterable[str | Path] = ()) -> dict[str, Gesture]:
    """The shipped gestures and those of users' files, by name.

    A user's gesture replaces a shipped one of the same name, and takes from the others any phrase that it lists.
    A PamorError names every gesture that has a mistake.
    """
    own: dict[str, Gesture] = {}
    owners = {
        normalise(phrase): f"the action {name!r}" for name in ACTIONS for phrase in (name, *ACTIONS[name].phrases)
    }
    mistakes: list[str] = []
    for path in paths:
        for gesture in _read_gestures(path, mistakes):
            for phrase in gesture.phrases:
                if phrase in owners:
                    mistakes.append(f"{path}, gesture {gesture.name!r}: {phrase!r} already means {owners[phrase]}")
                owners[phrase] = f"the gesture {gesture.name!r} of {path}"
            own[gesture.name] = gesture
    if mistakes:
        raise PamorError("\n".join(mistakes))
    taken = {phrase for gesture in own.values() for phrase in gesture.phrases}
    return {name: _without(gesture, taken) for name, gesture in shipped_gestures().items() if name not in taken} | own


def _read_gestures(path: str | Path, mistakes: list[str]) -> list[Gesture]:
    """The sound gestures of a user's file, with names and phrases normalised. The others are added to `mistakes`."""
    entries = read_yaml(path)
    if not isinstance(entries, dict) or not entries:
        raise PamorError(f"{path} holds no gestures: {_FORM}")
    if len(entries) > MAX_USER_GESTURES:
        raise PamorError(f"{path} has {len(entries)} gestures, and the limit is {MAX_USER_GESTURES}")
    gestures = []
    for name, entry in entries.items():
        try:
            gestures.append(_user_gesture(name, entry, Path(path).expanduser()))
        except PamorError as error:
            mistakes.append(f"{path}, gesture {name!r}: {error}")
    return gestures


def _user_gesture(name: Any, entry: Any, path: Path) -> Gesture:
    entry = {"do": entry} if isinstance(entry, str) else entry
    if not isinstance(entry, dict):
        raise PamorError(_FORM)
    fields = {str(key).strip().lower(): value for key, value in entry.items()}
    if len(fields) < len(entry):
        raise PamorError("a field is given twice")
    if unknown := [key for key in fields if key not in _FIELDS]:
        raise PamorError(f"{unknown[0]!r} is not one of the fields {', '.join(_FIELDS)}")
    needs = None if fields.get("needs") is None else normalise(str(fields["needs"]))
    if needs not in (None, *NEEDS):
        raise PamorError(f"`needs` must be one of {', '.join(NEEDS)}, not {fields['needs']!r}")
    phrases = [name, *_phrases(fields.get("say"))]
    if odd := [phrase for phrase in phrases if not isinstance(phrase, str)]:
        raise PamorError(f"YAML reads a name or phrase here as {odd[0]!r}, not as text; put it in quotes")
    plain = tuple(dict.fromkeys(checked_text(phrase, "phrase") for phrase in phrases))
    if stops := [phrase for phrase in plain if is_stop(phrase)]:
        raise PamorError(f"{stops[0]!r} holds a stop word or a negation, so it would stop the robot; word it otherwise")
    if "clip" not in fields:
        return Gesture(plain[0], path.stem, plain, _written(fields.get("do")).text, needs)
    if "do" in fields or not isinstance(fields["clip"], str):
        raise PamorError("`clip` stands in place of `do`, and names a motion file, such as: wave.npz")
    shown = shown_recipe(path.parent / Path(fields["clip"].strip()).expanduser())
    return Gesture(plain[0], path.stem, plain, shown.text, needs, shown)


def _written(text: Any) -> BodyRecipe:
    if isinstance(text, list) and all(isinstance(segment, str) for segment in text):
        text = " | ".join(text)
    if not isinstance(text, str):
        raise PamorError("`do` must be a recipe, such as: go 0.8 right=chest | hold 1. `clip` names a motion file")
    return parse_body_recipe(text)


def _phrases(say: Any) -> list[Any]:
    """From a list, or from text with commas, semicolons or line breaks between the phrases."""
    if isinstance(say, str):
        return [phrase.strip() for phrase in say.replace(";", ",").replace("\n", ",").split(",") if phrase.strip()]
    return [phrase for phrase in (say if isinstance(say, list) else [say]) if phrase is not None]


def _without(gesture: Gesture, taken: set[str]) -> Gesture:
    if not taken:
        return gesture
    phrases = tuple(phrase for phrase in gesture.phrases if normalise(phrase) not in taken)
    return Gesture(gesture.name, gesture.group, phrases, gesture.text, gesture.stated_needs)
