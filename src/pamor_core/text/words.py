"""Plain handling of typed English, shared by prompts and emotion words."""

import re
import unicodedata
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from pamor_core.errors import PamorError

MAX_CHARACTERS = 300

_APOSTROPHES = re.compile("['`\u00b4\u2018\u2019\u02bc]")
_INVISIBLE = re.compile("[\u00ad\u0300-\u036f\u200b-\u200d\u2060\ufeff]")  # accents, soft hyphens, zero-width marks
_WORD = re.compile(r"[^\W_]+")


def normalise(text: str) -> str:
    """Lower-case words with single spaces and no punctuation: "Don't  WALK!" gives "dont walk"."""
    return " ".join(_WORD.findall(folded(text)))


def folded(text: str) -> str:
    """In lower case, without accents, apostrophes or invisible marks."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold())


@lru_cache(maxsize=8192)  # the listed phrases repeat their words ten times over
def stem(word: str) -> str:
    """One spelling for a word's inflections: "wave", "waves" and "waving" give "wave"."""
    return str(EnglishStemmer().stemWord(word))  # a stemmer has state, so threads cannot share one


def any_of(phrases: str) -> re.Pattern[str]:
    """A pattern for whole words of normalised text, from regular expressions separated by commas."""
    return re.compile(r"\b(?:" + "|".join(phrase.strip() for phrase in phrases.split(",")) + r")\b")


def without(pattern: re.Pattern[str], text: str) -> str:
    """Normalised text with the pattern's matches taken out."""
    return " ".join(pattern.sub(" ", text).split())


def checked_text(text: str, what: str) -> str:
    """Normalised text. It is refused if it is too long or has no words; `what` names it in the message."""
    if not isinstance(text, str):
        raise PamorError(f"The {what} must be text, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise PamorError(f"The {what} has {len(text)} characters, and the limit is {MAX_CHARACTERS}")
    plain = normalise(text)
    if not plain:
        raise PamorError(f"The {what} is empty" if not text.strip() else f"The {what} {text!r} has no words")
    return plain
