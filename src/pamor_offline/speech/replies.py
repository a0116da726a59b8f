"""How well a chat model's replies are read aloud, against the right readings in replies.yaml."""

import re
from itertools import product
from pathlib import Path

import yaml

from pamor_core.language.intent import Interpreter
from pamor_core.speech.lines import read_lines
from pamor_core.text.words import normalise
from pamor_offline.evaluation.figures import Figures

_CHOICE = re.compile(r"\{(.*?)\}")


def reply_figures() -> Figures:
    """A reply is right if every word that the voice is given is right, and it makes the right number of gestures."""
    replies, interpreter = yaml.safe_load(Path(__file__).with_name("replies.yaml").read_bytes()), Interpreter()
    wrong, unreported = [], 0
    for reply in replies:
        lines, ignored = read_lines(reply["text"], interpreter)
        said, acts = " ".join(word for line in lines for word in line.words), sum(len(line.gestures) for line in lines)
        if normalise(said) not in _readings(reply["said"]) or acts != reply.get("acts", 0):
            wrong.append(said)
            unreported += not ignored
    count = len(replies)
    return {"count": count, "right": 1 - len(wrong) / count, "wrong_without_a_word": unreported / count, "wrong": wrong}


def _readings(label: str) -> set[str]:
    return {normalise("".join(parts)) for parts in product(*(part.split("|") for part in _CHOICE.split(label)))}
