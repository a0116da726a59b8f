"""The pictures in the manual: each action at the four corners of the plane, and one action in four moods."""

from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pamor_core import body
from pamor_core.actions import ACTIONS
from pamor_core.affect import Affect
from pamor_core.arrays import Array
from pamor_core.files import atomic_path
from pamor_core.kinematics import keypoints, link_frames
from pamor_core.rotations import to_euler
from pamor_core.window import FPS
from pamor_offline.generate import generate
from pamor_offline.perform import perform
from pamor_offline.render import Renderer

CORNERS = {"sad": Affect(-1, -1), "distressed": Affect(-1, 1), "relaxed": Affect(1, -1), "excited": Affect(1, 1)}
_SETTLED = round(4 * FPS)
_STILL, _MOVING = (150, 200), (220, 290)


def draw_gallery(folder: Path) -> None:
    with closing(Renderer(_STILL, azimuth=40)) as renderer:
        for action in ACTIONS:
            tiles = []
            for mood, affect in CORNERS.items():
                qpos = generate(action, *affect, seconds=10).qpos[_SETTLED:]
                facing = _mean_heading(qpos) if "turn" not in action else None
                first, second = (renderer.draw(pose, facing) for pose in _extremes(qpos))
                tiles += [_captioned(first, mood), second]
            with atomic_path(folder / f"{action.replace(' ', '-')}.jpg") as scratch:
                Image.fromarray(np.hstack(tiles)).save(scratch, quality=85)


def draw_moods(action: str, path: Path, seconds: float = 4.0) -> None:
    """An animated GIF of what the simulated robot does, balance and all."""
    runs = {mood: perform(action, *affect, _SETTLED / FPS + seconds).motion.qpos for mood, affect in CORNERS.items()}
    with closing(Renderer(_MOVING, azimuth=25)) as renderer:
        strips = [
            np.hstack(
                [
                    _captioned(renderer.draw(qpos[frame], 0.0, qpos[_SETTLED:, :2].mean(axis=0)), f"{action}, {mood}")
                    for mood, qpos in runs.items()
                ]
            )
            for frame in range(_SETTLED, _SETTLED + round(seconds * FPS))
        ]
    palette = Image.fromarray(strips[0]).quantize(64)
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
