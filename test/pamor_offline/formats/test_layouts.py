"""Motion in other tools' layouts and orders is read rightly, or refused with the option that reads it."""

import pickle
import shlex
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import pamor
from pamor.cli import main
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING

# The SDK's number of each joint, in Isaac Lab's order.
ISAAC = [0, 6, 12, 1, 7, 13, 2, 8, 14, 3, 9, 15, 22, 4, 10, 16, 23, 5, 11, 17, 24, 18, 25, 19, 26, 20, 27, 21, 28]
XYZW = [4, 5, 6, 3]


@cache
def walk(heading=0):
    qpos, turn = pamor.generate("walk", seconds=3).qpos.copy(), Rotation.from_euler("z", heading, degrees=True)
    qpos[:, :3], qpos[:, XYZW] = turn.apply(qpos[:, :3]), (turn * Rotation.from_quat(qpos[:, XYZW])).as_quat()
    return qpos


def write_csv(path, table, names=()):
    np.savetxt(path, table, fmt="%.8f", delimiter=",", header=",".join(names), comments="")
    return path


def stored(qpos, quaternion, joints):
    turned = qpos[:, XYZW] if quaternion == "xyzw" else qpos[:, 3:7]
    return np.c_[qpos[:, :3], turned, qpos[:, 7:][:, ISAAC] if joints == "isaac" else qpos[:, 7:]]


@pytest.mark.parametrize("heading", [0, 90, 150, 180, -120])
@pytest.mark.parametrize("joints", ["sdk", "isaac"])
@pytest.mark.parametrize("quaternion", ["xyzw", "wxyz"])
def test_another_order_is_refused_with_the_options_that_read_it(tmp_path, quaternion, joints, heading):
    path = write_csv(tmp_path / "a.csv", stored(walk(heading), quaternion, joints))
    options = {"quaternion_order": quaternion, "joint_order": joints}
    assert pamor.load(path, **options).qpos == pytest.approx(walk(heading), abs=1e-6)
    if needed := {name: order for name, order in options.items() if order in ("wxyz", "isaac")}:
        with pytest.raises(pamor.PamorError, match="|".join(f'{name}="{order}"' for name, order in needed.items())):
            pamor.load(path)
    else:
        assert pamor.load(path).qpos == pytest.approx(walk(heading), abs=1e-6)


def test_a_standing_pose_in_isaacs_order_is_refused_although_it_is_within_the_limits(tmp_path):
    with pytest.raises(pamor.PamorError, match="Isaac Lab's order"):
        pamor.load(write_csv(tmp_path / "a.csv", stored(STANDING[None], "xyzw", "isaac")))


@pytest.mark.parametrize("tilt", [(0, -0.8, 0), (0, 0.8, 0), (0.8, 0, 0), (-0.8, 0, 2)])
def test_a_saved_fall_still_opens(tmp_path, tilt):
    qpos = np.tile(STANDING, (60, 1))
    qpos[:, XYZW] = Rotation.from_euler("xyz", tilt).as_quat()
    run = pamor.simulate(pamor.Motion(qpos, 20))
    run.motion.save(tmp_path / "fall.csv", csv_fps=20)
    assert run.fell and pamor.load(tmp_path / "fall.csv").qpos == pytest.approx(run.motion.qpos, abs=1e-6)


def test_the_options_work_on_the_command_line_and_never_contradict_names(tmp_path, capsys):
    path = write_csv(tmp_path / "a.csv", stored(walk(180), "wxyz", "isaac"))
    assert main(["measure", str(path), "--quaternion-order", "WXYZ", "--joint-order", "isaac", "--fps", "20"]) == 0
    assert f"arousal {pamor.measure(pamor.Motion(walk(), 20)).arousal:+.2f}" in capsys.readouterr().out
    write_csv(path, walk(), ["x", "y", "z", "qw", "qx", "qy", "qz", *body.JOINT_NAMES])
    for options, cause in (({"joint_order": "isaac"}, "names its joints"), ({"joint_order": "mine"}, "sdk or isaac")):
        with pytest.raises(pamor.PamorError, match=cause):
            pamor.load(path, **options)


