"""From a prompt to Reachy's moves, by the G1's rules: listed phrases, then phrases of the same sense, then meaning."""

import math
import re
from dataclasses import replace
from difflib import get_close_matches

from pamor_core.affect.emotions import DEGREE, Emotions
from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Command, Do, LookAt, Perform, Sequence, Turn, Wait
from pamor_core.errors import PamorError
from pamor_core.language.catalogue import IMPOSSIBLE
from pamor_core.language.directions import BOTH, LEFT, RIGHT, directions
from pamor_core.language.stop_words import is_stop
from pamor_core.language.understood import spoken_words, unaccounted_words
from pamor_core.language.wording import Wording, WordingReader, clauses, main_clause, stage_direction
from pamor_core.motion.recipe import MAX_CHARACTERS, looks_like_recipe
from pamor_core.text.lexicon import senses
from pamor_core.text.meaning import best_of
from pamor_core.text.phrase_finder import PhraseFinder
from pamor_core.text.text_encoder import has_encoder
from pamor_core.text.words import any_of, normalise, without
from reachy_bridge.language import shaping
from reachy_bridge.language.bearings import bearing
from reachy_bridge.language.catalogue import MoveCatalogue, with_ears
from reachy_bridge.language.choice import Choice
from reachy_bridge.planning.library import Entry, first_sentence, shipped_entries
from reachy_bridge.planning.recipe import parse_recipe

MIN_SCORE, MIN_SCORE_OF_A_LATER_STEP, MIN_SCORE_OF_A_REMARK = 0.22, 0.45, 0.6
ACTED_WEIGHT = 0.7  # on the score of IMPOSSIBLE, for a text that is plainly meant to be performed
DOUBT = 0.65  # of a move's score: with IMPOSSIBLE above it, a move that leaves words unexplained is not played
SHOWN_BONUS = 0.3  # for the move of an emotion that a text asks to be shown
MAX_STEPS, MAX_SECONDS = 8, 120.0
NEAREST = 3

_NAME = re.compile(r"^\W*(?:(?:hey|hi|ok|okay),? )?reachy(?: mini)?\b[,:!]?\s*(?=\w)|,? reachy\W*$", re.IGNORECASE)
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
_COMPLEMENT = any_of("at, from, under, for, mid, in(?= \\w), into, with, across, over(?= \\w), toward, towards, when")
_REMARK = re.compile(
    r"(?:what|when|where|who|whose|which|why|how|is|are|was|were|did|does|do (?:you|i|we)|have you|has|can i|should"
    r"|i|we|my|our|the|there|it|he|she|they|this|that|these|those)(?:s|m|re|ve|ll)? "
    r"|(?:(?!like|as|if|that|pretend|imagine|you)\w+ ){1,3}(?:is|are|was|were|has|will) "
)
_VAGUE = senses("look turn go move head get show")
_JOINED = any_of("and, then, while, before")
_BARE_WAY = re.compile(r"(?:(?:back |over )?to (?:the|your) )?(?:left|right|up|down)")
_FOREIGN_LETTERS = re.compile(r"[^\W\da-z_]")


class NoMove(PamorError):
    """The text is readable, but nothing in the library fits it."""


