"""How far odometry may be wrong about a robot that steps on the spot: it cannot see where a twisting foot pivots."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot.rotations import wrap

SLIP = 0.03  # m for each rad that a foot twists on the floor: the most that simulated marches showed
ON_THE_FLOOR = 0.01  # m above the lowest point of either sole


class UnseenSlip:
    """`distance` is in m, and covers the present run of steps."""

    def __init__(self) -> None:
        self.distance = 0.0
        self._headings = np.full(2, np.nan)  # rad, of each foot that is on the floor

    def look(self, soles: Array, is_stepping: bool, travels: bool) -> None:
        """Take each foot's heel and toe [4, 3], in a level frame that does not turn."""
        feet = soles.reshape(2, 2, 3)
        along, heights = feet[:, 1] - feet[:, 0], feet[..., 2].min(axis=1)
        headings = np.where(heights - heights.min() < ON_THE_FLOOR, np.arctan2(along[:, 1], along[:, 0]), np.nan)
        if not is_stepping:
            self.distance = 0.0
        elif not travels:
            self.distance += SLIP * float(np.nansum(np.abs(wrap(headings - self._headings))))
        self._headings = headings
