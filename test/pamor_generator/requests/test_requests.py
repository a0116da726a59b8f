"""Requests and their results, on the executive and the trained model, in simulated time."""

import math
import warnings

import numpy as np
import pytest

import pamor
from generators import Session
from pamor_core.commands.commands import Perform, Resume, Sequence, Stop, Wait, Walk
from pamor_core.executive.executive import MAX_QUEUED, Executive
from pamor_core.motion.window import GivenUp
from pamor_core.robot import body
from pamor_core.robot.odometry import Velocity
from pamor_core.robot.rotations import to_euler
from pamor_generator.generator import Generator
from pamor_offline.simulation.generate import Unfinished


@pytest.fixture
def session():
    return Session()


def test_queued_requests_follow_each_other_and_an_endless_one_gives_way(session):
    session.send("a", "clap").send("b", "nod", queue=True).send("c", "wave for 1 s", queue=True, emotion="sad")
    assert session.run(1) == ["a accepted", "b accepted", "c accepted"]
    assert session.executive.queue == ["nod", session.results[-1].understood] and "valence -0.7" in str(
        session.results[-1]
    )
    assert session.run(11) == ["a done", "b done", "c done"] and session.director.action == "stand"


def test_a_request_interrupts_but_a_refused_one_does_not():
    session = Session(allowed_actions="wave, clap, nod")
    session.send("a", "wave").send("b", "nod", queue=True).run(0.3)
    assert session.send("c", "nod, then bow").run(0.3) == ["c refused"] and session.director.action == "wave"
    assert session.send("d", "clap").run(0.3) == ["a interrupted", "b interrupted", "d accepted"]


@pytest.mark.parametrize(
    ("stop", "reason"),
    [
        (lambda session: session.text("halt"), "told to stop"),
        (lambda session: session.send("s", "stop", queue=True, emotion="?"), "told to stop"),
        (lambda session: session.send("a", "stop"), "told to stop"),
        (lambda session: session.generator.on_tracker_state(session.now, "holding"), "holding"),
        (lambda session: session.generator.on_tracker_state(session.now, "fault"), "fault"),
        (lambda session: session.give_up(1), "lost the stream"),
    ],
)
def test_a_stop_a_hold_or_a_fault_clears_the_queue(session, stop, reason):
    session.send("a", "walk 3 m").send("b", "turn 90 degrees", queue=True).run(0.5)
    stop(session)
    assert {"a interrupted", "b interrupted"} <= set(session.run(1)) and session.director.action == "stand"
    assert all(reason in result.reason for result in session.results if result.status == "interrupted")


@pytest.mark.parametrize(
    ("text", "state", "goes_on"),
    [
        ("wave", "tracking", True),
        ("wave", "ready", False),
        ("walk", "tracking", False),
        ("wave for 5 s, then walk 1 m", "tracking", False),
    ],
)
def test_only_a_harmless_command_outlasts_the_late_discovery_of_an_engaged_tracker(text, state, goes_on):
    session = Session(state=None)
    assert session.send("a", text).run(0.5) == ["a accepted"]
    session.generator.on_tracker_state(session.now, state)
    assert (session.run(1), session.director.action) == (([], "wave") if goes_on else (["a interrupted"], "stand"))


def test_an_id_is_answered_again_and_not_performed_again(session):
    assert session.send("a", "clap for 0.5 s").run(0.1) == ["a accepted"]
    assert session.send("a", "clap for 0.5 s").run(2) == ["a accepted", "a done"]
    assert session.send("a", "clap for 0.5 s").run(0.3) == ["a done"] and session.director.action == "stand"


def test_the_queue_and_the_rate_have_limits(session):
    for number in range(100):
        session.send(str(number), "wave for 9 s", queue=True)
    statuses = [line.split()[1] for line in session.run(1)]
    assert (statuses.count("accepted"), len(statuses)) == (MAX_QUEUED + 1, 100)
    assert {result.reason[:17] for result in session.results} == {"", "The queue is full", "Requests come fas"}


