"""Only a listed phrase or a plain order makes the robot step or strike."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.errors import PamorError
from pamor_core.language.intent import Interpreter
from pamor_core.language.routine_reader import RoutineReader
from pamor_core.motion.actions import ACTIONS, Action


def texts(block):
    return [text.strip() for text in block.replace("\n", "|").split("|") if text.strip()]


LOOSE = texts("""
    beckon them over | *taps foot impatiently* | *clenches fists* | *delivers the punchline* | *running calculations*
    *looks to the right* | *trails off* | *looks around* | pretend to walk without moving | *paces nervously*
    *walks away* | *walking* | she walks forward | he kicked the ball | they turned left | I went for a run
    do you walk? | can you run? | can you box? | walk? | how do you turn left | did you kick it | should I turn right
    go ahead | go right ahead | go on | come on | come again | let's move on | moving forward | going forward
    kick back | kick the bucket | kick it up a notch | kick the habit | kick the can down the road | a kick in the teeth
    punch out | punch it up | punch above your weight | pack a punch | roll with the punches | have some punch
    run the numbers | run it by me | run late | run wild | run scared | run like clockwork | run like a dream | run out
    run over | run through it | run into the wall | running around | run for office | in the long run | runs
    a good run
    turn the tables | turn it around | turn to page five | turn blue | turn serious | take a turn | take turns
    your turn
    take a turn for the worse | turn in | turn up | turning point | turn a blind eye | give it a spin | spin the story
    walk me through it | walk it back | walk on eggshells | a walk in the park | walk the talk | walk all over me
    step up | step down | step it up | one step ahead | a step in the right direction
    take a step in the right direction
    one step forward, two steps back | sidestep the question | back up your claim | march to your own drum
    time marches on
    jog my memory | jog your memory | dance around the issue | face it | move me | go easy | go fast
    walk later | walk when I say so | imagine you walk forward | say walk | "walk," she said | walked | wlak | kicks
    if you walk forward you will fall | I like to walk | we walk | you walk like a duck | you can box | hitting the road
    take a sad turn | take a punch | have a good run | take a big step | take a spin | a hard turn
    let's take a step back | let's move forward | let's pivot | time to run | nice kick | a nice walk | you can walk
    proceed with caution | left | right | all right | that's right | come to think of it | head over heels
    take the next step | go back in time | nod if you can walk | go with me
""")
SAYINGS = texts("""
    walk before you run | laugh while running
    March madness | walk anger | twist and turn | cut and run | hit and run | toss and turn | kick and scream
    if you are happy then walk forward | she nods, then walk 2 m | *waves while walking* | *nods, then walks off*
    walk, then wave? | when I nod, walk 2 m | think, then run | turn left, then you see the shop | kick it for 5 minutes
    nod while running late | walk in 5 seconds | go to it | walk 2 m tomorrow, then wave | the next 2 steps
""")
ORDERS = {
    "walk": """walk forward 2 meters | Please walk ahead, slowly. | go forward 1.5m | take three steps forward
        a sad walk
        could you come over to the table? | can you walk forward? | start walking please | move forward a little bit
        would you mind walking to the door | walk like a penguin | come a bit closer | two steps forward | walking
        I'd like you to walk towards me | let's go for a short walk | walk straight ahead for five seconds""",
    "walk backward": """back up two steps | walk backwards slowly | take a big step back | move back half a metre
        step away from the table | back up, you are too close | reverse a little | go backward 3 feet""",
    "sidestep left": "step to your left, please | move two steps to the left | take a side step | slide left a bit",
    "sidestep right": "sidestep to the right twice | take one small step to the right | go right a little",
    "turn left": "turn 40 degrees | turn around slowly | make a quarter turn to the left | do a 180",
    "turn right": "turn right 90° | rotate forty five degrees clockwise | make a sharp right turn | turn right now",
    "jog": "jog forward slowly | run to the door | start jogging | go for a quick run | run forward as fast as you can",
    "march": "march in place for ten seconds | jog in place | start marching proudly | march like a robot",
    "kick": "kick with your left foot | do three high kicks | kick the ball hard | give the ball a good kick",
    "punch": "throw two quick punches | punch with your right fist | punch forward angrily | do some shadow boxing",
}


@pytest.fixture(scope="module")
def interpreter():
    return Interpreter()


def moves(interpreter, text):
    actions = []
    with suppress(PamorError):
        actions.append(interpreter.interpret(text))
    with suppress(PamorError):
        actions += [intent.action for intent in RoutineReader(interpreter).read(text).intents]
    return any(action.is_hazardous for action in actions if action)


def test_every_action_that_steps_or_strikes_needs_an_order():
    assert {name for name, action in ACTIONS.items() if action.is_hazardous} == set(ORDERS)


def test_loose_words_start_none_of_them(interpreter):
    joined = [f"nod, then {text}" for text in LOOSE[::4]]
    assert [text for text in (*LOOSE, *SAYINGS, *joined) if moves(interpreter, text)] == []


def test_plain_orders_work_without_the_encoder(interpreter):
    expected = {text: ACTIONS[name] for name, block in ORDERS.items() for text in texts(block)}
    assert {text: interpreter.listed(text) for text in expected} == expected
    assert {text: interpreter.understand_listed(text).action for text in expected} == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(
        [text for block in ORDERS.values() for text in texts(block) if "like a" not in text and " the " not in text]
    ),
    st.sampled_from(["tomorrow", "pretend", "she", "mentally", "idea", "without", "said", "never", "budget"]),
    st.integers(0, 8),
)
def test_one_word_from_outside_the_grammar_undoes_an_order(interpreter, order, word, place):
    words = order.split()
    action = interpreter.listed(" ".join([*words[:place], word, *words[place:]]))
    assert action is None or action.name == "stand"


def test_the_refusal_says_what_would_work(interpreter):
    with pytest.raises(PamorError, match="only on a plain order, such as 'walk backward'"):
        interpreter.interpret("*steps back*")


def test_a_taught_action_that_travels_needs_an_order_too():
    skate = Action("skate", ("glide on ice",), travels=True, needs_legs=True)
    interpreter = Interpreter({**ACTIONS, "skate": skate})
    for text in ("skate", "please glide on ice, slowly", "skate for 3 seconds", "do a skate"):
        assert interpreter.interpret(text) == skate
    for text in ("skate on thin ice", "*skates*", "she is skating", "skate over the details"):
        assert not moves(interpreter, text)
