"""How the simulated world and robot differ from the ideal, and what that does to MuJoCo's model and to the sensors.

A slope tilts gravity and not the floor. So a pose is always in the floor's frame, and z is always a height above it.
"""

import math
from dataclasses import dataclass

import mujoco
import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.robot import body, rotations
from pamor_tracker.safety import variants
from pamor_tracker.sim.settings import RANGES as RANGES

MAT_IMPEDANCE = (0.5, 0.95, 0.01)  # MuJoCo's `solimp`: soft at first touch, and firm after 1 cm
LOCKED_PLAY = 1e-4  # rad that a missing joint may turn
_HIPS = np.array(["hip" in name for name in body.JOINT_NAMES])


@dataclass(frozen=True)
class Conditions:
    """How the world differs from the ideal. Whatever is random is drawn from the simulation's seed."""

    delay: float = 0.0  # s from a command to its torque, rounded to the time step
    loss: float = 0.0  # share of commands that never arrive
    noise: float = 0.0  # scale of the sensor noise
    imu_bias: float = 0.0  # rad of constant tilt error, in a random direction
    payload: float = 0.0  # kg at the torso's centre of mass
    friction: float = 1.0  # of the floor
    push: float = 0.0  # m/s added to the robot's velocity, in a random horizontal direction
    push_period: float = 3.0  # s
    stiffness: float = 1.0  # share of the commanded kp that the motors deliver
    slope: float = 0.0  # rad between the floor and the level
    uphill: float = 0.0  # rad from the x axis to the way that the floor rises; 0 is ahead, and pi / 2 to the left
    mat: float = 0.0  # s: the time constant of a soft floor, MuJoCo's `solref`; 0 is the hard floor
    zero_offset: float = 0.0  # rad by which every joint's zero is off, each in a random direction
    dry_friction: float = 0.0  # N m added to every joint
    armature: float = 1.0  # scale of the motors' inertia
    mass_shift: float = 0.0  # m by which the torso's centre of mass is moved, in a random horizontal direction
    hand_mass: float = 0.0  # kg added to each hand
    gyro_bias: float = 0.0  # rad/s, about a random axis
    rope_load: float = 0.0  # share of the robot's weight that a rope carries, straight up from the torso
    mode_machine: int = variants.MODELLED  # the variant, which sets the hips' gearing, the torques and the joints

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= (value := getattr(self, name)) <= high:
                raise PamorError(f"{name} must be from {low:g} to {high:g}, not {value}")
        if self.mode_machine != int(self.mode_machine):
            raise PamorError(f"mode_machine must be a whole number, not {self.mode_machine}")

    @property
    def floor(self) -> Array:
        """The quaternion from the floor's frame to a level one."""
        axis = np.array([math.sin(self.uphill), -math.cos(self.uphill), 0])
        return np.array([math.cos(self.slope / 2), *math.sin(self.slope / 2) * axis])


IDEAL = Conditions()


@dataclass(frozen=True)
class SensorFrames:
    """What lies between MuJoCo's state and sensors that are free of noise, for one robot or a batch."""

    levelling: Array  # [4, 4]; it takes a quaternion from the floor's frame to a level one
    zeros: Array  # rad that each encoder reads too much
    gyro_bias: Array  # rad/s

    @classmethod
    def draw(cls, conditions: Conditions, rng: np.random.Generator) -> "SensorFrames":
        w, x, y, z = conditions.floor
        levelling = np.array([[w, -x, -y, -z], [x, w, -z, y], [y, z, w, -x], [z, -y, x, w]])
        signs, axis = rng.choice((-1.0, 1.0), body.JOINT_COUNT), rng.standard_normal(3)
        return cls(levelling, conditions.zero_offset * signs, conditions.gyro_bias * axis / np.linalg.norm(axis))

    def level(self, quaternion: Array) -> Array:
        """An attitude [..., 4] against the floor, as one against the level."""
        levelled: Array = (self.levelling @ quaternion[..., None])[..., 0]
        return levelled

    def read(self, qpos: Array, qvel: Array) -> tuple[Array, Array]:
        """Copies of MuJoCo's qpos [..., 36] and qvel [..., 35], as the sensors have them."""
        qpos, qvel = qpos.copy(), qvel.copy()
        qpos[..., body.QUATERNION] = self.level(qpos[..., body.QUATERNION])
        qpos[..., body.ANGLES] += self.zeros
        qvel[..., 3:6] += self.gyro_bias
        return qpos, qvel


