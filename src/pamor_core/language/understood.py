"""What a prompt was understood to ask for, and which of its words had no effect."""

import math
from dataclasses import dataclass, field, replace

from pamor_core.affect.point import Mood
from pamor_core.gestures.library import Gesture
from pamor_core.gestures.recipe import SIDES, BodyRecipe
from pamor_core.language import shaping
from pamor_core.language.catalogue import ONCE, Catalogue
from pamor_core.language.directions import BOTH, BOTH_ARMS, LEFT, OTHER_SIDE, RIGHT
from pamor_core.language.manner import NUMBERS
from pamor_core.language.orders import needs_an_order
from pamor_core.language.stop_words import is_stop
from pamor_core.language.wording import Wording, WordingReader, is_adverb, stage_direction
from pamor_core.motion.actions import STAND, Action
from pamor_core.text.lexicon import has_plural, sense, senses
from pamor_core.text.words import MAX_CHARACTERS, any_of, normalise, without

RECIPE = "recipe"
_UNSPOKEN = any_of(
    """an?, the, some, your, own, his, her, its, their, she, he, me, you, my, them, in, into, by, from, then, while,
    like, out, over, using, use, both, one, hands?, handed, arms?, side, please, very, really, has,
    gesture, motion, invisible, yourself, imaginary"""
)
_AMOUNTS = {*NUMBERS, "degrees", "steps", "paces", "half", "quarter"} - {"five", "ten"}  # but for "high five"
_TOWARD = any_of("(?:to|towards?|the|your) (?:left|right), (?:left|right)wards?")
_TARGET = any_of(r"(?:at|to|towards?|past|through|across|into) (?:the|my|that|this) (?!left|right|side)(?:\w+ )?\w+$")
_OF_THE_TRUNK = any_of("(?:left|right) (?:shoulder|ear|eye|cheek|hip)")
_TOUCHED = any_of("(?:rub|scratch|tap|pat|hold|grab|brush|dust|massage|clutch)\\w*(?: off)? your (?:left|right) \\w+")


@dataclass(frozen=True)
class Intent:
    """Either a looping `action`, or a `recipe` to play once, which is already on its side, counted and at its tempo.

    `mood` takes the place of the mood in force, for this performance alone. A side, count or tempo that could not be
    applied is still given, and its words are in `ignored`.
    """

    name: str  # of the action or gesture, or "recipe"
    action: Action | None = None
    gesture: Gesture | None = None
    recipe: BodyRecipe | None = None
    side: str | None = None  # "left", "right" or "both"
    mood: Mood | None = None
    tempo: float = 1.0
    count: int | None = None
    ignored: tuple[str, ...] = ()
    tempo_words: str = field(default="", repr=False)
    # At most one of these gives an action its end.
    distance: float | None = None  # m, the way that the action goes
    angle: float | None = None  # rad, the way that the action turns
    seconds: float | None = None
    cycles: float | None = None  # of its loop
    hold: bool = False  # keep the recipe's last pose until it is released
    size: float = 1.0

    def at_usual_tempo(self) -> "Intent":
        """For a recipe that the quicker tempo takes past the robot's speed limits. The tempo's words are ignored."""
        recipe = self.recipe and shaping.at_tempo(self.recipe, 1 / self.tempo)
        return replace(self, recipe=recipe, tempo=1.0, ignored=_once_each([*self.ignored, *self.tempo_words.split()]))

    @property
    def is_hazardous(self) -> bool:
        """Whether it steps or strikes."""
        return bool(self.action and needs_an_order(self.action))

    @property
    def ends(self) -> bool:
        """Whether it is over at some point, with no further command."""
        return bool(self.recipe or self.distance or self.angle or self.seconds or self.cycles)

    @property
    def understood(self) -> str:
        """For a person to read: "nod, 2 times, at 0.7 of its speed"."""
        parts = [self.recipe.text if self.recipe and not self.gesture else self.name]
        if self.count:
            parts[0] = parts[0].removesuffix(ONCE)
        if self.recipe and self.gesture and self.side and self.side not in (*self.ignored, *self.name.split()):
            parts.append("both hands" if self.side == BOTH else f"on the {self.side}")
        if (self.recipe or self.cycles) and self.count:
            parts.append("once" if self.count == 1 else f"{self.count} times")
        elif self.cycles:
            parts.append(f"{2 * self.cycles:g} steps")
        if self.distance:
            parts.append(f"{self.distance:.3g} m")
        if self.angle:
            parts.append(f"{math.degrees(self.angle):.4g} degrees")
        if self.seconds:
            parts.append(f"for {self.seconds:g} s")
        if self.recipe and self.tempo != 1:
            parts.append(f"at {self.tempo:.2g} of its speed")
        if self.size != 1:
            parts.append(f"at {self.size:.2g} of its size")
        if self.hold:
            parts.append("held")
        if self.mood:
            parts.append(f"valence {self.mood.valence:+.2f}, arousal {self.mood.arousal:+.2f}")
        if self.mood and self.mood.dominance:
            parts.append(f"dominance {self.mood.dominance:+.2f}")
        return ", ".join(parts)


