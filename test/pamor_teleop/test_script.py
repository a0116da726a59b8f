from itertools import pairwise

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.affect.emotions import Emotions
from pamor_core.commands.commands import Do, Perform
from pamor_core.errors import PamorError
from pamor_teleop.script import TOUR, Script, Step, load_script

EMOTIONS = Emotions()
CLEAN = """\
- {text: wave, valence: 0.5, arousal: -0.25, seconds: 2}
- {arousal: 7, seconds: 1.5}
- {seconds: 1}
- {text: stop, emotion: very sad, seconds: 1}
"""
TYPED = """\
# My script
- Text: " Wave "
  VALENCE: "0.5"
  arousal: -.25
  seconds: 2.0

-
- {arousal: 7, seconds: 15e-1, text: }
- {seconds: 1}
- {text: STOP!, emotion: Very  Sad, seconds: 1}"""


@pytest.mark.parametrize("content", [CLEAN.encode(), TYPED.replace("\n", "\r\n").encode("utf-8-sig")])
def test_steps_follow_each_other_and_change_only_what_they_name(tmp_path, content):
    (tmp_path / "script.yaml").write_bytes(content)
    steps = [
        (0, "wave", (0.5, -0.25)),
        (2, None, (0.5, 1)),
        (3.5, None, None),
        (4.5, "stand", EMOTIONS.locate("very sad")),
    ]
    script, sad = load_script(tmp_path / "script.yaml"), EMOTIONS.mood("very sad")
    assert script == Script(tuple(Step(*step) for step in steps), 5.5, {steps[-1]: sad.dominance})
    assert [script.mood(step) for step in script.steps] == [(0.5, -0.25, 0), (0.5, 1, 0), None, sad]
    assert [script.command(step) for step in script.steps] == [Perform("wave"), None, None, Perform("stand")]
    assert script.command(Step(0, "wave twice", None)) == Do("wave twice")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "list of steps"),
        ("text: wave", "list of steps"),
        ("- wave", "step 1: .*name: value"),
        ("- {seconds: 1}\n- {text: wave}", "step 2: It needs 'seconds'"),
        ("- {seconds: -1}", "at least 0.1 s"),
        ("- {seconds: 3601}", "at most 3600 s"),
        ("- {seconds: 1, valence: .nan}", "valence must be a number"),
        ("- seconds: 1,5", "such as 0.5, not '1,5'"),
        ("- {seconds: 1, mood: sad}", "unknown entry 'mood'"),
        ("- {seconds: 1, emotion: sad, arousal: 0}", "not both"),
        ("- {seconds: 1, text: ''}", "empty"),
        ("- {seconds: 1, text: [wave]}", "must be words"),
    ],
)
def test_a_bad_script_is_refused_with_its_step_and_cause(tmp_path, content, cause):
    (tmp_path / "script.yaml").write_text(content)
    with pytest.raises(PamorError, match=cause):
        load_script(tmp_path / "script.yaml", EMOTIONS)


VALUES = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=3), st.just([1]))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.dictionaries(st.sampled_from(["seconds", "valence", "arousal"]), VALUES), max_size=2))
def test_any_values_give_a_playable_script_or_a_refusal(tmp_path_factory, steps):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text(yaml.safe_dump(steps))
    try:
        script = load_script(path, EMOTIONS)
    except PamorError as error:
        assert str(path) in str(error)
    else:
        assert 0 < script.seconds <= 3600
        assert all(abs(value) <= 1 for step in script.steps for value in step.affect or ())


def test_the_tour_visits_every_quadrant_and_lets_each_step_settle():
    tour = load_script(TOUR)
    assert tour.seconds == 80
    assert min(end - start for start, end in pairwise([*(step.at for step in tour.steps), tour.seconds])) >= 6
    assert len({(step.affect.valence > 0, step.affect.arousal > 0) for step in tour.steps}) == 4
