"""One clause as an order to a robot, with its side, amounts and manner set apart.

"*She slowly waves her left hand twice*" and "please wave slowly with your left hand two times" both come to "wave".
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from pamor_core.affect.emotions import DEGREE, Emotions
from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Perform, Side
from pamor_core.language.amounts import BIG, SMALL, Amount, Unit, amounts_in, count_in, only, replaced
from pamor_core.language.courtesy import uncourteous
from pamor_core.language.directions import BOTH, LEFT, NO_DIRECTION, RIGHT
from pamor_core.text.lexicon import sense, senses
from pamor_core.text.words import any_of, without

SLOWLY = 0.7  # times the usual speed
QUICKLY = 1.3
SMALLER = 0.7  # times the usual size
BIGGER = 1.3

ADJECTIVE = any_of(
    f"""{SMALL}, {BIG}, slow, quick, fast, brisk, polite, nice, light, soft, hard, sharp, strong, powerful, swift,
    steady, careful, leisurely, graceful, casual, easy, quiet, firm, deep"""
)
_TEMPOS = {
    SLOWLY: "slow(?:ly|er)?|gradually|leisurely|in slow motion|unhurried(?:ly)?|languid(?:ly)?",
    QUICKLY: "quick(?:ly|er)?|fast(?:er)?|rapid(?:ly)?|brisk(?:ly)?|swift(?:ly)?|hurriedly|hastily|speedily",
}
_SIZES = {
    SMALLER: any_of("smaller, small, tiny, slight(?:ly$)?, a (?:little |tiny )?bit$, a little$"),
    BIGGER: any_of("bigger, larger, wider"),
}
_HOLD = any_of(
    """(?:and )?(?:hold|keep) (?:(?:the|that|this) (?:pose|position)|it|them|that)(?: there| up| out| like that)?,
    and hold$, and stay like that, ^keep(?= (?:your|both|one) )"""
)

_SUBJECT = re.compile(
    r"^(?:then )?(?:s?he|it|(?:the )?(?:robot|android|g1)|pamor) (?:is )?(?=(?:\w+ly )?\w+(?:s|ing)\b)"
)
_OWN_SUBJECT = re.compile(r"^(?:i|they) (?:am |are )?")
_OF_ONESELF = any_of("i (?:\\w+ly )?\\w+ my")
_NO_VERB = any_of(
    """\\w+ss, \\w+us, \\w+wards, its, his, hers, this, as, is, has, was, yes, lets, thats, whats, perhaps, thanks,
    sideways, arms, hands, palms, fists, fingers, thumbs, shoulders, elbows, eyes, ears, knees, hips, lips, cheeks"""
)
_OWN = any_of("her(?= \\w)(?! (?:an?|the|to|in|over|closer|off|away)\\b), his, its, their")
_SELF = any_of("(?:her|him|it|my|them|one)sel(?:f|ves), (?<=at )self, (?<=to )self")
_REMARK = re.compile(
    r"(?:what|when|where|who|whose|which|why|how|is|are|was|were|did|does|do (?:you|i|we)|have you|has|can i|should"
    r"|i|we|my|our|the|there|it|he|she|they|this|that|these|those|if|unless)(?:s|m|re|ve|ll)? "
    r"|(?:(?!like|as|if|that|pretend|imagine|you)\w+ ){1,3}(?:is|are|was|were|has|will) "
)

_LIMB = "(?:hand|arm|fist|palm|thumb|(?:index )?finger|elbow|wrist|shoulder|ear|eye|cheek|temple|hip|leg|foot|bicep)"
_BOTH_LIMBS = any_of(f"(?:both(?: of)?(?: your)?|2|each) (?={_LIMB}(?:s|ed)?\\b)")
_ONE_LIMB = any_of(f"(?:left|right)(?= {_LIMB}(?:s|ed)?\\b(?! side)), (?<=with your )(?:left|right)$")
_MEANS = any_of(
    """(?:with|using|use) (?:just |only )?(?:your |the )?(?:left|right|both(?: of your)?|2|one)(?: (?:hand|arm)s?|$),
    (?:left|right|one|2) handed, ^(?:left|right) hand(?= wave| salute),
    (?<=\\w )(?<!your )(?<!the )(?:left|right) hand$"""
)
_WAY = any_of("(?:(?:to|towards?|on) )?(?:(?:the|your) )?(left|right)(?:wards?)?(?: hand)?(?: side)?")
_CLOCKWISE = any_of("(counter ?|anti ?)?clockwise")
_BOTH_WAYS = any_of("(?:from )?(?:left (?:and|to|then) right|right (?:and|to|then) left)(?! hand| arm)")
_A_GESTURE = any_of("(?<=\\w )(?<!to )(?<!and )(?:gesture|motion)$")
_ARTICLE = any_of("an?, the, some, your, own, imaginary, invisible, one(?= (?:hand|arm|finger|fist))")
_ASIDE = any_of("like, as, so, because, until, while, before, after, in front of, and, then")
_MANNER = re.compile(r"(?:\b(?:in|with|of|looking|feeling) )?#(?: way| manner)?")  # "#" stands for the word itself
_LAST_ADVERBS = re.compile(rf"(?: (?:{DEGREE.pattern}))? \w+ly$")
_NOT_ADVERBS = ("belly", "fly", "butterfly", "family", "rally", "reply", "apply", "jelly", "lily", "ally", "holy")
_NOT_MOODS = any_of("good, great, fine, ok, okay, kind, blue, empty, none, normal, default, sleep, peace, love, warm")
_UNSPOKEN = any_of(
    """an?, the, some, your, own, his, her, its, their, she, he, me, you, my, them, in, into, by, from, then, while,
    like, out, over, using, use, both, one, hands?, handed, arms?, side, please, very, really, has,
    gesture, motion, invisible, yourself, imaginary"""
)


@dataclass(frozen=True)
class Clause:
    typed: str  # its tokens
    order: str  # as a bare order: no narrator and no courtesy
    core: str  # the order without the words that set the fields below
    is_marked: bool  # as a stage direction, by asterisks or brackets
    is_narrated: bool  # it is marked, or it tells of a deed, as "she nods" does
    side: Side | None
    side_is_a_way: bool  # "to the left", not "your left hand"
    amounts: tuple[Amount, ...]
    tempo: float
    tempo_words: str
    size: float
    hold: bool

    @property
    def spellings(self) -> tuple[str, ...]:
        """What to look up among listed phrases. "Cheers" is a toast, and "*cheers*" is not."""
        return (self.order,) if self.is_marked else (self.typed, self.order)

    @property
    def gist(self) -> str:
        """The core without adjectives and moods: "give nod", of "give a small sad nod"."""
        return without_manner(self.core)

    @property
    def head(self) -> str:
        """The core before any aside: "wave", of "wave as if leaving"."""
        return _ASIDE.split(self.core)[0].strip()

    @property
    def is_remark(self) -> bool:
        """Whether it opens as a statement, a question or a condition does."""
        return not self.is_narrated and bool(_REMARK.match(self.order))

    def mood(self, spoken_for: Collection[str] = ()) -> tuple[Mood | None, list[str]]:
        """The mood that it names, and its words. The senses of a word that names the movement are `spoken_for`."""
        named = []
        for match in re.finditer(rf"(?:(?:{DEGREE.pattern}) )*(\w+)", self.order):
            word = match[1]
            is_mood = word.endswith("ly") or not (sense(word) in spoken_for or _NOT_MOODS.fullmatch(word))
            if is_mood and emotions().is_word(word) and emotions().listed_mood(match[0]) is not None:
                named.append(match[0])
        return emotions().listed_mood(" and ".join(named)) if named else None, " ".join(named).split()

    def performance(self, name: str = "", recipe: str = "") -> Perform:
        """The command for that name or recipe, with this clause's side, count, duration and manner."""
        seconds = only(self.amounts, Unit.SECONDS)
        is_own_tempo = self.tempo_words[:4] in (word[:4] for word in name.split())  # "slow clap"
        is_own_size = bool(re.match(f"{SMALL}|{BIG}|half", name))
        return Perform(
            name,
            recipe,
            side=self.side,
            count=count_in(self.amounts),
            seconds=seconds.value if seconds else None,
            tempo=1.0 if is_own_tempo else self.tempo,
            size=1.0 if is_own_size else self.size,
            hold=self.hold,
            mood=self.mood(senses(name))[0],
        )

    def unaccounted(self, name: str, known: frozenset[str]) -> tuple[str, ...]:
        """The words that neither `performance` nor the `known` senses of that name account for."""
        applied = [amount for amount in self.amounts if amount.unit in (Unit.SECONDS, Unit.TIMES)]
        rest = without(_BOTH_LIMBS, without(_BOTH_WAYS, without(_HOLD, replaced(self.order, applied))))
        rest = without(_CLOCKWISE, rest)
        rest = without(_SIZES[self.size], rest) if self.size != 1 else rest
        used = {*self.mood(senses(name))[1], *self.tempo_words.split(), *set(name.split()) - {LEFT, RIGHT}, self.side}
        unapplied = {word for amount in self.amounts for word in amount.words.split()} | {LEFT, RIGHT}
        return tuple(
            word
            for word in spoken_words(rest)
            if word not in used and (sense(word) not in known or is_adverb(word) or word in unapplied)
        )


