"""The distances, angles, durations, steps and counts in tokenised text: "6 feet", "a quarter turn", "twice"."""

import math
import re
from enum import Enum
from typing import NamedTuple

from pamor_core.errors import PamorError
from pamor_core.language.tokens import FRACTIONS, NUMBER, fraction


class Unit(Enum):
    METRES = "metres"
    DEGREES = "degrees"
    SECONDS = "seconds"
    STEPS = "steps"  # of the usual length
    TIMES = "times"


class Amount(NamedTuple):
    value: float
    unit: Unit
    words: str


SMALL = "small|little|tiny|short|slight|baby"
BIG = "big|large|long|huge|giant"

_COUNTED = "nods|waves|claps|bows|shrugs|shakes|taps|knocks|pumps|salutes|kisses|breaths|squats|kicks|punches|jabs"
# A unit's spellings, with what it measures and its size.
_UNITS = {
    "m|met(?:er|re)s?|mtrs?": (Unit.METRES, 1.0),
    "cms?|centimet(?:er|re)s?": (Unit.METRES, 0.01),
    "mm|millimet(?:er|re)s?": (Unit.METRES, 0.001),
    "km|kilomet(?:er|re)s?": (Unit.METRES, 1000.0),
    "ft|foot|feet": (Unit.METRES, 0.3048),
    "inch(?:es)?": (Unit.METRES, 0.0254),
    "yds?|yards?": (Unit.METRES, 0.9144),
    "degs?|degrees?": (Unit.DEGREES, 1.0),
    "rads?|radians?": (Unit.DEGREES, math.degrees(1)),
    "(?:(?:full|complete|whole) )?(?:turns?|circles?|rotations?|revolutions?|spins?)": (Unit.DEGREES, 360.0),
    "s|secs?|seconds?": (Unit.SECONDS, 1.0),
    "ms|milliseconds?": (Unit.SECONDS, 0.001),
    "mins?|minutes?": (Unit.SECONDS, 60.0),
    "hrs?|hours?": (Unit.SECONDS, 3600.0),
    f"(?:{SMALL}) (?:side ?)?(?:steps?|paces?)": (Unit.STEPS, 0.5),
    f"(?:{BIG}) (?:side ?)?(?:steps?|paces?)": (Unit.STEPS, 1.5),
    "(?:(?:slow|quick|careful) )?(?:steps?|paces?)": (Unit.STEPS, 1.0),
    f"times?|x|(?=(?:\\w+ )?(?:{_COUNTED}|side ?steps)\\b)": (Unit.TIMES, 1.0),
}
_VAGUE = {"a": 1, "an": 1, "one": 1, "another": 1, "single": 1, "couple": 2, "few": 3, "several": 4, "dozen": 12}
_WHOLE_PHRASES = {
    "(?<!at )(?:just |only )?once(?: more| again)?": (1, Unit.TIMES),
    "single(?= (?:\\w+ )?(?:nod|wave|clap|bow|shake|tap)\\b)": (1, Unit.TIMES),
    "twice": (2, Unit.TIMES),
    "thrice": (3, Unit.TIMES),
    "for a (?:little |short )?moment": (2, Unit.SECONDS),
    "for a (?:little |short )?bit": (4, Unit.SECONDS),
    "for a (?:little |short )?while": (8, Unit.SECONDS),
}
_QUANTITY = rf"""(?P<minus>minus[ ]|negative[ ])?(?:
    (?P<fraction>(?:(?:an?|one|\d)[ ])?(?:{"|".join(FRACTIONS)})s?)(?:[ ]of)?(?:[ ]an?)?
    |(?P<number>{NUMBER})(?:[ ]of[ ]an?)?
    |(?:an?[ ])?(?P<vague>{"|".join(_VAGUE)})(?:[ ]of)?)"""
