import mujoco
import pytest

from pamor_core.robot import body
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.stack import OfflineStack
from pamor_tracker.safety.variants import missing_joints
from pamor_tracker.sim.physics import g1_model


@pytest.mark.parametrize("is_told", [True, False])
def test_a_23_dof_robot_claps_without_driving_its_hands_into_each_other(is_told):
    stack, missing = OfflineStack(GeneratorSettings(seed=0, arms_only=True)), missing_joints(4)
    stack.director.lack([body.JOINT_NAMES[joint] for joint in missing] if is_told else [""])
    stack.tell("clap")
    stack.run(3.0)
    data, gaps = mujoco.MjData(model := g1_model()), []
    meshes = (model.mesh(f"{side}_rubber_hand").id for side in ("left", "right"))
    hands = [model.geom_dataid.tolist().index(mesh) for mesh in meshes]
    for qpos in stack.generated.qpos:
        data.qpos[:] = qpos
        data.qpos[body.ANGLES][missing] = 0
        mujoco.mj_kinematics(model, data)
        gaps.append(mujoco.mj_geomDistance(model, data, *hands, 0.2, None))
    assert -0.005 < min(gaps) < 0.1 if is_told else min(gaps) < -0.03
