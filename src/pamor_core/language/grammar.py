"""Cuts a prompt into clauses at "then", "while", "and" and commas, and has a robot's resolver name each one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import Protocol

from pamor_core.commands import limits
from pamor_core.commands.commands import Perform, Step, Wait
from pamor_core.errors import PamorError
from pamor_core.language.amounts import Unit, only
from pamor_core.language.catalogue import ONCE
from pamor_core.language.clause import Clause, clause_of, spoken_words
from pamor_core.language.courtesy import uncourteous
from pamor_core.language.stop_words import INSTEAD, PAUSE, is_stop
from pamor_core.language.tokens import plain_tokens, tokenise
from pamor_core.motion.actions import STAND
from pamor_core.text.words import any_of, normalise

MAX_CLAUSES = 24  # beyond these, a prompt is refused unread

_LONGEST_CLAUSE = 12  # words, where no mark ends it
_MARKED = re.compile(r"\*+([^*]+)\*+|\[([^][]+)]|\(([^()]+)\)|<([^<>]+)>|(?<!\w)_([^_]+)_(?!\w)")
_LINK = re.compile(
    r"""(?<!\S)(?:
    (?P<THEN>then|after[ ]that|afterwards?|followed[ ]by|finally|lastly|before[ ]you|before(?=[ ]\w+ing\b)
        |,[ ]next(?![ ]to\b))
    |(?P<WHILE>(?<!\ba[ ])(?<!little[ ])(?:while|whilst)(?:[ ]you[ ]are|[ ]youre|[ ]you)?
        |as[ ]you(?![ ](?:can|like|wish|are|were)))
    |(?P<AND>and(?![ ](?:forth|down|fro|out|to[ ]the[ ](?:left|right)$)))
    |(?P<COMMA>,))(?!\S)""",
    re.VERBOSE,
)
# Each of these says its clauses in another order than they are done, or joins them from afar.
_REORDERED = {
    re.compile(r"^after (?!that\b)(?:you )?([^,]+) , (.+)"): r"\1 then \2",
    re.compile(r"^(.* then |)(.+?) after (?:you |(?=\w+ing\b))(.+?)( then .*|$)"): r"\1\3 then \2\4",
    re.compile(r"^(?:while|whilst) ([^,]+) , (.+)"): r"\2 while \1",
    re.compile(r" and (?P<second>[^,]+?)(?: ,)? (?:at the same time|simultaneously|meanwhile)\b"): r" while \1",
}
_AT_ONCE = any_of("at the same time, simultaneously, all the while, the whole way")
_VERBLESS = re.compile(r"(?:-?\d|(?:an?|one|another|left|right|up|down|back|forwards?|backwards?|to|at)\b)")
_VERB = re.compile(r"(?:walk|go|move|step|sidestep|turn|rotate|spin|jog|look|point|lean|take|tilt your head)\b")
_OF_IT = re.compile(r"\b(?:at|to|face) it$")
_THING = re.compile(r"\b(?:at|to|face) (the [\w ]+)$")
_GERUND = re.compile(r"\w{2,}ing\b")
_NO_START = any_of("an?, the, your, to, at, in, on, with, of, and, it, like, as, up, down, out, left, right, \\d+")
_ASKS_A_DEED = any_of("(?:can|could|would|will|wont|dont|do) (?:you|u), shall we, how about, please")


class Link(Enum):
    """How a clause is joined to the one before it. The later members bind over the earlier."""

    COMMA = auto()
    AND = auto()
    WHILE = auto()
    THEN = auto()


class Basis(Enum):
    """What a reading rests on."""

    MEASURE = auto()  # an order to step or strike, with an amount or a place
    ORDER = auto()  # one with neither
    IDIOM = auto()  # words that may also be a figure of speech: "hit the road", "back up"
    PHRASE = auto()  # a listed phrase, or one of the same sense
    MEANING = auto()  # likeness to listed phrases, or a language model's recipe


@dataclass(frozen=True)
class Reading:
    """What one clause asks for."""

    command: Step
    basis: Basis
    ignored: tuple[str, ...] = ()
    lasts: bool = False  # it is an action's bare order, which goes on until the next command
    nearest_action: str = ""  # of a command with a place, for a caller that knows none


@dataclass(frozen=True)
class Part:
    clause: Clause
    link: Link = Link.THEN
    reading: Reading | None = None  # None if it is not understood

    @property
    def words(self) -> list[str]:
        """Those to report if it is passed over."""
        return spoken_words(uncourteous(self.clause.typed))


@dataclass(frozen=True)
class Prompt:
    """At least one of its parts is understood."""

    parts: tuple[Part, ...]
    speech: str  # the tokens around a stage direction
    is_question: bool  # "can you run?", but not "could you walk 2 m?"

    @property
    def readings(self) -> list[Reading]:
        return [part.reading for part in self.parts if part.reading]

    @property
    def ignored(self) -> tuple[str, ...]:
        """The words that have no effect."""
        each = (part.reading.ignored if part.reading else part.words for part in self.parts)
        return tuple(dict.fromkeys([*(word for words in each for word in words), *spoken_words(self.speech)]))


class NotUnderstood(PamorError):
    """Nothing in the catalogue fits a clause."""


class Resolver(Protocol):
    """Names what a clause asks for in one robot's catalogue."""

    @property
    def phrases(self) -> Mapping[str, str]:
        """The listed phrases as tokens, each with its name."""

    def listed(self, clause: Clause) -> Reading | None:
        """At once, and with no model. A PamorError says that it is understood, but past a limit."""

    def meant(self, clause: Clause, is_part: bool) -> Reading:
        """By meaning, or else NotUnderstood. A part of a sentence must fit better than a whole one."""


