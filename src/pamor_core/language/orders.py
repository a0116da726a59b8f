"""Plain orders, which alone make the robot step or strike.

An order is one verb, with ways, amounts, a place, manner and courtesy around it. Each of its words must belong to
a closed list, so "run the numbers" and "pretend to walk" are no orders, and nothing here needs to know them.
"""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pamor_core.commands.commands import Face, GoTo, Perform, Step, Turn, Walk
from pamor_core.errors import PamorError
from pamor_core.language.amounts import Amount, Unit, amounts_in, count_in, only, replaced
from pamor_core.language.clause import (
    QUICKLY,
    Clause,
    emotions,
    spoken_words,
    without_last_adverbs,
    without_manner,
)
from pamor_core.language.courtesy import COURTESY, POLITE
from pamor_core.language.directions import LEFT, RIGHT
from pamor_core.language.grammar import Basis, Reading
from pamor_core.language.order_phrases import phrases_in, without_adverbs
from pamor_core.language.place_orders import place_in
from pamor_core.text.lexicon import senses
from pamor_core.text.words import any_of

STEP_LENGTHS = {"walk": 0.4, "jog": 0.4, "walk backward": 0.3, "sidestep left": 0.2, "sidestep right": 0.2}  # m
SLIGHT_TURN = 20.0  # degrees

_WAYS = {"left", "right", "sideways", "closer", "forward", "back"}
_ON_FOOT = _WAYS | {"in_place", "unseen", "place"}
_ON_THE_SPOT = {"left", "right", "in_place", "circle", "about", "oneself", "place", "unseen"}
# What each verb may have beside it, apart from amounts, manner and courtesy.
_VERBS = {
    "walk": _ON_FOOT | {"aside", "about", "roam", "mood"},
    "jog": _ON_FOOT | {"aside", "about", "roam", "mood"},
    "march": {"aside", "drill", "forward", "in_place", "roam", "unseen"},
    "run": _ON_FOOT,
    "hurry": {"forward", "unseen", "place"},
    "go": _ON_FOOT | {"aside"},
    "step": _ON_FOOT | {"aside"},
    "back_up": {"back", "aside", "unseen", "place"},
    "sidestep": {"left", "right", "sideways", "aside"},
    "turn": _ON_THE_SPOT | {"back"},
    "spin": _ON_THE_SPOT,
    "face": {"left", "right", "about", "place", "unseen"},
    "kick": {"blow", "forward", "aside"},
    "punch": {"blow", "forward", "aside"},
}
_VAGUE_VERBS = ("go", "step", "hurry", "face")  # these are an order only with a way, a place or an amount
_LITERAL_VERBS = ("walk", "jog", "march", "sidestep", "turn", "kick", "punch")  # these are seldom figurative
_OWN_VERB = re.compile(
    r"(?:(?:an? )?(?!do |go )\w+ )?(?:walk|jog|march)(?:ing)?|run|turn|side ?step|(?:kick|punch)(?:ing)?"
)
_ARTICLE = any_of("the, my, our, your, that, this, where")
_TRAVELS_TO = re.compile("go|walk|move|head|drive|return|take|lead")  # these may name a place with no article
_KEEPS_UP = re.compile("start|begin|keep|continue|carry on")
_ONE_STEP = re.compile(r"(?:an?|one) .*(?:step|pace)")
_COURTEOUS = {"courtesy", "lead_in", "suggestion"}
_ANYWHERE = _COURTEOUS | {"verb", "little", "manner", "keep", "amount", "hedge", "number", "stumble"}
_POLITELY = re.compile(f"^(?:{any_of(f'{COURTESY}, {POLITE}').pattern} )+")
_DO_THE = re.compile("^do (?:an?|the|some) ")
_A_LITTLE = any_of("bit, little, slight(?:ly)?, tad, touch, step, inch, edge, nudge, scooch, closer, nearer, one pace")
_IMPLIED_ANGLES = {
    360.0: any_of("all the way, in a circle, full turn, (?<!keep )(?<!start )(?:spin|twirl|pirouette)"),
    180.0: any_of(
        """halfway, (?:turn|wheel|swing|swivel)(?: yourself| back)? (?:a?round|about), about (?:face|turn), u turn,
        (?:other|opposite) (?:way|direction), your back, turn back"""
    ),
}


def order_in(clause: Clause, listed_as: str | None = None) -> Reading | None:
    """The step or strike that the whole clause orders. A PamorError says that its amount is unclear or too great.

    A phrase that is `listed_as` another action is none: "walk like a soldier" is a march.
    """
    if clause.is_marked and re.match(r"\w+ing\b", clause.typed):
        return None  # "*walking*" narrates
    if re.fullmatch(r"(?:can (?:you|u)|you can) \w+", clause.typed):
        return None  # it may ask only whether the robot is able
    order = _Order.of(clause)
    action = order.action if order and order.is_plain() else None
    return order.reading(action) if order and action and listed_as in (None, action) else None


