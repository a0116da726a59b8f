"""What "again", "bigger", "slower" and "the other hand" make of the last command."""

from msgspec.structs import replace

from pamor_core.commands import limits
from pamor_core.commands.commands import Again, Command, GoTo, Perform, Sequence, Side, Together, Turn, Walk
from pamor_core.errors import PamorError

_OTHER_SIDE: dict[Side | None, Side] = {"left": "right", "right": "left", None: "left"}


def repeated(command: Command, again: Again) -> Command:
    """The command with the changes. A PamorError says that none of them applies to it."""
    changed = _changed(command, again)
    if changed == command and again != Again():
        raise PamorError("What the robot last did cannot be changed in that way, or no further")
    return changed


def _changed(command: Command, again: Again) -> Command:
    if isinstance(command, Sequence):
        return replace(command, steps=tuple(_changed(step, again) for step in command.steps))
    if isinstance(command, Together):
        return replace(command, over=_changed(command.over, again))
    if isinstance(command, Perform | Walk | Turn | GoTo):
        command = replace(command, tempo=limits.TEMPO.clip(command.tempo * again.tempo))
    if isinstance(command, Perform):
        side = _OTHER_SIDE.get(command.side, command.side) if again.other_side else command.side
        size = limits.SIZE.clip(command.size * again.size)
        command = replace(command, size=size, side=side, hold=command.hold or again.hold)
    return command