def read(text: str, resolver: Resolver, quickly: bool = False) -> Prompt | None:
    """With `quickly`, it is None where a clause is not listed. A PamorError says that nothing is understood."""
    direction, speech = (marked := stage_direction(text)) or (text, "")
    tokens = INSTEAD.sub("", tokenise(direction))
    whole = clause_of(tokens.replace(" ,", ""), bool(marked))
    is_phrase = any(spelling in resolver.phrases for spelling in whole.spellings)
    parts = [] if is_phrase else _parts(tokens, bool(marked))
    if len(parts) > MAX_CLAUSES:
        raise PamorError(f"A prompt has at most {limits.STEPS.high:g} steps, and this one has {len(parts)} clauses")
    reader, found = _StepReader(resolver, quickly), list[Part]()
    for step in _steps(parts) if parts else [[Part(whole)]]:
        found += reader.read(step, found[-1].clause if found else None)
    if quickly and not all(part.reading for part in found):
        return None
    if not any(part.reading for part in found):
        raise reader.refusals[0]
    return Prompt(tuple(found), plain_tokens(speech), "?" in direction and not _ASKS_A_DEED.search(tokens))


def stage_direction(text: str) -> tuple[str, str] | None:
    """The part of "*waves* Hello!" that is marked as a direction, and the rest. Mere emphasis is no direction."""
    marked = [match[match.lastindex or 0] for match in _MARKED.finditer(text)]
    rest = _MARKED.sub(" ", text)
    directions = [inside for inside in marked if not normalise(rest) or clause_of(normalise(inside)).is_narrated]
    return (", ".join(directions), rest) if directions else None


def clauses(text: str) -> list[str]:
    """The tokens of each clause, in the order that they are done."""
    return [part.clause.typed for part in _parts(tokenise(text), is_marked=False)]


def _parts(tokens: str, is_marked: bool) -> list[Part]:
    """Courtesy goes with the clause after it, and "twice", "sadly" or "hold it" with the one before."""
    parts: list[Part] = []
    opening, links = "", [Link.THEN]
    for link, words in _cut(tokens):
        links.append(link)
        if not uncourteous(words):
            opening = f"{opening} {words}".strip()
            continue
        link, clause = max(links, key=lambda each: each.value), clause_of(f"{opening} {words}".strip(), is_marked)
        if link is Link.COMMA and _GERUND.match(words):  # "walk 2 m, waving"
            link = Link.WHILE
        if parts and not clause.gist and (link is not Link.THEN or clause.hold):
            parts[-1] = _joined([parts[-1], Part(clause, link)])
        else:
            parts.append(Part(clause, link))
        opening, links = "", []
    if parts and opening:
        parts[-1] = replace(parts[-1], clause=clause_of(f"{opening} {parts[-1].clause.typed}", is_marked))
    return parts


def _cut(tokens: str) -> Iterator[tuple[Link, str]]:
    for pattern, in_order in _REORDERED.items():
        tokens = pattern.sub(in_order, tokens)
    tokens, link, start = _AT_ONCE.sub("", tokens), Link.COMMA, 0
    for match in _LINK.finditer(tokens):
        yield link, tokens[start : match.start()].strip()
        link, start = Link[str(match.lastgroup)], match.end()
    yield link, tokens[start:].strip()


def _steps(parts: list[Part]) -> list[list[Part]]:
    """The parts between one "then" and the next."""
    starts = [index for index, part in enumerate(parts) if part.link is Link.THEN]
    return [parts[start:end] for start, end in pairwise([*starts, len(parts)])]


def _joined(parts: Sequence[Part]) -> Part:
    words = {Link.AND: "and ", Link.WHILE: "while "}
    typed = " ".join([parts[0].clause.typed, *(words.get(part.link, "") + part.clause.typed for part in parts[1:])])
    return Part(clause_of(typed, parts[0].clause.is_marked), parts[0].link)


