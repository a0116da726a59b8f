"""Amounts, "then" and "while"."""

import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.commands.commands import Again, Do, Perform
from pamor_core.errors import PamorError
from pamor_core.executive.again import repeated
from pamor_core.language.intent import Interpreter
from pamor_core.language.routine_reader import RoutineReader

UNDERSTOOD = {
    "walk, 2.5 m": "walk 2.5m | walk two and a half metres | Walk 2,5 m. | go forward 250 cm | walk two point five m",
    "walk, 1.5 m": "walk a metre and a half | walk 1½ m | walk 1 1/2 meters | walk for about 1.5 m",
    "walk, 1.83 m": "walk six feet | walk 2 yards | walk 5 feet 12 inches | go ahead 6 ft | forward 6 feet",
    "walk, 1.2 m": "take three steps forward | walk a few steps",
    "walk backward, 0.5 m": "go back half a metre | back up .5 m",
    "sidestep right, 0.4 m": "sidestep right twice | two steps to the right",
    "turn left, 90 degrees": "turn 90° | make a quarter turn to the left | turn left ninety degrees | turn left 90",
    "turn right, 120 degrees": "turn one hundred and twenty degrees right | rotate 120 deg clockwise",
    "turn left, 180 degrees": "turn around | do a one eighty | about face | do a half turn",
    "turn right, 20 degrees": "turn a little to the right",
    "march, for 10 s": "march in place for ten seconds",
    "kick, 2 times": "kick twice",
    "cross arms, for 5 s": "cross your arms for 5 seconds",
    "turn left, 40 degrees; then wave, 2 times": """turn 40 degrees left, then wave twice
        Turn left 40 degrees. Wave twice. | first turn 40 degrees and then wave two times
        wave twice after turning 40 degrees | could you turn 40 degrees and wave twice?""",
    "nod; then wave once; then bow once": "nod, wave and bow | nod; wave; bow | *nods, then waves and bows*",
    "turn left, 90 degrees; then turn right, 90 degrees": "turn left, then right",
    "wave once; then stand, for 2 s; then nod": "wave, then stand for 2 s, then nod",
    "walk, 2 m, with talk with gestures": "walk 2 m to it while gesturing | while walking 2 m, gesture",
    "walk, with wave": "walk and wave | wave and walk | wave while you walk",
    "cheer, valence +0.70, arousal +0.70, dominance +0.30": "cheer enthusiastically",
    "look over shoulder, on the right": "look over your right shoulder",
    "turn left": "keep turning | turn left",
    # As a recogniser writes speech
    "walk, 0.914 m": "let's move forward three feet | uh go go straight about three more feet | forward three feet",
    "turn left, 45 degrees": """can you turn uh forty five degrees to your left | move forty five degrees to the left
        can you move um can you turn another forty five degrees left | okay t turn left like forty five degrees""",
    "turn left, 90 degrees; then walk, 2 m; then wave, 2 times": "turn left walk two meters wave twice",
    # A small order makes a small movement
    "walk, 0.4 m": "come a bit closer | inch forward | take a step",
    "walk backward, 0.3 m": "step back | back up a little",
    "sidestep left, 0.2 m": "step to the left",
    "kick, once": "do a kick",
    "punch, once": "throw a punch",
    "walk, 1 m": "could you please move forward | hit the road",
    "bow once": "could you take a bow",
    "bow, once": "bow a single time",
    "nod, at 0.7 of its size": "nod a little",
    # Stop words that are steps
    "walk, 2 m; then stand": "walk 2 m, then stop | walk two metres and stop there",
    "stand, for 5 s; then bow once": "wait five seconds and then bow",
    "nod": "don't wave, just nod",
    # Places and poses
    "go to door": "go to the door | walk over to the door, please | go and stand by the door",
    "go to door, with wave": "go to the door while waving | wave while walking to the door",
    "go to start": "go back to where you started",
    "go to room 5": "go to room five",
    "face window": "face the window | turn to the window",
    "go to poster; then point at poster": "go to the poster and point at it",
    "look at blue door": "look at the blue door",
    "look down": "look at the floor",
    "mark door": "mark this as the door",
    "release": "release | relax | put your arm down",
    "cross arms, held": "cross your arms and hold it | cross your arms, then hold that pose",
    "t pose": "make a T with your arms",
    "lean left": "tilt your upper body over to the left",
}


@pytest.fixture(scope="module")
def reader():
    return RoutineReader(Interpreter())


def listed(reader, text, finite=False):
    return reader.routine(Do(text), finite, quickly=True)


