"""G1 motion whose root and joints are stored apart, as in SONIC's folders."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.robot import body
from pamor_offline.formats.column_order import ColumnOrder, in_qpos_order
from pamor_offline.formats.g1_csv import check_units, read_columns

SONIC_FPS = 50.0
SONIC_COLUMNS = {  # body 0 is the pelvis
    "body_pos.csv": [f"body_0_{axis}" for axis in "xyz"],
    "body_quat.csv": [f"body_0_{axis}" for axis in "wxyz"],
    "joint_pos.csv": [f"joint_{joint}" for joint in range(body.JOINT_COUNT)],
}


def read_sonic_folder(folder: Path, fps: float | None, orders: ColumnOrder) -> Motion:
    if missing := [name for name in SONIC_COLUMNS if not (folder / name).is_file()]:
        raise PamorError(f"It is not a regular file, nor a SONIC motion folder: it lacks {', '.join(missing)}")
    parts = {}
    for name, columns in SONIC_COLUMNS.items():
        try:
            parts[name] = read_columns(folder / name, columns, fps or SONIC_FPS, allow_more=name != "joint_pos.csv")
        except PamorError as error:
            raise PamorError(f"In {name}: {error}") from error
    return joined(parts, fps or SONIC_FPS, orders, usual=ColumnOrder("wxyz", "isaac"))


def joined(parts: Mapping[str, Array], fps: float, orders: ColumnOrder, usual: ColumnOrder) -> Motion:
    """`parts` are the pelvis's position [T, 3], its quaternion [T, 4] and the joints [T, 29], by name."""
    if len({len(part) for part in parts.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(part)}" for name, part in parts.items())
        raise PamorError(f"Its parts differ in their number of frames: {lengths}")
    stored = Motion(np.hstack(list(parts.values())), fps)
    check_units(stored.qpos)
    return Motion(in_qpos_order(stored.qpos, stored.fps, orders, usual), fps)
