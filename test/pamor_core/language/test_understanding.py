"""`Interpreter.understand`: gestures, recipes, and a prompt's side, count, tempo and mood."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.affect.emotions import Emotions
from pamor_core.errors import PamorError
from pamor_core.gestures.library import load_gestures, shipped_gestures
from pamor_core.language.catalogue import impossible_requests, stage_directions
from pamor_core.language.intent import Interpreter
from pamor_core.motion.actions import ACTIONS, Action
from pamor_core.text.endpoint import ChatEndpoint
from pamor_core.text.words import normalise

PIECES = [*"*[),|=3", "and", "left", "both", "times", "hand", "nod", "waves", "she", "very", "sad", "on"]


@pytest.fixture(scope="module")
def interpreter():
    return Interpreter()


@pytest.fixture
def quick(interpreter, monkeypatch, tmp_path):
    monkeypatch.setenv("PAMOR_TEXT_ENCODER", str(tmp_path))
    return interpreter.understand_listed


def seconds(intent):
    return sum(key.seconds for key in intent.recipe.keyframes)


def test_every_phrase_reaches_its_gesture_and_none_is_called_impossible(quick):
    phrases = {normalise(phrase): name for name, gesture in shipped_gestures().items() for phrase in gesture.phrases}
    phrases = stage_directions() | phrases
    assert [p for p, name in phrases.items() if quick(p).name != name and not p.startswith("touch ")] == []
    assert not set(phrases) & set(map(normalise, impossible_requests()))


def test_an_actions_phrase_still_loops_it_unless_a_gesture_is_more_exact(quick):
    of_gestures = {*stage_directions(), *(normalise(p) for g in shipped_gestures().values() for p in g.phrases)}
    for name, action in ACTIONS.items():
        assert quick(name).action == action
        for phrase in action.phrases:
            intent = quick(phrase)
            is_shaped = intent.side or intent.count or intent.tempo != 1
            assert intent.action == action or is_shaped or normalise(phrase) in of_gestures, phrase


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("*crosses arms*", "cross arms"),
        ("[Folds her arms.]", "cross arms"),
        ("she tilts her head", "tilt head"),
        ("(The robot scratches its head.)", "scratch head"),
        ("*I cross my arms*", "cross arms"),
        ("*points at himself*", "point at self"),
        ("*shrugs*", "shrug once"),
        ("*leans forward*", "lean in"),
        ("*looks to the right*", "look right"),
        ("*looks left and right*", "look around"),
        ("*glances upward*", "look up"),
        ("shake your head no", "shake head"),
        ('*shakes her head "no"*', "shake head"),
        ("Could you nod for me?", "nod"),
        ("wave sadly", "wave"),
        ("hello", "wave"),
        ("*cheers*", "cheer once"),
    ],
)
def test_stage_directions_need_no_encoder(quick, text, name):
    assert (quick(text).name, quick(text).ignored) == (name, ())


@pytest.mark.parametrize(
    "text",
    ["no", "Shake your head. No!", "shake your head no, stop", "don't nod", "*stops*", "*freezes*", "stop | now", "停"],
)
def test_real_stops_still_stop(quick, text):
    assert quick(text).action == ACTIONS["stand"]


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("wave with your left hand", (True, False)),
        ("The robot waves its right hand.", (False, True)),
        ("wave (left hand)", (True, False)),
        ("wave with your left", (True, False)),
        ("point with both hands", (True, True)),
        ("give two thumbs up", (True, True)),
        ("shrug with your left arm", (True, False)),
    ],
)
def test_the_hand_that_is_named_does_it(quick, text, hands):
    assert (quick(text).recipe.hands_used, quick(text).ignored) == (hands, ())


def test_both_hands_do_what_one_led(quick):
    assert all(key.hands[0] == key.hands[1] for key in quick("salute with both hands").recipe.keyframes)


def test_a_way_mirrors_the_trunk(quick):
    left, right = (quick(f"tilt your head to the {side}").recipe.keyframes[0].trunk.tilt for side in ("left", "right"))
    assert left == -right > 0


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("put your left hand on your head", "left=head"),
        ("*rests right hand on left shoulder*", "right=other_shoulder"),
        ("touch your left ear", "left=ear"),
        ("place both palms on your tummy", "both=belly"),
        ("hold your left arm out to the side", "left=out"),
        ("put your right hand on your hip and the other hand on your chin", "right=hip left=chin"),
    ],
)
def test_a_body_part_and_a_place_become_a_recipe(quick, text, settings):
    assert quick(text).recipe.text == f"go 1.2 {settings} | hold 2"


def test_a_count_sets_the_cycles_or_the_repeats(quick):
    (swinging,) = (key for key in quick("*nods three times*").recipe.keyframes if key.swing)
    assert swinging.seconds == pytest.approx(3 * swinging.swing.period)
    leans = [key.trunk.lean for key in quick("bow twice").recipe.keyframes]
    assert sum(before < 10 < after for before, after in zip([0, *leans], leans, strict=False)) == 2
    assert [quick(text).count for text in ("nod", "give me two nods", "nod 4x", "nod a few times")] == [None, 2, 4, 3]
    for text in ("nod 100 times", "nod zero times"):
        with pytest.raises(PamorError, match="from 1 to 20"):
            quick(text)


def test_manner_shapes_this_performance(quick):
    assert seconds(quick("nod slowly")) == pytest.approx(seconds(quick("nod")) / 0.7)
    assert quick("*crosses arms very angrily*").mood == Emotions().mood("very angry")
    assert quick("*scratches head, confused*").mood == Emotions().mood("confused")
    assert quick("walk sadly").mood == Emotions().mood("sad")
    assert quick("nod").mood is None
    usual = quick("nod quickly").at_usual_tempo()
    assert (seconds(usual), usual.ignored) == (pytest.approx(seconds(quick("nod"))), ("quickly",))
    assert quick("wave twice with your left hand").understood == "wave, on the left, 2 times"


@pytest.mark.parametrize(
    ("text", "name", "ignored"),
    [
        ("kick with your left foot", "kick", {"left"}),
        ("nod with your left hand", "nod", {"left"}),
        ("point left with your right hand", "point to the left", {"right"}),
        ("*nods, then looks right*", "nod", {"looks", "right"}),
        ("walk 2 meters to the door", "walk", {"door"}),
        ("*smiles and nods*", "nod", {"smiles"}),
        ("Hey, cross your arms and smile", "cross arms", {"smile"}),
        ("*waves* Welcome!", "wave once", {"welcome"}),
        ("*nods, stopping*", "stand", {"nods"}),
    ],
)
def test_what_had_no_effect_is_named(interpreter, text, name, ignored):
    intent = interpreter.understand(text)
    assert (intent.name, set(intent.ignored)) == (name, ignored)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([*shipped_gestures(), *ACTIONS]), st.sampled_from(["left", "right"]), st.integers(2, 3))
def test_a_side_or_a_count_is_never_lost_without_a_word(interpreter, name, side, count):
    name = name.removesuffix(" once")
    intent = interpreter.understand_listed(f"{name} with your {side} hand {count} times")
    if intent is None or name == "stand":
        return
    assert intent.count == count
    assert intent.recipe or intent.cycles
    assert side in intent.ignored or side in intent.name or intent.recipe.hands_used[side == "right"]


def test_a_recipe_is_taken_as_written(quick):
    assert quick("go 1 left=chin | hold 1").recipe.hands_used == (True, False)
    with pytest.raises(PamorError, match="did you mean chin"):
        quick("go 1 left=chn")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("*scratches the top of her head*", "scratch head"),
        ("*gazes up at the clouds*", "look up"),
        ("*gazes down at the carpet*", "look down"),
        ("*slaps a palm to his forehead*", "slap forehead"),
    ],
)
def test_free_text_reaches_a_gesture(interpreter, text, name):
    assert interpreter.understand(text).name == name


@pytest.mark.parametrize("text", ["*winks*", "*taps foot*", "*walks away*", "put your foot on your head", "fjdksl"])
def test_doubt_is_refused_with_the_nearest(interpreter, text):
    with pytest.raises(PamorError, match=r"The nearest .*are: \w"):
        interpreter.understand(text)


def test_interpret_does_not_mistake_a_gesture_for_an_action(interpreter):
    with pytest.raises(PamorError, match="'cross arms' is a gesture"):
        interpreter.interpret("cross your arms")
    assert interpreter.interpret("lean forward").name == "bow"


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12))
def test_any_text_gives_an_intent_or_a_refusal(interpreter, words):
    try:
        intent = interpreter.understand(" ".join(words))
    except PamorError:
        return
    assert (intent.action is None) != (intent.recipe is None)


def test_users_gestures_and_taught_actions_are_understood_alike(tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "secret sign:\n  say: wink, give the club signal\n  do: go 1 right=ear | hold 1"
    )
    hop = Action("hop", ("bunny hop",), needs_legs=True)
    interpreter = Interpreter({**ACTIONS, "hop": hop}, load_gestures([tmp_path / "mine.yaml"]))
    assert interpreter.understand_listed("*winks*").name == "secret sign"
    assert interpreter.understand_listed("do the secret sign with your left hand").recipe.hands_used == (True, False)
    assert interpreter.understand_listed("*hops happily*").action == hop


class Writer(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": self.server.answer}}]}).encode())

    def log_message(self, *_):
        pass


def test_the_endpoint_writes_a_recipe_for_what_is_left(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Writer) as server:
        server.asked, server.answer = [], "go 1 right=overhead | hold 1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        interpreter = Interpreter(endpoint=ChatEndpoint(f"http://127.0.0.1:{server.server_port}/v1", timeout=60))
        assert interpreter.understand("*nods*").name == "nod"
        for text in ("do a backflip", "*walks away*"):
            with pytest.raises(PamorError, match="cannot do"):
                interpreter.understand(text)
        assert server.asked == []
        assert interpreter.understand("be a lighthouse with your left arm").recipe.hands_used == (True, False)
        server.answer = "walk"
        with pytest.raises(PamorError, match=r"The endpoint gave no recipe.*nearest"):
            interpreter.understand("be a lighthouse")
        server.shutdown()
