"""The command that a button, a key or a script's step stands for."""

from pamor_core.commands.commands import Command, Do, Perform
from pamor_core.language.controls import control_in
from pamor_core.motion.actions import ACTIONS


def command_for(prompt: str) -> Command:
    """A stop and an action's name need no reading. A user's own words are left to each robot's reader."""
    return control_in(prompt) or (Perform(prompt) if prompt in ACTIONS else Do(prompt))
