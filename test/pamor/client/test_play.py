"""`pamor play`, to a file and on the real generator."""

import numpy as np
import pytest
from PIL import Image
from std_msgs.msg import String

import pamor
from clips import SHOULDER, reaching
from live import PATIENCE, Live, wait_until
from pamor.cli import main
from pamor.client.clips import checked_clip
from pamor_core.commands.commands import Perform
from pamor_core.commands.request import Request
from pamor_core.robot import body
from pamor_core.ros import topics
from pamor_offline.simulation import rehearse


@pytest.fixture
def script(tmp_path):
    def write(content):
        (tmp_path / "script.yaml").write_text(content)
        return str(tmp_path / "script.yaml")

    return write


def test_a_script_becomes_a_motion_that_changes_with_its_steps(script, tmp_path):
    path = script("- {emotion: calm, seconds: 2}\n- {text: wave, emotion: excited, seconds: 4}")
    assert main(["play", path, "-o", str(tmp_path / "out.npz")]) == 0
    motion = pamor.load(tmp_path / "out.npz")
    assert motion.seconds == pytest.approx(6)
    reach = np.abs(motion.qpos[:, body.ANGLES] - body.DEFAULT_POSE)[:, body.ARMS].max(axis=1)
    assert reach[:40].max() < 0.8 < reach[40:].max()


def test_a_script_becomes_a_picture(script, tmp_path, live):
    assert live.pamor("play", script("- {text: bow, seconds: 0.5}"), "-o", tmp_path / "out.png").wait(PATIENCE) == 0
    assert np.asarray(Image.open(tmp_path / "out.png")).std() > 5


def test_an_unknown_format_is_refused(tmp_path, capsys):
    assert main(["play", "tour", "-o", str(tmp_path / "out.txt")]) == 2
    assert "must end in .npz, .csv, .mp4" in capsys.readouterr().err


class ShovedRobot(rehearse.SimulatedRobot):
    def step(self):
        if self.now == pytest.approx(1.0):
            self.twin.physics.push(5.0)
        super().step()


def test_a_motion_file_is_rehearsed_into_a_file_and_one_that_falls_is_never_sent(tmp_path, capsys, monkeypatch):
    reaching(seconds=0.5).save(tmp_path / "reach.npz")
    assert main(["play", str(tmp_path / "reach.npz"), "--speed", "0.5", "-o", str(tmp_path / "out.npz")]) == 0
    shoulder = pamor.load(tmp_path / "out.npz").qpos[:, SHOULDER]
    assert shoulder.min() < -1.2 and abs(shoulder[-1] - shoulder[0]) < 0.3
    assert main(["play", str(tmp_path / "reach.npz"), "--emotion", "depressed", "-o", str(tmp_path / "sad.npz")]) == 0
    assert (
        pamor.measure(pamor.load(tmp_path / "sad.npz")).valence
        < pamor.measure(pamor.load(tmp_path / "out.npz")).valence
    )
    assert main(["play", str(tmp_path / "reach.npz"), "--seed", "3"]) == 2
    assert "--seed is for a script" in capsys.readouterr().err

    # The policy stands through most clips that it cannot follow, so this robot is made to fall on any.
    monkeypatch.setattr(rehearse, "SimulatedRobot", ShovedRobot)
    assert main(["play", str(tmp_path / "reach.npz")]) == 2
    assert "The clip was not sent" in capsys.readouterr().err
    assert len(checked_clip(reaching(), check=False).qpos) == len(reaching().qpos)


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    with Live(tmp_path_factory.mktemp("generator")) as live:
        live.node("pamor_generator.node")
        live.node("pamor_teleop.mux.node")
        probe = live.probe()
        probe.actions, probe.targets = probe.listen(topics.ACTION), probe.listen(topics.AFFECT_TARGET)
        wait_until(lambda: probe.actions and probe.targets)
        yield probe


def performed(probe):
    return [action.data for action in probe.actions]


def test_live_steps_come_in_order_and_the_robot_is_left_standing(script, probe, live):
    probe.actions.clear()
    path = script(
        "- {text: wave, valence: 0.5, seconds: 0.4}\n- {text: stop, seconds: 0.4}\n- {text: clap, seconds: 0.4}"
    )
    assert live.pamor("play", path).wait(PATIENCE) == 0
    wait_until(lambda: performed(probe) == ["wave", "stand", "clap", "stand"])
    with pamor.connect() as robot:  # its own "stop" has locked nothing
        assert robot.send(Request(Perform("walk"), autonomous=True), wait=False).cancel().status == "interrupted"
    assert (probe.targets[-1].point.x, probe.targets[-1].point.y) == pytest.approx((0.5, 0), abs=0.01)


def test_live_a_motion_file_is_checked_streamed_and_waited_for(probe, live, tmp_path):
    reaching(seconds=1.0, fps=30).save(tmp_path / "my reach.csv")
    windows = probe.listen(topics.WINDOW)
    process = live.pamor("play", tmp_path / "my reach.csv")
    assert process.wait(PATIENCE) == 0
    assert "done: play my reach.csv" in process.output
    assert performed(probe)[-2:] == ["clip", "stand"]
    raised = min(topics.read_window(window).qpos[:, SHOULDER].min() for window in windows)
    assert raised == pytest.approx(-1.5, abs=0.1)


@pytest.mark.parametrize(
    ("topic", "message", "reason"),
    [
        (topics.TEXT, "stand", "told to stop"),
        (topics.REQUEST, '{"id": "1", "kind": "stop"}', "told to stop"),
        (topics.TRACKER_STATE, "holding", "holding"),
    ],
)
def test_a_stop_ends_a_script_for_good(script, probe, live, topic, message, reason):
    probe.actions.clear()
    process = live.pamor("play", script("- {text: wave, seconds: 600}\n- {text: walk, seconds: 1}"))
    wait_until(lambda: "wave" in performed(probe))
    probe.publish(topic, String(data=message))
    assert process.wait(PATIENCE) == 2
    assert reason in process.output
    wait_until(lambda: performed(probe)[-1] == "stand")
    assert "walk" not in performed(probe)
