"""The mux as a process, commanded from another over ROS."""

import math
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from geometry_msgs.msg import Point, Vector3Stamped
from sensor_msgs.msg import Joy
from std_msgs.msg import String

from live import Live, wait_until
from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Cancel, Perform, Resume, Stop
from pamor_core.commands.request import Request
from pamor_core.ros import topics
from pamor_core.speech.score import Score

MUX = "pamor_teleop.mux.node"
A, B, BACK, START, LB, RB, UP = 0, 1, 4, 6, 9, 10, 11
EMOTIONS = Emotions()
# ROS4HRI's package cannot be installed with pip, so a standard message carries Expression's fields.
HRI_MSGS = """
from geometry_msgs.msg import Vector3Stamped as Expression
Expression.expression = property(lambda self: self.header.frame_id)
Expression.valence = property(lambda self: self.vector.x)
Expression.arousal = property(lambda self: self.vector.y)
"""
STUCK_ENCODER = """
import threading
from pamor_teleop.mux import node
node.Emotions.mood = lambda *_: threading.Event().wait()
node.main()
"""


def joy(*down, axes=(0.0, 0.0)):
    return Joy(axes=[*axes, 0.0, 0.0, 0.0, 0.0], buttons=[int(button in down) for button in range(21)])


def is_at(targets, affect):
    return targets and math.dist((targets[-1].point.x, targets[-1].point.y), affect) < 0.01


