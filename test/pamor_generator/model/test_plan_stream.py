import numpy as np
import pytest

from pamor_core.affect.point import Affect
from pamor_core.errors import PamorError
from pamor_core.gestures.recipe import parse_body_recipe
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_ik import kept_clear
from pamor_core.robot.clearance import hand_clearance
from pamor_core.robot.rotations import to_euler
from pamor_generator.model.features import to_features
from pamor_generator.model.priors import PLAN_FRAMES, PriorInputs
from pamor_generator.model.schedule import Layer
from pamor_generator.model.stream import Stream
from pamor_generator.plan.channels import HANDS, LEAN, PALMS, VELOCITY, Plan, free_frames, read_channels
from pamor_generator.plan.recipes import plan_recipe
from pamor_generator.plan.restyle import Restyler
from pamor_offline.evaluation.plans import affect_correlation, hand_figures, run_plan
from pamor_offline.evaluation.trials import frames_past_limits
from pamor_offline.simulation.generate import load_priors

CHEST, AHEAD = (0.16, 0.05, 0.17), (0.35, 0.2, 0.2)
CORNERS = [Affect(valence, arousal) for valence in (-1, 1) for arousal in (-1, 1)]


def holding(place, count=40, pinned=0):
    frames = free_frames(count)
    frames[:, HANDS[0]] = place
    return Plan(frames, np.full(2, pinned))


def recipe(text):
    return plan_recipe(parse_body_recipe(text))


class Player:
    def __init__(self, seed=0):
        self.stream, self.ticks, self.played = Stream(load_priors(), seed), 0, []

    def run(self, seconds):
        first = len(self.played)
        for _ in range(round(seconds * 10)):
            self.played += list(self.stream.window(self.ticks / 10).qpos[:2])
            self.ticks += 1
        return np.array(self.played[first:])

    def assert_smooth(self, most=0.25):
        qpos = np.array(self.played)
        assert frames_past_limits(qpos) == 0
        assert np.abs(np.diff(qpos[:, body.ANGLES], 2, axis=0)).max() < most


def soles(qpos):
    return kinematics.soles(kinematics.link_frames(qpos))


def test_a_plan_is_performed_once_on_planted_feet_and_then_it_stands():
    player = Player()
    standing = player.run(1)[-1:]
    player.stream.play(recipe("go 1 left=head crouch=0.1 turn=30 | hold 1.5"), "dizzy")
    held = player.run(2)
    assert (player.stream.action, player.stream.is_playing) == ("dizzy", True)
    assert read_channels(held[-1:])[0, HANDS[0]] == pytest.approx((0.01, 0.11, 0.51), abs=0.04)
    assert np.ptp(soles(held), axis=0).max() < 0.002
    after = player.run(4)[-1:]
    assert (player.stream.action, player.stream.is_playing) == ("stand", False)
    assert read_channels(after)[0, 2] == pytest.approx(read_channels(standing)[0, 2], abs=0.03)
    assert np.abs(soles(after) - soles(standing)).max() < 0.015
    player.assert_smooth()


@pytest.mark.parametrize("seconds", [2.0, 2.3, 2.6])
def test_a_gait_comes_to_rest_first_and_keeps_its_heading(seconds):
    player = Player()
    player.stream.perform("walk")
    walking = player.run(seconds)
    player.stream.play(holding(AHEAD, 50))
    assert read_channels(player.run(0.4))[:, HANDS[0]][:, 2].max() < 0.05
    player.run(1.8)
    held = player.run(1)
    assert read_channels(held[-1:])[0, HANDS[0]] == pytest.approx(AHEAD, abs=0.04)
    assert np.ptp(soles(held), axis=0).max() < 0.002 and soles(held)[..., 2].max() < 0.002
    assert to_euler(held[-1, body.QUATERNION])[2] == pytest.approx(to_euler(walking[-1, body.QUATERNION])[2], abs=0.3)


@pytest.mark.parametrize("by", ["stand", "wave", "plan"])
@pytest.mark.parametrize("text", ["go 1.2 both=back | hold 9", "go 1 left=other_shoulder | hold 9"])
def test_an_interruption_is_smooth_and_keeps_the_hands_out_of_the_body(text, by):
    player = Player()
    player.stream.play(recipe(text))
    player.run(2)
    player.stream.play(holding(AHEAD)) if by == "plan" else player.stream.perform(by)
    assert (player.stream.action, player.stream.is_outdated) == (by, True)
    assert hand_clearance(player.run(2)).min() > -0.005
    player.assert_smooth(0.35)


def test_frames_scheduled_while_it_plays_are_performed_without_a_break():
    frames = free_frames(200)
    frames[:, HANDS[0]] = np.add(AHEAD, np.outer(np.sin(np.arange(200) / 6), [0, 0, 0.08]))
    whole, pieces = Player(), Player()
    whole.stream.schedule(Layer.SPEECH, 0, Plan(frames))
    pieces.stream.schedule(Layer.SPEECH, 0, Plan(frames[:40]))
    for first in range(40, 200, 20):
        pieces.run(1)
        pieces.stream.schedule(Layer.SPEECH, first / 20, Plan(frames[first : first + 20]))
    pieces.run(2)
    difference = read_channels(whole.run(10)) - read_channels(np.array(pieces.played))
    assert np.abs(difference[:, HANDS[0]]).max() < 0.04
    pieces.assert_smooth()


