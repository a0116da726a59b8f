"""Gathers a text that arrives a few words at a time into passages that can be read aloud one by one."""

import re
from collections.abc import Iterable, Iterator

from pamor_core.errors import PamorError
from pamor_core.speech.lines import MAX_REPLY_CHARACTERS, ends_a_sentence

_CLAUSE_WORDS = 8  # from which a comma ends a passage, so that a long sentence leaves no gap
_WORD = re.compile(r"(?<!\S)(\S+)(\s+)")
_PAIRS = (("<think", "</think"), ("[", "]"), ("(", ")"))
_LIST_MARK = re.compile(r"^\s*(?:[*+-]|\d+[.)])\s", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<![\s*])\*+|\*+(?![\s*])")


class Passages:
    """A passage ends with a sentence, a line or a long clause, and never inside a thought, a table or other markup."""

    def __init__(self) -> None:
        self.text = ""  # that is not yet a whole passage
        self._searched = self._length = 0  # characters

    @property
    def ends_a_sentence(self) -> bool:
        """Whether the text would be a whole sentence if a space came next."""
        last_word = self.text.rpartition(" ")[2]
        return ends_a_sentence(last_word) and _is_whole(self.text, last_word, "")

    def add(self, fragment: str) -> list[str]:
        """The passages that the fragment completes."""
        if not isinstance(fragment, str):
            raise PamorError(f"What is said must be text, not {type(fragment).__name__}")
        self._length += len(fragment)
        if self._length > MAX_REPLY_CHARACTERS:
            raise PamorError(f"A text that arrives in fragments has a limit of {MAX_REPLY_CHARACTERS} characters")
        self.text += " " * (self.ends_a_sentence and fragment[:1].isupper()) + fragment
        whole = []
        while word := _WORD.search(self.text, self._searched):
            self._searched = word.end()
            if _is_whole(passage := self.text[: word.end()], *word.groups()):
                whole.append(passage)
                self.text, self._searched = self.text[word.end() :], 0
        return whole

    def finish(self) -> list[str]:
        """The rest, when no more seems to be coming. A thought is waited for."""
        if not self.text.strip() or self.text.count("<think") > self.text.count("</think"):
            return []
        rest, self.text, self._searched = self.text, "", 0
        return [rest]


def passages(fragments: Iterable[str]) -> Iterator[str]:
    """Each passage that may have something to say, as soon as it is whole."""
    gathered = Passages()
    for fragment in fragments:
        yield from gathered.add(fragment)
    yield from gathered.finish()


def _is_whole(passage: str, last_word: str, space: str) -> bool:
    is_long_clause = (
        last_word.endswith((",", ";")) and not last_word[-2:-1].isdigit() and passage.count(" ") >= _CLAUSE_WORDS
    )
    if not ("\n" in space or is_long_clause or ends_a_sentence(last_word.rstrip("*_"))):
        return False
    if any(passage.count(opening) > passage.count(closing) for opening, closing in _PAIRS):
        return False
    last_line = passage.rstrip().rpartition("\n")[2].strip()
    is_table = last_line.startswith("|") and not passage.endswith("\n\n")
    is_open = passage.count("```") % 2 or len(_EMPHASIS.findall(passage)) % 2
    return not (is_open or is_table or _LIST_MARK.fullmatch(f"{last_line} "))
