import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pamor_core.affect.point import Mood
from pamor_core.language.intent import Interpreter
from pamor_core.speech.score import Direction, Score
from pamor_generator.model.schedule import Layer
from pamor_generator.requests import envelope
from pamor_generator.requests.director import Director
from pamor_generator.requests.plans_ahead import PlansAhead
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.stack import load_priors


@pytest.fixture
def planning_threads(monkeypatch):
    threads, planned = set(), envelope._planned
    monkeypatch.setattr(envelope, "_planned", lambda *given: threads.add(threading.current_thread()) or planned(*given))
    return threads


def finish(planner):
    planner.submit(lambda: None).result()


def test_a_stage_direction_is_planned_off_the_thread_of_the_windows(planning_threads):
    with ThreadPoolExecutor(1) as planner:
        director = Director(load_priors(), GeneratorSettings(seed=0), planner=planner)
        director.follow_speech(0.0, Score(0.0, "turn", directions=(Direction(0.3, 2.0, "facepalms", "facepalm"),)))
        finish(planner)
        director.window(0.1)
    assert director.scheduled_until(Layer.SPEECH) > 1
    assert planning_threads and threading.current_thread() not in planning_threads


def test_the_idle_plans_its_displays_off_that_thread_too(planning_threads):
    with ThreadPoolExecutor(1) as planner:
        director = Director(load_priors(), GeneratorSettings(seed=0, expressive_idle=True), planner=planner)
        director.window(0.0)
        finish(planner)
        for tick in range(1, 40):
            director.target = Mood(-0.8, -0.5) if tick > 25 else Mood()
            director.window(tick / 10)
    assert director._idle.display
    assert planning_threads and threading.current_thread() not in planning_threads


def test_no_plan_outlasts_its_envelope():
    settings = GeneratorSettings()
    bounds = envelope.Envelope(settings, load_priors().repertoire)
    plans = PlansAhead(bounds, Interpreter().understand_listed)
    assert plans.get("facepalm")
    bounds.configure(replace(settings, allowed_actions="speech"))
    assert plans.get("facepalm") is None
