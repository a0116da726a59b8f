"""The 29-DoF Unitree G1, in SDK joint order. SI units; x forward, z up.

Geometry and joint ranges are MuJoCo Menagerie's `g1_29dof_rev_1_0`; torque limits are those of Unitree's URDF.
The default pose and the gains are those that TWIST2 runs on hardware.
"""

from dataclasses import dataclass, replace

import numpy as np

from pamor_core.arrays import Array

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Motor:
    armature: float  # kg m^2
    torque: float  # N m
    speed: float  # rad/s


_5020 = Motor(0.003609725, 25.0, 37.0)
_5020_PAIR = Motor(2 * _5020.armature, 35.0, 30.0)  # two motors drive each ankle, and the waist, by a linkage
_7520_14 = Motor(0.01017752, 88.0, 32.0)
_7520_22 = Motor(0.025101925, 139.0, 20.0)
_4010 = Motor(0.00425, 5.0, 22.0)


@dataclass(frozen=True)
class Joint:
    """A hinge and the link that it carries."""

    name: str
    axis: str
    offset: Vector  # in the parent link's frame
    limits: tuple[float, float]
    motor: Motor
    kp: float
    kd: float
    default: float = 0.0
    mount: Vector = (0.0, 0.0, 0.0)  # fixed rotation from the parent link, as roll, pitch and yaw


_LEG = (
    Joint("hip_pitch", "y", (0, 0.064452, -0.1027), (-2.5307, 2.8798), _7520_14, 100, 2, -0.2),
    Joint("hip_roll", "x", (0, 0.052, -0.030465), (-0.5236, 2.9671), _7520_22, 100, 2, mount=(0, -0.1749, 0)),
    Joint("hip_yaw", "z", (0.025001, 0, -0.12412), (-2.7576, 2.7576), _7520_14, 100, 2),
    Joint("knee", "y", (-0.078273, 0.0021489, -0.17734), (-0.087267, 2.8798), _7520_22, 150, 4, 0.4, (0, 0.1749, 0)),
    Joint("ankle_pitch", "y", (0, -9.4445e-05, -0.30001), (-0.87267, 0.5236), _5020_PAIR, 40, 2, -0.2),
    Joint("ankle_roll", "x", (0, 0, -0.017558), (-0.2618, 0.2618), _5020_PAIR, 40, 2),
)
_WAIST = (
    Joint("waist_yaw", "z", (0, 0, 0), (-2.618, 2.618), _7520_14, 150, 4),
    Joint("waist_roll", "x", (-0.0039635, 0, 0.044), (-0.52, 0.52), _5020_PAIR, 150, 4),
    Joint("waist_pitch", "y", (0, 0, 0), (-0.52, 0.52), _5020_PAIR, 150, 4),
)
_ARM = (
    Joint("shoulder_pitch", "y", (0.0039563, 0.10022, 0.24778), (-3.0892, 2.6704), _5020, 40, 5, mount=(0.27931, 0, 0)),
    Joint("shoulder_roll", "x", (0, 0.038, -0.013831), (-1.5882, 2.2515), _5020, 40, 5, 0.4, (-0.27925, 0, 0)),
    Joint("shoulder_yaw", "z", (0, 0.00624, -0.1032), (-2.618, 2.618), _5020, 40, 5),
    Joint("elbow", "y", (0.015783, 0, -0.080518), (-1.0472, 2.0944), _5020, 40, 5, 1.2),
    Joint("wrist_roll", "x", (0.1, 0.00188791, -0.01), (-1.97222, 1.97222), _5020, 20, 1),
    Joint("wrist_pitch", "y", (0.038, 0, 0), (-1.61443, 1.61443), _4010, 20, 1),
    Joint("wrist_yaw", "z", (0.046, 0, 0), (-1.61443, 1.61443), _4010, 20, 1),
)


def _left(joint: Joint) -> Joint:
    return replace(joint, name=f"left_{joint.name}")


def _right(joint: Joint) -> Joint:
    (x, y, z), (rx, ry, rz), (low, high) = joint.offset, joint.mount, joint.limits
    right = replace(joint, name=f"right_{joint.name}", offset=(x, -y, z), mount=(-rx, ry, -rz))
    return right if joint.axis == "y" else replace(right, limits=(-high, -low), default=-joint.default)


JOINTS = (*map(_left, _LEG), *map(_right, _LEG), *_WAIST, *map(_left, _ARM), *map(_right, _ARM))
JOINT_COUNT = len(JOINTS)
JOINT_NAMES = tuple(f"{joint.name}_joint" for joint in JOINTS)
INDEX = {joint.name: index for index, joint in enumerate(JOINTS)}

LEFT_LEG, RIGHT_LEG, WAIST, LEFT_ARM, RIGHT_ARM = slice(0, 6), slice(6, 12), slice(12, 15), slice(15, 22), slice(22, 29)
LEGS, ARMS, UPPER_BODY = slice(0, 12), slice(15, 29), slice(12, 29)
LOAD_BEARING = slice(0, 15)  # the legs and the waist
WRIST_BENDS = [INDEX[f"{side}_wrist_{axis}"] for side in ("left", "right") for axis in ("pitch", "yaw")]

PELVIS = -1
_BRANCHES = {
    "left_hip_pitch": PELVIS,
    "right_hip_pitch": PELVIS,
    "waist_yaw": PELVIS,
    "right_shoulder_pitch": INDEX["waist_pitch"],
}
PARENTS = tuple(_BRANCHES.get(joint.name, index - 1) for index, joint in enumerate(JOINTS))

