"""The parameters of the `g1_sim` node."""

from dataclasses import dataclass

from pamor_core.robot.body import HAND_MASSES
from pamor_core.settings import Settings, setting
from pamor_tracker.settings import DOMAINS

RANGES = {
    "delay": (0.0, 1.0),
    "loss": (0.0, 1.0),
    "noise": (0.0, 10.0),
    "imu_bias": (0.0, 0.5),
    "payload": (0.0, 30.0),
    "friction": (0.01, 3.0),
    "push": (0.0, 10.0),
    "push_period": (0.1, 3600.0),
    "stiffness": (0.1, 2.0),
    "slope": (0.0, 0.35),
    "uphill": (-6.3, 6.3),
    "mat": (0.0, 0.1),
    "zero_offset": (0.0, 0.2),
    "dry_friction": (0.0, 5.0),
    "armature": (0.5, 5.0),
    "mass_shift": (0.0, 0.2),
    "hand_mass": (0.0, 3.0),
    "gyro_bias": (0.0, 0.5),
    "rope_load": (0.0, 0.9),
    "mode_machine": (0, 255),
}


@dataclass(frozen=True)
class TwinSettings(Settings):
    dds_domain: int = setting(1, "The DDS domain on loopback, which ROS must not share", DOMAINS)
    mjcf: str = setting("", "A G1 scene in place of MuJoCo Menagerie's")
    hands: str = setting("rubber", "The robot's hands. Dex3 hands stand in for Inspire's", choices=tuple(HAND_MASSES))
    fixed_base: bool = setting(False, "Fix the pelvis, to stand in for Unitree's controller in arms-only mode")
    builtin_controller: bool = setting(False, "Begin under Unitree's controller, to rehearse the release")
    state_rate: float = setting(200.0, "How often the state is sent, in Hz", (50.0, 1000.0))
    patience: float = setting(3.0, "How long time stands still for a late command, in s", (0.0, 60.0))
    hoist_after: float = setting(
        5.0, "How long a fallen robot lies until it is hoisted, in s; 0 is for ever", (0.0, 3600.0)
    )
    delay: float = setting(0.0, "From a command to its torque, in s", RANGES["delay"])
    loss: float = setting(0.0, "The share of commands that never arrive", RANGES["loss"])
    noise: float = setting(0.0, "The scale of sensor noise; 1 is what the policy is tested with", RANGES["noise"])
    imu_bias: float = setting(0.0, "A constant error in tilt, in rad", RANGES["imu_bias"])
    payload: float = setting(0.0, "Mass added to the torso, in kg", RANGES["payload"])
    friction: float = setting(1.0, "The floor's friction coefficient", RANGES["friction"])
    push: float = setting(0.0, "The speed that a push adds, in m/s", RANGES["push"])
    push_period: float = setting(3.0, "The time between pushes, in s", RANGES["push_period"])
    stiffness: float = setting(1.0, "The share of the commanded stiffness that the motors deliver", RANGES["stiffness"])
    seed: int = setting(0, "Seeds whatever is random in the conditions", (0, 2**31 - 1))
    mode_machine: int = setting(5, "The variant, with its motors and joints", RANGES["mode_machine"])
    send_crc: bool = setting(True, "Give each state a CRC, which unitree_mujoco does not")
    send_tick: bool = setting(True, "Give each state a tick, which unitree_mujoco does not")
    torque_on_command: bool = setting(False, "Compute torque only when a command arrives, as unitree_mujoco does")
    rope_length: float = setting(
        -1.0, "Hang on an elastic rope this long, in m, from 3 m up; below 0, on a rigid hoist", (-1.0, 100.0)
    )
    fsm_id: int = setting(501, "The state that Unitree's controller reports; 1 is damping", (0, 9999))
    slope: float = setting(0.0, "The floor's slope, in rad", RANGES["slope"])
    uphill: float = setting(0.0, "The way that the floor rises, in rad to the left of ahead", RANGES["uphill"])
    mat: float = setting(0.0, "The time constant of a soft floor, in s; 0 is the hard floor", RANGES["mat"])
    zero_offset: float = setting(0.0, "How far every joint's zero is off, in rad", RANGES["zero_offset"])
    dry_friction: float = setting(0.0, "Friction added to every joint, in N m", RANGES["dry_friction"])
    armature: float = setting(1.0, "The scale of the motors' inertia", RANGES["armature"])
    mass_shift: float = setting(0.0, "How far the torso's centre of mass is moved, in m", RANGES["mass_shift"])
    hand_mass: float = setting(0.0, "Mass added to each hand, in kg", RANGES["hand_mass"])
    gyro_bias: float = setting(0.0, "A constant error of the gyro, in rad/s", RANGES["gyro_bias"])
    rope_load: float = setting(0.0, "The share of the weight that a rope carries", RANGES["rope_load"])