class MoveReader:
    def __init__(self) -> None:
        self.catalogue, self._emotions = MoveCatalogue(shipped_entries()), Emotions()
        self._words = WordingReader(self._emotions)
        self._finder = PhraseFinder(self.catalogue, self._words)

    def choice(self, command: Command, shared: bool = False, quickly: bool = False) -> Choice | None:
        """For a prompt or a typed movement. With `quickly`, it is None in place of waiting for the text encoder."""
        if isinstance(command, Do):
            if len(command.text) > MAX_CHARACTERS:
                raise PamorError(f"The text has {len(command.text)} characters, and the limit is {MAX_CHARACTERS}")
            if looks_like_recipe(command.text):
                return Choice("recipe", parse_recipe(command.text), "written")
            if not normalise(command.text):
                raise PamorError("The text has no words")
            return self.read_listed(command.text) if quickly else self.read(command.text)
        steps = command.steps if isinstance(command, Sequence) else (command,)
        return self._finished([self._typed(step) for step in steps], "")

    def _typed(self, command: Command) -> Choice:
        if isinstance(command, Turn):
            way = f"{abs(math.degrees(command.angle)):.0f} degrees {LEFT if command.angle > 0 else RIGHT}"
            return replace(self.read(f"turn {way}"), tempo=command.tempo, mood=command.mood, step=command)
        if isinstance(command, Wait | LookAt):
            return Choice(command.kind.replace("_", " "), parse_recipe("hold 1"), "listed", step=command)
        if not isinstance(command, Perform):
            raise PamorError(f"Reachy cannot {command.kind.replace('_', ' ')}")
        if command.recipe:
            return Choice("recipe", parse_recipe(command.recipe), "written", step=command)
        name = self.catalogue.stand_ins.get(command.name) or command.name
        if name not in self.catalogue.entries:
            raise NoMove(f"Reachy has no move {command.name[:60]!r}")
        choice = Choice.of(self.catalogue.entries[name], "listed")
        return replace(choice, tempo=command.tempo, mood=command.mood, step=command)

    def is_phrase(self, text: str) -> bool:
        """Whether the text is one of Reachy's own phrases, as "no" is, whatever else its words could mean."""
        whole, _ = self._whole(text)
        return any(phrase in self.catalogue.own_phrases for phrase in (whole.typed, whole.order, whole.core))

    def read_listed(self, text: str) -> Choice | None:
        """`read` for text whose every step is a listed phrase or has its sense. It needs no encoder."""
        whole, speech = self._whole(text)
        as_one, parts = [self._listed(whole)], [self._listed(part) for part in self._parts(text, whole)]
        is_series = " then " in whole.order and whole.order not in self.catalogue.own_phrases
        for steps in (parts, as_one) if is_series else (as_one, parts):
            if steps and all(steps):
                return self._finished([step for step in steps if step], speech)
        return None

    def read(self, text: str) -> Choice:
        """What the text asks for, and how. NoMove says that nothing fits, and names the nearest."""
        if choice := self.read_listed(text):
            return choice
        if len(_FOREIGN_LETTERS.findall(plain := normalise(text))) > len(plain) / 2:
            raise NoMove(f"Reachy has no move for {text[:60]!r}: it reads English only")
        whole, speech = self._whole(text)
        if not has_encoder() and (name := self.catalogue.action_phrases.get(whole.order)):  # no reason to fetch a model
            return self._finished([self._shaped(self.catalogue.entries[name], whole, "listed")], speech)
        parts, scores = self._parts(text, whole), self._scores(whole, text)
        if (opening := first_sentence(text)) != text and (step := self._emotion(self._words.read(opening))):
            return self._finished([step], text.removeprefix(opening))  # "brave. You stand your ground"
        is_series = whole.narrated or _JOINED.search(whole.order)
        fitting = self._by_meaning(whole, scores)
        if parts and (whole.narrated or fitting or not self._is_remark(whole, scores)):
            steps: list[Choice | None] = []
            for part in parts:
                least = MIN_SCORE_OF_A_LATER_STEP if any(steps) else MIN_SCORE
                steps.append(self._listed(part) or self._by_meaning(part, self._scores(part, text), least))
            if any(steps) and (is_series or not fitting or any(step and step.source == "listed" for step in steps)):
                unread = [part.order for part, step in zip(parts, steps, strict=True) if not step]
                return self._finished([step for step in steps if step], " ".join([*unread, speech]))
        if fitting:
            return self._finished([fitting], speech)
        nearest = sorted(self.catalogue.entries, key=lambda name: -scores[name])[:NEAREST]
        raise NoMove(f"Reachy has no move for {text[:60]!r}. The nearest are: {', '.join(nearest)}")

    def scores(self, text: str) -> dict[str, float]:
        """How well each move fits the text as a whole, by name; and under IMPOSSIBLE, how well none does."""
        return self._scores(self._whole(text)[0], text)

    def _whole(self, text: str) -> tuple[Wording, str]:
        """The direction, and the speech around it."""
        marked = stage_direction(text := _NAME.sub("", with_ears(text)))
        direction, speech = marked or (text, "")
        return self._words.read(direction, narrated=bool(marked)), speech

    def _parts(self, text: str, whole: Wording) -> list[Wording]:
        """The clauses of the direction, or none if it has only one."""
        direction, _ = stage_direction(text := _NAME.sub("", with_ears(text))) or (text, "")
        parts: list[Wording] = []
        for clause in (clause for step in re.split(r"\band\b(?= then\b)", direction) for clause in clauses(step)):
            part = self._words.read(clause, whole.narrated)
            if parts and part.typed in ("back", "back again", "the other", "the other way", "again"):
                return []  # "tilts one way, then the other" is one move
            if parts and _BARE_WAY.fullmatch(part.typed):  # "look left, then right"
                part = self._words.read(f"{_BARE_WAY.split(parts[-1].order)[0]} {part.typed}", whole.narrated)
            elif parts and not self._words.without_manner(part.core):  # "tilts head, confused"
                part = self._words.read(f"{parts.pop().order} {part.order}", whole.narrated)
            elif not spoken_words(part.order) or part.typed in ("ok", "okay", "hey", "now"):
                continue
            parts.append(part)
        if len(parts) > MAX_STEPS and whole.order.count(" then ") > 1:
            raise PamorError(f"A prompt has at most {MAX_STEPS} steps, and this one has {len(parts)}")
        return parts[:MAX_STEPS] if len(clauses(direction)) > 1 else []

    def _listed(self, wording: Wording) -> Choice | None:
        own = self.catalogue.own_phrases
        if aimed := bearing(without(any_of(wording.count_words), wording.order)):
            recipe = aimed[1] if wording.count is None else shaping.repeated(aimed[1], wording.count)
            return self._in_manner(Choice(aimed[0], recipe, "listed"), wording, senses(wording.order))
        name = own.get(wording.typed, own.get(wording.order))
        if name is None and (step := self._emotion(wording)):
            return step
        if name is None and not is_stop(wording.order):
            name = self._finder.find(wording)
        return self._shaped(self.catalogue.entries[name], wording, "listed") if name else None

    def _emotion(self, wording: Wording) -> Choice | None:
        """For "very happy", "sadness" or "act surprised": a listed word in it, or else the nearest in mood."""
        name = self._emotion_move(without(_SEEMING, _acted(wording.order)))
        return Choice.of(self.catalogue.entries[name], "listed") if name else None

    def _emotion_move(self, named: str) -> str | None:
        if not named or (mood := self._emotions.listed_mood(named)) is None:
            return None
        moods, own = self._emotions.moods, self.catalogue.own_phrases
        said = [without(DEGREE, named), *(word for word in named.split() if word in moods)] * (not is_stop(named))
        word = next(w for w in (*said, *sorted(moods, key=lambda word: math.dist(moods[word], mood))) if w in own)
        return own[word]

    def _scores(self, wording: Wording, text: str) -> dict[str, float]:
        core = _acted(wording.core or wording.order).replace("back and forth", "side to side")
        try:
            scores = self.catalogue.scores(core, _verb_phrase(core))
        except PamorError as error:
            alike = ", ".join(get_close_matches(wording.order[:60], self.catalogue.entries, NEAREST, cutoff=0))
            raise PamorError(f"{text[:60]!r} is not a listed phrase. {error}. Or try: {alike}") from error
        if _SHOWING.match(wording.order):
            for name in filter(
                None, {self._emotion_move(word) for word in core.split() if self._emotions.is_word(word)}
            ):
                scores[name] += SHOWN_BONUS
        if wording.narrated or _ACTING.match(wording.order):
            scores[IMPOSSIBLE] *= ACTED_WEIGHT
        return scores

    def _by_meaning(self, wording: Wording, scores: dict[str, float], least: float = MIN_SCORE) -> Choice | None:
        is_marked = wording.narrated and wording.typed == wording.order
        if not is_marked and _REMARK.match(wording.order):
            least = MIN_SCORE_OF_A_REMARK + 2 * scores[IMPOSSIBLE]
        name = best_of(scores, least)
        if name is None or self._finder.find(wording, loosely=False) == IMPOSSIBLE:
            return None
        choice = self._shaped(self.catalogue.entries[name], wording, "retrieval")
        is_doubtful = len(choice.ignored) > 1 and scores[IMPOSSIBLE] > DOUBT * scores[name]
        return None if is_doubtful and not (is_marked or _SHOWING.match(wording.order)) else choice

    def _is_remark(self, wording: Wording, scores: dict[str, float]) -> bool:
        return bool(_REMARK.match(wording.order)) or scores[IMPOSSIBLE] == max(scores.values())

    def _shaped(self, entry: Entry, wording: Wording, source: str) -> Choice:
        """The move on the side, for the count and in the manner that the wording asks."""
        ways = directions(wording.order) & {LEFT, RIGHT}
        side = wording.side or (ways.pop() if len(ways) == 1 and entry.name.endswith((LEFT, RIGHT)) else None)
        base, _, last = entry.name.rpartition(" ")
        if last in (LEFT, RIGHT):
            entry, side = self.catalogue.entries.get(f"{base} {side}", entry), None
        is_idiom = entry.name in map(self.catalogue.own_phrases.get, (wording.typed, wording.order))
        choice = Choice.of(entry, source)
        if side:
            choice = _on_side(choice, side, wording.side_is_a_way, may_turn=not is_idiom)
        if is_idiom:  # "look twice" counts nothing, and "nodding sadly" is sad already
            return choice
        if wording.count is not None:
            counted = "once" if wording.count == 1 else f"{wording.count} times"
            recipe = shaping.repeated(choice.recipe, wording.count)
            choice = replace(choice, recipe=recipe, details=(*choice.details, counted))
        return self._in_manner(choice, wording, self.catalogue.vocabulary[entry.name])

    def _in_manner(self, choice: Choice, wording: Wording, known: frozenset[str]) -> Choice:
        mood, mood_words = self._words.mood(wording.order, senses(choice.name))
        used = [*mood_words, *wording.count_words.split(), *wording.tempo_words.split(), *choice.name.split()]
        ignored = [word for word in unaccounted_words(wording.order, known, used) if word not in ("ear", "ears")]
        is_own_mood = choice.entry is not None and choice.entry.group == "emotions"
        mood = None if is_own_mood or mood is None else Mood(*mood)
        return replace(choice, tempo=wording.tempo, mood=mood, ignored=(*choice.ignored, *ignored))

    def _finished(self, steps: list[Choice], unread: str) -> Choice:
        if (seconds := sum(step.recipe.seconds / step.tempo for step in steps)) > MAX_SECONDS:
            raise PamorError(f"That would take {seconds:.0f} s, and a prompt lasts at most {MAX_SECONDS:g} s")
        return Choice.in_order(steps, spoken_words(unread))


