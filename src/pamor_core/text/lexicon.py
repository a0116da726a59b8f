"""The words that carry an order's sense, so that "places a palm upon the tummy" finds "hand on your belly"."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from pamor_core.text.words import stem

# Each word stands for the first of its line.
_SYNONYMS = """
    look glance gaze stare
    raise lift
    up upward upwards skyward
    down downward downwards
    forward forwards ahead
    back backward backwards
    left right leftward rightward leftwards rightwards
    belly stomach tummy abdomen
    forehead brow
    floor ground
    sky ceiling heavens
    rub massage
    tilt cock angle
    throw fling toss
    wag waggle
    hat cap
    glasses spectacles
    mouth lips
    closer nearer
    lace interlace interlock intertwine
    watch wristwatch
    tremble quiver
    arm forearm
    me us
    body torso trunk
    gesture motion signal
"""
_LIGHT = """a an the your put place rest lay set bring give make do offer perform let try pretend mime act
    start begin keep on onto upon to toward towards at of with for against it that this is be as if and
    small slight little brief tiny bit just index"""
# One phrase cannot have both of a pair, which embeddings put side by side.
_OPPOSITES = """up down, sky floor, up floor, down sky, forward back, raise lower, open close, nod shake, push pull,
    yourself me, cross uncross, away closer, away in, straighten slump"""
_BODY = """head forehead eye ear nose mouth chin cheek neck shoulder chest belly hip knee foot feet leg toe eyebrow
    tongue teeth temple wrist elbow hair tail"""
_LIMBS = ("hands", "arms", "fists", "palms", "thumbs")

_FIRST = {stem(word): stem(line.split()[0]) for line in _SYNONYMS.splitlines() for word in line.split()}
_PLAIN = frozenset(map(stem, ("a", "an", "the", "your", "give", "do", "put", "to")))
_VAGUE = frozenset(map(stem, ("look", "hand", "arm", "head", "there", "gesture", "sign", "way", "move", "up", "go")))
_LIGHT_STEMS = frozenset(map(stem, _LIGHT.split()))


@lru_cache(maxsize=8192)
def sense(word: str) -> str:
    """One spelling for a word, its inflections and its synonyms; empty for a word that says nothing."""
    return "" if stem(word) in _LIGHT_STEMS else _FIRST.get(stem(word), stem(word))


def senses(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(sense, text.split())))


def has_plural(text: str) -> bool:
    return any(word in _LIMBS for word in text.split())


BODY_PARTS, HANDS = senses(_BODY), senses("hand arm palm fist finger thumb")
_PAIRS = [tuple(map(sense, pair.split())) for pair in _OPPOSITES.split(",")]


def contradicts(asked: frozenset[str], known: frozenset[str]) -> bool:
    """Whether the prompt has one of two opposites, and a gesture's phrases have only the other."""
    return any(opposite in known and opposite not in asked for word in asked - known for opposite in _opposites(word))


@lru_cache(maxsize=8192)
def _opposites(word: str) -> list[str]:
    return [other for pair in _PAIRS if word in pair for other in pair if other != word]


class SenseIndex:
    """Finds the phrases with just the senses that a prompt has. A phrase is read only once it is a candidate."""

    def __init__(self, phrases: Iterable[str], core_of: Callable[[str], str]) -> None:
        self._core_of = cache(core_of)
        self._holders: dict[str, list[str]] = defaultdict(list)
        for phrase in reversed(list(phrases)):  # of equals, the later phrase overrules
            for word in senses(phrase):
                self._holders[word].append(phrase)

    def find(self, core: str, order: str) -> list[str]:
        """The best first: those with one hand or two as asked, and then with the fewest words that the order lacks."""
        asked, said = senses(core), set(map(stem, order.split()))
        if asked <= _VAGUE and len(asked) < 2:
            return []
        candidates = min((self._holders.get(word, []) for word in asked), key=len, default=[])
        found = [phrase for phrase in candidates if asked <= senses(phrase) and senses(self._core_of(phrase)) == asked]

        def distance(phrase: str) -> tuple[bool, int, int]:
            own = set(map(stem, phrase.split())) - _PLAIN
            return has_plural(self._core_of(phrase)) != has_plural(core), len(own - said), -len(own & said)

        return sorted(found, key=distance)