def idiom_in(clause: Clause, phrases: Mapping[str, str], taught: Collection[str]) -> Reading | None:
    """For a listed phrase of an action that steps or strikes, with only courtesy and adverbs around it.

    One of a taught action may also have an amount, or be a noun: "do the moonwalk".
    """
    asked = _POLITELY.sub("", clause.typed)
    bare = without_adverbs(asked)
    name = next((phrases[each] for each in (clause.typed, without_last_adverbs(asked), bare) if each in phrases), None)
    if name is None and (name := phrases.get(_DO_THE.sub("", replaced(bare, clause.amounts)))) not in taught:
        return None
    if not name or clause.is_marked or bare.startswith("you are"):
        return None
    is_bare = without_manner(clause.typed) == name or (name in taught and clause.typed in phrases)
    command = _movement(name, clause, clause.amounts if name != "punch" else (), clause.typed)
    return Reading(command, Basis.ORDER if name in bare else Basis.IDIOM, lasts=is_bare)


@dataclass(frozen=True)
class _Order:
    """A clause, cut into phrases of the kinds in order_phrases.py."""

    clause: Clause
    verb: str  # its kind; empty in "forward 3 feet"
    said: dict[str, str]  # the words of each kind, and those of the verb under "verb"
    amounts: tuple[Amount, ...]

    @classmethod
    def of(cls, clause: Clause) -> "_Order | None":
        """None if it has two verbs, or an "and" that could join two orders."""
        amounts = tuple(amounts_in(clause.typed))
        verb, said = "", dict[str, str]()
        for kind, words in phrases_in(replaced(clause.typed, amounts, "#")):
            if kind in _VERBS:
                # A speaker may start again, as in "move, can you turn left", but not after a whole order.
                if verb and (verb not in (kind, "go") or said.keys() & {"amount", "place", *_WAYS}):
                    return None
                verb, kind, said["verb"] = kind, "verb", ""
            elif verb and words in ("and", "then"):
                return None
            said[kind] = f"{said.get(kind, '')} {words}".strip()
        return cls(clause, verb, said, amounts)

    def has(self, *kinds: str) -> bool:
        return any(kind in self.said for kind in kinds)

    @property
    def is_measured(self) -> bool:
        """Whether it has a distance, an angle or a duration. "A step" is too common in figures of speech to count."""
        return any(each.unit is not Unit.TIMES and not _ONE_STEP.match(each.words) for each in self.amounts)

    @property
    def turns(self) -> bool:
        is_by_an_angle = any(amount.unit is Unit.DEGREES for amount in self.amounts)
        return self.verb in ("turn", "spin", "face") or (self.verb in ("", "go", "step") and is_by_an_angle)

    @property
    def ways(self) -> set[str]:
        ways = self.said.keys() & _WAYS | set(re.findall("left|right", self.said.get("verb", "")))
        if ways & {LEFT, RIGHT}:
            ways -= {"sideways"}
        if self.turns:
            ways -= {"back"}  # "turn back around to the right"
        return {"forward" if way == "closer" else way for way in ways}

    def is_plain(self) -> bool:
        """Whether each word has its place. An order with a measure is seldom figurative, so it may be looser."""
        takes = _VERBS["turn"] if self.turns and self.verb != "face" else _VERBS[self.verb or "go"]
        if self.said.keys() - takes - _ANYWHERE or len(self.ways) > 1:
            return False
        if self.has("mood") and self.said["mood"] not in emotions().moods:
            return False  # "walk proud", but not "walk anger"
        has_an_aim = bool(self.ways) or self.has("place", "unseen", "about", "in_place")
        if not self.verb:
            is_talk = self.has("suggestion", "hedge") or self.said.get("forward") == "ahead"  # "one step ahead"
            return bool(self.ways and self.amounts) and (self.is_measured or not is_talk)
        if self.is_measured:
            return has_an_aim or self.verb not in _VAGUE_VERBS or self.amounts[0].unit is not Unit.SECONDS
        if self.has("stumble") or (self.has("hedge") and not self.has("number", "amount")):
            return False
        if self.verb in _LITERAL_VERBS or self.has("place") or re.search(" run(?:ning)?$", self.said["verb"]):
            return True
        is_idle_talk = self.has("suggestion") or (self.said["verb"].endswith("ing") and not self.has("keep"))
        return not is_idle_talk and (has_an_aim or self.verb not in _VAGUE_VERBS)  # "moving forward", "go easy"

    @property
    def action(self) -> str | None:
        """The name of the action that goes its way, if there is one."""
        verb, way = self.verb, next(iter(self.ways), "")
        side = way if way in (LEFT, RIGHT) else RIGHT if RIGHT in self.said.get("manner", "") else LEFT  # "right now"
        if verb in ("kick", "punch", "march"):
            return verb
        if self.turns:
            return f"turn {side}"
        if self.has("in_place"):
            return None if way else "march"
        if verb in ("jog", "run", "hurry"):
            return "jog" if way in ("", "forward") else None
        if self.said.get("verb") in ("come", "return") and self.has("back") and not self.has("place"):
            return None  # "come back" is towards the speaker, wherever that is
        if verb == "sidestep" or way in (LEFT, RIGHT, "sideways"):
            return f"sidestep {side}"
        return "walk backward" if verb == "back_up" or way == "back" else "walk"

    @property
    def lasts(self) -> bool:
        """Whether it is the action's bare order, or says to keep it up."""
        is_bare = not self.has(*_COURTEOUS, "place", "unseen", "blow")
        return bool(_KEEPS_UP.match(self.said.get("keep", ""))) or (
            is_bare and bool(_OWN_VERB.fullmatch(self.said.get("verb", "")))
        )

    @property
    def basis(self) -> Basis:
        is_in_steps = any(amount.unit is Unit.STEPS for amount in self.amounts)
        if (not self.verb and is_in_steps) or self.said == {"verb": "back up"}:
            return Basis.IDIOM  # "one step forward, two steps back"; "squat, then back up"
        return Basis.MEASURE if self.is_measured else Basis.ORDER

    def reading(self, action: str) -> Reading | None:
        said = self.said
        if self.has("number"):
            raise PamorError("its amount is unclear: give one number with its unit, as in '2 m', '90 degrees' or '3 s'")
        if self.has("place") and not _ARTICLE.search(said["place"]) and not _TRAVELS_TO.match(said.get("verb", "")):
            return None  # "turn to page 5", "come to terms"
        if self.has("place") and not self.is_measured and (placed := self._to(place_in(said["place"]), action)):
            return Reading(placed, Basis.MEASURE, nearest_action=action)
        if self.has("unseen") and self.turns and not self.is_measured:
            raise PamorError("it cannot see where that is: give an angle, as in 'turn 40 degrees left'")
        unused = [words for kind, words in said.items() if kind in ("place", "unseen", "aside")]
        ignored = [word for words in unused for word in spoken_words(words) or words.split()[-1:]]
        ignored += re.findall("left|right", said.get("blow", ""))
        own_words = "" if self.has("keep") else " ".join(words for words in said.values() if words not in unused)
        command = _movement(action, self.clause, self.amounts, own_words)
        return Reading(command, self.basis, tuple(ignored), self.lasts)

    def _to(self, place: str, action: str) -> GoTo | Face | None:
        """None where it has a way of its own, as "walk backward to the wall" has."""
        mood, tempo = self.clause.mood(senses(place))[0], QUICKLY if action == "jog" else self.clause.tempo
        if action.startswith("turn"):
            return None if self.ways & {LEFT, RIGHT} else Face(place=place, mood=mood)
        is_a_return = self.said.get("back") == "back"
        return GoTo(place=place, tempo=tempo, mood=mood) if action in ("walk", "jog") or is_a_return else None


