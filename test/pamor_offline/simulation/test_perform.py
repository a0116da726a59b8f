import json

import numpy as np
import pytest

import pamor
from pamor.cli import main
from pamor_core.affect.point import Affect
from pamor_core.motion.actions import ACTIONS
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_offline.evaluation.classifier import Classifier, signature
from pamor_offline.evaluation.criteria import Traits
from pamor_offline.evaluation.figures import rank_correlation
from pamor_offline.evaluation.suite import BURDENED
from pamor_offline.evaluation.trials import Trial, foot_skate, frames_past_limits, hand_inside, run_trial
from pamor_offline.simulation.generate import settings_for
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_offline.simulation.stack import OfflineStack
from pamor_tracker.reference.playout import Playout


def test_the_robot_performs_on_the_generators_clock():
    run = pamor.perform("walk", 0.3, 0.2, seconds=6, seed=2)
    assert not run.fell
    assert (run.motion.qpos.shape, run.motion.fps, run.motion.prompt) == ((120, 36), 20, "walk")
    assert run.motion.qpos[-1, 0] > 2


@pytest.mark.parametrize("valence", [-1, 1])
def test_the_robot_is_never_sent_the_fastest_jog_which_topples_it(valence, monkeypatch):
    speeds, send = [], SimulatedRobot.send

    def note(rig, window):
        speeds.append(np.linalg.norm(window.qpos[-1, :2] - window.qpos[0, :2]) * 20 / 7)
        send(rig, window)

    monkeypatch.setattr(SimulatedRobot, "send", note)
    assert not pamor.perform("jog", valence, 1, seconds=10, seed=10001).fell
    unlimited = Traits(pamor.generate("jog", valence, 1, seconds=10, seed=10001).qpos[80:]).speed
    assert 1 < np.mean(speeds[40:]) < 0.95 * unlimited


@pytest.mark.parametrize("action", ["walk", "walk backward", "jog", "sidestep left", "sidestep right"])
def test_every_take_of_a_gait_covers_ground_on_the_robot(action):
    for seed in (0, 1, 2, 7):  # between them, these draw each take
        motion = pamor.generate(action, seconds=8, seed=seed)
        asked, covered = (Traits(each.qpos[60:]) for each in (motion, pamor.simulate(motion).motion))
        kept = (covered.forward * asked.forward + covered.sideways * asked.sideways) / asked.speed**2
        assert 0.6 < kept < 1.4, seed


@pytest.mark.parametrize("action", ACTIONS)
def test_the_tracker_joins_a_stream_that_is_commanded_before_its_first_window(action):
    stack = OfflineStack(settings_for(0, closed_loop=False))
    stack.director.target = Affect(1, 1)
    stack.tell(action)
    playout = Playout()
    playout.receive(stack.director.window(0), 0)
    assert playout.following


def test_the_loop_halves_the_error_of_a_burdened_robot():
    def error(closed_loop):
        trials = [
            Trial(name, Affect(0.3, -0.3), 7, physics=BURDENED, closed_loop=closed_loop)
            for name in ("wave", "walk", "squat")
        ]
        return np.mean([np.abs(run_trial(trial).relative - trial.affect) for trial in trials])

    assert error(closed_loop=True) < error(closed_loop=False) / 2


def test_each_check_sees_the_fault_that_it_is_for():
    sliding = np.tile(STANDING, (40, 1))
    sliding[:, 0] = 0.2 * np.arange(40) / 20
    assert foot_skate(Traits(sliding)) == pytest.approx(0.2)
    assert (hand_inside(sliding), frames_past_limits(sliding)) == (0, 0)
    sliding[30:, 7 + body.INDEX["left_shoulder_roll"]] = -0.15
    assert (hand_inside(sliding), frames_past_limits(sliding)) == (0.25, 1)
    assert rank_correlation(np.array([1, 2, 3, 4]), np.array([9, 5, 1, 2])) == pytest.approx(-0.8)


def test_the_classifier_names_the_nearest_performances(tmp_path):
    for action in ("wave", "bow", "walk"):
        for seed in range(2):
            pamor.generate(action, seed=seed).save(tmp_path / f"{action}{seed}.npz")
    unknown = signature(Traits(pamor.generate("bow", 0.8, 0.8, seed=9).qpos))
    assert Classifier(tmp_path).name(unknown) == "bow"


def test_evaluate_runs_without_a_corpus(tmp_path, capsys):
    options = ["--action", "wave", "--grid", "2", "--seed", "5", "--cache", str(tmp_path)]
    files = ["-o", str(tmp_path / "figures.json"), "--plot", str(tmp_path / "plot.png")]
    assert main(["evaluate", "generated", "executed", "absolute", "multimodality", "wording", *options, *files]) == 0
    figures = json.loads((tmp_path / "figures.json").read_text())
    assert figures["generated"]["affect_error"]["mean"] < 0.1
    assert (figures["executed"]["runs"], figures["executed"]["falls"]) == (4, 0)
    assert figures["absolute"] == {"runs": 0, "moods": 4, "moods_within_reach": 0}  # no wave is that extreme
    assert figures["multimodality"]["between_seeds"]["mean"] > 0.005
    assert (tmp_path / "plot.png").stat().st_size > 5000
    assert "arousal correlation" in capsys.readouterr().out


def test_the_generate_command_writes_what_the_api_gives(tmp_path):
    assert (
        main(["generate", "Wave!", "--valence", "0.5", "--seconds", "2", "--seed", "3", "-o", f"{tmp_path}/w.npz"]) == 0
    )
    np.testing.assert_array_equal(pamor.load(tmp_path / "w.npz").qpos, pamor.generate("wave", 0.5, 0, 2, 3).qpos)
