"""Names the move that a clause asks of Reachy: by a listed phrase or an angle, or else by its meaning or feeling."""

import math
import re
from collections.abc import Mapping
from difflib import get_close_matches

from msgspec.structs import replace as changed

from pamor_core.affect.emotions import DEGREE
from pamor_core.commands.commands import Perform, Turn
from pamor_core.errors import PamorError
from pamor_core.language.amounts import Unit, only
from pamor_core.language.catalogue import IMPOSSIBLE
from pamor_core.language.clause import Clause, emotions
from pamor_core.language.directions import LEFT, RIGHT
from pamor_core.language.grammar import Basis, NotUnderstood, Reading
from pamor_core.language.meaning import best_of
from pamor_core.language.orders import order_in
from pamor_core.language.phrase_finder import PhraseFinder
from pamor_core.language.stop_words import is_stop
from pamor_core.speech.mood import sentence_mood
from pamor_core.text.lexicon import senses
from pamor_core.text.text_encoder import has_encoder
from pamor_core.text.words import any_of, without
from reachy_bridge.language import shaping
from reachy_bridge.language.bearings import BEARINGS, FACING
from reachy_bridge.language.catalogue import MoveCatalogue

MIN_SCORE = 0.22
MIN_SCORE_OF_A_PART = 0.4
MIN_SCORE_OF_A_REMARK = 0.6
ACTED_WEIGHT = 0.7  # on the score of IMPOSSIBLE, for a text that is plainly meant to be performed
DOUBT = 0.65  # of a move's score: with IMPOSSIBLE above it, a move that leaves words unexplained is not played
SHOWN_BONUS = 0.3  # for the move of an emotion that a text asks to be shown
MIN_SCORE_OF_A_SITUATION = 0.15
VALENCE_WEIGHT = 0.6  # on the agreement of a situation's valence with a feeling's
NEAREST = 3
OF_THE_EARS = any_of("ears?, wave")  # in the name of a move whose side is an ear, and never a way

_SEEMING = any_of(
    "^(?:look|seem|appear|be|feel|get|become|show|express|play)(?: all| some| your)?, (?:of|with) yourself$"
)
# What follows one of these is to be acted, so it needs no verb of movement.
_ACTING = re.compile(
    r"(?:do something|give (?:me )?(?:a )?look of|make (?:a )?face(?= like)|look(?= like| as)"
    r"|act|pretend|imagine|imitate|mimic|mime|react|respond|behave|do (?:an?|your(?: best)?) impression"
    r"|show(?: me| us)?(?= how| that| you| what))(?: (?:out|like|as if|as though|that|to be|to|of|how|what))*"
    r"(?: you(?:re|ve|d)?(?: (?:are|were|have|had|can|would|look when youre))?)?(?: just)? (?=\w)"
)
_SHOWING = any_of("show, express, convey, display, let, act, pretend, look like, seem, be, give me your, react")
_SITUATION = re.compile(
    r"(?:you(?:re|ve|r)?|some(?:one|body|thing)|every(?:one|body)|no(?:body| one)|i|im|ive|we|my|our|an?|the|they|s?he"
    r"|its?|theres?|when) \w+ \w"
)
_OF_REACHY = any_of("you(?:re|ve|r)?")
_COMPLEMENT = any_of("at, from, under, for, mid, in(?= \\w), into, with, across, over(?= \\w), toward, towards, when")
_VAGUE = senses("look turn go move head get show")
_OF_THE_HEAD = senses("look turn rotate swivel tilt tip roll lean move head gaze left up down by about")


