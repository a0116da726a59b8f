"""Parts a text into the words to say and the stage directions among them."""

import re
import textwrap
import unicodedata
from dataclasses import dataclass, field

from pamor_core.errors import PamorError
from pamor_core.language.catalogue import ONCE
from pamor_core.language.grammar import clauses, stage_direction
from pamor_core.language.intent import Interpreter
from pamor_core.language.stop_words import is_stop
from pamor_core.language.understood import Intent
from pamor_core.speech.markdown import plain_text
from pamor_core.speech.numerals import spelled_out
from pamor_core.speech.score import Direction
from pamor_core.text.words import MAX_CHARACTERS, any_of, normalise

MAX_REPLY_CHARACTERS = 50_000  # with its thoughts and its markup
MAX_TEXT_CHARACTERS = 5000  # without them
MAX_WORD_CHARACTERS = 60
MAX_DIRECTIONS = 50
PAUSE_SECONDS = 0.8
_RETURN_SECONDS = 0.8  # after a recipe's last segment
_UNKNOWN_SECONDS = 1.0  # for a direction that only another robot may have a move for

_MARKED = re.compile(r"\*+([^*\n]+)\*+|\[+([^][]+)]+|\(([^()]+)\)|<([a-z][^<>]*)>|(?<!\w)_([^_]+)_(?!\w)")
_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?:\s+[\w:-]+=[^<>]*)?\s*/?>")
_ADDRESS = re.compile(r"\b(?:https?://|(?=www\.))([\w.-]*\w)([/:?#]\S*[^\s.,;:!?)])?/?")
_UNSPOKEN = re.compile(r"[][*_`#<>|~\\]")
_FACES = any_of("smil(?:es|ing), grin(?:s|ning), wink(?:s|ing), frowns, blinks, beams, smirks")
_PAUSE = re.compile(r"(?:an? )?(?:(?:short|long|brief|dramatic) )?(?:paus(?:es?|ing)|hesitates)\b")
_BOUNDARY = re.compile(r"(?:^|[.!?:;,*\])\n\u2026\u2014])[\s\"'\u201c\u201d]*$")
_ABBREVIATION = re.compile(r"(?:mrs?|ms|dr|prof|st|vs|fig|[a-z](?:\.[a-z])*)\.", re.IGNORECASE)


@dataclass
class SpokenLine:
    """A sentence, or the part of one up to a stage direction. The directions come before the words."""

    directions: list[Direction] = field(default_factory=list)  # all at time 0
    words: list[str] = field(default_factory=list)
    gestures: list[str] = field(default_factory=list)  # the names of those that the G1 makes for the directions
    pause: float = 0.0  # s of silence before the words


def read_lines(text: str, interpreter: Interpreter, english: bool = True) -> tuple[list[SpokenLine], tuple[str, ...]]:
    """The lines, and what will be neither said nor performed by the G1. No direction makes it step or strike.

    Numbers are spelled out only in `english`. A voice for another language reads them by itself.
    """
    if not isinstance(text, str):
        raise PamorError(f"What is said must be text, not {type(text).__name__}")
    _check_length(text, MAX_REPLY_CHARACTERS)
    text, ignored = plain_text(text)
    _check_length(text, MAX_TEXT_CHARACTERS)
    marks = [match for match in _MARKED.finditer(text) if _is_direction(match, interpreter)]
    if sum(len(clauses(_inside(match))) for match in marks) > MAX_DIRECTIONS:
        raise PamorError(f"The text has more than the limit of {MAX_DIRECTIONS} stage directions")
    lines, start = [SpokenLine()], 0
    for match in marks:
        _add_words(lines, _readable(text[start : match.start()], ignored, english))
        start = match.end()
        if lines[-1].words:
            lines.append(SpokenLine())
        for clause in clauses(_inside(match)):
            ignored += _add_direction(lines[-1], clause.strip()[:MAX_CHARACTERS], interpreter)
    _add_words(lines, _readable(text[start:], ignored, english))
    return [line for line in lines if line != SpokenLine()], tuple(dict.fromkeys(ignored))


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise PamorError(f"The text has {len(text)} characters, and the limit for speech is {limit}")