LOWER, UPPER = np.array([joint.limits for joint in JOINTS]).T
TORQUE_LIMIT = np.array([joint.motor.torque for joint in JOINTS])
SPEED_LIMIT = np.array([joint.motor.speed for joint in JOINTS])
ARMATURE = np.array([joint.motor.armature for joint in JOINTS])
KP = np.array([joint.kp for joint in JOINTS], dtype=float)
KD = np.array([joint.kd for joint in JOINTS], dtype=float)
DEFAULT_POSE = np.array([joint.default for joint in JOINTS])

MIRROR_ORDER = np.r_[RIGHT_LEG, LEFT_LEG, WAIST, RIGHT_ARM, LEFT_ARM]
MIRROR_SIGN = np.array([1.0 if joint.axis == "y" else -1.0 for joint in JOINTS])

# A qpos row: pelvis position, pelvis quaternion (wxyz), joints.
QPOS_SIZE = 7 + JOINT_COUNT
POSITION, QUATERNION, ANGLES = slice(0, 3), slice(3, 7), slice(7, QPOS_SIZE)

# Each point is the joint whose link carries it, and its place in that link's frame.
Point = tuple[int, Vector]
KEYPOINTS: dict[str, Point] = {
    "pelvis": (PELVIS, (0, 0, 0)),
    "head": (INDEX["waist_pitch"], (0, 0, 0.43)),
    **{
        f"{side}_{name}": (INDEX[f"{side}_{joint}"], place)
        for side in ("left", "right")
        for name, joint, place in (
            ("shoulder", "shoulder_roll", (0, 0, 0)),
            ("elbow", "elbow", (0, 0, 0)),
            ("hand", "wrist_yaw", (0.08, 0, 0)),
            ("hip", "hip_roll", (0, 0, 0)),
            ("knee", "knee", (0, 0, 0)),
            ("ankle", "ankle_roll", (0, 0, 0)),
        )
    },
}
KEYPOINT = {name: index for index, name in enumerate(KEYPOINTS)}

ANKLE_HEIGHT = 0.035
# Left heel, left toe, right heel, right toe.
SOLES: tuple[Point, ...] = tuple(
    (INDEX[f"{side}_ankle_roll"], (x, 0, -ANKLE_HEIGHT)) for side in ("left", "right") for x in (-0.045, 0.12)
)

# Menagerie's collision shapes. A hand is a row of spheres; the left's come first.
HAND_RADIUS = 0.035
HANDS: tuple[Point, ...] = tuple(
    (INDEX[f"{side}_wrist_yaw"], (0.07 + 0.08 * along, inward * along, 0))
    for side, inward in (("left", -0.02), ("right", 0.02))
    for along in (0, 0.5, 1)
)
# What a hand must stay out of: link, the two ends of a capsule, and its radius.
CAPSULES: tuple[tuple[int, Vector, Vector, float], ...] = (
    (PELVIS, (0, 0, -0.08), (0, 0, -0.08), 0.07),
    (INDEX["waist_pitch"], (0.01, 0, 0.08), (0.01, 0, 0.2), 0.09),
    (INDEX["waist_pitch"], (0, 0, 0.43), (0, 0, 0.43), 0.06),
    *((INDEX[f"{side}_hip_roll"], (0.02, 0, 0), (0.02, 0, -0.08), 0.06) for side in ("left", "right")),
    *((INDEX[f"{side}_hip_yaw"], (0, 0, -0.03), (-0.06, 0, -0.17), 0.055) for side in ("left", "right")),
)

# Links, by the joint that carries each: kg, and the centre of mass. The right arm mirrors the left.
_TRUNK_MASSES: dict[str, tuple[float, Vector]] = {"waist_pitch": (7.818, (0.002, 0, 0.1846))}
_ARM_MASSES: dict[str, tuple[float, Vector]] = {
    "shoulder_pitch": (0.718, (0, 0.0359, -0.0116)),
    "shoulder_roll": (0.643, (0, 0.0073, -0.0632)),
    "shoulder_yaw": (0.734, (0.0108, -0.0029, -0.072)),
    "elbow": (0.6, (0.065, 0.0045, -0.0101)),
    "wrist_roll": (0.085, (0.0171, 0, 0)),
    "wrist_pitch": (0.484, (0.023, -0.0011, -0.0011)),
    "wrist_yaw": (0.255, (0.0708, 0, 0.0016)),  # with the rubber hand
}
HAND_MASSES = {"rubber": 0.0, "dex3": 0.527, "inspire": 0.708}  # kg more than a rubber hand, in Unitree's URDFs
_HAND_CENTRE = (0.112, 0.0, 0.0)  # of that mass, in a Dex3 hand


def upper_body_masses(hands: str) -> list[tuple[float, Point]]:
    """The trunk, the arms and those hands as point masses in kg."""
    masses = [(mass, (INDEX[name], centre)) for name, (mass, centre) in _TRUNK_MASSES.items()]
    for name, (mass, (x, y, z)) in (*_ARM_MASSES.items(), ("wrist_yaw", (HAND_MASSES[hands], _HAND_CENTRE))):
        masses += [(mass, (INDEX[f"left_{name}"], (x, y, z))), (mass, (INDEX[f"right_{name}"], (x, -y, z)))]
    return masses


def mirrored(joints: Array) -> Array:
    """Joint angles or speeds [..., 29] as a mirror shows them."""
    reflection: Array = MIRROR_SIGN * joints[..., MIRROR_ORDER]
    return reflection
