"""The words for sides and ways. Embeddings barely tell these apart, so the words themselves decide."""

from typing import Final

from pamor_core.commands.commands import Side
from pamor_core.text.words import any_of, without

LEFT: Final = "left"
RIGHT: Final = "right"
BOTH: Final = "both"
BOTH_ARMS = "both arms"
OTHER_SIDE: dict[str, Side] = {LEFT: RIGHT, RIGHT: LEFT}

# "Right" where it names no side.
NO_DIRECTION = any_of(
    """(?:all|thats|youre|is|just|quite|exactly) right, ^right(?= lets| then| so),
    (?<!the )(?<!your )(?<!and )(?<!a )right (?:now|away|here|there|up|over|ahead|on|at|in|into|this),
    (?<!the )(?<!your )right (?:past|through|across|along|down)"""
)
_IN_A_NAME = any_of(f"(?:{LEFT}|{RIGHT}|forward|backward|{BOTH_ARMS})$")


def family(name: str) -> str:
    """A name without its direction: "turn" for "turn left"."""
    return without(_IN_A_NAME, name) or name
