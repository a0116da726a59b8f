"""In arms-only mode Unitree's controller walks. The windows tell it how fast, by a root that glides over the floor."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_core.robot.rotations import from_euler, turn
from pamor_generator.steering.lookahead import Lookahead


class Glide:
    def __init__(self) -> None:
        self._poses = Lookahead(np.zeros(3))  # m, m and rad of heading

    def restart(self) -> None:
        self._poses = Lookahead(self._poses.played)

    def applied(self, qpos: Array, frames_played: int, velocity: Array | None) -> Array:
        """The window `qpos` [8, 36], which stands at the origin, carried on at `velocity`: m/s, m/s and rad/s."""
        played = self._poses.advance(frames_played)
        steps = np.tile(np.zeros(3) if velocity is None else velocity / FPS, (len(qpos), 1))
        yaws = played[2] + steps[:, 2].cumsum()
        places = played[:2] + turn(steps[:, :2], yaws - steps[:, 2]).cumsum(axis=0)
        self._poses.expect(list(np.c_[places, yaws]))
        return np.column_stack([places, qpos[:, 2], from_euler(np.outer(yaws, (0, 0, 1))), qpos[:, body.ANGLES]])
