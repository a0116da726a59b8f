"""The tracker tells a robot that stands from one that hangs, by its joints alone."""

import pytest

from pamor_core.errors import PamorError
from pamor_core.motion.repertoire import load_repertoire
from pamor_core.robot.states import State
from pamor_offline.simulation.perform import perform
from pamor_tracker.safety.floor import floor_load
from pamor_tracker.sim.physics import Conditions
from tracker_harness import Harness, is_damping, waving

ROUGH = Conditions(delay=0.02, noise=1.0)
WEIGHT = 327.0  # N


def ready_on_a_rope(length, **options):
    harness = Harness(rope_length=0.0, **options).reach("ready")
    harness.twin.physics.rope_length = length
    harness.run(2.0)
    return harness


@pytest.mark.parametrize("length", [0.0, 0.9, 1.2, 1.5])
def test_the_estimated_load_is_what_the_rope_does_not_carry(length):
    physics = ready_on_a_rope(length).twin.physics
    assert floor_load(physics.state()) == pytest.approx(WEIGHT - physics.rope_force()[2], abs=WEIGHT / 10)


@pytest.mark.parametrize("length", [0.0, 0.6])
def test_hardware_refuses_to_engage_until_the_feet_carry_weight(length):
    harness = ready_on_a_rope(length, hardware=True, conditions=ROUGH)
    with pytest.raises(PamorError, match="Lower the robot"):
        harness.request("engage")
    harness.twin.physics.rope_length = 1.3
    harness.run(2.0)
    harness.request("engage")
    for length in (1.3, 1.8, 2.6):  # the rope is paid out until it is slack
        harness.twin.physics.rope_length = length
        harness.run(2.0, waving)
    assert harness.state is State.TRACKING and not harness.twin.physics.rope_force().any()


@pytest.mark.parametrize("length", [0.0, 0.5, 0.6])
def test_a_simulation_that_engages_in_the_air_is_damped_within_half_a_second(length):
    harness = ready_on_a_rope(length, conditions=ROUGH)
    harness.request("engage")
    harness.run(0.5)
    assert is_damping(harness.commands[-1]) and "feet carry no weight" in harness.controller.fault


@pytest.mark.parametrize(("length", "seconds"), [(0.0, 1.0), (0.0, 1.3), (0.5, 1.6)])
def test_a_robot_that_is_lifted_while_it_balances_is_damped(length, seconds):
    harness = Harness().reach("tracking")
    harness.run(seconds)
    harness.twin.physics.rope_length = length
    harness.run(1.2)
    assert "feet carry no weight" in harness.controller.fault


@pytest.mark.parametrize("shove", [(-2.0, 0.0), (-1.85, 0.75), (-1.85, -0.4)])
def test_a_robot_that_catches_a_hard_shove_with_quick_steps_is_not_dropped(shove):
    harness = Harness().reach("tracking")
    harness.run(1.2)
    harness.twin.physics.data.qvel[:2] += shove
    harness.run(4.0)
    assert harness.state in (State.TRACKING, State.HOLDING) and not harness.twin.falls


@pytest.mark.parametrize("action", load_repertoire().skills)
def test_no_action_raises_a_false_alarm(action):
    conditions = Conditions(delay=0.015, noise=1.0, payload=2.0, push=0.4, push_period=1.3)
    assert not perform(action, 0.5, 0.5, seconds=3, seed=3, conditions=conditions).fell
