"""From a prompt to the G1's commands, and to the one action or gesture of a single clause."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from pamor_core.commands.commands import Face, GoTo, LookAt, Mark, Perform, PointAt
from pamor_core.errors import PamorError
from pamor_core.gestures.library import Gesture
from pamor_core.language import grammar
from pamor_core.language.catalogue import Catalogue
from pamor_core.language.clause import clause_of, spoken_words
from pamor_core.language.controls import control_in
from pamor_core.language.grammar import Basis, Link, Part, Prompt, Reading
from pamor_core.language.meaning import Meaning
from pamor_core.language.resolver import ActionResolver, G1Resolver
from pamor_core.language.steps import intent_of
from pamor_core.language.stop_words import is_stop
from pamor_core.language.understood import Intent
from pamor_core.motion.actions import ACTIONS, STAND, Action
from pamor_core.motion.recipe import looks_like_recipe
from pamor_core.text.endpoint import ChatEndpoint
from pamor_core.text.text_encoder import has_encoder
from pamor_core.text.words import MAX_CHARACTERS, any_of, checked_text, normalise

_ORDERS = (Basis.MEASURE, Basis.ORDER, Basis.IDIOM)
# Beside any of these, an order may be a condition, a quotation, a story or a saying.
_NO_ORDER = any_of(
    """(?<!as )if(?! you (?:can|would|will|dont mind)), when(?:ever)?, unless, once(?= \\w+ \\w), until, imagine,
    pretend, suppose, picture, think, said, says, tomorrow, later, yesterday,
    say(?! (?:hello|hi|goodbye|bye|yes|thanks?)\\b),
    s?he, they, ^you(?! (?:should|must|need)), youll, will(?! you), is, was, were, has"""
)
_IN_SAYINGS = re.compile("run(?:ning)?|kick|punch|turn|spin|reverse|advance|retreat")  # "cut and run", "toss and turn"


class Interpreter:
    """Chooses among any set of actions and gestures. A shipped action that the set lacks is refused, not swapped.

    `gestures` are the shipped ones by default. An `endpoint` writes a recipe for what nothing else fits.
    """

    def __init__(
        self,
        actions: Mapping[str, Action] = ACTIONS,
        gestures: Mapping[str, Gesture] | None = None,
        endpoint: ChatEndpoint | None = None,
    ) -> None:
        self.actions, self.catalogue = actions, Catalogue(actions, gestures)
        self.only_actions, self._meaning = Catalogue(actions, {}), Meaning(self.catalogue)
        self._resolver = G1Resolver(self.catalogue, self._meaning, endpoint)
        self._action_resolver = ActionResolver(self.catalogue, self._meaning)

    @property
    def gestures(self) -> Mapping[str, Gesture]:
        return self.catalogue.gestures

    def understand(self, text: str) -> Intent:
        """What one clause asks for, and how. A PamorError says why nothing fits, and names the nearest."""
        intent = self._first(self.prompt(text), text, self.catalogue)
        assert intent
        return intent

    def understand_listed(self, text: str) -> Intent | None:
        """`understand` for stops, recipes, listed phrases and orders. It answers at once and needs no encoder."""
        return self._first(self._listed_prompt(text, only_actions=False), text, self.catalogue)

    def interpret(self, text: str) -> Action:
        """The looping action that the text asks for. A PamorError says why there is none, and names the nearest."""
        if isinstance(text, str) and looks_like_recipe(text) and not is_stop(text):
            raise PamorError(f"A recipe is no action. The actions are: {', '.join(self.actions)}")
        intent = self._first(self.prompt(text, only_actions=True), text, self.only_actions)
        assert intent and intent.action
        return intent.action

    def listed(self, text: str) -> Action | None:
        """`interpret` for stops, listed phrases and orders. It answers at once and needs no encoder."""
        with suppress(PamorError):
            intent = self._first(self._listed_prompt(text, only_actions=True), text, self.only_actions)
            return intent.action if intent else None
        return None

    def prompt(self, text: str, quickly: bool = False, only_actions: bool = False) -> Prompt | None:
        """Each clause with its command. With `quickly`, it is None in place of waiting for a model or a server."""
        if isinstance(text, str) and is_stop(text) and control_in(text) is not None:
            return _stop(text)
        if isinstance(text, str) and looks_like_recipe(text) and normalise(text):
            return _single(Reading(Perform(recipe=text), Basis.PHRASE))
        try:
            checked_text(text, "prompt")
        except PamorError as error:
            raise PamorError(f"{error}. The actions are: {', '.join(self.actions)}") from None
        if text in self.actions:
            return _single(Reading(Perform(text), Basis.PHRASE, lasts=True))
        prompt = grammar.read(text, self._action_resolver if only_actions else self._resolver, quickly)
        return prompt and _with_plain_orders(prompt, text)

    def warm_up(self) -> None:
        """Do now what the first free-text prompt would wait for. Without the encoder on disk, it fetches nothing."""
        self.understand_listed("please take two steps back and fold up your arms")
        if has_encoder():
            self._meaning.scores(STAND, STAND)

    def _listed_prompt(self, text: str, only_actions: bool) -> Prompt | None:
        is_readable = isinstance(text, str) and len(text) <= MAX_CHARACTERS and normalise(text)
        is_whole = isinstance(text, str) and (is_stop(text) or looks_like_recipe(text))
        return self.prompt(text, True, only_actions) if is_readable or is_whole else None

    def _first(self, prompt: Prompt | None, text: str, catalogue: Catalogue) -> Intent | None:
        """The intent of the first clause that is understood. The words of the others are ignored."""
        if prompt is None:
            return None
        first, *others = (part for part in prompt.parts if part.reading)
        assert first.reading
        command, ignored = first.reading.command, [word for part in others for word in part.words]
        if isinstance(command, LookAt | Mark) or (others and any(each.basis in _ORDERS for each in prompt.readings)):
            raise PamorError(f"{text!r} is not one action or gesture. A RoutineReader reads it")
        if isinstance(command, GoTo | Face | PointAt):
            ignored += command.place.split()
            command = Perform(first.reading.nearest_action)
        intent = intent_of(command, catalogue)
        return replace(intent, ignored=tuple(dict.fromkeys([*intent.ignored, *prompt.ignored, *ignored])))


def _single(reading: Reading) -> Prompt:
    return Prompt((Part(clause_of(""), reading=reading),), speech="", is_question=False)


def _stop(text: str) -> Prompt:
    clauses = grammar.clauses(text) if len(text) <= MAX_CHARACTERS else []
    ignored = [word for clause in clauses if not is_stop(clause) for word in spoken_words(clause)]
    return _single(Reading(Perform(STAND), Basis.PHRASE, tuple(ignored)))


def _with_plain_orders(prompt: Prompt, text: str) -> Prompt:
    """A prompt that steps or strikes is performed whole or not at all. Words that may be a saying are passed over."""
    parts, is_joined = prompt.parts, len(prompt.parts) > 1
    if is_joined:
        sayings = [_may_be_a_saying(part, later, part is parts[0]) for part, later in pairwise([*parts, None]) if part]
        parts = tuple(
            replace(part, reading=None) if saying else part for part, saying in zip(parts, sayings, strict=True)
        )
    orders = [part.reading for part in parts if part.reading and part.reading.basis in _ORDERS]
    are_measured = all(order.basis is Basis.MEASURE for order in orders)
    is_whole = not is_joined or all(_is_plain(part, are_measured) for part in parts)
    if (orders and (prompt.is_question or prompt.speech or not is_whole)) or not any(part.reading for part in parts):
        raise PamorError(
            f"The robot cannot do {text!r}: it steps or strikes only when every part is a plain order, "
            "as in 'walk 2 m, then wave'"
        )
    return replace(prompt, parts=parts)


def _may_be_a_saying(part: Part, later: Part | None, is_first: bool) -> bool:
    """As the second halves of "shrug, then move on" and "toss and turn" are."""
    order = part.clause.order.removeprefix("keep ")
    if not part.reading or part.reading.basis not in _ORDERS or (is_first and order in ("turn", "back up")):
        return False
    is_in_a_list = any(each and each.link is not Link.THEN for each in (part, later))
    is_one_word = bool(_IN_SAYINGS.fullmatch(order)) and (is_in_a_list or order.startswith("run"))
    return is_one_word or part.reading.basis is Basis.IDIOM


def _is_plain(part: Part, beside_measures: bool) -> bool:
    """Whether it may stand beside an order to step or strike."""
    clause = part.clause
    if not part.reading or clause.is_narrated or clause.is_remark or _NO_ORDER.search(clause.order):
        return False
    is_loose = part.reading.basis is Basis.MEANING or (part.reading.basis is Basis.PHRASE and part.reading.ignored)
    return beside_measures or not is_loose
