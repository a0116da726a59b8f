"""The G1 in MuJoCo, behind the real robot's interface, in conditions as harsh as asked for."""

import copy
import math
from collections import deque
from dataclasses import replace
from functools import cache
from pathlib import Path

import mujoco
import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.files import g1_mjcf
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.robot import CONTROL_PERIOD, Command, RobotState
from pamor_tracker.sim.conditions import IDEAL as IDEAL
from pamor_tracker.sim.conditions import Conditions as Conditions
from pamor_tracker.sim.conditions import SensorFrames, impose

TIMESTEP = 0.005  # s
FALLEN_HEIGHT = 0.3  # m, of the pelvis
FALLEN_TILT = 1.2  # rad, of the pelvis
HOIST = 0.005  # m between the soles and the floor while the robot is supported
ROPE_ANCHOR = np.array([0.0, 0.0, 3.0])  # m; the rope is that of unitree_mujoco, but cannot push
ROPE_STIFFNESS, ROPE_DAMPING = 200.0, 100.0  # N/m and N s/m
# Standard deviations at `noise=1`.
TILT_NOISE, GYRO_NOISE, ANGLE_NOISE, SPEED_NOISE = 0.01, 0.05, 0.005, 0.2
ACCELERATION_NOISE = 0.2
ACCELERATION_STEPS = 4  # over which the accelerometer averages
LINEAR, ANGULAR, SPEEDS = slice(0, 3), slice(3, 6), slice(6, None)  # parts of MuJoCo's qvel


def g1_scene(hands: str = "rubber") -> Path:
    """MuJoCo Menagerie's scene. It has Dex3 hands and none of Inspire's, so those stand in for both."""
    return g1_mjcf().with_name("scene_mjx.xml" if hands == "rubber" else "scene_with_hands.xml")


