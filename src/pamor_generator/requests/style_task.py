"""Gives all that follows a style's carriage."""

import numpy as np

from pamor_core.commands.commands import Style
from pamor_core.executive.body import Task
from pamor_core.robot import body
from pamor_generator.requests.director import Director


class StyleTask(Task):
    """It is done at once, and interrupts nothing."""

    layer = "style"

    def __init__(self, director: Director, style: Style) -> None:
        self._director = director
        self._offsets = np.array(style.offsets or np.zeros(body.JOINT_COUNT))
        self.understood = "take a style" if style.offsets else "drop the style"
        if style.offsets:
            director.carriage.warm_up()

    def start(self, now: float) -> None:
        self._director.carriage.take(self._offsets)

    def advance(self, now: float) -> bool:
        return True
