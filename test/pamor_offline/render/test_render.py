from contextlib import closing

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image

from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.robot.rotations import from_euler
from pamor_offline.render.g1 import G1Renderer, render

SIZE = (96, 128)


def raising_the_left_arm(frames):
    qpos = np.tile(STANDING, (frames, 1))
    qpos[:, body.ANGLES][:, body.INDEX["left_shoulder_roll"]] = np.linspace(0.4, 1.6, frames)
    return Motion(qpos, 20)


@pytest.mark.parametrize(("azimuth", "side"), [(0, 1), (180, -1)])
def test_the_left_arm_is_on_the_right_from_the_front_wherever_the_robot_is(azimuth, side):
    qpos = raising_the_left_arm(2).qpos
    qpos[:, :2], qpos[:, body.QUATERNION] = (30, -7), from_euler(np.array([0, 0, 2.0]))
    with closing(G1Renderer(SIZE, azimuth)) as renderer:
        down, up = (renderer.draw(pose).astype(int) for pose in qpos)
    rows, columns = np.nonzero(np.abs(up - down).max(axis=2) > 30)
    assert down.shape == (128, 96, 3)
    assert len(rows) > 30
    assert (np.sign(columns - 48) == side).all()
    assert rows.mean() < 64


def test_each_format_holds_the_motion_at_its_speed(tmp_path):
    for name in ("a.PNG", "a.gif", "a.mp4"):
        render(raising_the_left_arm(6), tmp_path / name, SIZE)
    assert Image.open(tmp_path / "a.PNG").size == (6 * 96, 128)
    gif = Image.open(tmp_path / "a.gif")
    assert (gif.n_frames, gif.info["duration"], gif.size) == (6, 50, SIZE)
    about, *frames = imageio_ffmpeg.read_frames(tmp_path / "a.mp4")
    assert (len(frames), about["fps"], about["size"]) == (6, 20, SIZE)


@pytest.mark.parametrize(
    ("name", "frames", "size", "cause"),
    [("a.doc", 2, SIZE, "must end in one of .mp4"), ("a.png", 2, (9, 9), "from 32"), ("a.gif", 3000, SIZE, "120 s")],
)
def test_a_refusal_leaves_no_file(tmp_path, name, frames, size, cause):
    with pytest.raises(PamorError, match=cause):
        render(raising_the_left_arm(frames), tmp_path / name, size)
    assert not list(tmp_path.iterdir())


def test_the_floor_and_the_sky_have_no_end_and_the_floor_stays_where_it_is():
    def picture(x):
        return renderer.draw(np.r_[x, STANDING[1:]]).astype(int)

    with closing(G1Renderer(SIZE)) as renderer:
        home, far, a_tile_on = picture(0.0), picture(500.0), picture(0.5)
    assert np.abs(far - home).mean() < 0.2
    assert np.abs(a_tile_on - home)[-8:].mean() > 10
    assert home[:, :8].min() > 190
