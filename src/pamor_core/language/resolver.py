"""Names what a clause asks of the G1: by a plain order or a listed phrase, or else by its meaning."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cached_property

from msgspec.structs import replace as changed

from pamor_core.commands.commands import Perform, Release
from pamor_core.errors import PamorError
from pamor_core.gestures.library import Gesture
from pamor_core.language import shaping
from pamor_core.language.amounts import replaced
from pamor_core.language.catalogue import IMPOSSIBLE, ONCE, Catalogue
from pamor_core.language.clause import Clause, without_hold, without_manner
from pamor_core.language.directions import BOTH, BOTH_ARMS, LEFT, OTHER_SIDE, RIGHT
from pamor_core.language.grammar import Basis, NotUnderstood, Reading
from pamor_core.language.meaning import Meaning, best_of
from pamor_core.language.orders import idiom_in, order_in
from pamor_core.language.phrase_finder import PhraseFinder
from pamor_core.language.place_orders import place_order_in
from pamor_core.language.placements import placement
from pamor_core.language.stop_words import is_stop
from pamor_core.motion.actions import STAND
from pamor_core.text.endpoint import ChatEndpoint
from pamor_core.text.lexicon import has_plural, sense, senses
from pamor_core.text.recipe_writer import EXAMPLES, write_body_recipe
from pamor_core.text.text_encoder import has_encoder
from pamor_core.text.words import any_of, without

MIN_SCORE = 0.33  # among hundreds of gestures, something is always a little alike
MIN_SCORE_OF_A_PART = 0.4
MIN_SCORE_OF_A_REMARK = 0.9
MIN_SCORE_AMONG_ACTIONS = 0.2
ACTION_SHARE = 0.6  # of a gesture's score, at which a caller that takes only actions gets the action
NEAREST = 3

_RELEASE = re.compile(
    r"(?:release|relax|let go(?: of)?|drop)(?: (?:it|the pose|that pose|your pose))?|at ease"
    r"|(?:relax|rest|lower|drop) (?:your|both|that|the) (?:arm|hand)s?(?: down)?"
    r"|(?:(?:put|bring|let) )?(?:(?:your|both|that|the) )?(?:arm|hand)s? (?:back )?down|put (?:it|them) (?:back )?down"
)
# An order to travel, or an errand, is never the gesture that it is most like: "bring the glass" is no toast.
_ERRAND = re.compile(
    r"(?:walk|jog|march|stroll|step|sidestep|go (?:to|into|get|around)|come (?:to|with))\b"
    r"|(?:follow|fetch|find|search|look for)\b"
    r"|(?:go|move|come) .*\d (?:m|f|cm)"
    r"|(?:bring|carry|deliver|inspect|grab|grasp|take|get|put|switch|reach) (?:me|us|the|my|this|that|it|them)\b"
)
_SEEMING = any_of("look, act, seem, appear, be, feel, get, become")
_KEEP = re.compile(r"(?:keep|start|begin|continue) (?:on )?\w+ing\b")
_ONE_HAND = any_of("(?:one|an?|your) (?:hand|arm)")
_TOWARD = any_of("(?:to|towards?|the|your) (?:left|right)(?! hand| arm), (?:left|right)wards?")
_OF_THE_TRUNK = any_of("(?:left|right) (?:shoulder|ear|eye|cheek|hip)")
_TOUCHED = any_of("(?:rub|scratch|tap|pat|hold|grab|brush|dust|massage|clutch)\\w*(?: off)? your (?:left|right) \\w+")


class G1Resolver:
    """Chooses among a catalogue's actions and gestures. An `endpoint` writes a recipe for what nothing else fits."""

    def __init__(self, catalogue: Catalogue, meaning: Meaning, endpoint: ChatEndpoint | None = None) -> None:
        self._catalogue, self._meaning, self._endpoint = catalogue, meaning, endpoint

    @property
    def phrases(self) -> Mapping[str, str]:
        return self._catalogue.phrases

    def listed(self, clause: Clause) -> Reading | None:
        if _RELEASE.fullmatch(clause.order) and not clause.is_narrated:
            return Reading(Release(), Basis.PHRASE)
        exact = self._finder.but_for_manner(clause)
        if (exact is None or exact in self._catalogue.guarded) and (order := order_in(clause, exact)):
            return order
        if (aim := place_order_in(clause)) and self._finder.find(clause, loosely=False) not in self._catalogue.gestures:
            return aim
        return self._phrase(clause) or self._idiom(clause)

    def meant(self, clause: Clause, is_part: bool) -> Reading:
        if not clause.gist and not clause.is_marked:
            raise NotUnderstood(
                f"{clause.typed!r} names no action; a mood goes in as an emotion. {self._nearest(clause)}"
            )
        least = MIN_SCORE_OF_A_REMARK if clause.is_remark else MIN_SCORE_OF_A_PART if is_part else MIN_SCORE
        name, scores = self._likeliest(clause, least)
        if name and self._is_harmless(name) and not _ERRAND.match(clause.order):
            return self._named(name, clause, Basis.MEANING)
        if self._endpoint is None or name is not None or is_part or _ERRAND.match(clause.order):
            raise self._refusal(clause, name, scores)
        written = [gesture for gesture in self._catalogue.gestures.values() if not gesture.shown]
        examples = sorted(written, key=lambda gesture: scores[gesture.name])[-EXAMPLES:]
        try:
            recipe = write_body_recipe(self._endpoint, clause.core, examples)
        except PamorError as error:
            cause = str(error).splitlines()[0]
            raise NotUnderstood(
                f"The endpoint gave no recipe: {cause}. {self._refusal(clause, name, scores)}"
            ) from error
        return Reading(
            clause.performance(recipe=recipe.text), Basis.MEANING, clause.unaccounted("", senses(clause.gist))
        )

    @cached_property
    def _finder(self) -> PhraseFinder:
        return PhraseFinder(self.phrases)

    @property
    def _names(self) -> Collection[str]:
        """All that it can choose."""
        return [*self._catalogue.actions, *self._catalogue.gestures]

    def _is_harmless(self, name: str) -> bool:
        """Whether likeness or a loosely matched phrase may start it."""
        return name in self._names and name not in self._catalogue.guarded

    def _phrase(self, clause: Clause) -> Reading | None:
        if is_stop(without_hold(clause.order)):  # "*freezes*"
            return Reading(Perform(STAND), Basis.PHRASE, clause.unaccounted(STAND, frozenset()))
        is_a_name = clause.gist in self._catalogue.actions and self._is_harmless(clause.gist)
        if is_a_name and {clause.spellings[0], clause.core} & self.phrases.keys() <= {clause.gist}:
            return self._named(clause.gist, clause, Basis.PHRASE)  # "*cheers*" is no toast
        if self._is_literal(clause) and (placed := self._placement(clause)):
            return placed
        name = self._finder.but_for_manner(clause) if _ERRAND.match(clause.order) else self._finder.find(clause)
        return self._named(name, clause, Basis.PHRASE) if name and self._is_harmless(name) else None

    def _is_literal(self, clause: Clause) -> bool:
        """A phrase knows nothing of sides, and an action's "hand to your brow" is not what a narrator means by it."""
        name = self._finder.find(clause, loosely=False)
        if not name or clause.order.startswith("touch ") or (clause.side and clause.order not in self.phrases):
            return True
        return clause.is_narrated and name in self._catalogue.actions and not senses(name) <= senses(clause.core)

    def _placement(self, clause: Clause) -> Reading | None:
        words = without_manner(without_hold(replaced(clause.order, clause.amounts)))
        if not (recipe := placement(words)):
            return None
        command = changed(clause.performance(recipe=recipe), side=None, size=1.0)
        ignored = [word for word in clause.unaccounted("", senses(words)) if word not in (LEFT, RIGHT)]
        return Reading(command, Basis.PHRASE, tuple(ignored))

    def _idiom(self, clause: Clause) -> Reading | None:
        return idiom_in(clause, self._catalogue.guarded_phrases, self._catalogue.taught)

    def _named(self, name: str, clause: Clause, basis: Basis) -> Reading:
        catalogue = self._catalogue
        command, ignored = clause.performance(name), clause.unaccounted(name, catalogue.vocabulary[name])
        is_listed = self._finder.exactly(clause) == name
        if is_listed:  # its words are the phrase's own: "make small talk", "wave once", "keep your position"
            count, hold = None if clause.order == name else command.count, command.hold and name in catalogue.gestures
            command, ignored = changed(command, count=count, seconds=None, size=1.0, hold=hold), ()
        if (
            clause.side is None
            and has_plural(clause.core)
            and f"{catalogue.looping(name)} {BOTH_ARMS}" in catalogue.actions
        ):
            command = changed(command, side=BOTH)
        if name.endswith(BOTH_ARMS) and not (is_listed or clause.side) and _ONE_HAND.search(clause.order):
            command = changed(command, name=name.removesuffix(f" {BOTH_ARMS}"))
        if clause.side_is_a_way and (twin := f"{catalogue.looping(name)} to the {clause.side}") in self._names:
            command = changed(command, name=twin)
        elif clause.is_narrated and not self._is_typed_phrase(clause) and f"{name}{ONCE}" in self._names:
            command = changed(command, name=f"{name}{ONCE}")
        if gesture := catalogue.gestures.get(command.name):
            sided, unapplied = _on_its_side(command, gesture, clause)
            if is_listed and unapplied:
                return Reading(changed(command, side=None), basis)  # "lean to the right" is written that way
            return Reading(sided, basis, (*ignored, *unapplied))
        is_bare = clause.typed == clause.order and sense(clause.gist.split(" ")[0]) == sense(name.split()[0])
        is_bare = is_bare and senses(clause.gist) <= senses(name) and not clause.is_narrated
        is_bare |= name in catalogue.taught and is_listed and not clause.is_narrated  # its teacher's own words for it
        return Reading(command, basis, ignored, lasts=is_bare or bool(_KEEP.match(clause.order)))

    def _is_typed_phrase(self, clause: Clause) -> bool:
        """As "thanks" or "high knees" is, though it looks narrated."""
        return not clause.is_marked and clause.typed in self.phrases and clause.typed != clause.order

    def _likeliest(self, clause: Clause, least: float) -> tuple[str | None, dict[str, float]]:
        """The name, IMPOSSIBLE for what is listed as such, or None in doubt; and the score of every name."""
        listed = self._finder.find(clause)
        if listed is not None and not has_encoder():  # no reason to fetch a model
            return listed, {}
        head = without_manner(clause.head)
        try:
            scores = self._meaning.scores(clause.core, head if without(_SEEMING, head) else clause.core)  # "look sad"
        except PamorError as error:
            raise PamorError(f"{clause.typed!r} is not a listed phrase. {error}. {self._nearest(clause)}") from error
        best = best_of(scores, least)
        # Only the user's own actions and gestures make possible what is listed as impossible.
        return best if listed is None or (listed == IMPOSSIBLE and best in self._catalogue.own) else listed, scores

    def _refusal(self, clause: Clause, name: str | None, scores: Mapping[str, float]) -> NotUnderstood:
        reason = ""
        if name in self._catalogue.guarded and name in self._catalogue.actions:
            reason = f": it steps or strikes only on a plain order, such as {name!r}"
        elif name in self._catalogue.gestures and name not in self._names:
            reason = f" as an action: {name!r} is a gesture"
        return NotUnderstood(f"The robot cannot do {clause.typed!r}{reason}. {self._nearest(clause, scores)}")

    def _nearest(self, clause: Clause, scores: Mapping[str, float] | None = None) -> str:
        nearest = get_close_matches(clause.order, self._names, 1 if scores else NEAREST, cutoff=0.75 if scores else 0)
        if scores:
            nearest += sorted(self._names, key=lambda name: -scores[name])
        kind = "actions" if len(self._names) == len(self._catalogue.actions) else "actions and gestures"
        return f"The nearest {kind} are: {', '.join(list(dict.fromkeys(nearest))[:NEAREST])}"


