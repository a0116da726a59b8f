from collections import Counter
from pathlib import Path

import pytest

from pamor_core.errors import PamorError
from pamor_core.gestures import library
from pamor_core.gestures.library import MAX_USER_GESTURES, load_gestures, shipped_gestures
from pamor_core.motion.actions import ACTIONS
from pamor_core.text.words import normalise

GESTURES = shipped_gestures()


@pytest.fixture
def load(tmp_path):
    def loaded(text, encoding="utf-8"):
        (tmp_path / "lab.yaml").write_text(text, encoding)
        return load_gestures([tmp_path / "lab.yaml"])

    return loaded


def test_there_are_200_distinct_gestures_with_6_phrasings_each():
    assert len({gesture.text for gesture in GESTURES.values()}) == len(GESTURES) >= 200
    assert min(len(gesture.phrases) for gesture in GESTURES.values()) >= 7  # with the name
    assert sum(gesture.group == "emotions" for gesture in GESTURES.values()) >= 16


def test_the_shipped_files_are_as_a_users_must_be():
    assert sorted(library.load_gestures(Path(library.__file__).parent.glob("*.yaml"))) == sorted(GESTURES)


def test_every_mistake_in_a_file_is_named_at_once(tmp_path):
    (tmp_path / "mine.yaml").write_text("a: go 1 left=chn\nfine: hold 1\nb:\n  say: hi\nwalk: hold 1\n")
    with pytest.raises(PamorError, match=r"(?s)'a'.*chin.*'b'.*`do`.*'walk'.*already means"):
        library.load_gestures([tmp_path / "mine.yaml"])


def test_no_phrase_stands_twice_or_is_an_actions():
    counts = Counter(normalise(phrase) for gesture in GESTURES.values() for phrase in gesture.phrases)
    counts.update({normalise(phrase) for name, action in ACTIONS.items() for phrase in (name, *action.phrases)})

    assert [phrase for phrase, count in counts.items() if count > 1] == []


def test_a_gesture_says_what_it_cannot_do_without():
    needs = {"wave once": "arms", "facepalm": "arms", "nod": "trunk", "bow once": "trunk", "squat once": "legs"}

    assert {name: GESTURES[name].needs for name in needs} == needs
    assert all(any(gesture.recipe.hands_used) for gesture in GESTURES.values() if gesture.needs == "arms")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("lab greeting:\n  say: our hello, the lab's wave\n  do: go 1 right=raised | hold 1\n", "utf-8"),
        ("Lab Greeting:\r\n  Say: [Our hello, The lab's wave]\r\n  DO: go 1 right=raised | hold 1\r\n", "utf-8-sig"),
        ("lab_greeting:\n  say: our hello; the labs wave;\n  do:\n  - go 1 right=raised\n  - hold 1\n", "utf-16"),
        (
            "lab greeting:\n  say: |\n    our hello\n    the labs wave\n  do: |\n    go 1 right=raised\n    hold 1",
            "utf-8",
        ),
    ],
)
def test_a_users_file_is_read_however_it_is_typed(load, text, encoding):
    gestures = load(text, encoding)

    assert gestures.keys() - GESTURES.keys() == {"lab greeting"}
    assert gestures["lab greeting"].phrases == ("lab greeting", "our hello", "the labs wave")
    assert [key.seconds for key in gestures["lab greeting"].recipe.keyframes] == [1, 1]


def test_a_users_gesture_takes_over_a_shipped_name_or_phrase(load):
    gestures = load("nod: go 1 lean=5\nmuse aloud:\n  say: ponder\n  do: go 1 left=ear")

    assert gestures["nod"].text == "go 1 lean=5"
    assert "ponder" in GESTURES["think"].phrases
    assert "ponder" not in gestures["think"].phrases


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "holds no gestures"),
        ("- a\n- b", "holds no gestures"),
        ("a b:\n  say: c d", "'a b': `do` must be a recipe"),
        ("a b:\n  do: hold 1\n  phrases: c d", "'phrases' is not one of the fields"),
        ("a b:\n  do: hold 1\n  Do: hold 2", "given twice"),
        ("a b:\n  do: go 1 right=chets", "'a b': Recipe segment 1, column 6"),
        ("a b:\n  do: hold 1\n  needs: head", "arms, trunk, legs"),
        ("yes: hold 1", "put it in quotes"),
        ("stop sign: hold 1", "would stop the robot"),
        ("wave: hold 1", "already means the action 'wave'"),
        ("a b: hold 1\nA B: hold 2", "already means the gesture 'a b'"),
        ("".join(f"g{index}: hold 1\n" for index in range(MAX_USER_GESTURES + 1)), "the limit is 500"),
    ],
    ids=range(12),
)
def test_a_mistake_in_a_users_file_is_named(load, text, problem):
    with pytest.raises(PamorError, match=f"(?s)lab.yaml.*{problem}"):
        load(text)
