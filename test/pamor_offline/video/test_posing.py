"""From landmarks to the robot, with a made-up person whose pose is known."""

import numpy as np
import pytest

from filmed import AHEAD, DOWN, UP, hands, person
from pamor_core.errors import PamorError
from pamor_core.robot import body
from pamor_core.robot.kinematics import link_frames, soles
from pamor_generator.plan.channels import LEAN, read_channels
from pamor_offline.video import landmarks as marks
from pamor_offline.video.follower import Follower
from pamor_offline.video.reading import motion_of

TIMES = np.arange(60) / 30
GREETING = {"upper": (DOWN, AHEAD), "fore": (DOWN, UP)}


def test_the_same_pose_comes_from_any_camera():
    level, *others = (
        motion_of([(time, person(**GREETING, camera=camera)) for time in TIMES]).qpos
        for camera in ((0, 0, 0), (0.4, 0.6, 0), (0, 0, np.pi / 2))
    )
    left, right = hands(level)[20]
    assert left[2] < -0.05 and right[2] > 0.4 and right[0] > 0.15 and right[1] < -0.1
    assert np.abs(np.array(others) - level).max() < 1e-3


def test_a_bow_is_kept_and_the_feet_stay_planted():
    qpos = motion_of([(time, person(lean=0.5 * np.sin(np.pi * max(time - 1, 0)))) for time in TIMES]).qpos
    assert read_channels(qpos)[[5, 30], LEAN] == pytest.approx([0, 0.5], abs=0.05)
    assert np.ptp(soles(link_frames(qpos)), axis=0).max() < 0.005


@pytest.mark.parametrize(("seen", "lifted"), [(1.0, True), (0.3, False)])
def test_legs_are_followed_only_in_plain_view(seen, lifted):
    people = [person(knee=1.3 * np.sin(np.pi * time / 2) ** 2) for time in TIMES]
    for each in people:
        each.seen[marks.ANKLES] = seen
    heights = soles(link_frames(motion_of(zip(TIMES, people, strict=True)).qpos))[..., 2]
    assert (heights[:, :2].max() > 0.1) == lifted and heights[:, 2:].max() < 0.01


def test_an_arm_out_of_view_hangs():
    hidden = person(**GREETING)
    hidden.seen[marks.ELBOWS + marks.WRISTS] = 0
    assert hands(motion_of([(time, hidden) for time in TIMES]).qpos)[..., 2].max() < -0.05


def test_jitter_is_smoothed_in_a_file_and_live():
    noise, still = np.random.default_rng(0).normal(0, (0.003, 0.003, 0.012), (60, marks.COUNT, 3)), person(**GREETING)
    sightings = [(time, still._replace(points=still.points + each)) for time, each in zip(TIMES, noise, strict=True)]
    follower = Follower()
    live = np.array([follower.pose(*sighting) for sighting in sightings])[20:]
    for qpos in (motion_of(sightings).qpos, live):
        assert np.linalg.norm(hands(qpos).std(axis=0), axis=1).max() < 0.01


def test_a_short_loss_is_bridged_and_a_long_one_is_named():
    def lost_until(end):
        return [(time, None if 0.41 < time < end else person(**GREETING)) for time in TIMES]

    assert np.ptp(motion_of(lost_until(1.2)).qpos, axis=0).max() < 1e-3
    with pytest.raises(PamorError, match=r"Nobody can be seen from 0\.4"):
        motion_of(lost_until(1.7))


def test_a_reflection_swaps_the_arms():
    same, reflected = (Follower(reflects).pose(0, person(**GREETING)) for reflects in (False, True))
    assert hands(reflected[None])[0] == pytest.approx(hands(same[None])[0, ::-1] * (1, -1, 1), abs=1e-3)
    assert same[body.ANGLES][body.LEGS] == pytest.approx(body.DEFAULT_POSE[body.LEGS])
