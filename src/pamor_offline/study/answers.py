"""Raters' answers, one JSON object a line. Each is on the disk before its rater sees the next stimulus."""

import fcntl
import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pamor_core.errors import PamorError
from pamor_offline.study.key import ANSWERS, RANKS, UNFINISHED, StudyKey

NATURALNESS = range(1, 6)
LONGEST_NAME = 64  # characters
LONGEST_COMMENT = 1000  # characters
MOST_RATERS = 5000
MOST_VERSIONS = 10  # of one rater's answer to one stimulus
_NEXT_ANSWER = re.compile(r"[^\s\ufeff]")


class Answer(NamedTuple):
    rater: str
    stimulus: str  # its file name
    choices: list[str]  # the likeliest first
    naturalness: int
    comment: str
    time: str  # ISO 8601

    def agrees_with(self, other: "Answer") -> bool:
        """Whether the two differ in their time at most."""
        return self._replace(time=other.time) == other


def checked_rater(name: object) -> str:
    """The one spelling of a name, so that "P01" on a phone and "p01 " on a laptop are the same rater."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split()) if isinstance(name, str) else ""
    if not 0 < len(plain) <= LONGEST_NAME or not plain.isprintable():
        raise PamorError(f"A rater's code has 1 to {LONGEST_NAME} letters, digits or signs")
    return plain


def checked_answer(fields: object, key: StudyKey) -> Answer:
    match fields:
        case {"stimulus": str(stimulus), "choices": list(choices), "comment": str(comment), "time": str(time), **rest}:
            rater, naturalness = checked_rater(rest.get("rater")), rest.get("naturalness")
        case _:
            raise PamorError(f"An answer has the fields {', '.join(Answer._fields)}")
    if stimulus not in key.stimuli:
        raise PamorError(f"This study has no stimulus {stimulus[:40]!r}")
    if len(choices) != RANKS or sum(word in choices for word in key.emotions) != RANKS:
        raise PamorError(f"Choose {RANKS} different words of {', '.join(key.emotions)}")
    if type(naturalness) is not int or naturalness not in NATURALNESS:
        raise PamorError(f"Naturalness is a whole number from {NATURALNESS[0]} to {NATURALNESS[-1]}")
    if len(comment) > LONGEST_COMMENT:
        raise PamorError(f"A comment has at most {LONGEST_COMMENT} characters")
    # A browser's length limit can cut an emoji in half, and half of one cannot be written as UTF-8.
    return Answer(rater, stimulus, choices, naturalness, comment.encode(errors="replace").decode(), time)


def read_answers(folder: Path, key: StudyKey) -> list[Answer]:
    """A rater's first answer to each stimulus."""
    return first_answers(read_every_answer(folder, key))


def first_answers(answers: Iterable[Answer]) -> list[Answer]:
    firsts: dict[tuple[str, str], Answer] = {}
    for answer in answers:
        firsts.setdefault((answer.rater, answer.stimulus), answer)
    return list(firsts.values())


def read_every_answer(folder: Path, key: StudyKey) -> list[Answer]:
    """With any line ends between them, or none. A last answer that a crash cut short is passed over."""
    path, answers = folder / ANSWERS, []
    content = path.read_bytes() if path.exists() else b""
    try:
        text = content.removesuffix(_unfinished(content)).decode()
    except UnicodeDecodeError as error:
        line = len(content[: error.start + 1].splitlines())
        raise PamorError(f"{path}, line {line}: This is not UTF-8. Save the file in that encoding") from error
    decoder, end = json.JSONDecoder(), 0
    while start := _NEXT_ANSWER.search(text, end):
        try:
            fields, end = decoder.raw_decode(text, start.start())
            answers.append(checked_answer(fields, key))
        except (ValueError, RecursionError, PamorError) as error:
            line = len(text[: start.end()].encode().splitlines())
            reason = error if isinstance(error, PamorError) else "This is not JSON"
            raise PamorError(f"{path}, line {line}: {reason}. Mend the line or delete it") from error
    return answers


class AnswerLog:
    """The one writer of a study's answers."""

    def __init__(self, folder: Path, key: StudyKey) -> None:
        self._path = folder / ANSWERS
        self._answers: dict[str, dict[str, list[Answer]]] = {}  # by rater and stimulus, the first first
        self._lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for answer in read_every_answer(folder, key):
                self._remember(answer)
            self._append(b"")  # a folder that cannot be written fails before anybody has answered
        except BaseException as error:
            self.close()
            if isinstance(error, BlockingIOError):
                raise PamorError(f"The study in {folder} is already being served") from error
            raise

    def answered(self, rater: str) -> Collection[str]:
        """The stimuli that a rater has answered."""
        return self._answers.get(rater, {}).keys()

    def add(self, answer: Answer) -> bool:
        """Store an answer, and say whether it is the one that counts: its rater's first to that stimulus.

        One that is sent twice, as after a lost connection, is stored once.
        """
        if answer.rater not in self._answers and len(self._answers) >= MOST_RATERS:
            raise PamorError(f"This study is full: it has {MOST_RATERS} raters")
        earlier = self._answers.get(answer.rater, {}).get(answer.stimulus, [])
        if not any(map(answer.agrees_with, earlier)):
            if len(earlier) >= MOST_VERSIONS:
                raise PamorError("Your answer is not saved, as this code has answered that clip many times already")
            self._append(json.dumps(answer._asdict()).encode() + b"\n")
            self._remember(answer)
        return answer.agrees_with(self._answers[answer.rater][answer.stimulus][0])

    def close(self) -> None:
        os.close(self._lock)

    def _remember(self, answer: Answer) -> None:
        self._answers.setdefault(answer.rater, {}).setdefault(answer.stimulus, []).append(answer)

    def _append(self, line: bytes) -> None:
        """Opened each time, since an editor or a syncing tool may have replaced the file."""
        try:
            with self._path.open("a+b") as file:
                file.seek(max(file.tell() - 1, 0))
                if file.read() not in (b"", b"\n"):
                    self._end_last_line(file)
                _write_to_disk(file, line)
        except OSError as error:
            raise PamorError(f"Cannot save answers in {self._path.name}: {error.strerror}") from error

    def _end_last_line(self, file: BinaryIO) -> None:
        """An editor may leave off the last line break. What a crash left of an answer moves to a file of its own."""
        file.seek(0)
        content = file.read()
        if fragment := _unfinished(content):
            with self._path.with_name(UNFINISHED).open("ab") as fragments:
                _write_to_disk(fragments, fragment + b"\n")
            content = content.removesuffix(fragment)
            file.truncate(len(content))
        if content and not content.endswith(b"\n"):
            file.write(b"\n")


def _unfinished(content: bytes) -> bytes:
    """The start of an answer at the very end, as a crash or a full disk leaves it. It has no closing brace."""
    last = content[max(content.rfind(end) for end in (b"\n", b"\r", b"}")) + 1 :]
    return last if last.startswith(b"{") else b""


def _write_to_disk(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())
