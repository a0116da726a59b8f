"""Spells out English numbers, prices, times, units and signs as people say them. num2words gives the words."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial

from num2words import num2words

_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?"
_MOST_DIGITS = 15  # a longer number is read digit by digit
_MONTHS = [
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
]
_MONTH = "|".join(_MONTHS)
_CURRENCIES = {"$": ("dollar", "cent", "cents"), "£": ("pound", "penny", "pence"), "€": ("euro", "cent", "cents")}
_SCALES = {"k": "thousand", "K": "thousand", "m": "million", "M": "million", "B": "billion", "bn": "billion"}
# The plural's ending is in brackets.
_UNITS = {
    **{"mm": "millimetre(s)", "cm": "centimetre(s)", "m": "metre(s)", "km": "kilometre(s)", "mi": "mile(s)"},
    **{"ft": "f(eet)", "mg": "milligram(s)", "g": "gram(s)", "kg": "kilogram(s)", "lb": "pound(s)", "lbs": "pound(s)"},
    **{"oz": "ounce(s)", "ml": "millilitre(s)", "mL": "millilitre(s)", "L": "litre(s)", "hp": "horsepower"},
    **{"ms": "millisecond(s)", "s": "second(s)", "sec": "second(s)", "min": "minute(s)", "mins": "minute(s)"},
    **{"h": "hour(s)", "hr": "hour(s)", "hrs": "hour(s)", "mph": "mile(s) per hour", "Hz": "hertz", "dB": "decibel(s)"},
    **{"kHz": "kilohertz", "GHz": "gigahertz", "V": "volt(s)", "W": "watt(s)", "kW": "kilowatt(s)", "%": "percent"},
    **{"kWh": "kilowatt hour(s)", "Nm": "newton metre(s)", "MB": "megabyte(s)", "GB": "gigabyte(s)"},
    **{"°": "degree(s)", "°C": "degree(s) Celsius", "°F": "degree(s) Fahrenheit", "rad": "radian(s)"},
}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_POWERS = {"": "", "²": "square ", "³": "cubic "}
_OPERATORS = {
    "\u00d7": "times",
    "x": "times",
    "*": "times",
    "÷": "divided by",
    "/": "divided by",
    "^": "to the power of",
}
_OPERATORS |= {"+": "plus", "-": "minus", "=": "equals"}
_BEFORE_A_NUMBER = {"<": "less than", ">": "more than", "≤": "at most", "≥": "at least", "~": "about", "≈": "about"}
_BEFORE_A_NUMBER |= {"±": "plus or minus", "#": "number", "No.": "number"}
_SHORT_FORMS = {"&": " and ", "e.g.": "for example", "i.e.": "that is", "vs.": "versus", "approx.": "approximately"}
_SHORT_FORMS |= {"Dr.": "Doctor", "Prof.": "Professor", "Mr.": "Mr", "Mrs.": "Mrs", "Ms.": "Ms", "24/7": "24 7"}
_ROMAN = ["II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV", "XVI"]
_NUMBERED_THINGS = ("War", "Part", "Chapter", "Volume", "Act", "Phase", "Stage", "Type", "Mark", "Room", "Hall")


def spelled_out(text: str) -> str:
    """Each rule sees what those before it have left."""
    for pattern, reading in _RULES:
        text = pattern.sub(partial(_read, reading), text)
    return text


def _read(reading: Callable[..., str], match: re.Match[str]) -> str:
    return reading(*match.groups(""))


def _words(number: int, kind: str = "cardinal") -> str:
    return str(num2words(number, to=kind)).replace(",", "")


def _digits(digits: str) -> str:
    return " ".join(_words(int(digit)) for digit in digits if digit.isdigit())


def _number(number: str) -> str:
    whole, *decimals = number.replace(",", "").split(".")
    is_a_code = len(whole) > _MOST_DIGITS or (len(whole) > 1 and whole[0] == "0")
    return " point ".join([_digits(whole) if is_a_code else _words(int(whole or 0)), *map(_digits, decimals)])


def _time(hour: str, minutes: str, half: str) -> str:
    past = int(minutes or 0)
    rest = f"{'oh ' * (past < 10)}{_words(past)}" if past else "" if half else "o'clock"
    return " ".join(filter(None, [_words(int(hour)), rest, half and f"{half.upper()}M"]))


def _price(sign: str, amount: str, upper: str, scale: str) -> str:
    (name, small, smalls), (whole, _, cents) = _CURRENCIES[sign], amount.partition(".")
    if upper or scale or len(cents) not in (0, 2):
        amounts = " to ".join(map(_number, filter(None, [amount, upper])))
        return " ".join(filter(None, [amounts, _SCALES.get(scale, scale.strip()), f"{name}s"]))
    large = f"{_number(whole)} {name if whole == '1' else name + 's'}"
    if not int(cents or 0):
        return large
    change = f"{_words(int(cents))} {small if cents == '01' else smalls}"
    return change if whole == "0" else f"{large} and {change}"


def _unit(unit: str, is_plural: bool) -> str:
    return re.sub(r"\((\w+)\)", r"\1" if is_plural else "", _UNITS[unit] if is_plural or unit != "ft" else "foot")


def _measure(amount: str, unit: str, power: str, per: str) -> str:
    return f"{_number(amount)} {_POWERS[power]}{_unit(unit, amount != '1')}" + (per and f" per {_unit(per, False)}")


def _fraction(whole: str, above: str, below: str) -> str:
    if int(above) >= int(below) or below in ("10", "100"):
        return f"{whole}{above} out of {below}"
    part = {"2": "half", "4": "quarter"}.get(below) or _words(int(below), "ordinal")
    return (whole and f"{whole}and ") + (f"{above} {part}s" if above != "1" else f"{'a' if whole else 'one'} {part}")


def _plural(number: str) -> str:
    """As in "the 1970s"."""
    words = _words(int(number), "year" if len(number) == 4 else "cardinal")
    return f"{words[:-1]}ies" if words.endswith("y") else f"{words}s"


def _roman(name: str, numeral: str) -> str:
    number = _ROMAN.index(numeral) + 2
    return f"{name} {number}" if name in _NUMBERED_THINGS else f"{name} the {_words(number, 'ordinal')}"


def _one_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, words))


_SHORT_FORM = rf"(?<![\w.])({_one_of(_SHORT_FORMS)})(?!\d)|(&)"
_NAME_AND_NUMERAL = rf"\b([A-Z][a-z]+) ({_one_of(numeral for numeral in _ROMAN if len(numeral) > 1)})\b"
_ISO_DATE = r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b"
_SIGN = rf"(under |over |about )?({_one_of(_BEFORE_A_NUMBER)}) ?(?=[-$£€\d])"
_FRACTION_SIGN = r"([¼-¾⅐-⅞])"
_BARE_POINT = r"(?<![^\s(])(?=\.\d)"
_PLUS_OR_PER = r"(?<=\d)(?:(\+)(?!\d)|/(?=[a-z]{3}))"
_TELEPHONE = r"(?<![\w-])((?:\+\d{1,3}[ -])?(?:\(?\d{3}\)?[ -])?(?!\d\d0-[1-9]\d\d0)\d{3}-\d{4})\b"  # not 500-1000
_SCALE = rf"(?:{_one_of(_SCALES)}| thousand| million| billion| trillion)\b"
_PRICE = rf"([$£€])({_NUMBER})(?:[-\u2013][$£€]?({_NUMBER}))?({_SCALE})?"
_SUBTRACTION = r"(?<=\d) - (?=\d[^=.]{0,20}=)"
_RANGE = r"(\d|\d ?[aApP][mM]|%) ?[-\u2013] ?(?=\d)"
_OPERATOR = rf"(?<=[\d)]) ({_one_of(_OPERATORS)}) (?=[-\d(])|(?<=\d)([\u00d7x*÷^+=])(?=\d)"
_NEGATIVE = r"(?<![^\s(])[-\u2212](?=\d)"
_AM_OR_PM = r" ?([aApP])(?:[mM]\b|\.[mM]\b(?:\.(?! [A-Z]|$))?)"  # its last point may end the sentence too
_TIME = rf"\b([01]?\d|2[0-3])(?=:[0-5]\d\b| ?[aApP]\.?[mM]\b)(?::(\d\d))?(?:{_AM_OR_PM})?"
_MONTH_AND_DAY = rf"\b({_MONTH}) ([0-3]?\d)\b(?![.,]\d)"
_DAY_AND_MONTH = rf"\b([0-3]?\d) ({_MONTH})\b"
_ORDINAL = r"\b(\d{1,9})(?:st|nd|rd|th)\b"
_DECADE = r"(?<![\d.])(\d{4}|(?<=the )\d0|(?<=')\d0)'?s\b"
_MEASURE = rf"(?<![\w.])({_NUMBER}) ?({_UNIT})([²³]?)(?:/({_UNIT}))?(?![\w'\u2019-])"
_FRACTION = r"(?<![\d/])(\d+ )?(\d{1,3})/(\d{1,3})(?![\d/])"
_COUNT = r"\d+ (?:[a-z]{3,}s|people)\b"  # as in "1250 visitors", which is no year
_YEAR = rf"(?<![\d.,])(?:(?<=[Ii]n )|(?!{_COUNT}))(1[1-9]\d\d|20\d\d)\b(?![.,]\d)"
_JOINT = r"(?<=[^\W\d_])(?=\d)|(?<=\d)(?=[^\W\d_])|(?<=\w)[:/](?=\d)"  # as in R2D2 and 16:9
_ANY_NUMBER = rf"(\d+(?:\.\d+){{2,}}|{_NUMBER})"

# In order. Each reading is given its pattern's groups.
_READINGS: dict[str, Callable[..., str]] = {
    _SHORT_FORM: lambda form, ampersand: _SHORT_FORMS[form or ampersand],
    _NAME_AND_NUMERAL: _roman,
    _ISO_DATE: lambda year, month, day: f"{_MONTHS[int(month) - 1]} {day}, {year}",
    _SIGN: lambda word, sign: word or f" {_BEFORE_A_NUMBER[sign]} ",
    _FRACTION_SIGN: lambda sign: " " + unicodedata.normalize("NFKD", sign).replace("\u2044", "/"),
    _BARE_POINT: lambda: "0",
    _PLUS_OR_PER: lambda plus: " plus" if plus else " per ",
    _TELEPHONE: _digits,
    _PRICE: _price,
    _SUBTRACTION: lambda: " minus ",
    _RANGE: lambda before: f"{before} to ",
    _OPERATOR: lambda spaced, tight: f" {_OPERATORS[spaced or tight]} ",
    _NEGATIVE: lambda: "minus ",
    _TIME: _time,
    _MONTH_AND_DAY: lambda month, day: f"{month} {_words(int(day), 'ordinal')}",
    _DAY_AND_MONTH: lambda day, month: f"the {_words(int(day), 'ordinal')} of {month}",
    _ORDINAL: lambda number: _words(int(number), "ordinal"),
    _DECADE: _plural,
    _MEASURE: _measure,
    _FRACTION: _fraction,
    _YEAR: lambda year: _words(int(year), "year"),
    _JOINT: lambda: " ",
    _ANY_NUMBER: _number,
}
_RULES = [(re.compile(pattern), reading) for pattern, reading in _READINGS.items()]
