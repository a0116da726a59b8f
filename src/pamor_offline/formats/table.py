"""A table of numbers as people and spreadsheets save it: any separator, and perhaps a title and a header."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_offline.formats.text_file import Line, read_lines, read_numbers

_SEPARATORS = ";\t|, "
_MOST_TITLE_LINES = 1000
_FEWEST_NAMES = 29  # in a header of a wide table; a line with fewer cells is a title
_MOST_HEADER_LINES = 4  # such as names, and their units
_BETWEEN_CELLS = "\x1f"  # ASCII's unit separator
_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[!?,;\t])")  # and not a spreadsheet's #REF! or #N/A


class Table:
    """Making one reads only its top. `usual_width` is the number of columns in its layout.

    Of the lines above the numbers, the header is the one with most of the names that `is_known`.
    """

    def __init__(self, path: Path, usual_width: int, is_known: Callable[[str], bool]) -> None:
        self._path = path
        above, self.first, self._separator = _find_numbers(self._lines())
        cells = _cells(self.first.text, self._separator)
        rows = (_cells(text.lstrip("# "), self._separator) for text in above[-_MOST_HEADER_LINES:])
        headers = [row for row in rows if len(row) >= min(usual_width, _FEWEST_NAMES)]
        header = max(headers, key=lambda row: sum(map(is_known, row)), default=[])
        if len(header) == usual_width == len(cells) - 1:
            header = ["", *header]  # row numbers without a heading, as R writes them
        if not header and not cells[0] and len(cells) > usual_width:
            header = ["column" if cell else "" for cell in cells]  # a table that is not in the first column
        self.header, self.width = header, len(header or cells)

    def numbers(self, columns: Sequence[int], most_rows: int | None = None) -> Array:
        """The rows [T, width]. Only `columns` are read, and the others are 0."""
        ignored = set(range(self.width)) - set(columns)
        lines = (line for line in self._lines() if line.number >= self.first.number and not _COMMENT.match(line.text))
        rows = (Line(line.number, self._plain_row(line.text, ignored)) for line in islice(lines, most_rows))
        expected = f"the header has {self.width} names" if self.header else f"line {self.first.number} has {self.width}"
        return read_numbers(rows, self.width, expected, _BETWEEN_CELLS)

    def _lines(self) -> Iterator[Line]:
        return (line for line in read_lines(self._path) if line.text.strip(_SEPARATORS + '"`'))

    def _plain_row(self, text: str, ignored: set[int]) -> str:
        """As NumPy reads it: with decimal points, and with no quotes."""
        cells = _cells(text, self._separator, keep=self.width)
        for column in ignored.intersection(range(len(cells))):
            cells[column] = "0"
        return _BETWEEN_CELLS.join(cells).replace(",", ".").replace("\N{MINUS SIGN}", "-")


def _find_numbers(lines: Iterator[Line]) -> tuple[list[str], Line, str]:
    """The lines above the first row of numbers, that row, and the separator that finds most numbers in it."""
    above: list[str] = []
    for line in islice(lines, _MOST_TITLE_LINES):
        separator = max(_SEPARATORS, key=partial(_count_numbers, line.text))
        cells, numbers = _cells(line.text, separator), _count_numbers(line.text, separator)
        is_numbering = list(filter(None, cells)) == list(map(str, range(numbers)))  # the header that pandas makes up
        is_mostly_numbers = numbers > 2 and (numbers > len(cells) / 2 or numbers > 7)
        if is_mostly_numbers and not is_numbering and not _COMMENT.match(line.text):
            return above, line, separator
        above.append(line.text)
    raise PamorError("It has no rows of numbers" if above else "The file is empty")


def _count_numbers(text: str, separator: str) -> int:
    return sum(bool(_NUMBER.fullmatch(cell.strip())) for cell in _cells(text, separator))


def _cells(text: str, separator: str, keep: int = 0) -> list[str]:
    """Without the empty cells, after the first `keep`, that trailing separators make."""
    if separator == " ":
        text = " ".join(text.split())
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise PamorError(f"It is not a table: {error}") from error
    while len(cells) > keep and not cells[-1].strip():
        cells.pop()
    return cells
