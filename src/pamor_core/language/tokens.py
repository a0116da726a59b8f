"""The tokeniser: lower-case words, numbers in digits, and a comma for each mark that ends a clause.

"Uh, walk two and a half metres; wave!" gives "walk 2.5 metres then wave". The grammar is patterns over that text.
"""

import re

from text_to_num import find_numbers

from pamor_core.text.words import folded

NUMBER = r"-?\d+(?:\.\d+)?"  # as the tokeniser writes it
FRACTIONS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4}

_SIGNS = {
    re.compile(r"(?<=\d)(?=[\u00bc-\u00be])"): " ",  # or "1½" would fold to "11/2"
    re.compile("[°º]"): " degrees ",
    re.compile("\u2212"): "-",
    re.compile("&"): " and ",
    re.compile(r"[;\n\u2192]|->"): " then ",
    re.compile(r" (?=n['\u2019]t\b|['\u2019](?:s|m|re|ll|d|ve)\b)"): "",  # some transcripts write "let 's"
}
_TOKEN = re.compile(
    r"""(?P<fraction>\d+[/\u2044]\d+)
    |(?P<digits>(?:(?<![\w-])-)?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+(?:[.,]\d+)?|(?<![\w.])\.\d+))
    |(?P<word>[^\W_]+)
    |(?P<mark>[,.:!?\u2013\u2014]|\s-\s)""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")
_FILLER = re.compile(
    r"(?<!\S)(?:, )?(?:u+h+(?! [ho]u?h)|u+h*m+|e+r+m*|a+h+|h+m+|(?<!\d )m{2,}|f{2,}|s{2,}|t{2,})(?!\S)(?: ,)?"
)
# The starts of common words of an order, where a speaker breaks off and goes on: "forty de five degrees".
_CUT_OFF = re.compile(r"(?<!\S)(?:de|f[eio]|fif|s[ei]|sev|str|th[ir]?|twe?|nin?|eig?|hun?|tur?|mov?|bac?) (?=\w)")
_A_FRACTION = rf"(?:an?|one|\d) (?:{'|'.join(FRACTIONS)})s?"
_AND_A_FRACTION = re.compile(rf"(?<!\S)({NUMBER}|one|an?)( [a-z]+)?? and ({_A_FRACTION})\b")
_WHOLE_AND_FRACTION = re.compile(r"(?<![\d.])(\d+) (\d+)[/\u2044](\d+)")
_NOT_NUMBERS = ("o", "oh", "first", "second", "seconds", "third", "ones", "tens", "hundreds")


def tokenise(text: str) -> str:
    """Tokens with single spaces between them. A hesitation such as "uh" is dropped, unless it is all there is."""
    text = text.strip()
    for sign, words in _SIGNS.items():
        text = sign.sub(words, text)
    text = _WHOLE_AND_FRACTION.sub(lambda match: _digits(float(match[1]) + _ratio(match[2], match[3])), folded(text))
    tokens = " ".join(map(_token, _TOKEN.finditer(text)))
    fluent = _CUT_OFF.sub("", _FILLER.sub("", tokens)).strip(", ") or tokens.strip(", ")
    return _AND_A_FRACTION.sub(_summed, " ".join(_in_digits(fluent.split())))


def plain_tokens(text: str) -> str:
    """`tokenise`, without the commas."""
    return tokenise(text).replace(" ,", "")


def fraction(words: str) -> float:
    """The value of "half", "a quarter" or "3 quarters"."""
    count, _, part = words.rpartition(" ")
    return (int(count) if count.isdecimal() else 1) * FRACTIONS[part.removesuffix("s")]


def _token(match: re.Match[str]) -> str:
    if match["fraction"]:
        return _digits(_ratio(*re.split(r"\D", match[0])))
    if match["digits"]:
        return _digits(float(match[0].replace(",", "" if _THOUSANDS.fullmatch(match[0]) else ".")))
    return match["word"] or ","


def _ratio(above: str, below: str) -> float:
    return float(above) / float(below) if float(below) else float("inf")


def _digits(value: float) -> str:
    return f"{value:.10g}"


def _summed(match: re.Match[str]) -> str:
    """Of "2 and a half", and of "a metre and a half"."""
    whole = 1.0 if match[1].isalpha() else float(match[1])
    return _digits(whole + fraction(match[3])) + (match[2] or "")


class _Word(str):
    """A word as text2num reads it."""

    def text(self) -> str:
        return str(self)

    def not_a_number_part(self) -> bool:
        return self in _NOT_NUMBERS

    def nt_separated(self, previous: object) -> bool:
        return False


def _in_digits(words: list[str]) -> list[str]:
    """A lone "one" stays a word, as it is seldom a number: "the other one"."""
    numbers = [each for each in find_numbers(list(map(_Word, words)), "en", 0) if not each.is_ordinal]
    while numbers:
        number = numbers.pop()
        start, value, before = number.start, number.value, words[number.start - 1] if number.start else ""
        if numbers and numbers[-1].end == start and numbers[-1].value < 10 <= value < 100:  # "one eighty"
            hundreds = numbers.pop()
            start, value = hundreds.start, 100 * hundreds.value + value
        elif before == "a" and words[start] in ("hundred", "thousand"):
            start -= 1
        elif before == "point" and value < 10 and start > 1:  # "walk point five metres"
            start, value = start - 1, value / 10
        if words[start : number.end] != ["one"]:
            words[start : number.end] = [_digits(value)]
    return words