class IntentBuilder:
    """Applies a wording's side, count, tempo and mood to what it names. `rest` is the text that was passed over."""

    def __init__(self, catalogue: Catalogue, reader: WordingReader) -> None:
        self._catalogue, self._reader = catalogue, reader

    def named(self, name: str, wording: Wording, rest: str = "") -> Intent:
        name = self._variant(name, wording)
        known = self._catalogue.vocabulary[name]
        rest = " ".join([*self._reader.other_sides(wording), rest]) if wording.order != name else rest
        if gesture := self._catalogue.gestures.get(name):
            recipe, unapplied = _on_its_side(gesture, wording)
            return self._played(gesture, recipe, wording, known, [*unapplied, *spoken_words(rest)])
        side_applied = name.endswith(wording.side or "") or (wording.side == BOTH and name.endswith(BOTH_ARMS))
        mood, mood_words = self._reader.mood(wording.order, senses(name) if wording.order != name else known)
        target = _TARGET.search(wording.order) if name in (*self._catalogue.guarded, "point") else None
        ignored = [
            *([] if side_applied else [wording.side or ""]),
            *f"{wording.count_words} {wording.tempo_words}".split(),
            *unaccounted_words(wording.order, known, mood_words),
            *spoken_words(f"{target[0] if target else ''} {rest}"),
        ]
        action = self._catalogue.actions[name]
        return Intent(
            name,
            action,
            None,
            None,
            wording.side,
            mood,
            wording.tempo,
            wording.count,
            _once_each(ignored),
            wording.tempo_words,
        )

    def written(self, recipe: BodyRecipe, wording: Wording, rest: str = "") -> Intent:
        """For a recipe that was written for these very words, on the side that they name."""
        known = senses(self._reader.without_manner(wording.core))
        return self._played(None, recipe, wording, known, spoken_words(rest))

    def passed_over_by_a_stop(self, text: str) -> tuple[str, ...]:
        """What a stage direction asked for beside its stop word: "nods", of "*pauses and nods*"."""
        marked = stage_direction(text) if len(text) <= MAX_CHARACTERS else None
        return _once_each([word for word in spoken_words(marked[0] if marked else "") if not is_stop(word)])

    def _played(
        self, gesture: Gesture | None, recipe: BodyRecipe, wording: Wording, known: frozenset[str], ignored: list[str]
    ) -> Intent:
        name = gesture.name if gesture else RECIPE
        tempo = 1.0 if wording.tempo_words[:4] in (word[:4] for word in name.split()) else wording.tempo  # "slow clap"
        if wording.count is not None and wording.order != name:
            recipe = shaping.repeated(recipe, wording.count)
        mood, mood_words = self._reader.mood(wording.order, senses(name))
        used = [*mood_words, *wording.count_words.split(), *wording.tempo_words.split()]
        if wording.side == BOTH:
            used.append("two")
        is_listed = gesture and name in map(self._catalogue.phrases.get, (wording.typed, wording.order))
        unused = _once_each([*([] if is_listed else unaccounted_words(wording.order, known, used)), *ignored])
        tempo = min(tempo, shaping.fastest_tempo(recipe))
        recipe = shaping.at_tempo(recipe, tempo)
        return Intent(
            name, None, gesture, recipe, wording.side, mood, tempo, wording.count, unused, wording.tempo_words
        )

    def _variant(self, name: str, wording: Wording) -> str:
        """The twin for the side asked; and for what a loop cannot do, the gesture that performs the action once."""
        catalogue = self._catalogue
        if name in catalogue.guarded or name == STAND:
            return name
        base, _, last = name.rpartition(" ")
        if last in SIDES and (twin := f"{base} {wording.side}") in (*catalogue.gestures, *catalogue.actions):
            return twin
        looping = catalogue.looping(name)
        if wording.side in SIDES:
            looping = looping.removesuffix(f" {BOTH_ARMS}")
            if wording.side_is_a_way and (twin := f"{looping} to the {wording.side}") in catalogue.gestures:
                return twin
        if wording.side == BOTH and f"{looping} {BOTH_ARMS}" in catalogue.actions:
            looping = name = f"{looping} {BOTH_ARMS}"
        sided = wording.side and not name.endswith(BOTH_ARMS if wording.side == BOTH else wording.side)
        told = wording.narrated and (wording.typed not in catalogue.phrases or wording.typed == wording.order)
        if told or sided or wording.count is not None or wording.tempo != 1:
            twins = (f"{looping}{ONCE}", f"{looping.removesuffix(f' {BOTH_ARMS}')}{ONCE}")
            return next((twin for twin in twins if twin in catalogue.gestures), name)
        return name