class _StepReader:
    """Reads the parts of one step as a whole if that is a listed phrase, and otherwise one by one."""

    def __init__(self, resolver: Resolver, quickly: bool) -> None:
        self._resolver, self._quickly = resolver, quickly
        self.refusals: list[NotUnderstood] = []

    def read(self, parts: list[Part], before: Clause | None) -> list[Part]:
        whole = self._listed(_joined(parts), before)
        if whole.reading and (len(parts) == 1 or not whole.reading.ignored or whole.reading.basis is not Basis.PHRASE):
            return [whole]
        if whole.clause.is_remark and all(part.link is not Link.COMMA for part in parts):
            parts = [whole]  # "the room is light and bright"
        found: list[Part] = []
        for part in parts:
            part = self._listed(part, found[-1].clause if found else before)
            found += [part] if part.reading else self._run_on(part)
        if not self._quickly and len(found) > 1:
            found = [part if part.reading else self._meant(part, is_part=True) for part in found]
        if self._quickly or any(part.reading for part in found):
            return _once_each(found)
        return [self._meant(whole, is_part=False)]

    def _listed(self, part: Part, before: Clause | None) -> Part:
        for clause in _completed(part, before):
            try:
                if reading := _pause(clause, self._resolver) or self._resolver.listed(clause):
                    return Part(clause, part.link, reading)
            except PamorError as error:
                raise PamorError(f"The robot cannot do {clause.order!r}: {error}") from error
        return part

    def _run_on(self, part: Part) -> list[Part]:
        """A recogniser writes "turn left walk 2 m" with no mark, so try each place where a listed clause ends."""
        words, is_marked = part.clause.typed.split(), part.clause.is_marked
        if "if" in words:  # "nod if you can walk"
            return [part]
        for cut in range(min(len(words) - 1, _LONGEST_CLAUSE), 1, -1):
            first, rest = (clause_of(" ".join(each), is_marked) for each in (words[:cut], words[cut:]))
            link = Link.WHILE if _GERUND.match(rest.typed) else Link.AND
            if _NO_START.fullmatch(words[cut]) or not rest.gist or not (head := self._exactly(Part(first, part.link))):
                continue
            if tail := self._exactly(Part(rest, link)):
                return [head, tail]
            return [head, *tails] if (tails := self._run_on(Part(rest, link)))[1:] else [part]
        return [part]

    def _exactly(self, part: Part) -> Part | None:
        """The part with its reading, if it is an order or a listed phrase word for word."""
        part = self._listed(part, None)
        if part.reading and part.reading.basis is Basis.PHRASE and not part.clause.amounts:
            return (
                part
                if part.clause.order.removeprefix("keep ") in self._resolver.phrases or part.link is Link.WHILE
                else None
            )
        return part if part.reading and part.reading.basis is not Basis.IDIOM else None

    def _meant(self, part: Part, is_part: bool) -> Part:
        try:
            return replace(part, reading=self._resolver.meant(part.clause, is_part))
        except NotUnderstood as refusal:
            self.refusals += [] if is_part else [refusal]
            return part


def _completed(part: Part, before: Clause | None) -> Iterator[Clause]:
    """The clause with what it borrows, as in "turn left, then right" or "and point at it"; and then as it stands."""
    clause = part.clause
    if before and _VERBLESS.match(clause.order) and (verb := _VERB.match(before.order)):
        yield clause_of(f"{verb[0]} {clause.order}", clause.is_marked)
    if before and clause.side and not clause.gist:  # "then with your right"
        yield clause_of(f"{before.core} {clause.order}", clause.is_marked)
    if before and _OF_IT.search(clause.order) and (thing := _THING.search(before.order)):
        yield clause_of(clause.order.removesuffix("it") + thing[1], clause.is_marked)
    if part.link is Link.WHILE and _GERUND.match(clause.typed):
        yield clause_of(f"keep {clause.typed}", clause.is_marked)
    yield clause


def _pause(clause: Clause, resolver: Resolver) -> Reading | None:
    """A wait, or a stop that is a step of a sequence."""
    if PAUSE.fullmatch(clause.core) and (seconds := only(clause.amounts, Unit.SECONDS)):
        return Reading(Wait(seconds.value), Basis.PHRASE)
    is_a_step = PAUSE.fullmatch(clause.core) and is_stop(clause.core) and clause.order not in resolver.phrases
    return Reading(Perform(STAND), Basis.PHRASE) if is_a_step else None


def _once_each(parts: list[Part]) -> list[Part]:
    """Of two clauses that name one thing, as in "hello, give me a wave", the second counts. It is no bare order."""
    kept = parts[:1]
    for part in parts[1:]:
        if part.reading and kept[-1].reading and _is_the_same(kept[-1].reading.command, part.reading.command):
            kept[-1] = Part(part.clause, kept[-1].link, replace(part.reading, lasts=False))
        else:
            kept.append(part)
    return kept


def _is_the_same(first: Step, second: Step) -> bool:
    if not (isinstance(first, Perform) and isinstance(second, Perform)) or first.count or first.seconds:
        return False
    return bool(first.name) and second.name in (first.name, f"{first.name}{ONCE}") and first.side == second.side