def test_a_node_that_repeats_a_finite_prompt_gets_one_performance(session):
    statuses = session.run(8, lambda: session.text("walk 0.5 m"))  # with time to correct its heading
    assert statuses == ["accepted", "done"] and session.director.action == "stand"


def test_travel_that_lapses_or_is_taken_over_is_interrupted():
    session = Session(travel_timeout=1.0)
    assert session.send("a", "walk for 5 s").send("b", "nod", queue=True).run(2)[2:] == [
        "a interrupted",
        "b interrupted",
    ]
    session.send("c", "walk 2 m").run(0.3)
    assert session.run(0.2, lambda: session.director.drive(session.now, Velocity(0.3, 0, 0))) == ["c interrupted"]
    assert "travel_timeout" in session.results[2].reason and "cmd_vel" in session.results[-1].reason


def test_a_stop_locks_cmd_vel_and_a_language_models_travel_until_someone_resumes(session):
    def drive():
        session.generator.drive(session.now, Velocity(0.3))

    session.send("s", Stop()).run(6)
    assert session.run(0.5, drive) == ["refused"] and "resume" in session.results[-1].reason
    assert session.send("a", Walk(2), autonomous=True).run(0.1) == ["a refused"]
    assert session.send("b", "nod", autonomous=True).run(0.1) == ["b accepted"]
    assert "c accepted" in session.send("c", Walk(2)).run(0.1)
    session.send("r", Resume()).run(0.3, drive)
    assert session.director.is_steered
    assert session.send("d", Wait(3)).run(0.1, drive) == ["d refused"]


def test_a_hold_and_a_restart_lock_cmd_vel_too():
    held, restarted = Session(), Session(state=None)
    for state in ("holding", "tracking"):
        held.generator.on_tracker_state(held.now, state)
    assert held.executive.is_locked and not restarted.executive.is_locked
    fresh = Generator(restarted.generator.body, Executive(restarted.generator.body))
    fresh.on_given_up(0.0, GivenUp(1, "", False))
    assert fresh.executive.is_locked


def test_a_breach_of_the_envelope_is_never_tried_again(session):
    session.send("a", "wave").run(0.2)
    session.give_up(1)
    assert session.run(0.5) == [] and session.director.action == "wave"
    session.give_up(2, is_breach=True)
    assert session.run(0.5) == ["a interrupted"] and session.director.action == "stand"


def test_a_stop_word_that_is_a_step_ends_the_sequence_and_does_not_replace_it(session):
    assert session.send("a", Sequence((Walk(0.5), Perform("stand")))).run(6) == ["a accepted", "a done"]
    assert session.windows[-1].qpos[0, 0] == pytest.approx(0.5, abs=0.12) and not session.executive.is_locked


def test_generate_and_perform_understand_the_same():
    text = "turn 90 degrees left, then walk 1 m while waving, then nod"
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        motions = pamor.generate(text), pamor.perform(text).motion
    for motion in motions:
        last = motion.qpos[-1]
        assert math.degrees(to_euler(last[body.QUATERNION])[2]) == pytest.approx(90, abs=10)
        assert np.abs(last[:2] - (0, 1)).max() < 0.3 and motion.seconds > 8
    with pytest.warns(Unfinished, match="walk, 5 m"):
        assert pamor.generate("walk 5 m", seconds=1).seconds == pytest.approx(1, abs=0.06)


def test_dominance_is_carried_and_overrides_a_words():
    angry, meek = (pamor.generate("stand", emotion="angry", dominance=value, seconds=1) for value in (None, -0.5))
    assert angry.dominance > 0.5 and meek.dominance == -0.5 and angry.affect == meek.affect
    with pytest.raises(pamor.PamorError, match="Dominance must be a finite"):
        pamor.generate("wave", dominance=math.nan)