def _readable(text: str, ignored: list[str], english: bool) -> str:
    """Without what nobody would read aloud, which is added to `ignored`. Of an address, only a bare host is read."""

    def skip(match: re.Match[str]) -> str:
        ignored.append(match[0][:MAX_WORD_CHARACTERS])
        return " "

    text = _ADDRESS.sub(lambda match: skip(match) if match[2] else match[1], _TAG.sub(skip, text))
    text = re.sub(rf"[!-~]{{{MAX_WORD_CHARACTERS + 1},}}", skip, text)
    text = spelled_out(text) if english else text
    # A voice would read out the name of each symbol, and Piper takes [[ ]] for phonemes.
    unread = ("So", "Sk", "Cc", "Cs", "Co")
    kept = (" " if unicodedata.category(letter) in unread and letter not in "\n\u00b0" else letter for letter in text)
    return _UNSPOKEN.sub(" ", "".join(kept))


def _add_words(lines: list[SpokenLine], text: str) -> None:
    for index, row in enumerate(text.split("\n\n")):
        if index and (words := lines[-1].words):  # a heading or an item ends as a sentence does
            words[-1] = words[-1].rstrip(",:;") + "." * (not ends_a_sentence(words[-1]))
            lines.append(SpokenLine())
        # Chinese has no spaces, so a long run of it is cut into breaths.
        for word in (part for run in row.split() for part in textwrap.wrap(run, MAX_WORD_CHARACTERS)):
            if normalise(word) or word in ("&", "+", "=", "%"):
                if lines[-1].words and ends_a_sentence(lines[-1].words[-1]):
                    lines.append(SpokenLine())
                lines[-1].words.append(word)
            elif lines[-1].words and lines[-1].words[-1][-1] not in ",.!?":
                lines[-1].words[-1] += word[:3] if word[0] in ".!?" else ","


def ends_a_sentence(word: str) -> bool:
    return word.rstrip("\"')\u201d\u2019").endswith((".", "!", "?", "\u2026")) and not _ABBREVIATION.fullmatch(word)


def _inside(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def _is_direction(match: re.Match[str], interpreter: Interpreter) -> bool:
    """The same marks give emphasis and asides, as in "I *do* like *cats* (most of them)"."""
    inside, before, after = _inside(match), match.string[: match.start()], match.string[match.end() :].lstrip()
    if match[0].startswith("[") or _FACES.match(normalise(inside)) or _is_pause(inside):
        return True
    if match[0].startswith("**") and not inside[0].islower():  # a list's item in bold, such as **Wave**
        return False
    is_narrated = stage_direction(f"*{inside}* words") is not None
    stands_alone = bool(_BOUNDARY.search(before[-20:])) and not (after[:1].islower() or after.startswith(tuple(",.!?")))
    if not (is_narrated or stands_alone):
        return False
    if _PAUSE.match(normalise(inside)):
        return True
    if not is_stop(inside) and _listed(inside, interpreter):
        return is_narrated or inside.rstrip()[-1].isalnum()
    is_starred = match[0].startswith("*") and not match[0].startswith("**")
    return is_starred and is_narrated and (stands_alone or " " in inside.strip())


def _is_pause(text: str) -> bool:
    """The bare word may be mere emphasis, as in "press *pause* to stop"."""
    return bool(_PAUSE.match(plain := normalise(text))) and plain != "pause"


def _listed(text: str, interpreter: Interpreter) -> Intent | None:
    try:
        return interpreter.understand_listed(f"*{text}*")
    except PamorError:
        return None


def _add_direction(line: SpokenLine, text: str, interpreter: Interpreter) -> list[str]:
    """Returns those of its words that have no effect."""
    if _PAUSE.match(normalise(text)):
        line.pause += PAUSE_SECONDS
        return []
    prompt, intent = f"*{text}*", _listed(text, interpreter)
    ignored = list(intent.ignored) if intent else []
    if not (intent and intent.recipe):
        try:
            meant = intent or interpreter.understand(prompt)
        except PamorError:
            meant = Intent("")
        prompt = next((name for name in (meant.name, f"{meant.name}{ONCE}") if name in interpreter.gestures), "")
        intent = interpreter.understand_listed(prompt)
        ignored = [*meant.ignored, *filter(None, [meant.side])]
    if not (intent and intent.recipe):
        line.directions.append(Direction(0.0, _UNKNOWN_SECONDS, text))
        return normalise(text).split()
    seconds = sum(key.seconds for key in intent.recipe.keyframes) + _RETURN_SECONDS
    line.directions.append(Direction(0.0, seconds, text, prompt))
    line.gestures.append(intent.name.removesuffix(ONCE))
    return ignored
