"""The lines of a motion file, plain or xz-compressed, and the rows of numbers on them."""

import lzma
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError

LARGEST_FILE = 1_000_000_000  # bytes, once unpacked
LONGEST_MOTION = 4 * 3600  # s
LONGEST_LINE = 1_000_000  # characters
_CLEARLY = 1.05  # times the limit, which allows for comments, and for a rate that is only estimated
_BATCH = 2048  # lines


class Line(NamedTuple):
    number: int
    text: str


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise PamorError(f"It holds {size / 1e6:,.0f} MB, and the limit is {LARGEST_FILE / 1e6:,.0f} MB: split it")


def check_length(seconds: float) -> None:
    if seconds > LONGEST_MOTION:
        raise PamorError(f"It is longer than the limit of {LONGEST_MOTION // 3600} hours: split it, or check its rate")


def check_rows(path: Path, fps: float, width: int) -> None:
    """Refuse a table that is clearly too long, by counting its lines, which is far quicker than reading them."""
    shortest = 2 * width - 1  # characters in a row of numbers
    rows = (text for text in _texts(path) if len(text) >= shortest)
    counted = sum(1 for _ in islice(rows, round(_CLEARLY * LONGEST_MOTION * fps) + 1))
    check_length(counted / fps / _CLEARLY)


def read_lines(path: Path) -> Iterator[Line]:
    """Each line that is not blank."""
    for number, text in enumerate(_texts(path), start=1):
        if "\0" in text:
            raise PamorError(f"Line {number} is not UTF-8 text: save the file as UTF-8")
        if len(text) == LONGEST_LINE:
            raise PamorError(f"Line {number} is longer than the limit of {LONGEST_LINE:,} characters")
        if not text.isspace():
            yield Line(number, text.rstrip("\n"))


def _texts(path: Path) -> Iterator[str]:
    check_size(path.stat().st_size)
    opener, size = lzma.open if path.suffix.lower() == ".xz" else open, 0
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            while text := file.readline(LONGEST_LINE):
                if (size := size + len(text)) > LARGEST_FILE:
                    raise PamorError(f"It unpacks to more than the limit of {LARGEST_FILE / 1e6:,.0f} MB: split it")
                yield text
    except EOFError as error:
        raise PamorError("The compressed data end early: the file is truncated") from error
    except lzma.LZMAError as error:
        raise PamorError(f"It is not a sound xz file: {error}") from error


def read_numbers(lines: Iterable[Line], columns: int, expected: str, delimiter: str | None = None) -> Array:
    """Finite numbers [lines, columns]. `expected` says in a message where the number of columns comes from."""
    lines, batches = iter(lines), [np.empty((0, columns))]
    batch = list(islice(lines, _BATCH))
    while batch:
        following = list(islice(lines, _BATCH))
        numbers = _parse([line.text for line in batch], delimiter)
        if numbers is None or numbers.shape[1] != columns:
            faults = (_fault(line, columns, expected, delimiter, line is (following or batch)[-1]) for line in batch)
            raise PamorError(next(fault for fault in faults if fault))
        batches.append(numbers)
        batch = following
    return np.concatenate(batches)


def _parse(texts: list[str], delimiter: str | None) -> Array | None:
    try:
        numbers = np.loadtxt(texts, delimiter=delimiter, comments=None, ndmin=2)
    except ValueError:
        return None
    return numbers if np.abs(numbers).max() < 1e15 else None


def _fault(line: Line, columns: int, expected: str, delimiter: str | None, last: bool) -> str | None:
    cells = line.text.split(delimiter)
    if len(cells) != columns:
        cause = ": the file is truncated" if last and len(cells) < columns else ""
        return f"Line {line.number} has {len(cells)} values, and {expected}{cause}"
    if _parse([line.text], delimiter) is not None:
        return None
    column, cell = next(
        (i, cell) for i, cell in enumerate(cells, 1) if not cell.strip() or _parse([cell], delimiter) is None
    )
    shown = "NaN" if cell.strip().lower() == "nan" else repr(cell.strip()[:40]) if cell.strip() else "nothing"
    return f"Line {line.number} has {shown} in column {column}, where a finite number must be"
