from pathlib import Path
from xml.etree import ElementTree

import mujoco
import numpy as np
import pytest

from pamor.cli import main
from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics
from pamor_offline.formats.urdf import g1_urdf


def test_mujoco_reads_the_urdf_as_the_same_robot(tmp_path):
    assert main(["urdf", "-o", str(tmp_path / "g1.urdf")]) == 0
    robot = ElementTree.parse(tmp_path / "g1.urdf").getroot()
    meshes = [Path(mesh.get("filename").removeprefix("file://")) for mesh in robot.iter("mesh")]
    assert len(meshes) >= 30 and all(mesh.is_file() for mesh in meshes)
    parents = {joint.find("child").get("link"): joint.find("parent").get("link") for joint in robot.iter("joint")}
    assert {link.get("name") for link in robot.iter("link")} - parents.keys() == {"pelvis"}
    assert parents["mid360_link"] == parents["d435_link"] == "torso_link"

    ElementTree.SubElement(ElementTree.SubElement(robot, "mujoco"), "compiler", boundmass="1", boundinertia="1")
    model = mujoco.MjModel.from_xml_string(ElementTree.tostring(robot, encoding="unicode"))
    data, angles = mujoco.MjData(model), np.random.default_rng(0).uniform(body.LOWER, body.UPPER)
    for name, angle in zip(body.JOINT_NAMES, angles, strict=True):
        data.joint(name).qpos = angle
    mujoco.mj_kinematics(model, data)
    links = [model.joint(name).bodyid[0] for name in body.JOINT_NAMES]
    frames = kinematics.link_frames(np.r_[0, 0, 0, 1, 0, 0, 0, angles])[: body.JOINT_COUNT]
    np.testing.assert_allclose(data.xpos[links], frames[:, :3, 3], atol=1e-6)
    np.testing.assert_allclose(data.xmat[links].reshape(-1, 3, 3), frames[:, :3, :3], atol=1e-6)


def test_another_model_is_refused(tmp_path):
    (path := tmp_path / "arm.xml").write_text("<mujoco/>")
    with pytest.raises(PamorError, match="no left_hip_pitch_joint"):
        g1_urdf(path)
