"""How often wordings that the interpreter was never given reach the right action, or are rightly refused."""

from pathlib import Path
from typing import Any

from pamor_core.errors import PamorError
from pamor_core.io.user_files import read_yaml
from pamor_core.language.catalogue import impossible_requests
from pamor_core.language.intent import Interpreter
from pamor_core.motion.actions import ACTIONS
from pamor_core.text.text_encoder import load_encoder
from pamor_core.text.words import normalise

WORDINGS = Path(__file__).with_name("wordings.yaml")


def evaluate_wording(path: str | Path = WORDINGS) -> dict[str, Any]:
    """Score a file of `actions: {name: [texts]}` and `impossible: [texts]`.

    `right` and `refused` are shares of `wordings` and `impossible`, which count what is left once the `dropped`
    texts, those equal to a listed phrase or example, are taken out. In `misses`, None stands for a refusal.
    """
    load_encoder()  # or a missing encoder would pass for a perfect refuser
    interpreter, sets = Interpreter(), read_yaml(path)
    phrases = [phrase for action in ACTIONS.values() for phrase in action.phrases]
    listed = {normalise(text) for text in [*ACTIONS, *phrases, *impossible_requests()]}
    given = [(str(text), name) for name, texts in sets["actions"].items() for text in texts]
    given += [(str(text), None) for text in sets["impossible"]]
    cases = [(text, expected) for text, expected in given if normalise(text) not in listed]
    answers = [{"text": text, "expected": expected, "got": _answer(interpreter, text)} for text, expected in cases]
    right = [answer["got"] == answer["expected"] for answer in answers if answer["expected"]]
    refused = [answer["got"] is None for answer in answers if not answer["expected"]]
    if not right or not refused:
        raise PamorError(f"{path} needs both wordings and impossible requests that are not listed phrases")
    return {
        "right": sum(right) / len(right),
        "refused": sum(refused) / len(refused),
        "wordings": len(right),
        "impossible": len(refused),
        "dropped": len(given) - len(cases),
        "misses": [answer for answer in answers if answer["got"] != answer["expected"]],
    }


def _answer(interpreter: Interpreter, text: str) -> str | None:
    try:
        return interpreter.interpret(text).name
    except PamorError:
        return None
