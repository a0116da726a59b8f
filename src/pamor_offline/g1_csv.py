"""The G1 community's CSV: root xyz in m, root quaternion xyzw, and 29 joints in rad, a row a frame."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from pamor_core import body
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion import CSV_COLUMNS, CSV_FPS, Motion
from pamor_core.rotations import to_matrix
from pamor_offline.text_file import LONGEST_MOTION, Line, read_lines, read_numbers

_LAYOUT = f"a G1 motion has {body.QPOS_SIZE} columns (root xyz, quaternion xyzw, {body.JOINT_COUNT} joints)"
_ROOT = ("x", "y", "z", "qw", "qx", "qy", "qz")  # in the order of qpos
_CLOCKS = {"time": 1.0, "t": 1.0, "times": 1.0, "timestamp": 1.0, "timems": 1e-3, "timestampms": 1e-3}  # s a unit
_COUNTERS = ("", "frame", "frames", "index", "step")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
_MOST_TITLE_LINES = 1000
_SEPARATORS = (";", "\t", "|", ",", None)  # None is any run of spaces
_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[!?,;\t])")  # and not a spreadsheet's #REF! or #N/A
_QUOTED = re.compile(r'"[^"]*"')


def read_csv(path: Path, fps: float | None = None) -> Motion:
    """The rate is `fps`, or that of a time column, or 30 frames a second."""
    lines = (line for line in read_lines(path) if line.text.strip(',;|"`\t '))
    header, first, separator = _find_table(lines)
    cells = _cells(first.text, separator)
    if len(header) == body.QPOS_SIZE == len(_trimmed(cells)) - 1:
        header = ["", *header]  # row numbers without a heading, as R writes them
    if not header and not cells[0] and len(_trimmed(cells)) > body.QPOS_SIZE:
        header = ["column" if cell else "" for cell in _trimmed(cells)]  # a table that is not in the first column
    width = len(header or _trimmed(cells))
    columns, clock = _find_columns(header, width, first.number)

    ignored = set(range(width)) - {*columns.tolist(), clock}
    rows = (_row(line, separator, width, ignored) for line in chain([first], lines) if not _COMMENT.match(line.text))
    most = round(LONGEST_MOTION * (fps or CSV_FPS)) + 2 if clock is None else None  # enough to tell that it is too long
    expected = f"the header has {width} names" if header else f"line {first.number} has {width}"
    table = read_numbers(islice(rows, most), width, expected, ";")
    if fps is None and clock is not None and len(table) > 1:
        fps = _rate(table[:, clock] * _CLOCKS[_plain(header[clock])])
    qpos = table[:, columns]
    check_conventions(qpos)
    return Motion(qpos, fps or CSV_FPS)


def _find_table(lines: Iterator[Line]) -> tuple[list[str], Line, str | None]:
    """The header's names if there are any, the first row of numbers, and the separator."""
    above: list[str] = []
    for line in islice(lines, _MOST_TITLE_LINES):
        separator = max(_SEPARATORS, key=partial(_count_numbers, line.text))
        cells, numbers = _trimmed(_cells(line.text, separator)), _count_numbers(line.text, separator)
        numbered = [cell for cell in cells if cell] == list(map(str, range(numbers)))  # the header that pandas makes up
        if numbers > max(min(len(cells) / 2, 7), 2) and not numbered and not _COMMENT.match(line.text):
            rows = (_trimmed(_cells(text.lstrip("# "), separator)) for text in above[-4:])
            headers = [row for row in rows if len(row) >= body.JOINT_COUNT]  # names, and perhaps their units
            return max(headers, key=lambda row: sum(bool(_meaning(name)) for name in row), default=[]), line, separator
        above.append(line.text)
    raise PamorError(f"It has no rows of numbers, and {_LAYOUT}" if above else "The file is empty")


def _count_numbers(text: str, separator: str | None) -> int:
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in _cells(text, separator))


def _cells(text: str, separator: str | None) -> list[str]:
    """Without quotes, and with decimal points."""
    text = text.replace("\N{MINUS SIGN}", "-")
    if '"' in text:
        text = _QUOTED.sub(lambda quoted: "_".join(quoted[0][1:-1].replace(";", "").split()).replace(",", "."), text)
    return [cell.strip().replace(",", ".") for cell in text.split(separator)]


