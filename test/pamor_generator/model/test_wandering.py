from dataclasses import replace

import numpy as np
import pytest

from pamor_core.motion.repertoire import load_repertoire
from pamor_generator.model.wandering import Wandering

WINDOWS_A_CYCLE = 5


def skill_of(name, takes=3, mixes=False):
    skill = load_repertoire().skills[name]
    return replace(skill, takes=takes, action=replace(skill.action, mixes_takes=mixes))


def wandering(skill, windows=2000):
    state = Wandering(np.random.default_rng(0))
    state.begin(skill)
    rows = []
    for window in range(windows):
        state.wander(skill, window / WINDOWS_A_CYCLE)
        rows.append((state.take, state.pace, *state.variation))
    rows = np.array(rows)
    return rows[:, 0], rows[:, 1], rows[:, 2:]


def test_each_cycle_has_another_take_than_the_last():
    cycles = wandering(skill_of("bow", mixes=True))[0].reshape(-1, WINDOWS_A_CYCLE)
    assert (cycles == cycles[:, :1]).all()
    assert np.diff(cycles[:, 0]).all()
    assert set(cycles[:, 0]) == {0, 1, 2}


@pytest.mark.parametrize(("takes", "mixes"), [(3, False), (1, True)])
def test_a_take_lasts_unless_there_are_others_to_mix_with(takes, mixes):
    assert len(set(wandering(skill_of("point", takes, mixes))[0])) == 1


def test_the_tempo_wanders_and_makes_up_its_time():
    _, paces, variations = wandering(skill_of("bow"))
    assert paces.std() > 0.08
    assert np.abs(np.log(paces)).max() <= 0.4
    assert np.abs(paces.reshape(-1, 200).mean(axis=1) - 1).max() < 0.04
    assert (variations.min(), variations.max()) == (-1, 1)


def test_a_gait_keeps_its_timing():
    assert (wandering(skill_of("walk"))[1] == 1).all()
