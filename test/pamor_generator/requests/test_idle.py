from itertools import pairwise

import numpy as np
import pytest

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood
from pamor_core.gestures.library import shipped_gestures
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_generator.model.schedule import Layer
from pamor_generator.model.stance import is_at_rest
from pamor_generator.plan.channels import HANDS, HEIGHT, LEAN, ROLL, VELOCITY, YAW, free_frames
from pamor_generator.plan.displays import DISPLAYS, RELIEF, Displays
from pamor_generator.plan.recipes import HAND_SPEED
from pamor_generator.requests.director import WINDOW_PERIOD, Director
from pamor_generator.requests.envelope import Envelope
from pamor_generator.requests.idle import STILL_AFTER_COMMAND, STILL_AFTER_STOP, Idle
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import load_priors
from pamor_offline.simulation.perform import perform_timeline
from pamor_offline.simulation.stack import OfflineStack

MOODS = Emotions().moods
STRIDE = round(WINDOW_PERIOD * FPS)


def idled(seconds, mood_at, **settings):
    """The frames that an idle schedules, and when it shows what."""
    settings = GeneratorSettings(seed=0, **settings)
    idle = Idle(settings, Envelope(settings, load_priors().repertoire))
    frames, shown = free_frames(round((seconds + 20) * FPS)), []
    for now in np.arange(0, seconds, WINDOW_PERIOD):
        if due := idle.next(now, mood_at(now)):
            start, plan = round(due[0] * FPS), due[1].frames
            frames[start : start + len(plan)] = plan
            shown += [(due[0], idle.display)] if idle.display else []
    return frames[round(STILL_AFTER_COMMAND * FPS) : round(seconds * FPS)], shown


def played(director, start, end):
    return np.vstack([director.window(now).qpos[:STRIDE] for now in np.arange(start, end - 1e-6, WINDOW_PERIOD)])


def in_a_display():
    """A director at 4.5 s, with its arms in the air."""
    director = Director(load_priors(), GeneratorSettings(seed=0, expressive_idle=True))
    played(director, 0, 2.5)
    director.target = MOODS["excited"]
    assert highest_hand(played(director, 2.5, 4.5)[-1:]) > 1.1
    return director


def highest_hand(qpos):
    points = kinematics.keypoints(kinematics.link_frames(qpos))
    return points[:, [body.KEYPOINT["left_hand"], body.KEYPOINT["right_hand"]], 2].max()


def test_every_display_is_a_gesture_and_a_mild_mood_has_none():
    assert {name for names in (*DISPLAYS.values(), RELIEF) for name in names} <= shipped_gestures().keys()
    assert Displays().of(MOODS["furious"]) == DISPLAYS["angry"]
    assert Displays().of(MOODS["terrified"]) == DISPLAYS["afraid"]
    assert Displays().of(Mood(0.2, -0.1, 0)) == ()


def test_the_fidgets_are_smooth_and_never_repeat():
    frames, shown = idled(300, lambda _: Mood())
    trunk = np.degrees(frames[:, [YAW, LEAN, ROLL]])

    assert shown == []
    assert np.isnan(frames[:, VELOCITY]).all()
    assert (np.ptp(trunk, axis=0) > [30, 1.5, 5]).all()
    assert np.abs(np.diff(trunk, axis=0)).max() * FPS < 70
    stretches = np.lib.stride_tricks.sliding_window_view(trunk[::4], 100, axis=0)  # of 20 s
    assert np.sqrt(((stretches[25:] - stretches[0]) ** 2).mean(axis=(1, 2))).min() > 2


def test_a_mood_shows_now_and_then_and_never_twice_in_the_same_way():
    times, names = zip(*idled(150, lambda _: MOODS["sad"])[1], strict=True)

    assert set(names) == set(DISPLAYS["sad"])
    assert all(one != other for one, other in pairwise(names))
    assert np.diff(times).min() > 10
    assert np.ptp(np.diff(times)) > 3


@pytest.mark.parametrize(
    ("before", "after", "names"), [("happy", "afraid", DISPLAYS["afraid"]), ("afraid", "calm", RELIEF)]
)
def test_a_sharp_change_gets_one_reaction_at_once(before, after, names):
    ((time, name),) = idled(12, lambda now: MOODS[before if now < 3 else after])[1]

    assert 3 < time < 3.5
    assert name in names