def impose(conditions: Conditions, model: mujoco.MjModel, ideal: mujoco.MjModel, rng: np.random.Generator) -> None:
    """Make `model`, a copy of `ideal` that may have been altered before, that of these conditions."""
    _lay_floor(conditions, model, ideal)
    _fit_motors(conditions, model, ideal)
    _load(conditions, model, ideal, rng)


def _lay_floor(conditions: Conditions, model: mujoco.MjModel, ideal: mujoco.MjModel) -> None:
    model.opt.gravity = rotations.to_matrix(conditions.floor).T @ ideal.opt.gravity
    model.geom_friction[:, 0] = model.pair_friction[:, :2] = conditions.friction
    model.geom_solref, model.geom_solimp, model.geom_priority = (
        ideal.geom_solref,
        ideal.geom_solimp,
        ideal.geom_priority,
    )
    model.pair_solref, model.pair_solimp = ideal.pair_solref, ideal.pair_solimp
    if conditions.mat:  # a scene's contacts come from listed pairs or from its geoms, so both are softened
        floor = model.geom_type == mujoco.mjtGeom.mjGEOM_PLANE
        pairs = floor[model.pair_geom1] | floor[model.pair_geom2]
        model.geom_solref[floor] = model.pair_solref[pairs] = conditions.mat, 1
        model.geom_solimp[floor, :3] = model.pair_solimp[pairs, :3] = MAT_IMPEDANCE
        model.geom_priority[floor] = ideal.geom_priority.max() + 1


def _fit_motors(conditions: Conditions, model: mujoco.MjModel, ideal: mujoco.MjModel) -> None:
    torque, joints = variants.torque_limit(conditions.mode_machine), slice(-body.JOINT_COUNT, None)
    model.actuator_forcerange = model.jnt_actfrcrange[joints] = np.c_[-torque, torque]
    armature = body.ARMATURE.copy()
    gearings = dict(zip(body.TORQUE_LIMIT[_HIPS], body.ARMATURE[_HIPS], strict=True))  # one motor, in two gearings
    armature[_HIPS] = [gearings[limit] for limit in torque[_HIPS]]
    model.dof_armature[joints] = conditions.armature * armature
    model.dof_frictionloss[joints] = ideal.dof_frictionloss[joints] + conditions.dry_friction
    missing = np.array(variants.missing_joints(conditions.mode_machine), int) - body.JOINT_COUNT
    model.jnt_range, model.jnt_solimp, model.actuator_gear = ideal.jnt_range, ideal.jnt_solimp, ideal.actuator_gear
    model.jnt_range[missing] = -LOCKED_PLAY, LOCKED_PLAY
    model.jnt_solimp[missing, :2], model.actuator_gear[missing] = 0.9999, 0


def _load(conditions: Conditions, model: mujoco.MjModel, ideal: mujoco.MjModel, rng: np.random.Generator) -> None:
    model.body_mass, model.body_ipos = ideal.body_mass, ideal.body_ipos
    torso = model.joint("waist_pitch_joint").bodyid[0]
    model.body_mass[torso] += conditions.payload
    model.body_ipos[torso, :2] += rotations.turn(np.array([conditions.mass_shift, 0]), rng.uniform(-np.pi, np.pi))
    for joint, place in (body.KEYPOINTS["left_hand"], body.KEYPOINTS["right_hand"]):
        hand = model.joint(body.JOINT_NAMES[joint]).bodyid[0]
        model.body_mass[hand] += conditions.hand_mass
        model.body_ipos[hand] += conditions.hand_mass / model.body_mass[hand] * (place - model.body_ipos[hand])
