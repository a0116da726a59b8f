import numpy as np
import pytest

from pamor_core.motion.actions import ACTIONS
from pamor_core.robot import kinematics
from pamor_generator.plan.channels import VELOCITY, read_channels
from pamor_generator.steering.pilot import REACH
from pamor_offline.evaluation.criteria import Traits
from pamor_offline.evaluation.trials import foot_skate
from pamor_training.corpus.footfalls import laid
from pamor_training.corpus.labelled import restyle
from pamor_training.corpus.takes import read_material


@pytest.mark.parametrize("gait", ["sidestep right", "turn left"])
def test_a_gait_sets_off_from_a_stand_and_goes_any_way_on_planted_feet(gait, tmp_path):
    material = read_material(ACTIONS[gait], ACTIONS, tmp_path, tmp_path)
    loop = restyle(material, material.takes[0], np.zeros(3))
    cycles = np.arange(-2, round(4 * 20 * loop.seconds)) / 20 / loop.seconds
    for velocity in np.random.default_rng(0).uniform(*REACH[gait], size=(5, 3)):
        qpos = laid(loop, velocity * loop.seconds, loop.seconds, cycles, vaults=False, from_rest=True)
        left_heel, _, right_heel, _ = kinematics.soles(kinematics.link_frames(qpos[2]))
        assert left_heel[[0, 2]] == pytest.approx(right_heel[[0, 2]], abs=0.005) and (qpos[0] == qpos[2]).all()
        assert read_channels(qpos[cycles >= 1])[:, VELOCITY].mean(axis=0) == pytest.approx(velocity, abs=0.04)
        traits = Traits(qpos)
        assert foot_skate(traits) < 0.02 and traits.lifts[cycles < 0.5, 0].max() > 0.05