@pytest.mark.parametrize("changed_at", [6.0, 7.0, 8.0, 9.0])
def test_a_reaction_soon_takes_over_from_a_display_without_a_jump(changed_at):
    frames, shown = idled(14, lambda now: Mood() if now < 2.5 else MOODS["relaxed" if now < changed_at else "afraid"])

    assert shown[1][0] < changed_at + 0.5
    assert np.nanmax(np.abs(np.diff(frames[:, np.r_[HANDS]], axis=0))) * FPS < HAND_SPEED
    crouched = STILL_AFTER_COMMAND + np.argmax(frames[:, HEIGHT] < -0.05) / FPS
    assert changed_at < crouched < changed_at + 3


def test_a_slow_change_gets_no_reaction_and_a_flickering_one_few():
    assert idled(5, lambda now: Mood(-now / 6, 0, 0))[1] == []
    shown = idled(20, lambda now: MOODS["angry" if int(2 * now) % 2 else "afraid"])[1]
    assert np.diff([time for time, _ in shown]).min() > 2.9


def test_the_envelope_binds_the_idle():
    def afraid(_):
        return MOODS["afraid"]

    assert {name for _, name in idled(60, afraid, allowed_actions="wave, tremble")[1]} == {"tremble"}
    assert idled(60, afraid, allowed_actions="wave")[1] == []
    assert np.abs(idled(60, afraid, arms_only=True)[0][:, [YAW, LEAN, ROLL]]).max() < 1e-3
    director = Director(load_priors(), GeneratorSettings(seed=0, expressive_idle=True, intensity=0.0))
    director.target = afraid(0)
    assert np.ptp(played(director, 0, 8), axis=0).max() < 0.02 and director.scheduled_until(Layer.IDLE) > 8


def test_a_stop_ends_a_display_and_keeps_the_robot_still_whatever_the_mood():
    director = in_a_display()

    director.stop(4.5)
    played(director, 4.5, 6)
    director.target = MOODS["relaxed"]
    assert highest_hand(played(director, 6, 4.5 + STILL_AFTER_STOP)) < 0.9
    assert director.scheduled_until(Layer.IDLE) < 4.5
    played(director, 4.5 + STILL_AFTER_STOP, 5 + STILL_AFTER_STOP)
    assert director.scheduled_until(Layer.IDLE) > 5 + STILL_AFTER_STOP


@pytest.mark.parametrize("interrupt", [lambda director: director.stop(2), Director.restart])
def test_the_arms_stay_down_after_a_stop_or_a_restart_until_something_is_asked(interrupt):
    director = Director(load_priors(), GeneratorSettings(seed=0))
    director.target = MOODS["excited"]
    assert highest_hand(played(director, 0, 2)) > 1.2

    interrupt(director)
    assert highest_hand(played(director, 2, 14)[30:]) < 0.9
    director.target = MOODS["surprised"]
    assert highest_hand(played(director, 14, 19)) > 1.05


def test_a_command_takes_over_in_the_next_window():
    director = in_a_display()
    assert (director.action, director.is_gesturing) == ("stand", False)

    director.command(4.5, "walk")
    assert director.is_outdated
    director.target = Mood()  # an excited walk has its arms up too
    qpos = played(director, 4.5, 6.5)
    assert qpos[-1, 0] - qpos[0, 0] > 0.4
    assert highest_hand(qpos[-1:]) < 1.1


def test_a_tracker_that_engages_finds_the_stream_at_rest():
    stack = OfflineStack(GeneratorSettings(seed=0, expressive_idle=True))
    generator, director = stack.generator, stack.director

    def has_idled(start, end):
        windows = [generator.tick(now) for now in np.arange(start, end, WINDOW_PERIOD)]
        assert is_at_rest(windows[0].qpos[:2])
        return director.scheduled_until(Layer.IDLE) > start

    generator.on_tracker_state(0, "ready")
    assert not has_idled(0, 3)
    generator.on_tracker_state(3, "tracking")
    assert not has_idled(3, 4.5)
    assert has_idled(4.5, 5.5)


def test_the_affect_loop_does_not_take_a_display_for_the_mood():
    director = in_a_display()

    for now in np.arange(4.5, 6, WINDOW_PERIOD):
        director.observe(now, Mood(-0.9, 0.9, 0))
        director.window(now)
    assert not any(director.correction)


def test_the_robot_keeps_its_feet_as_one_reaction_cuts_into_another():
    steps = [(2.5, None, MOODS["relaxed"]), (6.0, None, MOODS["afraid"]), (9.5, None, MOODS["excited"])]
    run = perform_timeline(steps, 14, expressive_idle=True)

    soles = kinematics.soles(kinematics.link_frames(run.motion.qpos))
    assert not run.fell
    assert soles[..., 2].max() < 0.02
    assert np.abs(soles - soles[0]).max() < 0.03
    assert highest_hand(run.motion.qpos[-40:]) > 1.2
