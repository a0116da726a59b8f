"""G1 motion as a table of text, with one row for each frame.

The community's layout is root xyz in m, root quaternion xyzw, and 29 joints in rad.
BONES-SEED's layout is recognised by its header.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.motion import CSV_COLUMNS, CSV_FPS, Motion
from pamor_core.robot import body
from pamor_core.robot.rotations import from_euler, to_matrix
from pamor_offline.formats.column_order import AS_QPOS, ColumnOrder, in_qpos_order
from pamor_offline.formats.table import Table
from pamor_offline.formats.text_file import check_rows

_LAYOUT = f"a G1 motion has {body.QPOS_SIZE} columns (root xyz, quaternion xyzw, {body.JOINT_COUNT} joints)"
_ROOT = ("x", "y", "z", "qw", "qx", "qy", "qz")  # in the order of qpos
BONES_SEED_FPS = 120.0
_BONES_SEED_ROOT = [f"root{part}{axis}" for part in ("translate", "rotate") for axis in "xyz"]
_CLOCKS = {"time": 1.0, "t": 1.0, "times": 1.0, "timestamp": 1.0, "timems": 1e-3, "timestampms": 1e-3}  # in s
_COUNTERS = ("", "frame", "frames", "index", "step")
_RATE_ROWS = 200  # from which a time column's rate is first estimated


def read_csv(path: Path, fps: float | None = None, orders: ColumnOrder | None = None) -> Motion:
    """The rate is `fps`, or that of a time column, or the layout's usual one. `orders` are those that the user gave."""
    table, orders = Table(path, body.QPOS_SIZE, _is_known), orders or ColumnOrder()
    plain = [_plain(name) for name in table.header]
    clock = next((column for column, name in enumerate(plain) if name in _CLOCKS), None)
    is_bones_seed = set(_BONES_SEED_ROOT) <= set(plain)
    if is_bones_seed:
        columns, named, usual_fps = _bones_seed_columns(table.header), AS_QPOS, BONES_SEED_FPS
    else:
        (columns, named), usual_fps = _find_columns(table.header, table.width, table.first.number), CSV_FPS
    stated = orders.beside(named)

    if fps is None and clock is not None:
        unit = _CLOCKS[plain[clock]]
        check_rows(path, _rate(table.numbers([clock], _RATE_ROWS)[:, clock] * unit) or usual_fps, table.width)
        numbers = table.numbers([*columns, clock])
        fps = _rate(numbers[:, clock] * unit)
    else:
        check_rows(path, fps or usual_fps, table.width)
        numbers = table.numbers(columns)
    stored = _from_bones_seed(numbers[:, columns]) if is_bones_seed else numbers[:, columns]
    check_units(stored)
    qpos = in_qpos_order(stored, fps or usual_fps, stated, usual=ColumnOrder("xyzw", "sdk"))
    if not orders.quaternion:
        check_conventions(qpos)
    return Motion(qpos, fps or usual_fps)


def read_columns(path: Path, names: Sequence[str], fps: float, allow_more: bool) -> Array:
    """The named columns [T, names] of a table, or its first ones if it has no header."""
    table = Table(path, len(names), _is_known)
    plain = [_plain(name) for name in table.header]
    if table.header and (missing := [name for name in names if plain.count(_plain(name)) != 1]):
        raise PamorError(f"The header must name {', '.join(missing[:4])} once")
    width = table.width - sum(name in (*_CLOCKS, *_COUNTERS) for name in plain)
    if width < len(names) or (width > len(names) and not allow_more):
        raise PamorError(f"Line {table.first.number} has {width} columns, not {len(names)}")
    columns = [plain.index(_plain(name)) for name in names] if plain else list(range(len(names)))
    check_rows(path, fps, table.width)
    return table.numbers(columns)[:, columns]


def _bones_seed_columns(header: list[str]) -> list[int]:
    plain, meanings = [_plain(name) for name in header], [_meaning(name) for name in header]
    if missing := [joint for joint in body.INDEX if meanings.count(joint) != 1]:
        raise PamorError(f"The header is BONES-SEED's, but it does not name {', '.join(missing[:4])} once")
    return [*map(plain.index, _BONES_SEED_ROOT), *map(meanings.index, body.INDEX)]


def _from_bones_seed(rows: Array) -> Array:
    """Rows [T, 35] of xyz in cm, and roll, pitch, yaw and joints in degrees, as qpos."""
    if np.abs(rows[:, 2]).max() < 3:
        raise PamorError("The header is BONES-SEED's, which is in centimetres, but the root's height looks like metres")
    return np.c_[rows[:, :3] / 100, from_euler(np.radians(rows[:, 3:6])), np.radians(rows[:, 6:])]


def _is_known(name: str) -> bool:
    return bool(_meaning(name)) or _plain(name).startswith(("body0", "joint"))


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


def _find_columns(header: list[str], width: int, line: int) -> tuple[list[int], ColumnOrder]:
    """The 36 columns of position, quaternion and joints, and the orders that the header settles.

    A group that the header names is put in the order of qpos. Any other keeps the order that it has in the file.
    """
    plain, meanings = [_plain(name) for name in header], [_meaning(name) for name in header]
    parts = (*_ROOT, *body.INDEX)
    if all(meanings.count(part) == 1 for part in parts):
        return [meanings.index(part) for part in parts], AS_QPOS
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
    has_quaternion, has_joints = (set(parts[group]) <= set(meanings) for group in (body.QUATERNION, body.ANGLES))
    if not has_quaternion:
        columns[body.QUATERNION] = data[body.QUATERNION]
    return columns.tolist(), ColumnOrder("wxyz" if has_quaternion else None, "sdk" if has_joints else None)


def _rate(times: Array) -> float | None:
    """Frames a second, by their times in s. One frame has no rate."""
    if len(times) < 2:
        return None
    steps = np.diff(times)
    period = steps.mean()
    if period <= 0 or np.abs(steps - period).max() > 0.5 * period:
        raise PamorError("The time column does not rise in even steps: mend it, or give the rate with --fps")
    if not 0.001 <= period <= 1:
        raise PamorError(
            f"The time column rises by {period:g} a row, which is not in seconds: give the rate with --fps"
        )
    return float(round(1 / period) if abs(round(1 / period) * period - 1) < 2e-3 else 1 / period)


def check_units(qpos: Array) -> None:
    """Refuse rows [T, 36] of position, quaternion and joints that are in degrees, centimetres or millimetres."""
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


def check_conventions(qpos: Array) -> None:
    """Refuse qpos [T, 36] that is in other units, or whose root would be upright only with its quaternion reordered."""
    check_units(qpos)
    height, quaternions = np.median(qpos[:, 2]), qpos[:, body.QUATERNION]
    as_read, reordered = (to_matrix(np.roll(quaternions, by, axis=1))[:, 2, 2] for by in (0, -1))
    if height > 0.5 and np.median(reordered) > 0.8 and np.median(as_read) < 0.7:
        raise PamorError(
            "The robot would not be upright, so the root quaternion looks like wxyz. "
            "Give --quaternion-order wxyz, or correct the names in the header"
        )
