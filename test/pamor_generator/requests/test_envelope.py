from dataclasses import replace

import numpy as np
import pytest

from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.gestures.recipe import parse_body_recipe
from pamor_core.language.understood import Intent
from pamor_core.motion.actions import ACTIONS
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.odometry import BASE_LINK, Odometry
from pamor_generator.model.schedule import Layer
from pamor_generator.plan.channels import HANDS
from pamor_generator.plan.recipes import plan_recipe
from pamor_generator.requests.director import Director
from pamor_generator.requests.envelope import Envelope
from pamor_generator.settings import GeneratorSettings
from pamor_generator.steering.inputs import Target
from pamor_offline.evaluation.hands import deepest_touch
from pamor_offline.simulation.generate import load_priors

SETTINGS = GeneratorSettings(seed=0)


def directing(name="stand", **settings):
    director, gesture = Director(load_priors(), replace(SETTINGS, **settings)), shipped_gestures().get(name)
    director.perform(0, Intent(name, ACTIONS[name]) if name in ACTIONS else Intent(name, None, gesture, gesture.recipe))
    return director


def play(director, start, end):
    return np.concatenate([director.window(now).qpos[:2] for now in np.arange(start, end, 0.1)])


def test_gentle_leaves_out_what_strikes_or_runs_and_can_be_added_to():
    def refused(allowed):
        envelope = Envelope(GeneratorSettings(allowed_actions=allowed), load_priors().repertoire)
        return {name for name in (*ACTIONS, "nod", "recipe", "clip", "speech", "look") if not envelope.allows(name)}

    assert refused("gentle") == {"jog", "kick", "punch"}
    assert refused("gentle, kick") == {"jog", "punch"}
    assert refused("all") == refused("") == set()


def test_looking_must_be_allowed_too():
    with pytest.raises(PamorError, match="'look' is not in allowed_actions"):
        directing(allowed_actions="stand").look_at(0, Target((0, 2, 1), BASE_LINK))
    directing(allowed_actions="look").look_at(0, Target((0, 2, 1), BASE_LINK))


@pytest.mark.parametrize(("allowed", "steps_back"), [("jog", False), ("jog, walk backward", True)])
def test_a_travel_that_overshoots_steps_back_only_if_that_is_allowed(allowed, steps_back):
    director, gaits = directing(allowed_actions=allowed), set()
    director.locate(0, Odometry())
    director.perform(0, Intent("jog", ACTIONS["jog"], distance=1.0))
    for now in np.arange(0.1, 4, 0.1):
        director.locate(now, Odometry(1.2))
        director.window(now)
        gaits.add(director.action)
    assert ("walk backward" in gaits) == steps_back == director.is_travelling and not director.travel_failure


@pytest.mark.parametrize("name", ["kick", "march"])
def test_a_lifted_leg_cannot_be_scaled_so_it_is_refused(name):
    with pytest.raises(PamorError, match="intensity is 0"):
        directing(name, intensity=0.0)


@pytest.mark.parametrize("name", ["squat", "bow"])
def test_intensity_scales_planted_legs_and_leaves_the_feet_where_they_are(name):
    full, half, none = (play(directing(name, intensity=share), 0, 4) for share in (1.0, 0.5, 0.0))
    sinking = [np.ptp(kinematics.keypoints(kinematics.link_frames(qpos))[:, 1, 2]) for qpos in (full, half, none)]
    assert sinking[0] > 0.1 and 0.1 * sinking[0] < sinking[1] < 0.6 * sinking[0] and sinking[2] < 0.01
    assert kinematics.soles(kinematics.link_frames(half))[..., 2].max() < 0.02


def test_a_quick_stroke_is_given_more_time_and_keeps_its_path():
    recipe = parse_body_recipe("go 1.1 right=overhead | hold 1 | go 1 right=front")
    quick, slow = (plan_recipe(recipe, hand_speed=limit).frames[:, HANDS[1]] for limit in (20.0, 0.55))
    speeds = [FPS * np.linalg.norm(np.diff(places, axis=0), axis=1).max() for places in (quick, slow)]
    assert speeds[0] > 1.2 and 0.45 < speeds[1] < 0.6
    assert np.linalg.norm(quick[:, None] - slow, axis=2).min(axis=1).max() < 0.02


def test_a_new_intensity_is_eased_into():
    director = directing("point")
    before = play(director, 0, 3)
    assert director.configure(replace(SETTINGS, intensity=0.0)) == ""
    joints = np.r_[before[-1:], play(director, 3, 6)][:, body.ANGLES]
    assert np.abs(np.diff(joints, axis=0)).max() < 0.2
    assert np.abs(joints[-1] - body.DEFAULT_POSE)[body.UPPER_BODY].max() < 1e-6 and director.action == "point"


@pytest.mark.parametrize(
    ("name", "change"),
    [("walk", {"max_speed": 0.0}), ("cross arms", {"allowed_actions": "bow"}), ("kick", {"intensity": 0.5})],
)
def test_what_falls_outside_a_new_envelope_is_stopped_with_the_reason(name, change):
    director = directing(name)
    play(director, 0, 1)
    assert next(iter(change)) in director.configure(replace(SETTINGS, **change))
    assert director.action == "stand"


def test_a_bad_envelope_changes_nothing():
    director = directing(allowed_actions="wave")
    with pytest.raises(PamorError, match="wvae"):
        director.configure(replace(SETTINGS, allowed_actions="wvae"))
    director.command(0, "wave")
    with pytest.raises(PamorError, match="allowed_actions"):
        director.command(0, "bow")


def test_the_idle_can_be_switched_on_and_off():
    director = directing()
    director.target = Mood(0.5, 1.0)
    for start, is_on in ((0, True), (6, False)):
        director.configure(replace(SETTINGS, expressive_idle=is_on))
        play(director, start, start + 6)
        assert (director.scheduled_until(Layer.IDLE) > start + 5) == is_on


@pytest.mark.parametrize("name", ["rub eyes", "hand on heart", "clap"])
def test_dex3_hands_stay_out_of_the_robot(name):
    unaware, aware = (play(directing(name, hands=hands), 0, 3) for hands in ("rubber", "dex3"))
    assert deepest_touch(unaware)[0] > 0.01
    assert deepest_touch(aware)[0] == deepest_touch(aware, thumbs_folded=True)[0] == 0
    assert np.abs(np.diff(aware - unaware, axis=0)).max() < 0.31