def _trimmed(cells: list[str], keep: int = 0) -> list[str]:
    """Without the empty cells that trailing separators make."""
    end = len(cells)
    while end > keep and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _row(line: Line, separator: str | None, width: int, ignored: set[int]) -> Line:
    cells = _trimmed(_cells(line.text, separator), keep=width)
    if ignored:
        cells = ["0" if column in ignored else cell for column, cell in enumerate(cells)]
    return Line(line.number, ";".join(cells))


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _meaning(name: str) -> str | None:
    """The joint or the part of the root that a heading names."""
    plain = _plain(re.sub(r"[(\[].*", "", name))
    if joint := next((joint for joint in body.INDEX if _plain(joint) in plain), None):
        return None if re.search("vel|dq|tau|torque", plain) else joint
    if root := re.fullmatch(
        r"(?:root|base|pelvis)?(?:(q|quat|quaternion|rot|rotation|ori|orientation)|pos\w*|trans\w*|p|t)?([wxyz])", plain
    ):
        return "q" + root[2] if root[1] or root[2] == "w" else root[2]
    return None


def _find_columns(header: list[str], width: int, line: int) -> tuple[Array, int | None]:
    """The column of each part of qpos [36], and that of the time. What the header does not name goes by its place."""
    plain, meanings = [_plain(name) for name in header], [_meaning(name) for name in header]
    clock = next((column for column, name in enumerate(plain) if name in _CLOCKS), None)
    parts = (*_ROOT, *body.INDEX)
    if all(meanings.count(part) == 1 for part in parts):
        return np.array([meanings.index(part) for part in parts]), clock
    data = [column for column in range(width) if not header or plain[column] not in (*_CLOCKS, *_COUNTERS)]
    if len(data) != body.QPOS_SIZE:
        missing = [joint for joint in body.INDEX if joint not in meanings]
        hint = f". The header lacks {', '.join(missing)}" if 0 < len(missing) < body.JOINT_COUNT else ""
        if len(data) == body.QPOS_SIZE + 1 and not hint:
            hint = ". If one is the time or the frame number, name it 'time' or 'frame' in a header"
        raise PamorError(f"Line {line} has {len(data)} columns of motion, and {_LAYOUT}{hint}")
    columns = np.array(data)[np.argsort(CSV_COLUMNS)]
    for group in (body.POSITION, body.QUATERNION, body.ANGLES):
        if all(meanings.count(part) == 1 for part in parts[group]):
            columns[group] = [meanings.index(part) for part in parts[group]]
    for part, column in zip(parts, columns, strict=True):
        named = meanings[column] if header else None
        if (named in body.INDEX and named != part) or list(columns).count(column) > 1:
            raise PamorError(
                f"Column {column + 1} is {header[column]!r} where {part} belongs: name every column or none"
            )
    return columns, clock


def _rate(times: Array) -> float:
    steps = np.diff(times)
    period = steps.mean()
    if period <= 0 or np.abs(steps - period).max() > 0.5 * period:
        raise PamorError("The time column does not rise in even steps: mend it, or give the rate with --fps")
    if not 0.001 <= period <= 1:
        raise PamorError(
            f"The time column rises by {period:g} a row, which is not in seconds: give the rate with --fps"
        )
    return float(round(1 / period) if abs(round(1 / period) * period - 1) < 2e-3 else 1 / period)


def check_conventions(qpos: Array) -> None:
    """Refuse qpos [T, 36] that is sound as numbers, but in other units or another order."""
    angles, quaternions = qpos[:, body.ANGLES], qpos[:, body.QUATERNION]
    if np.abs(angles).max() > 2 * np.pi:
        frame, joint = np.unravel_index(np.abs(angles).argmax(), angles.shape)
        raise PamorError(
            f"{body.JOINT_NAMES[joint]} is {angles[frame, joint]:g} in frame {frame}, which looks like degrees: "
            "joint angles must be in radians"
        )
    if np.median(np.abs(np.linalg.norm(quaternions, axis=1) - 1)) > 0.1:
        raise PamorError(f"The root's orientation is not a unit quaternion: {_LAYOUT}")
    height = np.median(qpos[:, 2])
    if height > 10:
        raise PamorError(
            f"The root is {height:g} high, which looks like centimetres or millimetres: it must be in metres"
        )
    as_read, reordered = (to_matrix(np.roll(quaternions, by, axis=1))[:, 2, 2] for by in (0, -1))
    if height > 0.5 and np.median(reordered) > 0.8 and np.median(as_read) < 0.7:
        raise PamorError(
            "The robot would not be upright, so the root quaternion looks like wxyz. "
            "Reorder it to xyzw, or add a header that names qw, qx, qy and qz"
        )
