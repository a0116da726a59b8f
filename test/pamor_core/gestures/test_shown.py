"""A clip in a user's gestures file."""

import numpy as np
import pytest

import pamor
from filmed import hands
from pamor.bench.video import lifting
from pamor_core.gestures.library import load_gestures
from pamor_core.gestures.shown import recipe_of
from pamor_core.robot.kinematics import STANDING
from pamor_generator.plan.channels import LEAN, read_channels
from pamor_generator.plan.recipes import plan_recipe


def test_a_clip_has_phrases_sides_and_moods(tmp_path):
    clip, path = lifting(2.0, 30), tmp_path / "mine.yaml"
    clip.save(tmp_path / "my lift.csv")
    path.write_text("hail:\n  say: flag us down\n  clip: my lift.csv\n")
    shown = hands(clip.qpos)[:, 1, 2].max()
    right = pamor.generate("flag us down", gestures=[path]).qpos
    left = pamor.generate("hail with your left hand", valence=-0.9, gestures=[path]).qpos
    assert hands(right)[:, 1, 2].max() == pytest.approx(shown, abs=0.04) and hands(right)[:, 0, 2].max() < 0
    assert hands(left)[:, 0, 2].max() > shown / 2 and hands(left)[:, 1, 2].max() < 0
    assert read_channels(left)[:, LEAN].mean() > read_channels(right)[:, LEAN].mean() + 0.05


def test_a_clip_that_is_too_quick_is_slowed():
    qpos = lifting(4.0, 4).qpos
    assert plan_recipe(recipe_of(qpos, "quick.npz")).seconds > 2 * len(qpos) / 20


@pytest.mark.parametrize(("frames", "cause"), [(20, "stay at rest"), (700, "may last 30 s")])
def test_a_clip_that_is_no_gesture_is_refused(frames, cause):
    with pytest.raises(pamor.PamorError, match=cause):
        recipe_of(np.tile(STANDING, (frames, 1)), "a.npz")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("{clip: gone.npz}", "no file"), ("{clip: a.npz, do: hold 1}", "in place of"), ("{clip: a.npz}", "Cannot load")],
)
def test_a_bad_entry_names_its_cause(tmp_path, entry, cause):
    (tmp_path / "a.npz").write_text("no clip")
    (tmp_path / "mine.yaml").write_text(f"hail: {entry}")
    with pytest.raises(pamor.PamorError, match=f"gesture 'hail'.*{cause}"):
        load_gestures([tmp_path / "mine.yaml"])
