"""Captured motion with no captions, as recordings from which the model learns to follow plans."""

import csv
import hashlib
import inspect
import pickle
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.files import atomic_path
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT
from pamor_core.robot import body, kinematics
from pamor_core.robot.ik import solve_legs
from pamor_core.robot.rotations import from_euler, to_euler, turn
from pamor_generator.model.features import to_features
from pamor_generator.plan import channels
from pamor_training.cores import on_every_core
from pamor_training.corpus.loop import ANKLES
from pamor_training.corpus.takes import retargeted
from pamor_training.split import is_held_out

# By the `action` column of index.csv. Clips of any other action give their upper body to planted legs.
LEFT_OUT = {"dance", "jog", "jump", "jumping_jacks", "kick", "martial_arts", "sport"}
WALKING = {"sidestep", "turn", "walk", "walk_backward", "walk_turn"}
_SHORTEST = round(2.5 * FPS)
_STANCE = kinematics.link_frames(kinematics.STANDING)[ANKLES]
_LOWEST, _HIGHEST = -0.24, 0.012  # m, of a planted pelvis against standing
_FASTEST_WALK, _LOWEST_WALK = 1.5, -0.12  # m/s, m
_WRISTS = [index for name, index in body.INDEX.items() if "wrist" in name]


@dataclass(frozen=True)
class CapturedClip:
    features: Array  # [T, 38]
    plan: Array  # [T, 25]: its own channels, coarse
    sound: Array  # [T]: False where the capture has a glitch, or does what the robot should not
    walks: bool


