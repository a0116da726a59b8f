"""Turns a chat model's reply into plain paragraphs. Emphasis keeps its marks, as it may be a stage direction."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Some models leave out the opening tag, and a reply that was cut off has no closing one.
_THOUGHT = re.compile(r"<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)|\A(?:(?!<think).)*?</think(?:ing)?>", re.DOTALL)
_NEW_LINE = re.compile(r"(?<=\S)\n(?=[A-Z][a-z])")  # and not one that was only wrapped
_BULLET = re.compile(r"^[ \t]*\u2022", re.MULTILINE)
_EMOJI_DIRECTIONS = {
    "waving_hand": "waves",
    "shrugging": "shrugs",
    "thumbs_up": "gives a thumbs up",
    "thumbs_down": "gives a thumbs down",
    "clapping_hands": "claps",
    "bowing": "bows",
    "saluting_face": "salutes",
    "facepalming": "facepalms",
    "thinking_face": "thinks",
    "pointing_left": "points right",  # as the listener sees it
    "pointing_right": "points left",
    "pointing_up": "points up",
    "pointing_down": "points down",
    "flexed_biceps": "flexes",
    "raising_hands": "cheers",
    "raising_hand": "raises a hand",
    "folded_hands": "prays",
    "blowing_a_kiss": "blows a kiss",
    "handshake": "offers a handshake",
}


def plain_text(reply: str) -> tuple[str, list[str]]:
    """The text, with a blank line after each heading, item and row; and the names of what is not to be read aloud."""
    from emoji import replace_emoji

    reply, thoughts = _THOUGHT.subn("\n\n", reply)
    parts: list[str] = []
    dropped = ["<think>"] * bool(thoughts)
    for token in _parser().parse(_BULLET.sub("- ", replace_emoji(reply, _direction_for))):
        if token.type == "inline":
            parts += _inline_text(token.children or [], dropped)
        elif token.type == "list_item_open" and token.info:
            parts.append(f"{token.info}: ")
        elif token.type in ("th_close", "td_close"):
            parts.append(" , ")
        elif token.type in ("paragraph_close", "heading_close", "tr_close"):
            parts.append("\n\n")
        elif token.type == "fence":
            dropped.append("<code>")
    return _NEW_LINE.sub("\n\n", "".join(parts).rstrip().removesuffix(" ,")), dropped


@cache
def _parser() -> "MarkdownIt":
    """An indented text is no code here, and `[nods]: Yes` is no link's address."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return parser.disable(["emphasis", "code", "reference"])


def _inline_text(tokens: list["Token"], dropped: list[str]) -> Iterator[str]:
    strikes = accumulate(token.nesting if token.tag == "s" else 0 for token in tokens)
    for token, is_struck_out in zip(tokens, strikes, strict=True):
        if is_struck_out or token.type == "image":
            dropped += token.content.split()
        else:
            yield "\n" if token.type in ("softbreak", "hardbreak") else token.content


def _direction_for(_emoji: str, facts: dict[str, Any]) -> str:
    return next((f" [{direction}] " for name, direction in _EMOJI_DIRECTIONS.items() if name in facts["en"]), " ")
