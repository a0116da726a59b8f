"""The names of places in an order, and the orders that aim at a place or mark one."""

import re

from pamor_core.commands.commands import LookAt, Mark, PointAt
from pamor_core.language.amounts import Unit, only, replaced
from pamor_core.language.clause import Clause
from pamor_core.language.grammar import Basis, Reading
from pamor_core.text.lexicon import senses
from pamor_core.text.words import any_of, without

START = "start"  # the place where the robot began

_NOT_A_NAME = any_of(
    """an?, the, my, your, our, to, at, on, in, by, for, from, with, of, and, or, as, like, if, when, please, now,
    again, thanks, is, it, me, us, him, her, them, you, yourself, t?here, this, that, left, right, side, rear, next,
    previous, other, opposite, way, tomorrow, later, while, whilst, then, before, after, until, but, so, fast,
    very, really, (?!family|assembly)[A-Za-z]+(?:ly|LY), (?:walk|go|turn|take|point|look|wave|face)(?= \\S)"""
).pattern
_WORD = rf"(?!{_NOT_A_NAME})\w+"
# Patterns for a name of up to three words, and for one with its article.
NAME = f"{_WORD}(?: {_WORD})?(?: {_WORD})?"
THING = f"(?:the|my|our|your|that|this) {NAME}"
START_WORDS = (
    "(?:where (?:you|we) (?:started|began)(?: from)?|(?:the|your) (?:start(?:ing)?(?: point| position)?|beginning))"
)
_AIM = re.compile(
    r"(?:(?P<look>(?:(?:have|take) a )?look)|point|gesture|motion)(?: over)? (?:at|to|towards?|out) "
    rf"(?!your )(?:{START_WORDS}|{THING})"
)
_HOW_IT_AIMS = any_of(r"\w+ly$, with (?:your|one|both)(?: left| right)? (?:hand|arm|finger)s?")
_MARK = re.compile(
    r"(?:mark|remember|save|call|name) (?:this|here|where you are)(?: (?:place|spot|position|location|point))?"
    rf"(?: as)? (?:the |my |our )?(?P<name>{NAME})"
)
_IN_A_PLACE = re.compile(rf"(?:.* )?(?:(?P<start>{START_WORDS})|(?:the|my|our|your|that|this|to) (?P<name>{NAME}))$")


def place_order_in(clause: Clause) -> Reading | None:
    """For "point at the poster", "look at the door" and "mark this as the door"."""
    if clause.is_narrated:
        return None
    if mark := _MARK.fullmatch(clause.order):
        return Reading(Mark(mark["name"]), Basis.PHRASE)
    order = without(_HOW_IT_AIMS, replaced(clause.order, clause.amounts))
    if not (aim := _AIM.fullmatch(order)):
        return None
    kind, seconds = LookAt if aim["look"] else PointAt, only(clause.amounts, Unit.SECONDS)
    place = place_in(order)
    command = kind(place=place, seconds=seconds.value) if seconds else kind(place=place)
    ignored = (*clause.unaccounted("", senses(order)), *filter(None, [clause.side]))
    return Reading(command, Basis.PHRASE, ignored, nearest_action="" if aim["look"] else "point")


def place_in(words: str) -> str:
    """The name in "to the door"."""
    match = _IN_A_PLACE.match(words)
    return "" if not match else START if match["start"] else match["name"]
