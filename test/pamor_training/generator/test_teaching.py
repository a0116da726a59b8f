import numpy as np
import pytest

import pamor
from pamor.cli import main
from pamor_core.affect.cues import ENERGY, frame_cues
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_training.generator.teaching import _material

ROLL = body.ANGLES.start + body.INDEX["left_shoulder_roll"]


def save_flapping(path, radians_per_second=4):
    qpos = np.tile(STANDING, (180, 1))
    qpos[:, ROLL] = 1.1 + 0.5 * np.sin(np.arange(180) / 30 * radians_per_second)
    pamor.Motion(qpos, 30).save(path)


def test_a_taught_action_follows_moods_and_all_that_was_known_stays_exactly(tmp_path):
    save_flapping(tmp_path / "clips" / "flap.csv")
    first, second, clips = (str(tmp_path / name) for name in ("first.onnx", "second.onnx", "clips"))
    assert main(["teach", "Flap", clips, "--phrase", "be a bird", "--steps", "120", "-o", first]) == 0
    roll = pamor.generate("be a bird", model=first).qpos[40:, ROLL]
    assert roll.mean() == pytest.approx(1.1, abs=0.2) and np.ptp(roll) > 0.6
    calm, keen = (pamor.measure(pamor.generate("flap", 0, each, model=first), "flap", first) for each in (-0.7, 0.7))
    assert keen.arousal > calm.arousal + 0.7

    assert main(["teach", "flutter", clips, "--model", first, "--steps", "1", "-o", second]) == 0
    for text, base in (("wave", None), ("walk forward 1 m", None), ("cross your arms", None), ("flap", first)):
        before, after = (pamor.generate(text, 0.5, -0.3, model=model).qpos for model in (base, second))
        np.testing.assert_array_equal(after, before)


def test_a_slow_clip_and_a_brisk_one_become_equally_lively(tmp_path):
    for radians_per_second in (2, 5):
        save_flapping(tmp_path / f"{radians_per_second}.csv", radians_per_second)
    loops = [take.loop for take in _material("flap", (), tmp_path, pamor.load).takes]
    slow, brisk = (frame_cues(loop.play(np.arange(400) / 20 / loop.seconds)).mean(axis=0)[ENERGY] for loop in loops)
    assert slow == pytest.approx(brisk, rel=0.25)


@pytest.mark.parametrize(("name", "cause"), [("wave", "already knows"), ("stop", "stop word"), ("sweep", "has 0")])
def test_teaching_says_what_is_wrong(name, cause, tmp_path, capsys):
    assert main(["teach", name, str(tmp_path), "-o", str(tmp_path / "new.onnx")]) == 2
    assert cause in capsys.readouterr().err