@cache
def emotions() -> Emotions:
    """The shipped emotion words, which a prompt may use."""
    return Emotions()


@lru_cache(maxsize=1024)
def clause_of(typed: str, is_marked: bool = False) -> Clause:
    """From tokens without commas."""
    told, is_narrated = _as_an_order(uncourteous(without(NO_DIRECTION, typed)) or typed, is_marked)
    amounts, (tempo, tempo_words) = tuple(amounts_in(told)), _tempo(told)
    size = next((factor for factor, words in _SIZES.items() if words.search(replaced(told, amounts))), 1.0)
    order = uncourteous(told) or told
    core = without(_HOLD, replaced(order, amounts))
    core = without(_SIZES[size], core) if size != 1 and not ADJECTIVE.search(core) else core
    core = _BOTH_WAYS.sub("from side to side", without(_A_GESTURE, core))
    core = _CLOCKWISE.sub(lambda match: LEFT if match[1] else RIGHT, core)
    side, is_a_way = _side(core)
    core = _BOTH_LIMBS.sub("", without(_ONE_LIMB, without(_MEANS, core)))
    if is_a_way:
        core = _WAY.sub(LEFT, core)  # either way is the same gesture, mirrored
    core = " ".join(word for word in without(_ARTICLE, without(DEGREE, core)).split() if not is_adverb(word))
    hold = bool(_HOLD.search(order)) and not any(amount.unit is Unit.SECONDS for amount in amounts)
    return Clause(typed, order, core, is_marked, is_narrated, side, is_a_way, amounts, tempo, tempo_words, size, hold)