def _movement(action: str, clause: Clause, amounts: tuple[Amount, ...], words: str) -> Step:
    """The action with its amount, or with the one that `words` imply: "turn around", "back up a little"."""
    count, tempo, mood = count_in(amounts), clause.tempo, clause.mood(senses(action))[0]
    amount = only(amounts, Unit.METRES, Unit.DEGREES, Unit.SECONDS, Unit.STEPS) or _implied(action, words, count)
    if amount is None:
        return Perform(action, count=count, tempo=tempo, mood=mood)
    value, sign = amount.value * (1 if count is None else count), -1 if action.endswith((RIGHT, "backward")) else 1
    if amount.unit is Unit.SECONDS:
        return Perform(action, seconds=value, tempo=tempo, mood=mood)
    if amount.unit is Unit.DEGREES and action.startswith("turn "):
        return Turn(sign * math.radians(value), tempo, mood)
    if amount.unit is Unit.STEPS and action == "march":
        return Perform(action, steps=value, tempo=tempo, mood=mood)
    if amount.unit is Unit.DEGREES or action not in STEP_LENGTHS:
        raise PamorError(f"{action!r} is not measured in {amount.unit.value}")
    metres = sign * value * (STEP_LENGTHS[action] if amount.unit is Unit.STEPS else 1)
    if action.startswith("sidestep"):
        return Walk(left=metres, tempo=tempo, mood=mood)
    return Walk(metres, jog=action == "jog", tempo=tempo, mood=mood)


def _implied(action: str, words: str, count: int | None) -> Amount | None:
    if action in STEP_LENGTHS:
        return Amount(1.0, Unit.STEPS, "") if count or _A_LITTLE.search(words.replace("side step", "")) else None
    if not action.startswith("turn "):
        return None
    for degrees, pattern in _IMPLIED_ANGLES.items():
        if pattern.search(words):
            return Amount(360.0 if count else degrees, Unit.DEGREES, "")
    if _A_LITTLE.search(words):
        return Amount(SLIGHT_TURN, Unit.DEGREES, "")
    return Amount(90.0 if re.search("left|right", words) else 360.0, Unit.DEGREES, "") if count else None
