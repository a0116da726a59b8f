import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.errors import PamorError
from pamor_core.language.catalogue import impossible_requests
from pamor_core.language.intent import Interpreter
from pamor_core.language.stop_words import is_stop
from pamor_core.motion.actions import ACTIONS, Action
from pamor_core.text.words import normalise


@pytest.fixture(scope="module")
def interpreter():
    return Interpreter()


@pytest.fixture
def no_encoder(monkeypatch, tmp_path):
    monkeypatch.setenv("PAMOR_TEXT_ENCODER", str(tmp_path))


def test_each_phrase_belongs_to_one_action_and_each_action_has_many():
    phrases = [normalise(phrase) for action in ACTIONS.values() for phrase in action.phrases]
    phrases += map(normalise, impossible_requests())
    assert len(phrases) == len(set(phrases))
    assert len(ACTIONS) >= 24
    assert all(len(action.phrases) >= 30 for action in ACTIONS.values())
    assert all(action.needs_legs for action in ACTIONS.values() if action.travels)


@pytest.mark.parametrize("form", ["{}", "  {}!! ", "Could you please {}, very happily?"])
def test_listed_phrases_need_no_encoder(interpreter, no_encoder, form):
    for action in ACTIONS.values():
        for phrase in action.phrases:
            is_a_sentence = re.match(
                r"hey|just|so |you can|.* as you (speak|talk)", phrase
            )  # no "could you please hey"
            if not (is_a_sentence and "Could" in form):
                assert interpreter.listed(form.format(phrase.upper())) == action, phrase


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("turn", "turn left"),
        ("Sidestep.", "sidestep left"),
        ("walk_backward", "walk backward"),
        ("side-step right", "sidestep right"),
        ("a sad walk", "walk"),
        ("waving with joy", "wave"),
        ("wave your hand, please", "wave"),
        ("wave your hands, please", "wave both arms"),
        ("walk right now", "walk"),
        ("turn right now", "turn right"),
        ("turn left right now", "turn left"),
        ("why don't you dance?", "dance"),
        ("I don\u2019t know", "shrug"),
    ],
)
def test_variations_of_listed_phrases(interpreter, no_encoder, text, name):
    assert interpreter.interpret(text).name == name


@pytest.mark.parametrize(
    "text",
    [
        *["stop", "halt", "STOP!!", "stoooop", "E-STOP", "emergency_stop", "\uff33\uff34\uff2f\uff30", "freeze", "no"],
        *[
            "don't walk",
            "Don\u2019t walk",
            "do not wave",
            "no more waving",
            "stop dancing",
            "never kick",
            "no one move",
        ],
        *["that's enough", "quit it", "wait, wait", "I'd like you not to jog", "I don't know, just stop"],
        pytest.param("walk " * 20_000 + "stop", id="long"),
    ],
)
def test_stopping_always_works(no_encoder, text):
    assert is_stop(text)
    assert Interpreter({"wave": ACTIONS["wave"]}).interpret(text).name == "stand"


@pytest.mark.parametrize(
    "text",
    [
        *["停下", "快停下来", "别动", "रुको", "रुक जाओ!", "¡Para!", "¡alto!", "para ya, por favor", "detente", "قف"],
        *["تَوَقَّفْ", "Arrête-toi !", "থামো", "দাঁড়াও", "pare", "pára de andar", "Стой!", "остановись", "berhenti"],
        *["رکو", "رک جاؤ", "Stopp", "Hör auf", "止まれ", "ｽﾄｯﾌﾟ", "やめて", "멈춰", "fermati", "dur", "robot, 停"],
    ],
)
def test_other_languages_stop_it(interpreter, no_encoder, text):
    assert interpreter.listed(text).name == "stand"


@pytest.mark.parametrize(
    "text",
    [
        *["dance non-stop", "nod", "stomp", "step back", "dance like no one is watching", "", "挥手", "привет"],
        *["wave to the para-athlete", "sing alto", "point to Palo Alto", "pare it down", "a non-verbal greeting"],
        *["नमस्ते", "مرحبا", "parade", "prepare to bow"],
    ],
)
def test_what_is_no_stop(text):
    assert not is_stop(text)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=40), st.text(max_size=40))
def test_no_surrounding_text_hides_a_stop(before, after):
    assert is_stop(f"{before}. Stop! {after}")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=40))
def test_any_text_gives_an_action_or_a_refusal(interpreter, text):
    try:
        assert interpreter.interpret(text) in ACTIONS.values()
    except PamorError as error:
        assert "actions are: " in str(error)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The show is over, take your bow", "bow"),
        ("give my mum a wave", "wave"),
        ("Use two hands to wave goodbye", "wave both arms"),
        ("walk like you own the place", "walk"),
        ("walk backwards toward the wall", "walk backward"),
        ("Rotate 45 degrees to the right", "turn right"),
        ("Rotate 45 degrees to the left", "turn left"),
        ("rotate 90 degrees counter-clockwise", "turn left"),
        ("rotate 90 degrees clockwise", "turn right"),
        ("Take three steps to the left", "sidestep left"),
        ("Take three steps to the right", "sidestep right"),
        ("kick out with your right leg", "kick"),
        ("Walk over to the window.", "walk"),
        ("take a slow amble across the lawn", "walk"),
        ("please walk into the kitchen", "walk"),
        ("walk down the hallway", "walk"),
    ],
)
def test_free_text(interpreter, text, name):
    assert interpreter.interpret(text).name == name


@pytest.mark.parametrize(
    "text",
    [
        *["jump", "do a triple backflip", "Please sit on the sofa", "turn on the radio", "Who wrote Hamlet?", "fjdksl"],
        *["jog backward", "happy", "please", "dnace"],
        *["wash the window", "walk up the stairs", "crawl to the door", "jog backward to the door"],
        *["walk into the fire", "run through the wall", "walk across the tightrope", "walk across the ceiling"],
        *["hop across the room", "Please skip across the room"],
    ],
)
def test_refusals_name_the_nearest_actions(interpreter, text):
    with pytest.raises(PamorError, match="The nearest actions are: ") as refusal:
        interpreter.interpret(text)
    named = str(refusal.value).split("are: ")[1].split(", ")
    assert len(named) == 3
    assert set(named) <= set(ACTIONS)
    assert text != "dnace" or named[0] == "dance"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (" \n", "empty"), ("?!", "no words"), ("wave " * 61, "limit is 300"), (None, "must be text")],
)
def test_unusable_text_is_refused_without_the_encoder(interpreter, no_encoder, text, cause):
    with pytest.raises(PamorError, match=cause):
        interpreter.interpret(text)


def test_free_text_without_the_encoder_says_how_to_get_it(no_encoder):
    with pytest.raises(PamorError, match=r"pamor download.*nearest actions"):
        Interpreter().interpret("give my mum a wave")
    with pytest.raises(PamorError, match="cannot do 'backflip'"):
        Interpreter().interpret("backflip")


def test_a_taught_action_wins_and_a_missing_one_is_refused():
    jump = Action("jump", ("hop", "leap into the air", "jump for joy"), needs_legs=True)
    interpreter = Interpreter({name: ACTIONS[name] for name in ("stand", "walk", "turn left")} | {"jump": jump})
    for text in ("jump", "Hop, please!", "jump for joy", "jump up and down", "Jump as high as you can"):
        assert interpreter.interpret(text) == jump
    assert interpreter.interpret("wander over this way").name == "walk"
    for text in ("jog", "turn right", "rotate 90 degrees clockwise", "cook an omelette"):
        with pytest.raises(PamorError, match="cannot do"):
            interpreter.interpret(text)
