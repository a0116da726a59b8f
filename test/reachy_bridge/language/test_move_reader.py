import numpy as np
import pytest

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Affect
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.language.controls import control_in
from pamor_core.motion.actions import ACTIONS
from reachy_bridge.motion.performer import record
from reachy_bridge.planning.planner import Planner
from reachy_bridge.planning.renderer import Renderer
from reachy_bridge.robot.pose import BODY, EAR_LEFT, EAR_RIGHT, PITCH, ROLL, YAW, X


@pytest.fixture(scope="module")
def planner():
    return Planner()


@pytest.fixture(scope="module")
def poses(planner):
    renderer = Renderer.load()
    return lambda text, seed=0: record(planner.choose(text).render(renderer, seed), Affect(), seed).poses


def test_each_gesture_of_the_g1_has_a_move_or_is_known_to_need_hands(planner):
    catalogue = planner.reader.catalogue
    assert set(catalogue.stand_ins) == {*ACTIONS, *shipped_gestures()}
    assert set(catalogue.stand_ins.values()) <= {"", *catalogue.entries}


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("turn the offer down", "decline"),
        ("*high five*", "high five"),
        ("beckon them over", "beckon"),
        ("*its antennae rise*", "raise ears"),
        ("let the antennas sink", "lower ears"),
        ("Hey Reachy, nod three times", "nod, 3 times"),
        ("look left, then right", "look left; then look right"),
        ("*slowly shakes her head* I see.", "shake head, at 0.7 of its speed"),
        ("look up and to the right", "look up, to the right"),
        ("look one twenty degrees right", "look right, 120 degrees"),
        ("turn left 22.5 degrees", "turn left, 22.5 degrees"),
        ("tilt your head 15 degrees to the right", "tilt head, 15 degrees, to the right"),
        ("bow after you wave", "wave; then bow"),
        ("nod for 5 seconds", "nod, for 5 s"),
        ("uh let's nod twice then wait two seconds", "nod, 2 times; then wait"),
        ("brave. You stand your ground", "brave"),
        ("act surprised", "surprised"),
        ("be proud of yourself", "proud"),
        ("look twice", "double take"),
    ],
)
def test_what_is_understood(planner, text, understood):
    assert planner.choose(text).understood == understood


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("挥手", "English"),
        ("cross your arms", "no move"),
        ("what is the tallest mountain in Africa?", "no move"),
        ("the dance class is on Monday", "no move"),
        ("nod 500 times", "1 to 20"),
        ("dance 20 times", "at most 120 s"),
        ("turn 400 degrees left", "at most 150"),
        (", then ".join(["nod"] * 13), "at most 12 steps"),
        ("turn one eighty degrees", "not 180"),
        ("turn -30 degrees", "negative"),
    ],
)
def test_what_is_refused(planner, text, cause):
    with pytest.raises(PamorError, match=cause):
        planner.choose(text)


def test_a_situation_gets_a_move_of_its_feeling(planner):
    emotions = Emotions()
    for text, sign in (
        ("your dog ran away", -1),
        ("someone gave you a lovely present", 1),
        ("my flight was cancelled again", -1),
    ):
        assert sign * emotions.mood(planner.choose(text).name).valence > 0.2, text


def test_none_of_its_own_phrases_is_a_stop_for_reachy_alone(planner):
    stops = [phrase for phrase in planner.reader.catalogue.own_phrases if control_in(phrase, reachy_alone=True)]
    assert {planner.reader.catalogue.own_phrases[phrase] for phrase in stops} <= {"stand"}


def test_words_without_effect_are_named(planner):
    assert "piano" in planner.choose("*nods and plays the piano*").ignored


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_count_is_the_number_of_nods(poses, count):
    is_down = poses(f"nod {count} times")[:, PITCH] > 3.5
    assert np.count_nonzero(is_down[1:] & ~is_down[:-1]) == count


@pytest.mark.parametrize("seed", [0, 1])
def test_a_side_holds_on_every_take(poses, seed):
    for side, sign, ear, other in (("left", 1, EAR_LEFT, EAR_RIGHT), ("right", -1, EAR_RIGHT, EAR_LEFT)):
        assert (-sign * poses(f"tilt your head to the {side}", seed)[:, ROLL]).max() > 12
        assert (sign * poses(f"bow to the {side}", seed)[:, YAW]).max() > 20
        assert (sign * poses(f"turn 100 degrees {side}", seed)[:, BODY]).max() == pytest.approx(100, abs=6)
        lowered, raised = poses(f"lower your {side} antenna", seed), poses(f"raise your {side} antenna", seed)
        assert lowered[:, ear].max() > 120 and lowered[:, other].max() < 45
        assert np.median(raised[:, ear]) < np.median(raised[:, other]) - 30


def test_the_head_leans_in_and_back(poses):
    assert poses("lean in")[:, X].max() > 10 and poses("lean back")[:, X].min() < -10