def g1_model(mjcf: str | Path | None = None, visuals: bool = True) -> mujoco.MjModel:
    """A G1 scene with the real robot's motors. Without `visuals` it moves alike, and loads far faster and smaller."""
    path = Path(mjcf or g1_scene())
    try:
        spec = mujoco.MjSpec.from_file(str(path))
        for element in (*spec.keys, *spec.sensors, *spec.actuators):
            spec.delete(element)
        for finger in [joint for joint in spec.joints if "_hand_" in joint.name]:
            spec.delete(finger)  # nothing here drives the fingers, so they stay open
        joints = [joint for joint in spec.joints if joint.type != mujoco.mjtJoint.mjJNT_FREE]
        if tuple(joint.name for joint in joints) != body.JOINT_NAMES or len(spec.joints) != body.JOINT_COUNT + 1:
            raise PamorError(f"{path} must have one free joint and the G1's 29 joints in SDK order")
        if not visuals:
            _remove_visuals(spec)
        for joint, armature, torque in zip(joints, body.ARMATURE, body.TORQUE_LIMIT, strict=True):
            joint.armature = armature
            motor = spec.add_actuator(name=joint.name, target=joint.name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
            motor.biastype, motor.forcerange = mujoco.mjtBias.mjBIAS_AFFINE, (-torque, torque)
            motor.gainprm[0], motor.biasprm[:3], motor.ctrllimited = 0, 0, False
        hoist = spec.add_equality(name="hoist", type=mujoco.mjtEq.mjEQ_WELD, objtype=mujoco.mjtObj.mjOBJ_BODY)
        hoist.name1, hoist.name2, hoist.active = "world", spec.joints[0].parent.name, False
        hoist.solref, hoist.solimp[:2] = (2 * TIMESTEP, 1), 0.999
        spec.option.timestep, spec.option.integrator = TIMESTEP, mujoco.mjtIntegrator.mjINT_IMPLICITFAST
        return spec.compile()
    except ValueError as error:
        raise PamorError(f"Cannot load the MJCF file {path}: {error}") from error


def _remove_visuals(spec: mujoco.MjSpec) -> None:
    paired = {name for pair in spec.pairs for name in (pair.geomname1, pair.geomname2)}
    for geom in spec.geoms:
        geom.material = ""
        if geom.meshname and not (geom.contype or geom.conaffinity or geom.name in paired):
            spec.delete(geom)
    used = {geom.meshname for geom in spec.geoms}
    unused = [mesh for mesh in spec.meshes if (mesh.name or Path(mesh.file).stem) not in used]
    for element in (*unused, *spec.materials, *spec.textures):
        spec.delete(element)


@cache
def _bare_model(mjcf: str | Path | None) -> mujoco.MjModel:
    return g1_model(mjcf, visuals=False)


def sense(qpos: Array, qvel: Array, noise: Array | float, tilt_bias: Array, rng: np.random.Generator) -> RobotState:
    """What the sensors make of MuJoCo's state [..., 36] and [..., 35]. `tilt_bias` [..., 2] is in roll and pitch."""

    def noisy(values: Array, deviation: float) -> Array:
        return values + noise * deviation * rng.standard_normal(values.shape)

    angles = rotations.to_euler(qpos[..., body.QUATERNION])
    angles[..., :2] = noisy(angles[..., :2] + tilt_bias, TILT_NOISE)
    return RobotState(
        rotations.from_euler(angles),
        noisy(qvel[..., ANGULAR], GYRO_NOISE),
        noisy(qpos[..., body.ANGLES], ANGLE_NOISE),
        noisy(qvel[..., SPEEDS], SPEED_NOISE),
    )


def has_fallen(qpos: Array) -> Array:
    """For qpos [..., 36]: whether the pelvis is near the floor or far from upright."""
    _, x, y, _ = qpos[..., body.QUATERNION].T
    uprightness = 1 - 2 * (x * x + y * y).T
    fallen: Array = (qpos[..., 2] < FALLEN_HEIGHT) | (uprightness < math.cos(FALLEN_TILT))
    return fallen


class Physics:
    """One robot. It starts standing, limp and unsupported, and keeps its last command as the firmware is assumed to.

    With `fixed_base`, the support never lets go. With a `rope_length` in m, an elastic rope takes the place of the
    rigid hoist: at 0 the robot hangs in the air, at 0.6 its feet reach the floor, and from 2.3 the rope is slack.
    That attribute may be changed at any time.
    """

    def __init__(
        self,
        conditions: Conditions = IDEAL,
        seed: int = 0,
        mjcf: str | Path | None = None,
        fixed_base: bool = False,
        rope_length: float | None = None,
    ) -> None:
        self._ideal = _bare_model(mjcf)
        self.model = copy.copy(self._ideal)
        self.data = mujoco.MjData(self.model)
        self._fixed_base, self.rope_length = fixed_base, rope_length
        self._torso = int(self.model.joint("waist_pitch_joint").bodyid[0])
        self._hoist = self.model.equality("hoist").id
        # Separate streams, so that one seed gives the same pushes however often the robot is read or commanded.
        streams = np.random.default_rng(seed).spawn(5)
        self._world_rng, self._sensor_rng, self._link_rng, self._build_rng, self._accelerometer_rng = streams
        self._arriving: deque[tuple[int, Command]] = deque()
        self.reset(conditions=conditions)

    def reset(
        self, qpos: Array = kinematics.STANDING, qvel: Array | None = None, conditions: Conditions | None = None
    ) -> None:
        """Start again at time 0, limp, in that pose and optionally in new conditions."""
        if conditions is not None:
            self._impose(conditions)
        mujoco.mj_resetData(self.model, self.data)
        self.data.qpos[:] = self._plumb(qpos)
        if qvel is not None:
            self.data.qvel[:] = qvel
        self.data.xfrc_applied[self._torso, :3] = self._lift
        self._steps, self.fell = 0, False
        self._arriving.clear()
        self._past_velocities = deque([self.data.qvel[LINEAR].copy()], ACCELERATION_STEPS)
        self.drive(Command(qpos[body.ANGLES], np.zeros(body.JOINT_COUNT), np.zeros(body.JOINT_COUNT)))
        self.support(False)

    def _impose(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self.tilt_bias = conditions.imu_bias * self._direction()
        self.sensor_frames = SensorFrames.draw(conditions, self._build_rng)
        impose(conditions, self.model, self._ideal, self._build_rng)
        mujoco.mj_setConst(self.model, self.data)
        self._lift = -conditions.rope_load * mujoco.mj_getTotalmass(self.model) * self.model.opt.gravity

    def _direction(self) -> Array:
        return rotations.turn(np.array([1.0, 0.0]), self._world_rng.uniform(-np.pi, np.pi))

    @property
    def time(self) -> float:
        return self._steps * TIMESTEP

    @property
    def qpos(self) -> Array:
        """The true pose [36] in the floor's frame, which no controller may read."""
        return np.array(self.data.qpos)

    @property
    def supported(self) -> bool:
        return bool(self.data.eq_active[self._hoist])

    def support(self, on: bool) -> None:
        """Hold the pelvis upright where it is, at standing height, as a hoist does; or let it go."""
        on = self._fixed_base or (on and self.rope_length is None)
        if on and not self.supported:
            heading = rotations.to_euler(self.data.qpos[body.QUATERNION]) * (0, 0, 1)
            pose = np.r_[self.data.qpos[:2], kinematics.STANDING[2] + HOIST, rotations.from_euler(heading)]
            pose = self._plumb(np.r_[pose, body.DEFAULT_POSE])[: len(pose)]
            weld = (0, 0, 0, *pose, 1)  # anchor, pose in the world, weight of the rotation
            self.model.eq_data[self._hoist, : len(weld)] = weld
            self.data.qpos[: len(pose)], self.data.qvel[: SPEEDS.start] = pose, 0
            self.fell = False
        self.data.eq_active[self._hoist] = on

    def _plumb(self, qpos: Array) -> Array:
        """A pose for a level floor, turned to stand as upright on the slope, with its lowest sole as high as before."""
        if not self.conditions.slope:
            return qpos
        turned = qpos.copy()
        turned[body.QUATERNION] = self.sensor_frames.levelling.T @ qpos[body.QUATERNION]
        turned[2] += kinematics.grounded(turned)[2] - kinematics.grounded(qpos)[2]
        return turned

    def apply(self, command: Command) -> None:
        """Send a command over the link, which may delay or lose it."""
        if self._link_rng.random() >= self.conditions.loss:
            self._arriving.append((self._steps + round(self.conditions.delay / TIMESTEP), command))

    def drive(self, command: Command) -> None:
        """Give the motors a command at once."""
        kp = self.conditions.stiffness * command.kp
        self.data.ctrl[:] = command.q - self.sensor_frames.zeros
        self.model.actuator_gainprm[:, 0] = kp
        self.model.actuator_biasprm[:, 1] = -kp
        self.model.actuator_biasprm[:, 2] = -command.kd

    def push(self, speed: float) -> None:
        """Shove the robot by `speed` m/s in a random horizontal direction."""
        self.data.qvel[:2] += speed * self._direction()

    def rope_force(self) -> Array:
        """The rope's pull on the torso [3], in N in the world frame."""
        if self.rope_length is None:
            return np.array(self._lift)
        span = ROPE_ANCHOR - self.data.qpos[body.POSITION]
        distance = math.hypot(*span)
        stretch, direction = distance - self.rope_length, span / distance
        tension = ROPE_STIFFNESS * stretch - ROPE_DAMPING * (self.data.qvel[LINEAR] @ direction)
        force: Array = self._lift + direction * (max(tension, 0.0) if stretch > 0 else 0.0)
        return force

    def step(self, seconds: float = CONTROL_PERIOD) -> None:
        """Advance by whole time steps. `fell` stays set until a reset, or until the robot is hoisted."""
        push_steps = round(self.conditions.push_period / TIMESTEP)
        for _ in range(round(seconds / TIMESTEP)):
            while self._arriving and self._arriving[0][0] <= self._steps:
                self.drive(self._arriving.popleft()[1])
            self.data.xfrc_applied[self._torso, :3] = self.rope_force()
            self._past_velocities.append(self.data.qvel[LINEAR].copy())
            mujoco.mj_step(self.model, self.data)
            self._steps += 1
            if self._steps % push_steps == 0 and not self.supported:
                self.push(self.conditions.push)
        self.fell = self.fell or bool(has_fallen(self.data.qpos))

    def state(self) -> RobotState:
        """What the robot reports now."""
        qpos, qvel = self.sensor_frames.read(self.data.qpos, self.data.qvel)
        seen = sense(qpos, qvel, self.conditions.noise, self.tilt_bias, self._sensor_rng)
        torque, tick = np.array(self.data.actuator_force), 1 + round(1000 * self.time)
        variant = int(self.conditions.mode_machine)
        return replace(seen, torque=torque, tick=tick, mode_machine=variant, acceleration=self._felt_acceleration())

    def _felt_acceleration(self) -> Array:
        change = self.data.qvel[LINEAR] - self._past_velocities[0]
        felt = change / (ACCELERATION_STEPS * TIMESTEP) - self.model.opt.gravity
        noise = self.conditions.noise * ACCELERATION_NOISE * self._accelerometer_rng.standard_normal(3)
        return felt @ rotations.to_matrix(self.data.qpos[body.QUATERNION]) + noise