class ActionResolver(G1Resolver):
    """Chooses only looping actions, for a caller that measures one and for a model that plays no gestures."""

    @property
    def phrases(self) -> Mapping[str, str]:
        return self._catalogue.action_phrases

    def meant(self, clause: Clause, is_part: bool) -> Reading:
        catalogue = self._catalogue
        least = (
            MIN_SCORE_OF_A_REMARK if clause.is_remark else MIN_SCORE_OF_A_PART if is_part else MIN_SCORE_AMONG_ACTIONS
        )
        name, scores = self._likeliest(clause, least) if clause.gist else (None, {})
        if name and name in catalogue.gestures and self._of_all.find(clause) is None:
            action = max(catalogue.known, key=scores.__getitem__)
            name = action if scores[action] > ACTION_SHARE * scores[name] else name
        name = name and catalogue.looping(name)
        if name and self._is_harmless(name) and not _ERRAND.match(clause.order):
            return self._named(name, clause, Basis.MEANING)
        raise self._refusal(clause, name, scores)

    @cached_property
    def _of_all(self) -> PhraseFinder:
        return PhraseFinder(self._catalogue.phrases)

    @property
    def _names(self) -> Collection[str]:
        return self._catalogue.actions

    def _placement(self, clause: Clause) -> None:
        """It plays no recipe."""


