"""All that a prompt can name, actions and gestures alike, and the phrases that name it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import yaml

from pamor_core.gestures.library import Gesture, shipped_gestures
from pamor_core.language.tokens import plain_tokens
from pamor_core.motion.actions import ACTIONS, Action
from pamor_core.text.lexicon import senses

IMPOSSIBLE = ""  # in place of a name, for what the robot cannot do
ONCE = " once"  # ends the name of the gesture that performs a looping action once


class Catalogue:
    """`known` has the shipped actions that `actions` lacks too, so that they are refused and not mistaken."""

    def __init__(self, actions: Mapping[str, Action], gestures: Mapping[str, Gesture] | None) -> None:
        self.actions, self._gestures = actions, gestures
        self.known = {**ACTIONS, **actions}
        self.taught = [name for name in actions if name not in ACTIONS]
        self.guarded = {name for name, action in self.known.items() if action.is_hazardous}
        # Later entries win: an action over an impossible request, a taught one over a shipped one, a name over all.
        self._overruling = _phrases({name: actions[name] for name in self.taught})
        self._overruling |= {plain_tokens(name): name for name in self.known}
        self.action_phrases = _shipped_actions() | _phrases(actions) | self._overruling

    @cached_property
    def gestures(self) -> dict[str, Gesture]:
        gestures = shipped_gestures() if self._gestures is None else self._gestures
        return {name: gesture for name, gesture in gestures.items() if name not in self.known}

    @cached_property
    def phrases(self) -> dict[str, str]:
        """As tokens, each with its name. A gesture wins over a shipped action's phrase, as it is the more exact."""
        names = {*self.gestures, *self.known}
        staged = {phrase: name for phrase, name in stage_directions().items() if name in names}
        return self.action_phrases | staged | _phrases(self.gestures) | self._overruling

    @cached_property
    def guarded_phrases(self) -> dict[str, str]:
        """Those of the actions that step or strike."""
        return {phrase: name for phrase, name in self.action_phrases.items() if name in self.guarded}

    @cached_property
    def own(self) -> list[str]:
        """The names that the user added."""
        return [*self.taught, *(name for name in self.gestures if name not in shipped_gestures())]

    @cached_property
    def vocabulary(self) -> dict[str, frozenset[str]]:
        """The senses in the phrases of each name. An action and its gesture share theirs."""
        texts = defaultdict(list)
        for phrase, name in self.phrases.items():
            texts[self.looping(name)].append(phrase)
        shared = {name: senses(" ".join(phrases)) for name, phrases in texts.items()}
        return {name: shared.get(self.looping(name), frozenset()) for name in (IMPOSSIBLE, *self.known, *self.gestures)}

    def looping(self, name: str) -> str:
        """The action that a gesture performs once, or else the name itself."""
        return name.removesuffix(ONCE) if name.removesuffix(ONCE) in self.known else name


def shipped_phrases() -> list[str]:
    return list(_shipped_actions() | stage_directions() | _phrases(shipped_gestures()) | dict.fromkeys(ACTIONS, ""))


def impossible_requests() -> list[str]:
    """Examples of what no shipped action or gesture does."""
    groups = yaml.load(Path(__file__).with_name("impossible.yaml").read_bytes(), yaml.CSafeLoader)
    return [request for group in groups.values() for request in group]


@cache
def stage_directions() -> dict[str, str]:
    """More phrases for the shipped gestures, each with its name."""
    entries = yaml.load(Path(__file__).with_name("stage_directions.yaml").read_bytes(), yaml.CSafeLoader)
    return {plain_tokens(phrase): name for name, phrases in entries.items() for phrase in phrases.split(",")}


@cache
def _shipped_actions() -> dict[str, str]:
    return dict.fromkeys(map(plain_tokens, impossible_requests()), IMPOSSIBLE) | _phrases(ACTIONS)


def _phrases(entries: Mapping[str, Action] | Mapping[str, Gesture]) -> dict[str, str]:
    return {plain_tokens(phrase): name for name, entry in entries.items() for phrase in entry.phrases}