def test_each_wording_is_understood_in_full_and_at_once(reader):
    expected = {
        text: (understood, ())
        for understood, block in UNDERSTOOD.items()
        for text in map(str.strip, re.split(r"[|\n]", block))
    }
    routines = {text: listed(reader, text) for text in expected}
    assert {text: routine and (routine.understood, routine.ignored) for text, routine in routines.items()} == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("walk 21 m", r"from 0\.05 to 20"),
        ("walk 1,000 m", "not 1000"),
        ("walk 0 m", r"from 0\.05 to 20"),
        ("walk -2 m", "negative"),
        ("turn -90 degrees", "negative"),
        ("turn 1000 degrees", "to 720"),
        ("walk 2 or 3 meters", "unclear"),
        ("walk 2 m for 3 s", "one amount"),
        ("wave for 2 hours, then nod", "to 600"),
        ("kick 21 times", "from 1 to 20"),
        ("march 2 m", "not measured in metres"),
        ("nod 2.5 times", "whole number"),
        ("you are too close", "cannot do"),
        ("come back", "cannot do"),
        ("walk in a circle", "cannot do"),
        ("look over there", "cannot do"),
        ("can you bring the glass to the sink", "cannot do"),
        ("my son loves to dance", "cannot do"),
        ("I can't wait to see it", "cannot do"),
        ("go near the tv and switch it off", "plain order"),
        ("walk while turning", "at once"),
        ("walk 2 m, then do a backflip", "backflip"),
        (", then ".join(["nod"] * 13), "at most 12 steps"),
    ],
)
def test_what_is_past_a_limit_or_unclear_is_refused_whole(reader, text, cause):
    with pytest.raises(PamorError, match=cause):
        reader.read(text)


@pytest.mark.parametrize(
    ("text", "understood", "ignored"),
    [
        ("wave twice, then do a backflip", "wave, 2 times", ("backflip",)),
        ("bow 30 degrees", "bow", ("30", "degrees")),
        ("walk 2 m to the yellow door", "walk, 2 m", ("yellow", "door")),
        ("shrug, then move on", "shrug once", ("move",)),
        ("walk forward, stop!", "stand", ("walk", "forward")),
        ("squat, then back up", "squat once", ("back", "up")),
        ("reach out and pull back", "reach out", ("pull", "back")),
    ],
)
def test_what_had_no_effect_is_named(reader, text, understood, ignored):
    routine = reader.read(text)
    assert (routine.understood, routine.ignored) == (understood, ignored)


def test_a_listed_phrase_with_a_number_or_a_joining_word_is_still_one_step(reader):
    interpreter = reader.interpreter
    for entry in (*interpreter.actions.values(), *interpreter.gestures.values()):
        for phrase in filter(re.compile(r"\b(one|two|\d+|second|moment|and|while|as|after)\b").search, entry.phrases):
            assert len(listed(reader, phrase).intents) == 1, phrase


def test_a_caller_that_waits_gets_an_end_for_every_action(reader):
    assert all(listed(reader, name, finite=True).ends for name in reader.interpreter.actions)
    assert [listed(reader, text, True).understood for text in ("bow", "walk")] == ["bow once", "walk, 1 m"]
    assert not listed(reader, "wave").ends
    with pytest.raises(PamorError, match="cannot see"):
        listed(reader, "turn to me", finite=True)


def test_only_a_bare_order_has_no_end(reader):
    bare = ("walk", "walk forward sadly", "keep moving forward", "turn right", "dance", "start dancing", "kick")
    assert [text for text in bare if reader.read(text).ends] == []
    phrases = [(phrase, action) for action in reader.interpreter.actions.values() for phrase in action.phrases]
    endless = [(phrase, action) for phrase, action in phrases if action.is_hazardous and not reader.read(phrase).ends]
    assert [
        phrase
        for phrase, _ in endless
        if not re.search("walk|jog|run|march|turn|side ?step|kick|punch|keep|start", phrase)
    ] == []


def test_the_typed_form_of_a_prompt_gives_the_same_routine(reader):
    for block in UNDERSTOOD.values():
        routine = reader.read(re.split(r"[|\n]", block)[0])
        assert reader.routine(routine.command).intents == routine.intents


def test_a_size_scales_a_gesture_and_the_other_side_mirrors_it(reader):
    def intent(command):
        return reader.routine(command).intents[0]

    usual, bigger = (
        max(abs(key.swing.amplitude) for key in intent(Perform("nod", size=size)).recipe.keyframes if key.swing)
        for size in (1, 1.4)
    )
    assert bigger == pytest.approx(1.4 * usual)
    left = reader.read("point to the left").command
    assert intent(repeated(left, Again(other_side=True))).name == "point to the right"


def test_an_order_beside_free_text_is_known_before_the_encoder_answers(reader):
    text = "walk 2 m, then give the guests a really warm hello"
    assert listed(reader, text) is None
    assert reader.read(text).understood == "walk, 2 m; then wave once"


NUMBERS = st.from_regex(r"-?[0-9]{1,4}([.,/][0-9]{1,3})?", fullmatch=True) | st.lists(
    st.sampled_from(["one", "two", "twenty", "hundred", "a", "half", "and", "point", "quarter", "7", "700"]),
    min_size=1,
    max_size=4,
).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(["walk", "turn", "go back"]), NUMBERS, st.sampled_from(["m", "feet", "degrees", "steps", "s"]))
def test_an_amount_never_leaves_a_walk_without_an_end(reader, verb, number, unit):
    try:
        routine = listed(reader, f"{verb} {number} {unit}")
    except PamorError:
        return
    if routine and routine.is_hazardous:
        (intent,) = routine.intents
        assert routine.ends and (intent.distance or 0) <= 20 and (intent.angle or 0) <= 4 * math.pi