def without_manner(words: str) -> str:
    """Without adverbs, adjectives and moods, and the words that lead into them, as in "in despair"."""
    words = without(DEGREE, words)
    marked = ("#" if is_adverb(w) or ADJECTIVE.fullmatch(w) or emotions().is_word(w) else w for w in words.split())
    return " ".join(_MANNER.sub("", " ".join(marked)).split())


def without_last_adverbs(order: str) -> str:
    """What is left of "take it easy very happily" is a phrase, though it has manner of its own."""
    return _LAST_ADVERBS.sub("", order)


def without_hold(order: str) -> str:
    return without(_HOLD, order)


def is_adverb(word: str) -> bool:
    return (word.endswith("ly") and word not in _NOT_ADVERBS) or word in ("slower", "faster", "quicker")


def bare(phrase: str) -> str:
    """A listed phrase much as `core` would have it, and far more quickly."""
    return without(_ARTICLE, phrase) or phrase


def spoken_words(tokens: str) -> list[str]:
    """Those that are worth reporting when they have no effect."""
    return [word for word in without(_UNSPOKEN, tokens).split() if word != "," and sense(word)]


def _tempo(order: str) -> tuple[float, str]:
    for factor, words in _TEMPOS.items():
        if match := re.search(rf"\b((?:very|really|extremely|super) )?(?:{words})\b", order):
            return round(factor**1.5, 2) if match[1] else factor, match[0]
    return 1.0, ""


def _as_an_order(tokens: str, is_marked: bool) -> tuple[str, bool]:
    """The text as an order, and whether it was narrated: "she tilts her head" gives "tilt your head"."""
    told = _SUBJECT.sub("", tokens)
    if is_marked or _OF_ONESELF.match(tokens):
        told = _OWN_SUBJECT.sub("", told)
    is_told, words, expects_a_verb = told != tokens, told.split(), True
    for index, word in enumerate(words):
        if expects_a_verb and word.endswith("s") and len(word) > 3 and not _NO_VERB.fullmatch(word):
            words[index] = re.sub(r"(?:(?<=ss|sh|ch|zz)|(?<=[xo]))es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))
            is_told = True
        expects_a_verb = word in ("and", "then") or (expects_a_verb and is_adverb(word))
    if is_told:  # the narrator's "you" is the one who would give the order
        words = [{"you": "me", "your": "my", "my": "your"}.get(word, word) for word in words]
    order = _SELF.sub("yourself", " ".join(words))
    return (_OWN.sub("your", order), True) if is_told or is_marked else (order, False)


def _side(order: str) -> tuple[Side | None, bool]:
    """The side that is named, and whether it is a way to go. A way comes before a hand."""
    limbs = set(_ONE_LIMB.findall(order))
    ways = set(_WAY.findall(without(_ONE_LIMB, order)))
    if len(ways) == 1:
        return ways.pop(), True
    if _BOTH_LIMBS.search(order) or order.endswith("with both") or limbs == {LEFT, RIGHT}:
        return BOTH, False
    return next(iter(limbs), None), False