def test_no_plan_can_travel_lift_a_foot_or_pass_a_limit():
    rng = np.random.default_rng(0)
    for size in (0.3, 1, 1e6):
        player = Player()
        player.stream.steer(rng.uniform(-2, 2, 2))
        player.stream.play(Plan(np.repeat(rng.normal(0, size, (4, 25)), 10, axis=0)))
        qpos = player.run(1.6)
        assert frames_past_limits(qpos) == 0
        assert np.abs(soles(qpos) - soles(kinematics.STANDING)).max() < 0.01


def test_after_a_nan_a_restart_makes_it_usable_again(monkeypatch):
    player = Player()
    player.stream.play(holding(AHEAD, 50))
    player.run(0.5)
    with monkeypatch.context() as broken:
        broken.setattr(load_priors(), "sample", lambda *_: np.full((8, 38), np.nan))
        with pytest.raises(PamorError, match="NaN"):
            player.run(1)
    with pytest.raises(PamorError, match="finite"):
        player.stream.steer(np.array([np.nan, 0]))
    player.stream.restart()
    assert not player.stream.is_playing
    player.stream.play(holding(CHEST))
    assert read_channels(player.run(2)[-1:])[0, HANDS[0]] == pytest.approx(CHEST, abs=0.04)


def test_a_mood_moves_a_free_hand_but_not_one_that_touches_or_points():
    def restyled(plan):
        return Restyler(plan).frames(np.full(4, 20.0), np.c_[CORNERS, np.zeros(4)])

    assert np.ptp(restyled(holding(AHEAD))[:, HANDS[0]], axis=0).max() > 0.04
    np.testing.assert_allclose(restyled(holding(CHEST))[:, HANDS[0]], [CHEST] * 4, atol=0.003)
    pointing = restyled(holding(AHEAD, pinned=1))
    elevations = np.arctan2(pointing[:, 2] - 0.245, pointing[:, 0]) - pointing[:, LEAN]
    assert np.ptp(elevations) < 0.02 < np.ptp(pointing[:, LEAN])


def test_a_mood_that_changes_during_a_plan_shows_without_a_jump():
    player = Player()
    player.stream.play(holding(CHEST, 100))
    before = read_channels(player.run(2)[-1:])[0]
    player.stream.steer(np.array([-1.0, 1.0]))
    after = read_channels(player.run(1.5)[-1:])[0]
    assert after[LEAN] > before[LEAN] + 0.1
    assert after[HANDS[0]] == pytest.approx(before[HANDS[0]], abs=0.015)
    player.assert_smooth()


def test_a_held_hand_and_its_palm_are_executed_as_planned():
    run = run_plan(recipe("go 1 right=raised | hold 1.5"), Affect(0.5, 0.5))
    figures = hand_figures([run])
    assert figures["generated"] < 0.04 and figures["executed"] < 0.06 and not run.fell
    assert read_channels(run.executed[[run.playing.start + 30]])[0, PALMS[1]][0] > 0.9


def test_the_mood_of_a_gesture_follows_the_command():
    plan = recipe("go 0.8 right=raised | osc 1.5 out 0.08 0.6")
    assert (affect_correlation(plan, grid=3, executed=False) > 0.9).all()


def test_hands_that_are_scaled_into_the_body_are_pushed_out():
    run = run_plan(recipe("go 1.2 both=back | hold 0.5"), Affect(), executed=False)
    pressed = run.generated.copy()
    pressed[:, body.ANGLES][:, body.INDEX["left_shoulder_roll"]] -= 0.35
    assert hand_clearance(pressed).min() < -0.02
    assert hand_clearance(kept_clear(pressed)).min() > 0


def walked(plan, weights=(1, 1, 1, 1, 1), dominance=0.0):
    """Features of 4 s of the model's own walk, under one plan frame."""
    priors, phase, frames = load_priors(), 0.0, to_features(np.stack([kinematics.STANDING] * 3), 1.0)
    for _ in range(10):
        affect, seen = np.array([0, 0, dominance]), np.tile(plan, (len(PLAN_FRAMES), 1))
        inputs = PriorInputs(priors.repertoire.skills["walk"], 0, affect, np.zeros(2), phase, seen)
        frames = np.r_[frames, priors.sample(frames[-2:], inputs, weights, np.zeros(96))]
        phase += np.exp(frames[-8:, 8]).sum() / 20
    return frames[30:]


def test_a_plan_sets_the_speed_of_a_walk_and_a_hand_over_it():
    plans = free_frames(3)
    plans[0, VELOCITY], plans[1, VELOCITY], plans[2, HANDS[0]] = (0.3, 0, 0), (0.6, 0, 0), AHEAD
    slow, quick, waving = map(walked, plans)
    assert [20 * each[:, 3].mean() for each in (slow, quick)] == pytest.approx([0.3, 0.6], abs=0.1)
    qpos = np.c_[np.tile(kinematics.STANDING[:7], (len(waving), 1)), waving[:, 9:]]
    assert read_channels(qpos)[:, HANDS[0]].mean(axis=0) == pytest.approx(AHEAD, abs=0.06)
    assert 20 * waving[:, 3].mean() > 0.4


def test_the_plan_and_dominance_have_weights_of_their_own():
    plan, free = holding(AHEAD).frames[0], free_frames(1)[0]
    np.testing.assert_allclose(walked(free, (1, 1, 1, 0, 2), dominance=1.0), walked(free), atol=1e-3)
    assert np.abs(walked(free, dominance=1.0) - walked(free)).max() > 0.1
    assert np.abs(walked(plan, (1, 1, 1, 1, 0.5)) - walked(plan)).max() > 0.1