def test_bones_seed(tmp_path):
    qpos = walk(60)
    angles = Rotation.from_quat(qpos[:, XYZW]).as_euler("xyz", degrees=True)
    table = np.c_[np.arange(len(qpos)), 100 * qpos[:, :3], angles, np.degrees(qpos[:, 7:])]
    names = ["Frame", *(f"root_{part}{axis}" for part in ("translate", "rotate") for axis in "XYZ")]
    names += [f"{name}_dof" for name in body.JOINT_NAMES]
    motion = pamor.load(write_csv(tmp_path / "a.csv", table, names))
    assert motion.fps == 120 and motion.qpos == pytest.approx(qpos, abs=1e-6)
    with pytest.raises(pamor.PamorError, match="right_wrist_yaw"):
        pamor.load(write_csv(tmp_path / "a.csv", table[:, :-1], names[:-1]))


def write_body_arrays(path, table, **more):
    bodies = np.stack([table, np.zeros_like(table)], axis=1)
    arrays = {"body_pos_w": bodies[..., :3], "body_quat_w": bodies[..., 3:7], "joint_pos": table[:, 7:]}
    np.savez(path, **{"fps": [50], **arrays, **more})
    return path


@pytest.mark.parametrize("joints", ["isaac", "sdk"], ids=["BeyondMimic", "mjlab"])
def test_body_arrays_are_read_in_the_order_that_fits(tmp_path, joints):
    motion = pamor.load(write_body_arrays(tmp_path / "a.npz", stored(walk(180), "wxyz", joints)))
    assert motion.fps == 50 and motion.qpos == pytest.approx(walk(180))


def test_body_arrays_that_fit_either_order_need_names_or_the_option(tmp_path):
    table = np.r_[0, 0, 0.8, 1, 0, 0, 0, np.zeros(28), 0.1][None]
    with pytest.raises(pamor.PamorError, match="--joint-order isaac"):
        pamor.load(write_body_arrays(tmp_path / "a.npz", table))
    assert pamor.load(tmp_path / "a.npz", joint_order="sdk").qpos == pytest.approx(table)
    assert (
        pamor.load(write_body_arrays(tmp_path / "a.npz", table, joint_names=body.JOINT_NAMES[::-1])).qpos[0, 7] == 0.1
    )
    with pytest.raises(pamor.PamorError, match="joint_pos has 2"):
        pamor.load(write_body_arrays(tmp_path / "a.npz", table, joint_pos=np.zeros((2, 29))))


def test_a_sonic_folder(tmp_path):
    table = stored(walk(180), "wxyz", "isaac")
    write_csv(tmp_path / "body_pos.csv", np.tile(table[:, :3], 2), [f"body_{n}_{a}" for n in (0, 1) for a in "xyz"])
    write_csv(tmp_path / "joint_pos.csv", table[:, 7:], [f"joint_{number}" for number in range(29)])
    with pytest.raises(pamor.PamorError, match="lacks body_quat"):
        pamor.load(tmp_path)
    write_csv(tmp_path / "body_quat.csv", table[:, 3:7], [f"body_0_{axis}" for axis in "wxyz"])
    motion = pamor.load(tmp_path)
    assert motion.fps == 50 and motion.qpos == pytest.approx(walk(180), abs=1e-6)
    write_csv(tmp_path / "joint_pos.csv", walk()[:, 7:])
    with pytest.raises(pamor.PamorError, match="--joint-order sdk"):
        pamor.load(tmp_path)


@pytest.mark.parametrize("layout", ["qpos", "holosoma"])
def test_an_npz_that_holds_mujocos_qpos_is_read(tmp_path, layout):
    qpos = walk(90)
    world = {"body_pos_w": np.zeros((len(qpos), 1, 3)), "body_quat_w": np.zeros((len(qpos), 1, 4))}
    arrays = {"qpos": qpos} if layout == "qpos" else {"joint_pos": qpos, "joint_names": body.JOINT_NAMES, **world}
    np.savez(tmp_path / "a.npz", fps=[50], **arrays)
    motion = pamor.load(tmp_path / "a.npz")
    assert motion.fps == 50 and motion.qpos == pytest.approx(qpos)


def test_a_pickle_is_refused_with_a_command_that_converts_it(tmp_path):
    qpos, path = walk(90), tmp_path / "my walk.pkl"
    gmr = {"fps": 30.0, "root_pos": qpos[:, :3], "root_rot": qpos[:, XYZW], "dof_pos": qpos[:, 7:]}
    path.write_bytes(pickle.dumps(gmr | {"local_body_pos": None}))
    with pytest.raises(pamor.PamorError, match="opens no pickle") as refusal:
        pamor.load(path)
    subprocess.run(
        [sys.executable, *shlex.split(str(refusal.value).partition(": python ")[2])], cwd=tmp_path, check=True
    )
    assert pamor.load(tmp_path / "motion.npz").qpos == pytest.approx(qpos)
