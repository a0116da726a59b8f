"""A video at the left of a drawing, in step with it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import ImageOps

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_offline.render.film import Draw
from pamor_offline.video.pictures import Footage

SIZE = (720, 400)  # of both together


def drawn_beside(video: Path, draw: Draw, fps: float) -> Draw:
    """The video's last picture stays, if the drawing outlasts it."""

    def draw_both(frames: Sequence[int], size: tuple[int, int]) -> Iterator[Array]:
        width, height = size
        pictures = _pictures(video.expanduser(), [frame / fps for frame in frames], (width // 2, height))
        for picture, drawing in zip(pictures, draw(frames, (width - width // 2, height)), strict=True):
            yield np.hstack([picture, drawing])

    return draw_both


def _pictures(video: Path, times: list[float], size: tuple[int, int]) -> Iterator[Array]:
    try:
        with Footage(video) as footage:
            pictures = iter(footage)
            picture = next(pictures)
            for time in times:
                while picture.time < time and (later := next(pictures, None)):
                    picture = later
                yield np.asarray(ImageOps.pad(picture.image, size))
    except PamorError as error:
        raise PamorError(f"Cannot show {video}. {error}") from error
