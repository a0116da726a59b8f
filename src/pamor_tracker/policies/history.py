"""The recent frames that a policy remembers."""

import numpy as np

from pamor_core.arrays import Array


class History:
    """`frames` [length, size] has the newest first. The first frame fills them all."""

    def __init__(self, length: int) -> None:
        self._length = length
        self.frames = np.empty(0, np.float32)

    def push(self, frame: Array) -> None:
        past = self.frames[:-1] if self.frames.size else np.tile(frame, (self._length - 1, 1))
        self.frames = np.concatenate([frame[None], past], dtype=np.float32)