def _verb_phrase(core: str) -> str:
    """What is done, without where or why: "shrink", of "shrink under my glare". "Look" alone would say too little."""
    clause = main_clause(core) or core
    verb = _COMPLEMENT.split(clause)[0].strip()
    return verb if senses(verb) - _VAGUE else clause


def _acted(order: str) -> str:
    """What is to be acted: "a ghost", of "pretend to be a ghost"."""
    return order[frame.end() :] if (frame := _ACTING.match(order)) else order


def _on_side(choice: Choice, side: str, is_a_way: bool, may_turn: bool) -> Choice:
    """An ear stands for a hand. A move with no side of its own is made facing that way."""
    recipe = choice.recipe
    way, ear = shaping.way_of(recipe), shaping.leading_ear(recipe)
    if side == BOTH:
        both = shaping.with_ears(recipe, ear, BOTH) if ear in (LEFT, RIGHT) else recipe
        return replace(choice, recipe=both, details=("both ears",))
    if ear in (LEFT, RIGHT) and not (is_a_way and way and choice.name != "wave"):
        return replace(choice, mirrored=ear != side, details=(f"the {side} ear",))
    if ear and not is_a_way and (not way or "ear" in choice.name):
        return replace(
            choice, recipe=shaping.with_ears(recipe, side, side), mirrored=False, details=(f"the {side} ear",)
        )
    if way:
        return replace(choice, mirrored=way != side, details=(f"to the {side}",))
    if is_a_way and may_turn:
        return replace(choice, recipe=shaping.facing_left(recipe), mirrored=side == RIGHT, details=(f"to the {side}",))
    return replace(choice, ignored=(side,) * may_turn)
