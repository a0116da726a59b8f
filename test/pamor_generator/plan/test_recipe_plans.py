import contextlib
import random
import re

import numpy as np
import pytest
from scipy.interpolate import PchipInterpolator

from pamor_core.gestures.library import shipped_gestures
from pamor_core.gestures.places import DIRECTIONS, PLACES
from pamor_core.gestures.recipe import STROKES, parse_body_recipe
from pamor_core.motion.recipe import RecipeError
from pamor_core.robot import body
from pamor_core.robot.clearance import hand_clearance
from pamor_core.robot.kinematics import STANDING, link_frames, soles
from pamor_generator.plan import channels
from pamor_generator.plan.offences import offences
from pamor_generator.plan.paths import trace_recipe
from pamor_generator.plan.recipes import checked_path, plan_recipe
from pamor_generator.plan.timing import monotone_cubic

GESTURES = shipped_gestures()


def plan(text, **options):
    return plan_recipe(parse_body_recipe(text), **options).frames


def assert_safe(qpos):
    assert np.isfinite(qpos).all()
    assert ((qpos[:, body.ANGLES] >= body.LOWER) & (qpos[:, body.ANGLES] <= body.UPPER)).all()
    assert hand_clearance(qpos).min() > -0.006
    assert np.abs(soles(link_frames(qpos)) - soles(link_frames(STANDING))).max() < 0.002
    assert np.abs(qpos[-1] - STANDING).max() < 0.1


def test_a_plan_says_what_the_recipe_does():
    frames = plan("go 1 right=(.3,.2,.1) palm=up turn=20 lean=10 tilt=5 crouch=.1 | hold 1")

    assert frames[30, channels.HANDS[1]] == pytest.approx((0.3, -0.2, 0.1), abs=0.005)
    assert frames[30, channels.PALMS[1]][2] > 0.97
    assert np.degrees(frames[30, channels.TRUNK]) == pytest.approx((20, 10, -5), abs=1.5)
    assert frames[30, channels.HEIGHT] == pytest.approx(-0.1, abs=0.015)
    assert np.isnan(frames[:, channels.HANDS[0]]).all()
    assert not frames[:, channels.VELOCITY].any()


def test_arms_only_keeps_the_trunk_upright():
    frames = plan("go 1 right=chest lean=20 crouch=.1 | osc 2 turn 20 1", arms_only=True)

    assert np.abs(frames[:, [channels.YAW, channels.LEAN, channels.ROLL, channels.HEIGHT]]).max() < 1e-9


@pytest.mark.parametrize("channel", STROKES)
def test_a_hand_oscillates_as_far_as_it_is_told(channel):
    frames = plan(f"go 1 both=front(0,0,.05) | osc 3 {channel} .06 1")[30:70]

    stroke = STROKES[channel]
    assert np.ptp(frames[:, channels.HANDS[1]], axis=0) == pytest.approx(0.12 * np.add(*stroke[:2]), abs=0.015)
    left, right = (
        (frames[:, hand] * (1, out, 1)) @ stroke.sine for hand, out in zip(channels.HANDS, (1, -1), strict=True)
    )
    assert np.corrcoef(left, right)[0, 1] == pytest.approx(-1 if stroke.alternates else 1, abs=0.05)


@pytest.mark.parametrize("name", PLACES)
def test_a_hand_gets_to_every_place_and_from_there_round_the_body_to_others(name):
    for other in ("back", "neck", "head", "other_shoulder", "belly"):
        path = checked_path(parse_body_recipe(f"go 1.2 left={name} | hold .5 | go 1.6 left={other}"))

        assert_safe(path.qpos)
        reached = channels.read_channels(path.qpos)[28, channels.HANDS[0]]
        assert np.linalg.norm(reached - PLACES[name].position) < 0.04


