"""How deep Dex3 hands go into the robot, by the meshes of Menagerie's `g1_with_hands.xml`."""

from functools import cache

import mujoco

from pamor_core.arrays import Array
from pamor_core.io.files import g1_mjcf
from pamor_core.robot import body


def deepest_touch(qpos: Array, thumbs_folded: bool = False) -> tuple[float, str]:
    """Over the frames [T, 36]: the most m by which a hand is inside another part, and the two parts' names."""
    model = _model()
    data, deepest = mujoco.MjData(model), (0.0, "")
    if thumbs_folded:
        mujoco.mj_resetDataKeyframe(model, data, 0)
    addresses = [model.joint(name).qposadr[0] for name in body.JOINT_NAMES]
    for angles in qpos[:, body.ANGLES]:
        data.qpos[addresses] = angles
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        for geoms, distance in zip(data.contact.geom, data.contact.dist, strict=True):
            first, second = (model.body(model.geom_bodyid[geom]).name for geom in geoms)
            hands = [_hand_of(first), _hand_of(second)]
            if hands[0] != hands[1]:
                deepest = max(deepest, (float(-distance), f"{first} and {second}"))
    return deepest


def _hand_of(link: str) -> str | None:
    side, _, part = link.partition("_")
    return side if part.startswith(("hand", "wrist")) else None


@cache
def _model() -> mujoco.MjModel:
    return mujoco.MjModel.from_xml_path(str(g1_mjcf().with_name("g1_with_hands.xml")))
