from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics
from pamor_offline.evaluation.ground import straying
from pamor_offline.simulation.simulate import simulate
from pamor_tracker.policies.distilled.levelling import Leveller
from pamor_tracker.policies.policy import load_policy
from pamor_tracker.reference.sample import Reference
from pamor_tracker.sim.physics import Conditions, Physics
from tracker_harness import waving

WAVE = Motion(waving(np.arange(100) / 20), 20)
STAND = Reference.still(kinematics.STANDING)


@pytest.fixture
def offsets(monkeypatch):
    seen, real = [], Leveller.offsets
    monkeypatch.setattr(Leveller, "offsets", lambda *given: (seen.append(real(*given)), seen[-1])[1])
    return seen


@pytest.fixture
def distilled():
    return load_policy(model=Path(__file__).parents[2] / "released/tracker_e2f529a.onnx")


@pytest.mark.parametrize("conditions", [Conditions(slope=0.087, uphill=-1), Conditions(mat=0.03)], ids=["slope", "mat"])
def test_a_distilled_policy_waves_on_the_spot(conditions, distilled):
    run = simulate(WAVE, conditions, distilled)
    assert not run.fell and straying(run.motion) < 0.03


def test_a_hard_level_floor_is_left_as_it_is(offsets, distilled):
    simulate(WAVE, policy=distilled)
    assert len(offsets) > 200 and not np.any(offsets)


def test_a_push_is_not_taken_for_a_slope(offsets, distilled):
    run = simulate(WAVE, Conditions(push=0.6, push_period=2.0), distilled)
    assert straying(run.motion) > 0.05 and np.abs(offsets).mean(axis=0).max() < 0.01


def test_offsets_are_bounded_and_smooth_whatever_is_read_and_fade_in_a_gait():
    rng, leveller, state = np.random.default_rng(0), Leveller(), Physics().state()
    wild = [replace(state, q=rng.uniform(body.LOWER, body.UPPER), torque=rng.normal(0, 20, 29)) for _ in range(300)]
    found = np.array([leveller.offsets(each, STAND) for each in wild])
    assert 0 < np.abs(found).max() < 0.5 and np.abs(np.diff(found, axis=0)).max() < 0.03
    aloft = Reference.still(kinematics.STANDING + 0.05 * np.eye(36)[2])
    assert not [leveller.offsets(state, aloft) for _ in range(80)][-1].any()
