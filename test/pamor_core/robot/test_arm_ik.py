import numpy as np

from pamor_core.robot import arm_ik, body
from pamor_core.robot.arm_ik import ARM
from pamor_core.robot.arm_shapes import PLANNED
from pamor_core.robot.clearance import hand_clearance
from pamor_core.robot.kinematics import STANDING, keypoints, link_frames

COUNT = 200
UPRIGHT = np.tile(STANDING, (COUNT, 1))
CAPSULES = PLANNED.body_capsules(UPRIGHT)
LOW, HIGH = [-2.5, -0.3, -1.4, -0.9, -1.5, -0.5, -0.4], [0.8, 1.5, 1.2, 1.3, 1.5, 0.5, 0.4]
ANGLES = np.random.default_rng(1).uniform(LOW, HIGH, (COUNT, 2, 7))


def test_both_arms_are_left_arms_in_a_mirror():
    qpos = arm_ik.with_arms(UPRIGHT, ANGLES)
    links = link_frames(qpos)
    hands = keypoints(links)[:, [body.KEYPOINT["left_hand"], body.KEYPOINT["right_hand"]]]
    hands -= links[:, body.INDEX["waist_pitch"], None, :3, 3]

    places = arm_ik.hand_poses(ARM.frames(ANGLES.reshape(-1, 7))).places.reshape(-1, 2, 3)

    assert np.allclose(places * [np.ones(3), arm_ik.MIRROR], hands)
    assert np.allclose(arm_ik.arm_angles(qpos), ANGLES)


def test_gaps_are_no_wider_than_the_hands_clearance():
    gaps = PLANNED.gaps(ARM.frames(ANGLES[:, 1]), CAPSULES[:, 1])

    clearance = hand_clearance(arm_ik.with_arms(UPRIGHT, ANGLES))[:, 1]
    assert (clearance < 0).any()
    assert (gaps <= clearance + 1e-9).all()


def test_arms_are_pushed_out_of_the_body_and_clear_ones_are_left_alone():
    qpos = arm_ik.with_arms(UPRIGHT, ANGLES)
    obstacles = PLANNED.with_other_arm(CAPSULES, ANGLES)
    gaps = PLANNED.gaps(ARM.frames(ANGLES.reshape(-1, 7)), obstacles).reshape(-1, 2)

    cleared = arm_ik.kept_clear(qpos)

    is_inside = (hand_clearance(qpos) < 0) & (gaps > -0.04)
    assert is_inside.sum() > 5 and hand_clearance(cleared)[is_inside].min() > 0
    assert np.abs(arm_ik.arm_angles(cleared) - ANGLES)[gaps.min(axis=1) > 0.04].max() < 1e-3


def test_a_hand_reaches_nearly_any_pose_that_it_can_take():
    frames = ARM.frames(ANGLES[:, 0])
    clear = np.flatnonzero(PLANNED.gaps(frames, CAPSULES[:, 0]) > 0.01)
    goals = arm_ik.hand_poses(frames).take(clear)

    options, costs = arm_ik.reach_options(goals, CAPSULES[clear, 0], 0.01, 4)

    reached = arm_ik.hand_poses(ARM.frames(options[np.arange(len(clear)), costs.argmin(axis=1)]))
    assert np.quantile(np.linalg.norm(reached.places - goals.places, axis=1), 0.95) < 0.01
    assert np.quantile(np.sum(reached.palms * goals.palms, axis=1), 0.05) > 0.97
