"""Any motion file as a G1 motion."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion, checked_fps
from pamor_offline import video
from pamor_offline.formats.bvh import read_bvh
from pamor_offline.formats.column_order import AS_QPOS, ColumnOrder
from pamor_offline.formats.g1_csv import read_csv
from pamor_offline.formats.npz import PICKLE_TO_NPZ, read_npz
from pamor_offline.formats.other_layouts import read_sonic_folder
from pamor_offline.formats.text_file import check_length
from pamor_offline.retarget import retarget
from pamor_offline.retarget.skeletons import SkeletonMapping, read_mapping

TABLES = (".csv", ".tsv", ".txt")
SUFFIXES = (".npz", *(suffix + packing for suffix in (".bvh", *TABLES) for packing in ("", ".xz")), *video.SUFFIXES)


def load(
    path: str | Path,
    fps: float | None = None,
    mapping: str | Path | Mapping[str, str] | None = None,
    quaternion_order: str | None = None,
    joint_order: str | None = None,
) -> Motion:
    """Read .npz, G1 .csv, human .bvh (the last two also as .xz), a SONIC folder or a video of one person.

    A person's motion comes back retargeted, at 20 Hz.
    `fps` is the file's rate, for a CSV that is not at 30 or a file that states it wrongly. `mapping` names the
    joints of an unusual BVH skeleton: a YAML file, or a dictionary such as `{"left_knee": "Bone.012"}`.
    `quaternion_order` ("xyzw" or "wxyz") and `joint_order` ("sdk" or "isaac") are for a file that does not name its
    columns. Without them the format's usual order holds, and a file that clearly has another is refused.
    """
    path = Path(path).expanduser()
    fps = None if fps is None else checked_fps(fps)
    skeleton = SkeletonMapping() if mapping is None else read_mapping(mapping)
    orders = ColumnOrder(quaternion_order, joint_order)
    try:
        return _read(path, fps, skeleton, orders)
    except PamorError as error:
        raise PamorError(f"Cannot load {path}. {error}") from error
    except OSError as error:
        raise PamorError(f"Cannot load {path}. {error.strerror or error}") from error


def _read(path: Path, fps: float | None, skeleton: SkeletonMapping, orders: ColumnOrder) -> Motion:
    motion = read_sonic_folder(path, fps, orders) if path.is_dir() else _read_file(path, fps, skeleton, orders)
    check_length(motion.seconds)
    return motion


def _read_file(path: Path, fps: float | None, skeleton: SkeletonMapping, orders: ColumnOrder) -> Motion:
    if not path.is_file():
        raise PamorError("It is not a regular file" if path.exists() else "There is no such file")
    name = path.name.lower()
    if name.endswith((".pkl", ".pickle")):
        raise PamorError(
            "pamor opens no pickle, because that can run any code. If you trust the file, this turns one of GMR's "
            f'into motion.npz, which pamor reads: python -c "{PICKLE_TO_NPZ}" {shlex.quote(str(path))}'
        )
    if not name.endswith(SUFFIXES):
        raise PamorError(
            "The name must end in .npz, .csv or .bvh, in .csv.xz or .bvh.xz, or in .mp4, .mov or .webm. "
            "Export a person's motion as BVH"
        )
    if name.endswith(video.SUFFIXES):
        if fps or skeleton != SkeletonMapping() or orders != ColumnOrder(None, None):
            raise PamorError("A video states its own times and has no columns or rig, so it takes no such option")
        return _read_video(path)
    if name.removesuffix(".xz").endswith(".bvh"):
        orders.beside(AS_QPOS)
        return retarget(read_bvh(path, fps), skeleton)
    return read_npz(path, fps, orders) if name.endswith(".npz") else read_csv(path, fps, orders)


def _read_video(path: Path) -> Motion:
    try:
        from pamor_offline.video.reading import read_video
    except ModuleNotFoundError as error:
        raise PamorError(f"A video needs {error.name}. Install the `video` extra: pip install '.[video]'") from error
    return read_video(path)