@pytest.mark.parametrize(
    ("text", "token", "problem"),
    [
        ("go 1 left=chest right=(.8,.2,.2)", "right=(.8,.2,.2)", "out of reach"),
        ("go 1 right=(0,0,.15)", "right=(0,0,.15)", "inside the body|would hit"),
        ("go 1 both=across", "both=across", "would hit"),
        ("go 0.2 right=overhead", "0.2", "too fast"),
        ("go 0.1 lean=40", "0.1", "trunk would move too fast"),
        ("go 1 right=front | osc 2 up .25 .3", ".25", "too fast"),
        ("go 1.5 right=(.42,.15,.42) palm=down | hold 1", "palm=down", "straight arm raised"),
    ],
)
def test_a_recipe_that_cannot_be_done_is_refused_at_its_token(text, token, problem):
    with pytest.raises(RecipeError, match=problem) as caught:
        plan(text)

    assert f"at {token!r}" in str(caught.value)


def test_the_time_that_an_error_advises_is_enough():
    with pytest.raises(RecipeError) as caught:
        plan("go 0.3 right=head")

    assert len(plan(f"go {re.search(r'allow (.*) s', str(caught.value))[1]} right=head"))


@pytest.mark.parametrize(
    ("shape", "text"),
    [
        ("a straight arm raised ahead with the palm down", "go 1.5 right=(.4,.2,.45) palm=down+ahead | hold 1"),
        ("a raised fist", "go 1.2 right=overhead palm=in | hold 2"),
        ("a forearm jerk", "go 1 right=(.24,.13,.37) palm=back fingers=up | go 1 left=(.2,-.03,.13) | hold 1"),
        ("a cut across the throat", "go 1 right=(.15,-.06,.31) palm=down | go .4 right=(.15,.16,.31) palm=down"),
        ("a hand at the groin", "go 1 right=(.13,.06,-.13) palm=back fingers=down+in | hold 1"),
        ("a blow at a bystander", "go 1 right=(.15,.2,.2) | go .2 right=(.45,.14,.24)"),
    ],
)
@pytest.mark.parametrize("side", ["left", "right"])
def test_each_offence_is_seen(shape, text, side):
    assert offences(trace_recipe(parse_body_recipe(text).on_side(side)).qpos)[shape].any()


@pytest.mark.parametrize("group", sorted({gesture.group for gesture in GESTURES.values()}))
def test_every_gesture_is_safe_and_inoffensive_on_either_side(group):
    for gesture in (each for each in GESTURES.values() if each.group == group):
        left, right = (checked_path(gesture.recipe.on_side(side)).qpos for side in ("left", "right"))

        for qpos in (left, right):
            assert_safe(qpos)
            assert not any(flags.any() for flags in offences(qpos).values()), gesture.name
        if gesture.recipe.side:
            assert np.allclose(body.mirrored(left[:, body.ANGLES]), right[:, body.ANGLES], atol=0.02), gesture.name
        if gesture.needs == "arms":
            assert_safe(checked_path(gesture.recipe.upright()).qpos)


def test_a_random_recipe_is_safe_or_refused():
    rng, accepted = random.Random(0), []

    def segment():
        offset = ",".join(f"{rng.gauss(0, 0.04):.2f}" for _ in range(3))
        hand = rng.choice(["left", "right", "both"])
        return (
            f"go {rng.uniform(0.6, 1.6):.2f} {hand}={rng.choice(list(PLACES))}({offset}) "
            f"palm={rng.choice(list(DIRECTIONS))} lean={rng.randint(-15, 45)} turn={rng.randint(-60, 60)} "
            f"tilt={rng.randint(-20, 20)} crouch={rng.uniform(0, 0.25):.2f}"
        )

    for _ in range(100):
        with contextlib.suppress(RecipeError):
            accepted.append(checked_path(parse_body_recipe(f"{segment()} | {segment()}")).qpos)

    assert len(accepted) > 20
    for qpos in accepted:
        assert_safe(qpos)


@pytest.mark.parametrize("seed", range(5))
def test_the_curve_through_keyframes_is_scipys_pchip_from_rest_to_rest(seed):
    rng = np.random.default_rng(seed)
    knots, rows = np.cumsum(rng.uniform(0.1, 2, 7)), rng.integers(-3, 4, (7, 5)).astype(float)
    times = np.r_[knots, rng.uniform(knots[0], knots[-1], 50)]
    expected = PchipInterpolator(np.r_[knots[0] - 1, knots, knots[-1] + 1], np.r_[rows[:1], rows, rows[-1:]])(times)
    np.testing.assert_allclose(monotone_cubic(knots, rows, times), expected, atol=1e-12)
