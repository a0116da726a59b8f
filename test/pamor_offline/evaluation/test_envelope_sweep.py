import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.commands.result import Status
from pamor_core.robot.odometry import Velocity
from pamor_generator.settings import GeneratorSettings
from pamor_offline.evaluation.envelope import drift, run_case, summarise_envelope, top_speed
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_offline.simulation.stack import OfflineStack
from pamor_tracker.safety.envelope import EnvelopeGuard
from pamor_tracker.sim.conditions import Conditions

TWISTING = "go 1.2 both=out crouch=0.18 | osc 9 turn 22 0.8 | osc 9 turn 22 0.8"
EXCITED = Mood(1.0, 1.0)


def stack_within(mood, **limits):
    stack = OfflineStack(GeneratorSettings(seed=0, **limits), SimulatedRobot())
    stack.director.target = mood
    return stack


def test_a_recipe_and_a_clip_of_the_sweep_keep_to_their_envelopes():
    figures = summarise_envelope([run_case(seed) for seed in (3, 8)])
    assert figures["passing_a_limit"] == figures["falls"] == [] and figures["highest_share_of_max_hand_speed"] > 0.75


def test_the_sweep_notices_a_missing_guard(monkeypatch):
    monkeypatch.setattr(EnvelopeGuard, "applied", lambda self, reference: reference)
    assert run_case(8).passes_a_limit


def test_a_long_march_keeps_its_place():
    stack = OfflineStack(GeneratorSettings(seed=0), SimulatedRobot(Conditions(delay=0.02)))
    assert stack.finish("march in place for 20 seconds").status is Status.DONE and drift(stack.executed.qpos) < 0.3


def test_a_march_whose_feet_slip_unseen_is_given_up_in_time():
    stack = OfflineStack.simulated(Mood(0.55, 0.65, 0.3), seed=5)
    result = stack.finish("march in place for 60 seconds")
    assert "max_drift is 0.3" in result.reason and stack.now > 10 and drift(stack.executed.qpos) < 0.3


def test_what_was_not_asked_to_travel_stays_or_is_given_up_with_the_reason():
    stack = stack_within(EXCITED, max_speed=0.0)
    result = stack.finish(TWISTING)
    stack.run(1.5)
    if result.status is Status.DONE:
        assert drift(stack.executed.qpos) < 0.3
    else:
        assert drift(stack.executed.qpos) < 0.5 and ("max_drift" in result.reason or "max_speed" in result.reason)


def test_a_robot_that_is_shoved_off_its_spot_reports_it_and_does_not_start_again():
    stack = stack_within(Mood())
    id = stack.tell("wave").id
    stack.run(0.3)
    stack.robot.twin.physics.data.qvel[0] += 0.9
    stack.run(2.5)
    assert stack.results[id].status is Status.INTERRUPTED and "max_drift is 0.3" in stack.results[id].reason
    assert stack.director.action == "stand" and not stack.fell


def test_cmd_vel_keeps_to_max_speed_and_goes_on():
    stack = stack_within(EXCITED, max_speed=0.3)
    poses = stack.run(8, lambda now: stack.generator.drive(now, Velocity(0.8)))
    assert top_speed(poses) < 1.15 * 0.3 and np.ptp(poses[:, 0]) > 1.2 and not stack.robot.resets


def test_a_walk_on_a_rope_is_not_done():
    stack = stack_within(Mood())
    stack.robot.twin.physics.rope_length = 2.0  # a shorter one may lift it off its feet, which is a fault
    result = stack.finish("walk 2 m")
    assert result.status is Status.INTERRUPTED and "no progress" in result.reason
    assert abs(stack.robot.odometry.x - stack.robot.qpos[0]) < 0.5
