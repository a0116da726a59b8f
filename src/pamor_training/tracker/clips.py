"""The motion capture that the tracker learns from and is tested on, retargeted once and cached."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
from rich.progress import track

from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT
from pamor_core.robot import body, kinematics, rotations
from pamor_offline.formats.load import load
from pamor_offline.retarget.floor import on_floor
from pamor_tracker.reference.sample import Reference
from pamor_training.split import is_held_out

G1_MOVES_FPS = 60.0
SKIPPED_ACTIONS = {"jump", "jumping_jacks", "pantomime", "other", "sport"}  # mostly in the air, or on furniture
MIN_SECONDS, MAX_SECONDS = 2.0, 60.0
# What a G1 can follow on its feet, on a flat floor.
MIN_HEIGHT, MAX_TILT, MAX_SPEED, MAX_FLIGHT = 0.45, 0.9, 2.2, 0.12  # m, rad, m/s, m


def is_feasible(motion: Motion) -> bool:
    qpos = motion.qpos
    if motion.seconds < MIN_SECONDS:
        return False
    speed = np.linalg.norm(np.diff(qpos[:, :2], axis=0), axis=1) * motion.fps
    leg_speed = np.abs(np.diff(qpos[:, body.ANGLES][:, body.LEGS], axis=0)) * motion.fps
    return bool(
        qpos[:, 2].min() > MIN_HEIGHT
        and np.abs(rotations.to_euler(qpos[:, body.QUATERNION])[:, :2]).max() < MAX_TILT
        and np.quantile(speed, 0.95) < MAX_SPEED
        and np.quantile(qpos[:, 2] - kinematics.grounded(qpos)[:, 2], 0.98) < MAX_FLIGHT
        and leg_speed.max() < 2 * REFERENCE_SPEED_LIMIT
    )


def liveliness(motion: Motion) -> float:
    """How fast the legs' joints and the pelvis turn in a clip's faster moments, in rad/s."""
    rates = Reference.between(motion.qpos[:-1], motion.qpos[1:], 1 / motion.fps)
    turning = np.abs(rates.dq[:, body.LEGS]).mean(axis=1) + np.abs(rates.angular_velocity).sum(axis=1)
    return float(np.quantile(turning, 0.95))


def captured(mocap: Path, cache: Path, held_out: bool = False) -> list[Motion]:
    """The feasible clips on one side of the split, from a folder with an index.csv."""
    rows = [row for row in _index(mocap) if is_held_out(row["file"]) == held_out and _is_usual(row)]
    return _feasible(rows, mocap, cache)


def reserved(mocap: Path, cache: Path) -> list[Motion]:
    """A second held-out set: the feasible held-out clips whose kind or length keeps them out of `captured`."""
    rows = [row for row in _index(mocap) if is_held_out(row["file"]) and not _is_usual(row)]
    return _feasible(rows, mocap, cache)


def _index(mocap: Path) -> list[dict[str, str]]:
    index = mocap / "index.csv"
    if not index.is_file():
        raise PamorError(f"{mocap} has no index.csv, which lists each clip's file, source, action and seconds")
    with index.open(encoding="utf-8-sig", newline="") as file:
        return [row for row in csv.DictReader(file) if float(row["seconds"]) >= MIN_SECONDS]


def _is_usual(row: dict[str, str]) -> bool:
    return row["action"] not in SKIPPED_ACTIONS and float(row["seconds"]) <= MAX_SECONDS


def _feasible(rows: list[dict[str, str]], mocap: Path, cache: Path) -> list[Motion]:
    motions = []
    for row in track(rows, "Retargeting", transient=True):
        cached = cache / "tracker" / "clips" / f"{row['file']}.npz"
        if not cached.exists():
            fps = G1_MOVES_FPS if row["source"] == "g1moves" else None
            motion = on_floor(load(mocap / row["file"], fps).resampled(FPS))
            replace(motion, prompt=row["file"]).save(cached)
        motions.append(load(cached))
    return [motion for motion in motions if is_feasible(motion)]
