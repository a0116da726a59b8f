import numpy as np
import pytest

import pamor
from pamor_core.motion.actions import ACTIONS, read_actions
from pamor_core.motion.repertoire import Repertoire, load_repertoire
from pamor_core.motion.strikes import strikes
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_training.generator.teaching import _material


def test_the_hazardous_actions_are_those_that_step_or_strike():
    on_the_spot = {name for name, action in ACTIONS.items() if action.is_hazardous and not action.travels}
    assert on_the_spot == {"march", "punch", "kick"} and ACTIONS["walk"].is_hazardous


@pytest.mark.parametrize("name", ["punch", "kick", "wave", "walk", "shake hands"])
def test_a_strike_is_known_by_its_motion(name):
    assert strikes(pamor.generate(name, arousal=1.0, seconds=4)) == ACTIONS[name].strikes


@pytest.mark.parametrize(("name", "seconds", "is_hazardous"), [("uppercut", 1.0, True), ("slow punch", 4.0, False)])
def test_teaching_measures_the_hazard_whatever_the_name(name, seconds, is_hazardous, tmp_path):
    qpos = np.tile(STANDING, (270, 1))
    swing = (1 - np.cos(np.arange(270) / 30 / seconds * 2 * np.pi)) / 2
    qpos[:, body.ANGLES.start + body.INDEX["right_shoulder_pitch"]] = -1.8 * swing
    pamor.Motion(qpos, 30).save(tmp_path / "clip.npz")
    assert _material(name, (), tmp_path, pamor.load).action.is_hazardous == is_hazardous


def test_a_stored_action_that_was_never_measured_counts_as_a_strike(tmp_path):
    metadata = load_repertoire().to_metadata()
    stored = {"name": "hook", "phrases": ["swing"], "travels": False, "needs_legs": False, "corpus": {}}
    metadata["skills"]["hook"] = metadata["skills"]["wave"] | {"action": stored}
    metadata["skills"]["flap"] = metadata["skills"]["wave"] | {"action": stored | {"strikes": False}}
    actions = Repertoire.from_metadata(metadata).actions
    assert [actions[name].strikes for name in ("hook", "flap", "wave")] == [True, False, False]
    (tmp_path / "mine.yaml").write_text("hook: {travels: false, needs_legs: false, phrases: [swing]}")
    assert read_actions(tmp_path / "mine.yaml")["hook"].strikes