def _on_its_side(gesture: Gesture, wording: Wording) -> tuple[BodyRecipe, list[str]]:
    """The recipe on the side asked, and the side's word if that cannot be done."""
    recipe, side, named = gesture.recipe, wording.side, gesture.name.rpartition(" ")[2]
    if side is None:
        two = has_plural(wording.core) and not any(map(has_plural, gesture.phrases))
        return recipe.on_side(BOTH if two or (has_plural(wording.core) and gesture.name == f"wave{ONCE}") else None), []
    if wording.side_is_a_way or (not any(recipe.hands_used) and _OF_THE_TRUNK.search(wording.order)):
        way = named if named in SIDES else None if any(recipe.hands_used) else recipe.side
        if way:
            return recipe if way == side else shaping.mirrored(recipe), []
        if recipe.side is None or _TOWARD.search(wording.order):  # a bare "wave left" names the hand
            return recipe.on_side(side), [side]
    if named in SIDES and named != side:
        return recipe, [side]
    if side in (LEFT, RIGHT) and _TOUCHED.match(wording.order) and shaping.reaches_across(recipe):
        side = OTHER_SIDE[side]  # the right hand brushes the left shoulder
    handed = shaping.with_hand(recipe, side)
    return (handed, []) if handed else (recipe, [side])


def unaccounted_words(order: str, known: frozenset[str], used: list[str]) -> list[str]:
    """The words that no phrase of the action or gesture accounts for. No phrase accounts for a number or an adverb."""
    return [
        word
        for word in spoken_words(order)
        if word not in SIDES
        if word not in used and (sense(word) not in known or is_adverb(word) or word.isdecimal() or word in _AMOUNTS)
    ]


def spoken_words(text: str) -> list[str]:
    return [word for word in without(_UNSPOKEN, normalise(text)).split() if sense(word)]


def _once_each(words: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, words)))
