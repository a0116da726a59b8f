import pytest

from pamor_core.commands.commands import Again, CarryOn, Hush, Stop
from pamor_core.language.controls import control_in


def texts(block):
    return [text.strip() for text in block.replace("\n", "|").split("|") if text.strip()]


CONTROLS = [
    (
        Stop(),
        """stand | Stay put. | please stay where you are | wait | pause | hang on | watch out | woah | stopit | uh stop
        stop and wave | slow down and stop | okay, then stop | walk 2 m and STOP! | walk 2 m, stop | wait a second
        don't walk, just nod | don't wave | wait 5 seconds, no, stop | stop talking and walking | walk, then don't""",
    ),
    (Hush(), "stop talking | Please be quiet. | shut up | hush"),
    (CarryOn(), "carry on | OK, continue | resume where you left off"),
    (CarryOn(speech=True), "carry on talking"),
    (Again(), "again | do that again | once more, please | repeat that"),
    (Again(tempo=0.75), "slower | slow down | do it again, but more slowly | not so fast"),
    (Again(size=1 / 0.7), "bigger | make it a little bigger"),
    (Again(other_side=True), "the other hand | now use your other arm"),
    (Again(hold=True), "hold that pose | stay like that"),
    (
        None,
        """walk 2 m, then stop | wait five seconds and then bow | don't wave, just nod | I can't wait to see it
        raise your arm and hold it | stand for 2 s | stand sadly | wave again | nod slowly | go on | shush
        continue forward 2 m | wave with the other hand | *waves again* | look out the window""",
    ),
]


@pytest.mark.parametrize(("control", "block"), CONTROLS)
def test_controls_are_known_at_the_door(control, block):
    assert {text: control_in(text) for text in texts(block)} == dict.fromkeys(texts(block), control)


def test_a_stop_counts_at_either_end_of_a_huge_text():
    filler = "walk on " * 400_000
    assert [control_in(text) for text in (filler, f"stop {filler}", f"{filler} stop")] == [None, Stop(), Stop()]


def test_for_reachy_alone_a_negation_may_be_a_move_or_part_of_a_scene():
    for text in (
        "no",
        "stand",
        "you can't find your keys",
        "eager. Your friend is at the door and you cannot wait here.",
    ):
        assert control_in(text, reachy_alone=True) is None
    for text in (
        "STOP!",
        "don't dance",
        "Dance. No, stop!",
        "stay put",
        "could you please just stop doing all of that",
    ):
        assert control_in(text, reachy_alone=True) == Stop()
