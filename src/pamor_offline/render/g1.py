"""Pictures of the G1, drawn by MuJoCo without a display."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import mujoco
import numpy as np
from scipy.ndimage import gaussian_filter1d

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.robot import body
from pamor_core.robot.kinematics import link_frames, soles
from pamor_core.robot.rotations import to_euler
from pamor_offline.render.film import write_film
from pamor_offline.render.offscreen import Offscreen
from pamor_offline.render.stage import FLOOR_PERIOD, stage

AZIMUTH = 35.0
_DISTANCE = 3.2  # m
_ELEVATION = -10.0  # degrees
_EYE_LEVEL = 0.72  # m


class G1Renderer:
    """Draws poses as RGB images [height, width, 3], from `azimuth` degrees to the robot's left of its front."""

    def __init__(self, size: tuple[int, int] = (480, 480), azimuth: float = AZIMUTH) -> None:
        if not math.isfinite(azimuth):
            raise PamorError(f"The azimuth must be a number of degrees, not {azimuth}")
        self._azimuth, self._model = azimuth, stage()
        self._data, self._scene = mujoco.MjData(self._model), mujoco.MjvScene(self._model, maxgeom=200)
        self._scene.flags[mujoco.mjtRndFlag.mjRND_FOG] = True
        self._offscreen = Offscreen(self._model, size)

    def draw(self, qpos: Array, heading: float | None = None, centre: Array | None = None) -> Array:
        """One pose [36]. The camera goes by the pelvis, unless given a `heading` (rad) or a floor point [2]."""
        self._data.qpos[:] = qpos
        self._data.mocap_pos[0, :2] = FLOOR_PERIOD * np.round(qpos[:2] / FLOOR_PERIOD)  # so that it has no end
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_camlight(self._model, self._data)
        heading = to_euler(qpos[body.QUATERNION])[2] if heading is None else heading
        camera = mujoco.MjvCamera()
        camera.lookat[:] = (*(qpos[:2] if centre is None else centre), max(_EYE_LEVEL, qpos[2] - 0.2))
        camera.distance, camera.elevation = _DISTANCE, _ELEVATION
        camera.azimuth = math.degrees(heading) + 180 + self._azimuth
        everything = mujoco.mjtCatBit.mjCAT_ALL
        mujoco.mjv_updateScene(self._model, self._data, mujoco.MjvOption(), None, camera, everything, self._scene)
        self._shade_under_feet(qpos)
        return self._offscreen.picture(self._scene)

    def close(self) -> None:
        self._offscreen.close()

    def _shade_under_feet(self, qpos: Array) -> None:
        """Patches that stand in for shadows, which would double the cost: they show whether a foot is down."""
        for foot in soles(link_frames(qpos)).reshape(2, 2, 3):
            x, y = (foot[1] - foot[0])[:2]
            turn = np.zeros(9)
            half = math.atan2(y, x) / 2
            mujoco.mju_quat2Mat(turn, np.array([math.cos(half), 0, 0, math.sin(half)]))
            patch = self._scene.geoms[self._scene.ngeom]
            place, shade = np.r_[foot.mean(axis=0)[:2], 0.001], np.array([0.1, 0.12, 0.16, 0.3], np.float32)
            mujoco.mjv_initGeom(
                patch, mujoco.mjtGeom.mjGEOM_ELLIPSOID, np.array([0.14, 0.07, 1e-3]), place, turn, shade
            )
            patch.specular = 0
            self._scene.ngeom += 1


def render(
    motion: Motion,
    path: str | Path,
    size: tuple[int, int] | None = None,
    azimuth: float = AZIMUTH,
    beside: str | Path | None = None,
) -> None:
    """Write a video (.mp4, .mov, .mkv, .webm), a GIF or a contact sheet (.png, .jpg). `size` is one frame's.

    The video `beside` takes the left half of each frame.
    """
    # A camera that trails the pelvis lets sways, steps and turns be seen.
    centres = gaussian_filter1d(motion.qpos[:, :2], 0.3 * motion.fps, axis=0, mode="nearest")
    headings = gaussian_filter1d(np.unwrap(to_euler(motion.qpos[:, body.QUATERNION])[:, 2]), 2.5 * motion.fps)

    def draw(frames: Sequence[int], size: tuple[int, int]) -> Iterator[Array]:
        with closing(G1Renderer(size, azimuth)) as renderer:
            for frame in frames:
                yield renderer.draw(motion.qpos[frame], headings[frame], centres[frame])

    if beside is None:
        write_film(path, draw, len(motion.qpos), motion.fps, size)
    else:
        from pamor_offline.render.beside import SIZE, drawn_beside  # it needs the `video` extra

        write_film(path, drawn_beside(Path(beside), draw, motion.fps), len(motion.qpos), motion.fps, size or SIZE)
