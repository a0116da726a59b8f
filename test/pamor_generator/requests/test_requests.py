"""Requests and their results, on the dispatcher and the trained model, in simulated time."""

import math
import threading
import warnings

import numpy as np
import pytest

import pamor
from live import wait_until
from pamor_core.language.request import RobotRequest
from pamor_core.robot import body
from pamor_core.robot.odometry import Velocity
from pamor_core.robot.rotations import to_euler
from pamor_generator.requests.agenda import MAX_QUEUED
from pamor_generator.requests.director import Director
from pamor_generator.requests.dispatcher import TICK, Dispatcher
from pamor_generator.requests.prompts import Prompts
from pamor_generator.requests.reader import PromptReader
from pamor_generator.requests.task import Task
from pamor_generator.requests.worker import Worker
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import Unfinished, load_priors


@pytest.fixture(scope="module")
def prompts():
    return Prompts({}, PromptReader.of(load_priors(), GeneratorSettings()))


class Session:
    def __init__(self, prompts, planner=None, is_tracked=True, **settings):
        self.director = Director(load_priors(), GeneratorSettings(seed=0, **settings))
        self.dispatcher, self.now, self.results = Dispatcher(self.director, prompts, planner), 0.0, []
        if is_tracked:
            self.dispatcher.on_tracker_state(0.0, "tracking")
        self.dispatcher.on_tracker_resets(0.0, 0)
        self.run(1.3)

    def send(self, id, text, **fields):
        self.dispatcher.on_request(self.now, RobotRequest(text, id, **fields).to_json())
        return self

    def run(self, seconds, each_tick=lambda: None):
        """Returns the ids and statuses on the way."""
        first = len(self.results)
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            each_tick()
            self.dispatcher.tick(self.now)
            self.results += self.dispatcher.results()
        return [f"{result.id} {result.status}".strip() for result in self.results[first:]]


@pytest.fixture
def session(prompts):
    return Session(prompts)


def test_queued_requests_follow_each_other_and_an_endless_one_gives_way(session):
    session.send("a", "clap").send("b", "nod", queue=True).send("c", "wave for 1 s", queue=True, emotion="sad")
    assert session.run(1) == ["a accepted", "b accepted", "c accepted"]
    assert session.dispatcher.queue == ["nod", session.results[-1].understood] and "valence -0.7" in str(
        session.results[-1]
    )
    assert session.run(11) == ["a done", "b done", "c done"] and session.director.action == "stand"


def test_a_request_interrupts_but_a_refused_one_does_not(prompts):
    session = Session(prompts, allowed_actions="wave, clap, nod")
    session.send("a", "wave").send("b", "nod", queue=True).run(0.3)
    assert session.send("c", "nod, then bow").run(0.3) == ["c refused"] and session.director.action == "wave"
    assert session.send("d", "clap").run(0.3) == ["a interrupted", "b interrupted", "d accepted"]


@pytest.mark.parametrize(
    ("stop", "reason"),
    [
        (lambda session: session.dispatcher.on_text(session.now, "halt"), "told to stop"),
        (lambda session: session.send("s", "stop", queue=True, emotion="?"), "told to stop"),
        (lambda session: session.send("a", "stop"), "told to stop"),
        (lambda session: session.dispatcher.on_tracker_state(session.now, "holding"), "holding"),
        (lambda session: session.dispatcher.on_tracker_state(session.now, "fault"), "fault"),
        (lambda session: session.dispatcher.on_tracker_resets(session.now, 1), "lost the stream"),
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
def test_only_a_harmless_command_outlasts_the_late_discovery_of_an_engaged_tracker(prompts, text, state, goes_on):
    session = Session(prompts, is_tracked=False)
    assert session.send("a", text).run(0.5) == ["a accepted"]
    session.dispatcher.on_tracker_state(session.now, state)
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
    statuses = session.run(5, lambda: session.dispatcher.on_text(session.now, "walk 0.5 m"))
    assert statuses == ["accepted", "done"] and session.director.action == "stand"


def test_travel_that_lapses_or_is_taken_over_is_interrupted(prompts):
    session = Session(prompts, travel_timeout=1.0)
    assert session.send("a", "walk for 5 s").send("b", "nod", queue=True).run(2)[2:] == [
        "a interrupted",
        "b interrupted",
    ]
    session.send("c", "walk 2 m").run(0.3)
    assert session.run(0.2, lambda: session.director.drive(session.now, Velocity(0.3, 0, 0))) == ["c interrupted"]
    assert "travel_timeout" in session.results[2].reason and "cmd_vel" in session.results[-1].reason


def test_the_robot_carries_on_while_a_gesture_is_planned(prompts):
    planner, may_plan = Worker(), threading.Event()
    planner.submit(may_plan.wait)
    session = Session(prompts, planner)
    session.send("a", "clap").send("b", "nod")
    assert session.run(0.5) == ["a accepted"] and session.director.action == "clap"
    may_plan.set()
    wait_until(lambda: session.run(TICK) == ["a interrupted", "b accepted"])
    assert session.director.action == "nod"


class Errand(Task):
    understood, hazardous = "an errand", True

    def __init__(self):
        self.calls = []

    def start(self, now):
        self.calls.append("start")

    def advance(self, now):
        return False

    def cancel(self, now):
        self.calls.append("cancel")


def test_other_kinds_of_work_obey_stops_even_while_they_are_built(session):
    errand, may_finish, built = Errand(), threading.Event(), []
    session.dispatcher.register("errand", lambda request: (may_finish.wait(), built.append(request), errand)[2])
    assert session.send("a", "one", kind="errand").send("s", "stop").run(0.1)[0] == "a refused"
    may_finish.set()
    session.send("b", "two", kind="errand")
    wait_until(lambda: "b accepted" in session.run(TICK))
    assert "b interrupted" in session.send("t", "stop").run(0.1) and errand.calls == ["start", "cancel"]
    session.run(1)
    assert session.send("c", "hello", kind="say").send("d", "nod", robot="reachy").send("e", "", kind="x").run(0.1) == [
        "e refused"
    ]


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