_AMOUNT = re.compile(
    rf"(?<!\S)(?:(?P<phrase>{'|'.join(_WHOLE_PHRASES)})\b|x ?(?P<repeats>\d+)(?!\S)"
    rf"|(?P<lead>for )?(?x:{_QUANTITY})(?: more)? (?P<unit>(?:{'|'.join(_UNITS)}))\b)"
)
_BARE_ANGLE = re.compile(
    rf"(?:(?:^|\b)(?:turn|rotate|spin|pivot)(?: (?:to|the|your|left|right|by|about|around))*|\bdo a(?: full)?)"
    rf" ({NUMBER})(?=$| (?:left|right|to|clockwise|counter|anti|please))"
)
_A_LIMB = re.compile(r"(?:with|on|using|your|lift|raise|tap|stamp|put) (?:one|an?|2) f(?:oo|ee)t$")


def amounts_in(tokens: str) -> list[Amount]:
    """In the order of the text. "5 feet 6 inches" is one, and a bare number after a verb of turning is degrees."""
    amounts: list[Amount] = []
    for amount in filter(None, map(_amount, _AMOUNT.finditer(tokens))):
        last = amounts[-1] if amounts else None
        if (
            last
            and last.unit is amount.unit
            and f"{last.words} {amount.words}" in tokens
            and amount.value <= last.value
        ):
            amount = Amount(amounts.pop().value + amount.value, amount.unit, f"{last.words} {amount.words}")
        amounts.append(amount)
    if bare := _BARE_ANGLE.search(tokens):
        amounts.append(Amount(float(bare[1]), Unit.DEGREES, bare[1]))
    return amounts


def replaced(tokens: str, amounts: list[Amount] | tuple[Amount, ...], mark: str = "") -> str:
    """The text with `mark` in place of each of these amounts."""
    for amount in amounts:
        tokens = f" {tokens} ".replace(f" {amount.words} ", f" {mark} ", 1)
    return " ".join(tokens.split())


def only(amounts: tuple[Amount, ...] | list[Amount], *units: Unit) -> Amount | None:
    """The one amount in any of these units. A PamorError says that there are two, or that it is negative."""
    found = [amount for amount in amounts if amount.unit in units]
    if len(found) > 1:
        raise PamorError(f"it has both {found[0].words!r} and {found[1].words!r}: give one amount")
    if found and found[0].value < 0:
        raise PamorError(f"{found[0].words!r} is negative: give the way as a word, such as 'back' or 'right'")
    return found[0] if found else None


def count_in(amounts: tuple[Amount, ...] | list[Amount]) -> int | None:
    count = only(amounts, Unit.TIMES)
    if count and count.value % 1:
        raise PamorError(f"a count is a whole number, not {count.value:g}")
    return int(count.value) if count else None


def _amount(match: re.Match[str]) -> Amount | None:
    words = match[0].strip()
    if match["phrase"]:
        return Amount(*next(said for phrase, said in _WHOLE_PHRASES.items() if _spells(phrase, match, "phrase")), words)
    if match["repeats"]:
        return Amount(float(match["repeats"]), Unit.TIMES, words)
    unit, size = next(meaning for spelling, meaning in _UNITS.items() if _spells(spelling, match, "unit"))
    # Not "with one foot", "take a second", "take a turn" or "at a time".
    is_article = match["vague"] in ("a", "an") and unit not in (Unit.METRES, Unit.STEPS)
    if _A_LIMB.search(match.string[: match.end()]) or (is_article and not (match["lead"] or " " in match["unit"])):
        return None
    if is_article and unit is not Unit.SECONDS and match["lead"]:  # "go for a spin"
        return None
    number = fraction(match["fraction"]) if match["fraction"] else float(match["number"] or _VAGUE[match["vague"]])
    return Amount(number * size * (-1 if match["minus"] else 1), unit, words)


def _spells(pattern: str, match: re.Match[str], group: str) -> bool:
    found = re.compile(f"(?:{pattern})\\b").match(match.string, match.start(group))
    return bool(found and found.end() == match.end(group))
