"""Finds the listed phrase that has the same sense as a clause, with no model."""

from collections.abc import Mapping
from functools import cached_property

from pamor_core.language.amounts import Unit
from pamor_core.language.clause import Clause, clause_of, without_last_adverbs, without_manner
from pamor_core.language.directions import LEFT
from pamor_core.text.lexicon import SenseIndex
from pamor_core.text.words import any_of, stem, without

_WHOM = any_of("(?:at |to |for |toward )?(?:me|us|them|him|her|everyone)")
_WAY = any_of(LEFT)


class PhraseFinder:
    def __init__(self, phrases: Mapping[str, str]) -> None:
        """`phrases` are tokens, each with the name of what it asks for."""
        self._phrases = phrases

    def exactly(self, clause: Clause) -> str | None:
        """The name of the phrase that the clause is, but for its courtesy."""
        return next((self._phrases[each] for each in clause.spellings if each in self._phrases), None)

    def but_for_manner(self, clause: Clause) -> str | None:
        """The same, but for its adverbs, adjectives and moods too."""
        spellings = (*clause.spellings, without_last_adverbs(clause.order), without_manner(clause.order))
        return next((self._phrases[each] for each in spellings if each in self._phrases), None)

    def find(self, clause: Clause, loosely: bool = True) -> str | None:
        """A name, IMPOSSIBLE or None. `loosely` also tries without the words for which way and to whom."""
        if (name := self.exactly(clause)) is not None:
            return name
        if (name := self._phrases.get(without_last_adverbs(clause.order))) is not None:
            return name
        loose = [without(_WHOM, clause.gist), without(_WAY, clause.gist)] if loosely else []
        for core in dict.fromkeys([clause.core, clause.gist, *loose]):
            if found := self._index.find(core, clause.order):
                return self._phrases[found[0]]
        return self._by_stems.get(_stems(clause.gist.removeprefix("keep ")))  # for words of little sense: "rest"

    @cached_property
    def _by_stems(self) -> dict[str, str]:
        return {_stems(phrase): name for phrase, name in self._phrases.items()}

    @cached_property
    def _index(self) -> SenseIndex:
        return SenseIndex(self._phrases, _core_of)


def _stems(words: str) -> str:
    return " ".join(map(stem, words.split()))


def _core_of(phrase: str) -> str:
    clause = clause_of(phrase)
    return (
        phrase if any(each.unit is Unit.TIMES for each in clause.amounts) else clause.core
    )  # "look twice" is not "look"
