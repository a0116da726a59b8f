"""Draws a MuJoCo scene without a display."""

import importlib
import os
import sys
import weakref
from typing import Any

import mujoco
import numpy as np
from PIL import Image

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_offline.render.film import checked_size

_SUPERSAMPLING = 2  # pixels drawn along each side of one that is kept. In software, multisampling costs far more.


class Offscreen:
    """Pictures of `size`, a width and a height in pixels."""

    def __init__(self, model: mujoco.MjModel, size: tuple[int, int]) -> None:
        width, height = (_SUPERSAMPLING * side for side in checked_size(size))
        model.vis.global_.offwidth, model.vis.global_.offheight = width, height
        model.vis.quality.offsamples = model.vis.quality.shadowsize = 0
        self._viewport, self._pixels = mujoco.MjrRect(0, 0, width, height), np.empty((height, width, 3), np.uint8)
        self._gl, self._context = _open_gl(model, (width, height))
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self.close = weakref.finalize(self, _free, self._gl, self._context)

    def picture(self, scene: mujoco.MjvScene) -> Array:
        """RGB, [height, width, 3]."""
        self._gl.make_current()
        mujoco.mjr_render(self._viewport, scene, self._context)
        mujoco.mjr_readPixels(self._pixels, None, self._viewport, self._context)
        return np.asarray(Image.fromarray(self._pixels).reduce(_SUPERSAMPLING))[::-1].copy()


def _open_gl(model: mujoco.MjModel, size: tuple[int, int]) -> tuple[Any, mujoco.MjrContext]:
    """Made here because MuJoCo picks its back end when it is first imported, and its default needs a display."""
    backend = os.environ.get("MUJOCO_GL") or {"linux": "osmesa", "darwin": "cgl"}.get(sys.platform, "glfw")
    try:
        gl = importlib.import_module(f"mujoco.{backend}").GLContext(*size)
        gl.make_current()
        return gl, mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
    except Exception as error:  # each back end fails in its own way
        raise PamorError(
            f"Cannot render: OpenGL through {backend} is not available ({error}). "
            "Install OSMesa (sudo apt install libosmesa6), or set MUJOCO_GL=egl on a machine with a GPU"
        ) from error


def _free(gl: Any, context: mujoco.MjrContext) -> None:
    gl.make_current()  # or MuJoCo frees the buffers of whichever renderer drew last
    context.free()
    gl.free()