def _on_its_side(command: Perform, gesture: Gesture, clause: Clause) -> tuple[Perform, tuple[str, ...]]:
    """The command with the hand or the way that the clause means, and the side's word if that cannot be done."""
    side = command.side
    if side is None:
        is_one_handed = sum(gesture.recipe.hands_used) == 1 and not any(map(has_plural, gesture.phrases))
        wants_both = has_plural(clause.core) and is_one_handed
        return changed(command, side=BOTH) if wants_both else command, ()
    uses_hands = any(gesture.recipe.hands_used)
    if gesture.name.endswith((LEFT, RIGHT)):
        is_a_way = clause.side_is_a_way or gesture.name.endswith(side)
        return (command, ()) if is_a_way else (changed(command, side=None), (side,))
    if not uses_hands and not clause.side_is_a_way and not _OF_THE_TRUNK.search(clause.order):
        return changed(command, side=None), (side,)
    if uses_hands and clause.side_is_a_way and (gesture.recipe.side is None or _TOWARD.search(clause.order)):
        return command if gesture.recipe.side else changed(command, side=None), (
            side,
        )  # a bare "wave left" names the hand
    if side != BOTH and _TOUCHED.match(clause.order) and shaping.reaches_across(gesture.recipe):
        return changed(command, side=OTHER_SIDE[side]), ()  # the right hand brushes the left shoulder
    return command, ()
