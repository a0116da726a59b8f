"""Video files through the real pose model."""

import subprocess

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image

import pamor
from filmed import hands, lifting_robot, write_video
from pamor.cli import main

TIMES = np.arange(11) / 5
GREY = np.full((64, 64, 3), 128, np.uint8)


def assert_is_the_lift(motion):
    truth = hands(lifting_robot()[0].resampled(20).qpos)
    assert len(motion.qpos) == len(truth)
    assert np.linalg.norm(hands(motion.qpos) - truth, axis=2).mean() < 0.15  # the model knows people better than robots
    assert np.corrcoef(hands(motion.qpos)[:, 1, 2], truth[:, 1, 2])[0, 1] > 0.9


def test_convert_a_phone_video_on_its_side_and_render_beside_it(tmp_path):
    lying = write_video(tmp_path / "lying.mp4", [np.rot90(picture, -1) for picture in lifting_robot()[1]], TIMES)
    video, clip, sheet = (str(tmp_path / name) for name in ("IMG 1.MOV", "clip.npz", "both.png"))
    turning = ["-v", "error", "-display_rotation", "90", "-i", lying, "-c", "copy", video]
    subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), *turning], check=True)
    assert main(["convert", video, "-o", clip]) == 0
    assert_is_the_lift(pamor.load(clip))
    assert main(["render", clip, "--beside", video, "--size", "128x64", "-o", sheet]) == 0
    upright = np.asarray(Image.fromarray(lifting_robot()[1][0]).resize((64, 64)), float)
    assert np.abs(np.asarray(Image.open(sheet))[22:64, :64] - upright[22:]).mean() < 4


def test_a_varying_frame_rate_keeps_its_times(tmp_path):
    kept = [0, 1, 2, 3, 4, 5, 7, 10]
    assert_is_the_lift(pamor.load(write_video(tmp_path / "a.webm", [lifting_robot()[1][i] for i in kept], TIMES[kept])))


@pytest.mark.parametrize(
    ("pictures", "times", "cause"),
    [
        (lambda: [GREY] * 3, [0, 1, 2], "Nobody can be seen"),
        (lambda: [GREY] * 3, [0, 11, 300], "Nobody can be seen in its first 10 s"),
        (lambda: [GREY] * 3, [0, 400, 800], "limit of 10 minutes"),
        (lambda: [np.zeros((16, 4200, 3), np.uint8)], [0], "limit is 4096"),
        (lambda: [np.tile(lifting_robot()[1][0][:, 70:250], (1, 2, 1))] * 3, [0, 0.5, 1], "several people"),
    ],
)
def test_a_video_that_cannot_be_used_names_the_cause(tmp_path, pictures, times, cause):
    with pytest.raises(pamor.PamorError, match=cause):
        pamor.load(write_video(tmp_path / "a.mp4", pictures(), times))


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_file_that_is_cut_short_is_refused(tmp_path, name, share):
    path = write_video(tmp_path / name, lifting_robot()[1] * 2, np.arange(22) / 5)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(pamor.PamorError, match="damaged"):
        pamor.load(path)


def test_a_chosen_folder_without_the_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PAMOR_POSE_MODEL", str(tmp_path))
    with pytest.raises(pamor.PamorError, match="PAMOR_POSE_MODEL names"):
        pamor.load(write_video(tmp_path / "a.mp4", [GREY], [0]))