@pytest.fixture(scope="module")
def mux(tmp_path_factory, serve_requests, hear_requests):
    folder = tmp_path_factory.mktemp("mux")
    (folder / "words.yaml").write_text("zorked: [0.125, -0.625]")
    (folder / "hri_msgs").mkdir()
    (folder / "hri_msgs" / "msg.py").write_text(HRI_MSGS)
    with Live(folder) as live:
        process = live.node(
            MUX,
            emotions_file=folder / "words.yaml",
            affect_source="/mood",
            env={"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])},
        )
        probe = live.probe()
        targets, diagnostics = probe.listen(topics.AFFECT_TARGET), probe.listen(topics.DIAGNOSTICS)

        def reaches(affect, repeating=None):
            """A pad must repeat itself to be heard."""
            wait_until(lambda: (repeating and probe.publish(*repeating)) or is_at(targets, affect), what=affect)

        def command(*affect):
            probe.publish(topics.AFFECT, Point(x=affect[0], y=affect[1]))
            reaches(affect)

        def reports(words):
            wait_until(lambda: any(words in entry.status[0].message for entry in diagnostics), what=words)

        requests, asked, heartbeats = serve_requests(probe), hear_requests(probe), probe.listen(topics.HEARTBEAT)
        wait_until(lambda: targets and diagnostics)
        yield SimpleNamespace(**locals())


def test_points_are_clipped_and_nan_is_refused_with_a_reason(mux):
    mux.probe.publish(topics.AFFECT, Point(x=7.0, y=-0.5))
    mux.reaches((1, -0.5))
    mux.probe.publish(topics.AFFECT, Point(x=0.0, y=math.nan))
    mux.reports("Arousal must be a finite number")
    seen = len(mux.targets)
    wait_until(lambda: len(mux.targets) > seen + 2)
    assert is_at(mux.targets, (1, -0.5))


def test_dominance_travels_as_z_from_a_point_a_word_and_a_voice(mux):
    def reaches(dominance):
        wait_until(lambda: abs(mux.targets[-1].point.z - dominance) < 0.01, what=dominance)

    mux.probe.publish(topics.AFFECT, Point(z=-4.0))
    reaches(-1)
    mux.probe.publish(topics.AFFECT, Point(z=math.inf))
    mux.reports("Dominance must be a finite number")
    mux.probe.publish(topics.EMOTION, String(data="angry"))
    reaches(EMOTIONS.mood("angry").dominance)
    said = Score(turn="a", mood=Mood(0.3, 0.3, -0.5), mood_is_given=True)
    mux.reaches((0.3, 0.3), repeating=(topics.SPEECH_SCORE, String(data=said.to_json())))
    reaches(EMOTIONS.mood("angry").dominance)


def test_listed_words_and_a_users_own_are_followed(mux):
    for word, affect in ((" Very  SAD", EMOTIONS.locate("very sad")), ("zorked", (0.125, -0.625))):
        mux.probe.publish(topics.EMOTION, String(data=word))
        mux.reaches(affect)


def test_an_expression_gives_its_coordinates_or_else_its_word(mux):
    topic, message = topics.Topic("expression", Vector3Stamped), Vector3Stamped()
    message.header.frame_id = "scared"
    mux.probe.publish(topic, message)
    mux.reaches(EMOTIONS.locate("scared"))
    message.vector.x = 0.25
    mux.probe.publish(topic, message)
    mux.reaches((0.25, 0))


def test_unlisted_words_are_placed_while_a_stuck_encoder_stalls_nothing(mux, live, tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK_ENCODER)
    live.start(sys.executable, tmp_path / "stuck.py", "--ros-args", "-r", "__ns:=/stuck")
    probe = live.probe("/stuck")
    targets = probe.listen(topics.AFFECT_TARGET)
    for word in ("screwdriver", "spanner", "zonked out"):
        probe.publish(topics.EMOTION, String(data=word))
    probe.publish(topics.EMOTION, String(data="sad"))
    wait_until(lambda: is_at(targets, EMOTIONS.locate("sad")))

    mux.command(0.0, 0.0)
    mux.probe.publish(topics.EMOTION, String(data="screwdriver"))
    mux.reports("'screwdriver' is not")
    assert EMOTIONS.listed("jubilating") is None
    mux.probe.publish(topics.EMOTION, String(data="jubilating"))
    wait_until(lambda: mux.targets[-1].point.x > 0.4)


def test_the_stick_overrides_until_the_pad_falls_silent_and_a_latch_stays(mux):
    mux.command(-0.5, -0.5)
    mux.reaches((1, 0.25), repeating=(topics.JOY, joy(LB, axes=(-1.0, 0.25))))
    assert any(target.header.frame_id == topics.FROM_A_STICK for target in mux.targets)
    mux.reaches((-0.5, -0.5))
    assert not mux.targets[-1].header.frame_id
    mux.reaches((0, 1), repeating=(topics.JOY, joy(LB, RB, axes=(0.0, 1.0))))
    mux.reaches((1, 0), repeating=(topics.JOY, joy(LB, axes=(-1.0, 0.0))))
    mux.reaches((0, 1), repeating=(topics.JOY, joy()))


def test_buttons_reach_the_tracker_and_a_pads_action_lapses_with_the_pad(mux):
    mux.asked.clear()
    mux.probe.publish(topics.JOY, joy())
    wait_until(lambda: mux.probe.publish(topics.JOY, joy(LB, UP)) or len(mux.heartbeats) > 1)
    wait_until(lambda: len(mux.asked) == 3)
    resume, walk, cancel = mux.asked
    assert resume.command == Resume()
    assert (walk.command, walk.owner, cancel) == (Perform("walk"), mux.heartbeats[0].data, Request(Cancel(), walk.id))
    mux.heartbeats.clear()
    for count, down in enumerate([(LB, START), (B,), (B, BACK)], 1):
        mux.probe.publish(topics.JOY, joy())
        mux.probe.publish(topics.JOY, joy(*down))
        wait_until(lambda count=count: len(mux.requests) >= count)
    wait_until(lambda: "damp" in mux.requests)
    assert mux.requests[:2] == ["engage", "hold"]
    wait_until(
        lambda: [request.command for request in mux.asked[3:]] == [Resume(), *[Stop()] * 3]
    )  # Back + B holds too
    assert not mux.heartbeats


def test_another_drivers_damp_chord_only_holds_and_the_log_names_its_profile(mux):
    before, asked = len(mux.requests), len(mux.asked)
    mux.probe.publish(topics.JOY, Joy(axes=[0.0] * 8, buttons=[int(button in (4, 1)) for button in range(11)]))
    wait_until(lambda: "pad:=xbox" in mux.process.output and mux.requests[before:] and mux.asked[asked:])
    assert mux.requests[before:] == ["hold"]


def test_unitrees_remote_is_a_stick_and_nothing_more(mux):
    mux.command(0.0, 0.0)
    before = len(mux.requests), len(mux.asked)
    mux.probe.publish(topics.REMOTE, joy())
    mux.reaches((-1, 0.5), repeating=(topics.REMOTE, joy(LB, START, A, UP, RB, axes=(1.0, 0.5))))
    mux.reaches((0, 0))
    assert (len(mux.requests), len(mux.asked)) == before


def test_a_burst_of_commands_leaves_the_output_running_and_the_last_one_in_force(mux):
    seen = len(mux.targets)
    for count in range(1000):
        mux.probe.publish(topics.AFFECT, Point(x=math.sin(count), y=math.nan if count % 3 else 2.0))
        time.sleep(0.001)
    mux.command(0.25, 0.75)
    assert len(mux.targets) - seen >= 10
    assert all(abs(target.point.x) <= 1 and abs(target.point.y) <= 1 for target in mux.targets)


def test_the_example_node_sets_the_mood(mux, live):
    example = Path(__file__).parents[3] / "examples" / "emotion_node.py"
    assert len(example.read_text().splitlines()) <= 10
    mux.command(0.0, 0.0)
    live.start(sys.executable, example)
    mux.reaches(EMOTIONS.locate("very happy"))


def test_two_robots_follow_one_source_and_only_a_mux_in_the_same_namespace_is_a_rival(mux, live):
    live.node(MUX, namespace="/other", affect_source="mood")
    others = live.probe("/other").listen(topics.AFFECT_TARGET)
    live.probe("/mood").publish(topics.AFFECT, Point(x=-0.75, y=0.75), subscribers=2)
    mux.reaches((-0.75, 0.75))
    wait_until(lambda: is_at(others, (-0.75, 0.75)))
    assert "second affect_mux" not in mux.process.output

    live.node(MUX)
    mux.reports("A second affect_mux")
    assert "second affect_mux" in mux.process.output