def capture_files(mocap: Path, held_out: bool = False) -> dict[Path, str]:
    """The clips on one side of the split, each with its action. A folder with no index.csv has none."""
    if not (mocap / "index.csv").is_file():
        return {}
    with (mocap / "index.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    try:
        return {
            mocap / row["file"]: row["action"]
            for row in rows
            if row["action"] not in LEFT_OUT and float(row["fps"]) >= FPS and is_held_out(row["file"]) == held_out
        }
    except (KeyError, TypeError, ValueError) as error:
        raise PamorError(f"{mocap / 'index.csv'} needs a file, an action and an fps in every row: {error}") from error


def held_out_capture(mocap: Path, cache: Path) -> list[Motion]:
    """The clips that no model is trained on, for `pamor evaluate`."""
    motions = (retargeted(path, None, cache) for path in capture_files(mocap, held_out=True))
    return [motion for motion in motions if len(motion.qpos) >= _SHORTEST]


def read_capture(mocap: Path, cache: Path) -> list[CapturedClip]:
    read = on_every_core(partial(_read, cache=cache), list(capture_files(mocap).items()), "Reading the capture")
    found, frames = [clip for clips, _ in read for clip in clips], sum(count for _, count in read)
    if found:
        print(f"{frames / FPS / 3600:.1f} hours of capture for plans")
    else:
        print(f"No capture is listed in {mocap / 'index.csv'}, so the model will perform no gestures")
    return found


def _read(listed: tuple[Path, str], cache: Path) -> tuple[list[CapturedClip], int]:
    """The recordings of a file with its action, and how many frames it has."""
    path, action = listed
    qpos = retargeted(path, None, cache).qpos
    if len(qpos) < _SHORTEST:
        return [], 0
    code = b"".join(Path(inspect.getfile(each)).read_bytes() for each in (CapturedClip, channels))
    cached = cache / "capture" / f"{hashlib.sha256(code + action.encode() + qpos.tobytes()).hexdigest()[:20]}"
    if not cached.exists():
        with atomic_path(cached) as scratch:
            scratch.write_bytes(pickle.dumps(recordings(qpos, action in WALKING)))
    return pickle.loads(cached.read_bytes()), len(qpos)


def recordings(qpos: Array, walks: bool) -> list[CapturedClip]:
    """A walk as it is. Any other clip on planted legs, once as it is and once varied. Each also in a mirror."""
    rng = np.random.default_rng(zlib.crc32(qpos.tobytes()))
    versions = [qpos] if walks else [planted(qpos), _on_stance(*_varied(_pelvis(qpos), qpos[:, body.ANGLES], rng))]
    return [_recording(each, walks) for version in versions for each in (version, _mirrored(version))]


def planted(qpos: Array) -> Array:
    """The clip's upper body, and what the G1 can follow of its pelvis, over feet that stay in the G1's stance."""
    return _on_stance(_pelvis(qpos), qpos[:, body.ANGLES])


def _pelvis(qpos: Array) -> Array:
    """Against the feet, and without the performer's own posture: x, y, height, roll, pitch, yaw [T, 6]."""
    ankles, read = kinematics.link_frames(qpos)[:, ANKLES], channels.read_channels(qpos)
    angles = to_euler(qpos[:, body.QUATERNION])
    sway = turn(qpos[:, :2] - ankles[..., :2, 3].mean(axis=1), -angles[:, 2])
    angles[:, 2] = read[:, channels.YAW] - qpos[:, body.ANGLES][:, body.INDEX["waist_yaw"]]
    pelvis = gaussian_filter1d(np.c_[sway, read[:, channels.HEIGHT], angles], 0.1 * FPS, axis=0)
    pelvis -= np.median(pelvis, axis=0)
    room = np.array([0.01, 0.02, 0.3, 0.07, 0.7, 0.3])
    softened: Array = room * np.tanh(pelvis * [0.2, 0.3, 1, 0.7, 1, 0.7] / room)
    return softened


def _varied(pelvis: Array, joints: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Retimed, with holds, and with the trunk, height and wrists that recipes and moods ask for but capture lacks."""

    def wandering(seconds: float, *deviations: float) -> Array:
        noise = gaussian_filter1d(rng.normal(size=(len(joints), len(deviations))), seconds * FPS, axis=0, mode="wrap")
        scaled: Array = noise * np.sqrt(2 * np.sqrt(np.pi) * seconds * FPS) * deviations
        return scaled

    times = np.cumsum(np.clip(0.7 + wandering(0.35, 0.9)[:, 0], 0, 1.6))
    times = np.minimum(gaussian_filter1d(times, 1.5, mode="nearest"), len(joints) - 1)
    pelvis, joints = (CubicSpline(np.arange(len(joints)), each)(times) for each in (pelvis, joints))
    yaw, roll, lean, height = wandering(0.8, 0.2, 0.06, 0.16, 0.025).T
    joints[:, body.WAIST] += np.c_[0.8 * yaw, roll, 0.65 * lean]
    joints[:, _WRISTS] += rng.integers(2) * wandering(0.8, 0.5, 0.3, 0.3, 0.5, 0.3, 0.3)
    pelvis[:, 2:] += np.c_[height - 0.02, 0.2 * roll, 0.35 * lean, 0.2 * yaw]
    return pelvis, np.clip(joints, body.LOWER + 0.02, body.UPPER - 0.02)


def _on_stance(pelvis: Array, joints: Array) -> Array:
    place, angles = pelvis[:, :3].copy(), pelvis[:, 3:].copy()
    angles[:, 1] = np.clip(angles[:, 1], -0.12, 0.6)
    place[:, 2] = np.clip(place[:, 2], _LOWEST, _HIGHEST - 0.1 * np.abs(angles[:, 0]) - 0.04 * np.abs(angles[:, 1]))
    # The hips give way, which keeps the centre of mass over the feet.
    waist_roll, waist_pitch = joints[:, [body.INDEX["waist_roll"], body.INDEX["waist_pitch"]]].T
    place[:, 0] += 0.2 * place[:, 2] - 0.13 * angles[:, 1] - 0.05 * waist_pitch
    place[:, 1] += 0.05 * waist_roll
    qpos = np.c_[place + kinematics.STANDING[body.POSITION], from_euler(angles), joints]
    qpos[:, body.ANGLES][:, body.LEGS] = body.DEFAULT_POSE[body.LEGS]
    return solve_legs(qpos, np.broadcast_to(_STANCE, (len(qpos), *_STANCE.shape)))


def _mirrored(qpos: Array) -> Array:
    return np.hstack([qpos[:, : body.ANGLES.start] * [1, -1, 1, 1, -1, 1, -1], body.mirrored(qpos[:, body.ANGLES])])


def _recording(qpos: Array, walks: bool) -> CapturedClip:
    plan = channels.coarse(channels.read_channels(qpos))[1:]
    sound = np.abs(np.diff(qpos[:, body.ANGLES], axis=0)).max(axis=1) < 0.98 * REFERENCE_SPEED_LIMIT / FPS
    if walks:
        sound &= (np.hypot(*plan[:, channels.VELOCITY].T[:2]) < _FASTEST_WALK) & (
            plan[:, channels.HEIGHT] > _LOWEST_WALK
        )
    else:
        plan[:, channels.VELOCITY] = 0
    return CapturedClip(to_features(qpos, 1.0).astype(np.float32), plan.astype(np.float32), sound, walks)
