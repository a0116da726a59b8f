"""The prompts that control a robot and name no movement. They are recognised at once, before anything is read."""

from pamor_core.commands.commands import Again, CarryOn, Hush, Stop
from pamor_core.language.stop_words import is_stop
from pamor_core.motion.actions import STAND

_ENDS = 2000  # characters at each end of a long text in which a stop counts


def control_in(text: str, reachy_alone: bool = False) -> Stop | Hush | CarryOn | Again | None:
    """The control that a prompt means. For Reachy alone, "stand" and "no" are moves."""
    if len(text) > 2 * _ENDS:
        text = f"{text[:_ENDS]} {text[-_ENDS:]}"
    return Stop() if is_stop(text) or (text == STAND and not reachy_alone) else None
