"""The pictures in the manual: each action at the corners of the plane, each gesture, and one action in four moods."""

from collections import defaultdict
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import minimum_filter1d

from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.gestures.library import shipped_gestures
from pamor_core.io.files import atomic_path
from pamor_core.motion.actions import ACTIONS
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_core.robot.kinematics import keypoints, link_frames
from pamor_core.robot.rotations import to_euler
from pamor_generator.plan.recipes import plan_recipe
from pamor_offline.evaluation.plans import run_plan
from pamor_offline.render.g1 import G1Renderer
from pamor_offline.simulation.generate import Model, generate
from pamor_offline.simulation.perform import perform

CORNERS = {"sad": Affect(-1, -1), "distressed": Affect(-1, 1), "relaxed": Affect(1, -1), "excited": Affect(1, 1)}
_SETTLED = round(4 * FPS)
_STILL, _MOVING = (150, 200), (220, 290)
_GESTURE, _UPPER_BODY, _GESTURES_IN_A_ROW = (180, 250), 180, 4  # px of a frame, and of its top part that is kept


def draw_gallery(folder: Path) -> None:
    with closing(G1Renderer(_STILL, azimuth=40)) as renderer:
        for action in ACTIONS:
            tiles = []
            for mood, affect in CORNERS.items():
                qpos = generate(action, *affect, seconds=10).qpos[_SETTLED:]
                facing = _mean_heading(qpos) if "turn" not in action else None
                first, second = (renderer.draw(pose, facing) for pose in _extremes(qpos))
                tiles += [_captioned(first, mood), second]
            with atomic_path(folder / f"{action.replace(' ', '-')}.jpg") as scratch:
                Image.fromarray(np.hstack(tiles)).save(scratch, quality=85)


def draw_gestures(folder: Path, model: Model = None) -> None:
    """A sheet for each group, with two moments of each gesture as the simulated robot does it in a neutral mood."""
    groups = defaultdict(list)
    with closing(G1Renderer(_GESTURE, azimuth=25)) as renderer:
        for name, gesture in shipped_gestures().items():
            run = run_plan(plan_recipe(gesture.recipe), Affect(), model=model)
            assert run.executed is not None
            qpos = run.executed[run.playing]
            poses = (renderer.draw(pose, 0.0, qpos[0, :2])[:_UPPER_BODY] for pose in qpos[telling_frames(qpos, 2)])
            tile = _captioned(np.hstack(list(poses)), name)
            groups[gesture.group].append(np.pad(tile, ((2, 2), (2, 2), (0, 0)), constant_values=255))
    for group, tiles in groups.items():
        tiles += [np.full_like(tiles[0], 255)] * (-len(tiles) % _GESTURES_IN_A_ROW)
        rows = [np.hstack(tiles[at : at + _GESTURES_IN_A_ROW]) for at in range(0, len(tiles), _GESTURES_IN_A_ROW)]
        with atomic_path(folder / f"{group.replace('_', '-')}.jpg") as scratch:
            Image.fromarray(np.vstack(rows)).save(scratch, quality=82)


def telling_frames(qpos: Array, count: int) -> list[int]:
    """Of a motion that begins and ends at rest, the holds and turning points that the others predict worst."""
    shapes = keypoints(link_frames(qpos)).reshape(len(qpos), -1)
    away, speed = (np.linalg.norm(each, axis=1) for each in (shapes - shapes[0], np.gradient(shapes, axis=0)))
    is_pause = (speed <= minimum_filter1d(speed, 3)) & (speed < 0.5 * speed.max())
    weights = np.where(is_pause, 1.0, 0.01) * (away > 0.35 * away.max())
    frames, chosen = np.arange(len(qpos)), [0, len(qpos) - 1]
    for _ in range(count):
        between = np.transpose([np.interp(frames, chosen, track[chosen]) for track in shapes.T])
        chosen = sorted([*chosen, int(np.argmax(weights * np.linalg.norm(shapes - between, axis=1)))])
    return chosen[1:-1]


def draw_moods(action: str, path: Path, seconds: float = 4.0) -> None:
    """An animated GIF of what the simulated robot does, balance and all."""
    runs = {mood: perform(action, *affect, _SETTLED / FPS + seconds).motion.qpos for mood, affect in CORNERS.items()}
    with closing(G1Renderer(_MOVING, azimuth=25)) as renderer:
        strips = [
            np.hstack(
                [
                    _captioned(renderer.draw(qpos[frame], 0.0, qpos[_SETTLED:, :2].mean(axis=0)), f"{action}, {mood}")
                    for mood, qpos in runs.items()
                ]
            )
            for frame in range(_SETTLED, _SETTLED + round(seconds * FPS))
        ]
    palette = Image.fromarray(strips[0]).quantize(48)
    first, *rest = (Image.fromarray(strip).quantize(palette=palette, dither=Image.Dither.NONE) for strip in strips)
    with atomic_path(path) as scratch:
        first.save(scratch, save_all=True, append_images=rest, duration=1000 / FPS, loop=0)


def _extremes(qpos: Array) -> Array:
    """The two poses at the ends of the motion's main direction."""
    upright = np.c_[np.zeros((len(qpos), 3)), np.tile([1.0, 0, 0, 0], (len(qpos), 1)), qpos[:, body.ANGLES]]
    shapes = keypoints(link_frames(upright)).reshape(len(qpos), -1)
    direction = np.linalg.svd(shapes - shapes.mean(axis=0), full_matrices=False)[2][0]
    along = shapes @ direction * np.sign(direction[np.abs(direction).argmax()])
    return qpos[[along.argmin(), along.argmax()]]


def _mean_heading(qpos: Array) -> float:
    return float(to_euler(qpos[:, body.QUATERNION])[:, 2].mean())


def _captioned(image: Array, text: str) -> Array:
    picture = Image.fromarray(image)
    ImageDraw.Draw(picture).text((5, 3), text, fill="#333", font=ImageFont.load_default(13))
    return np.array(picture)
