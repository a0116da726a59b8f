"""One step of a routine."""

from collections.abc import Collection

from pamor_core.commands import commands
from pamor_core.executive.body import Task

# The layers beside the main one.
ARMS = "arms"  # a gesture over a walk
LOOK = "look"
POINT = "point"


class Step(Task):
    """It has finished when its movement has, and the routine then goes on or comes to rest."""

    typed: commands.Step
    usual_seconds = 1.0  # about how long it takes, which weighs it in the routine's progress
    ends_standing = False  # or else the routine must stand the robot after it
    # The routine sets these before `check` and `start`.
    marked_before: Collection[str] = ()  # the places that earlier steps will name
    may_step = False  # whether the routine was accepted as one that steps

    def remainder(self) -> commands.Command | None:
        return self.typed
