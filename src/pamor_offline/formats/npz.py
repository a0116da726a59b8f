"""G1 motion in a NumPy archive: pamor's own, or another project's. Nothing is ever unpickled."""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.lib import format as npy

from pamor_core.affect.point import checked_affect, checked_mood
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.motion import NPZ_FORMAT_VERSION, Motion, checked_fps
from pamor_core.robot import body
from pamor_offline.formats.column_order import AS_QPOS, ColumnOrder
from pamor_offline.formats.g1_csv import check_conventions
from pamor_offline.formats.other_layouts import joined
from pamor_offline.formats.text_file import check_length, check_size

BODY_ARRAYS = ("body_pos_w", "body_quat_w", "joint_pos")  # BeyondMimic's, mjlab's and holosoma's
ROOT_ARRAYS = ("root_pos", "root_rot", "dof_pos")  # GMR's
PICKLE_TO_NPZ = "import pickle, sys, numpy; numpy.savez('motion.npz', **pickle.load(open(sys.argv[1], 'rb')))"


def read_npz(path: Path, fps: float | None, orders: ColumnOrder) -> Motion:
    check_size(path.stat().st_size)
    try:
        with zipfile.ZipFile(path) as archive, np.load(path, allow_pickle=False) as fields:
            check_size(sum(member.file_size for member in archive.infolist()))
            names = _layout(fields)
            if fps is None and "fps" not in fields:
                raise PamorError("It states no rate: give one with --fps")
            fps = fps or checked_fps(fields["fps"].item())
            check_length(max(_count_frames(archive, name) for name in names) / fps)
            if "format_version" in fields and names == ("qpos",):
                return _read_ours(fields, fps, orders)
            return _read_theirs(fields, names, fps, orders)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, MemoryError) as error:
        raise PamorError(f"It is truncated, damaged or not a pamor .npz: {error}") from error


def _layout(fields: Mapping[str, Array]) -> tuple[str, ...]:
    """The names of the arrays that hold the motion."""
    stored = list(fields)
    for names in (BODY_ARRAYS, ROOT_ARRAYS, ("qpos",)):
        if set(names) <= set(stored):
            return names
    if "betas" in stored:
        raise PamorError("It holds a person's motion in SMPL, as AMASS does. Export that as BVH, which pamor reads")
    raise PamorError(
        f"It has {', '.join(stored[:8])[:200] or 'no arrays'}, which is no layout that pamor knows. "
        "Save the G1's motion with numpy.savez(FILE, fps=..., qpos=...), where a row of qpos is the pelvis's xyz in m, "
        f"its quaternion as wxyz, and the {body.JOINT_COUNT} joints in rad"
    )


def _count_frames(archive: zipfile.ZipFile, name: str) -> int:
    """By the array's header, so that nothing is unpacked."""
    with archive.open(f"{name}.npy") as file:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape = read_header(file)[0]
    return int(shape[0]) if shape else 0


def _read_ours(fields: Mapping[str, Array], fps: float, orders: ColumnOrder) -> Motion:
    orders.beside(AS_QPOS)
    if (version := fields["format_version"].item()) != NPZ_FORMAT_VERSION:
        raise PamorError(f"It has format version {version}, and this pamor reads version {NPZ_FORMAT_VERSION}")
    columns = _joint_columns(fields.get("joint_names", np.array(body.JOINT_NAMES)))
    prompt = str(fields["prompt"]) if "prompt" in fields else None
    affect = checked_affect(*map(float, fields["affect"])) if "affect" in fields else None
    dominance = checked_mood(0, 0, fields["dominance"].item()).dominance if "dominance" in fields else 0.0
    motion = Motion(fields["qpos"], fps, prompt, affect, dominance)
    motion.qpos[:, body.ANGLES] = motion.qpos[:, body.ANGLES][:, columns]
    check_conventions(motion.qpos)
    return motion


def _read_theirs(fields: Mapping[str, Array], names: tuple[str, ...], fps: float, orders: ColumnOrder) -> Motion:
    last = np.asarray(fields[names[-1]], dtype=float)
    if len(names) == 1 or last.shape[1:] == (body.QPOS_SIZE,):  # holosoma's joint_pos is MuJoCo's qpos
        _check_shape(names[-1], last, body.QPOS_SIZE)
        position, quaternion, joints = last[:, body.POSITION], last[:, body.QUATERNION], last[:, body.ANGLES]
        usual = AS_QPOS
    elif names == ROOT_ARRAYS:
        position, quaternion, joints = fields[names[0]], fields[names[1]], last
        usual = ColumnOrder("xyzw", "sdk")
    else:
        position, quaternion, joints = _of_pelvis(fields, names[0], 3), _of_pelvis(fields, names[1], 4), last
        usual = ColumnOrder("wxyz")  # BeyondMimic has Isaac Lab's order of the joints, and mjlab MuJoCo's
    labels = names if len(names) == 3 else ("position", "quaternion", "joints")
    for name, array, width in zip(labels, (position, quaternion, joints), (3, 4, body.JOINT_COUNT), strict=True):
        _check_shape(name, array, width)
    if "joint_names" in fields:
        joints, orders = joints[:, _joint_columns(fields["joint_names"])], orders.beside(ColumnOrder(joints="sdk"))
    return joined(dict(zip(labels, (position, quaternion, joints), strict=True)), fps, orders, usual)


def _of_pelvis(fields: Mapping[str, Array], name: str, width: int) -> Array:
    """Its part of an array [frames, bodies, width]."""
    bodies, array = [str(each) for each in fields.get("body_names", ["pelvis"])], fields[name]
    if "pelvis" not in bodies:
        raise PamorError("Its body_names lack the pelvis")
    pelvis = bodies.index("pelvis")
    if array.ndim != 3 or array.shape[1] <= pelvis or array.shape[2] != width:
        raise PamorError(f"{name} must have the shape [frames, bodies, {width}], not {list(array.shape)}")
    return array[:, pelvis]


def _check_shape(name: str, array: Array, width: int) -> None:
    if array.shape[1:] != (width,):
        raise PamorError(f"{name} must have the shape [frames, {width}], not {list(array.shape)}")


def _joint_columns(stored: Array) -> list[int]:
    """Where each joint of the SDK's order stands among a file's joint names."""
    names = [str(name) for name in stored]
    if sorted(names) != sorted(body.JOINT_NAMES):
        odd = ", ".join(sorted(set(names) ^ set(body.JOINT_NAMES))[:6]) or "their number"
        raise PamorError(f"Its joint names are not the G1's {body.JOINT_COUNT}: they differ in {odd}")
    return [names.index(name) for name in body.JOINT_NAMES]