class MoveResolver:
    def __init__(self, catalogue: MoveCatalogue) -> None:
        self._catalogue, self._finder = catalogue, PhraseFinder(catalogue.phrases)
        self._own = PhraseFinder(catalogue.own_phrases)

    @property
    def phrases(self) -> Mapping[str, str]:
        return self._catalogue.own_phrases

    def listed(self, clause: Clause) -> Reading | None:
        name = self._own.exactly(clause)
        if name is None and (reading := _measured(clause) or self.emotion(clause)):
            return reading
        if name is None and not is_stop(clause.order):
            name = self._finder.find(clause)
        return self._named(name, clause, Basis.PHRASE) if name else None

    def meant(self, clause: Clause, is_part: bool) -> Reading:
        if not has_encoder() and (name := self._catalogue.action_phrases.get(clause.order)):  # no reason to fetch it
            return self._named(name, clause, Basis.PHRASE)
        scores = self.scores(clause)
        reading = self._by_meaning(clause, scores, MIN_SCORE_OF_A_PART if is_part else MIN_SCORE)
        # "Your phone battery dies" is not about phones, but "a penguin hurrying home" is about a penguin.
        is_a_guess = reading is None or (reading.ignored and _OF_REACHY.search(clause.order))
        if reading := (self._by_feeling(clause) if is_a_guess and not is_part else None) or reading:
            return reading
        nearest = sorted(self._catalogue.entries, key=lambda name: -scores[name])[:NEAREST]
        raise NotUnderstood(f"Reachy has no move for {clause.typed[:60]!r}. The nearest are: {', '.join(nearest)}")

    def emotion(self, clause: Clause) -> Reading | None:
        """For "very happy", "sadness" or "act surprised": a listed word in it, or else the nearest in mood."""
        name = self._emotion_move(without(_SEEMING, _acted(clause.order)))
        return Reading(Perform(name), Basis.PHRASE) if name else None

    def scores(self, clause: Clause) -> dict[str, float]:
        """How well each move fits, by name; and under IMPOSSIBLE, how well none does."""
        core = _acted(clause.core or clause.order).replace("back and forth", "side to side")
        try:
            scores = self._catalogue.scores(core, _verb_phrase(_acted(clause.head) or core))
        except PamorError as error:
            alike = ", ".join(get_close_matches(clause.order[:60], self._catalogue.entries, NEAREST, cutoff=0))
            raise PamorError(f"{clause.typed[:60]!r} is not a listed phrase. {error}. Or try: {alike}") from error
        if _SHOWING.match(clause.order):
            for name in filter(None, {self._emotion_move(word) for word in core.split() if emotions().is_word(word)}):
                scores[name] += SHOWN_BONUS
        if clause.is_narrated or _ACTING.match(clause.order):
            scores[IMPOSSIBLE] *= ACTED_WEIGHT
        return scores

    def _emotion_move(self, named: str) -> str | None:
        if not named or (mood := emotions().listed_mood(named)) is None:
            return None
        moods, own = emotions().moods, self.phrases
        said = [without(DEGREE, named), *(word for word in named.split() if word in moods)] * (not is_stop(named))
        word = next(w for w in (*said, *sorted(moods, key=lambda word: math.dist(moods[word], mood))) if w in own)
        return own[word]

    def _by_meaning(self, clause: Clause, scores: dict[str, float], least: float) -> Reading | None:
        name = best_of(scores, MIN_SCORE_OF_A_REMARK + 2 * scores[IMPOSSIBLE] if clause.is_remark else least)
        if name is None or self._finder.find(clause, loosely=False) == IMPOSSIBLE:
            return None
        reading = self._named(name, clause, Basis.MEANING)
        is_doubtful = len(reading.ignored) > 1 and scores[IMPOSSIBLE] > DOUBT * scores[name]
        return None if is_doubtful and not (clause.is_marked or _SHOWING.match(clause.order)) else reading

    def _by_feeling(self, clause: Clause) -> Reading | None:
        """For a situation, such as "your dog ran away". Embeddings confuse good news with bad; valence helps."""
        if not _SITUATION.match(situation := _acted(clause.order)):
            return None
        scores, valence = self._catalogue.feelings(situation), sentence_mood(situation).valence
        if not best_of(scores, MIN_SCORE_OF_A_SITUATION):
            return None
        moods = emotions().moods
        fits = {name: score + VALENCE_WEIGHT * valence * moods[name].valence for name, score in scores.items() if name}
        return Reading(Perform(max(fits, key=fits.__getitem__)), Basis.MEANING)

    def _named(self, name: str, clause: Clause, basis: Basis) -> Reading:
        """The move on the side, for the count and in the manner that the clause asks."""
        entry = self._catalogue.entries[name]
        is_idiom = self._own.exactly(clause) == name  # "look twice" counts nothing, and "nodding sadly" is sad already
        command = Perform(name, side=clause.side) if is_idiom else clause.performance(name)
        ignored = () if is_idiom else clause.unaccounted(f"{name} ear ears", self._catalogue.vocabulary[name])
        if clause.side_is_a_way and not (name in BEARINGS or OF_THE_EARS.search(name) or shaping.way_of(entry.recipe)):
            command = changed(command, side=None) if is_idiom else changed(command, angle=math.radians(FACING))
        if command.hold:
            command, ignored = changed(command, hold=False), (*ignored, "hold")
        return Reading(changed(command, mood=None) if entry.group == "emotions" else command, basis, ignored)


def _measured(clause: Clause) -> Reading | None:
    """A turn, a look or a tilt by an angle."""
    if not (degrees := only(clause.amounts, Unit.DEGREES)):
        return None
    if (order := order_in(clause)) and isinstance(order.command, Turn):
        return order
    words = senses(clause.gist)
    if not words <= _OF_THE_HEAD:
        return None
    height = next((way for way in ("up", "down") if way in words), None)
    is_a_tilt = not height and words & senses("tilt tip roll lean")
    name = "tilt head" if is_a_tilt else f"look {height or (RIGHT if clause.side == RIGHT else LEFT)}"
    return Reading(changed(clause.performance(name), angle=math.radians(degrees.value)), Basis.MEASURE)


def _verb_phrase(words: str) -> str:
    """What is done, without where or why: "shrink", of "shrink under my glare". "Look" alone would say too little."""
    verb = _COMPLEMENT.split(words)[0].strip()
    return verb if senses(verb) - _VAGUE else words


def _acted(order: str) -> str:
    """What is to be acted: "a ghost", of "pretend to be a ghost"."""
    return order[frame.end() :] if (frame := _ACTING.match(order)) else order
