"""The tracker's own controller on the twin's own physics, in one process and as fast as it will go."""

from collections import deque
from pathlib import Path

from pamor_core.affect.meter import AffectMeter
from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.limits import MotionLimits
from pamor_core.motion.window import Window
from pamor_core.robot.odometry import Odometry
from pamor_core.robot.states import State
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.modes import WholeBody
from pamor_tracker.control.odometry import LegOdometry
from pamor_tracker.control.robot import CONTROL_PERIOD, RobotState
from pamor_tracker.policies.policy import Policy, load_policy
from pamor_tracker.settings import TrackerSettings
from pamor_tracker.sim.physics import IDEAL, Conditions, Physics
from pamor_tracker.sim.twin import Twin

SETTLING_STEPS = 25
_MAX_START_STEPS = 500


class SimulatedRobot:
    """At time 0 the robot has been through the start-up, and stands on its own in the state `tracking`.

    `refusals` lists why windows were not followed. After one, or a gap, `resets` rises and the stream must begin
    again at a stand, as on ROS.
    """

    def __init__(
        self,
        conditions: Conditions = IDEAL,
        seed: int = 0,
        generator_model: str | Path | None = None,
        policy: Policy | None = None,
        physics: Physics | None = None,
        limits: MotionLimits | None = None,
    ) -> None:
        self.meter = AffectMeter(generator_model)
        self.twin = Twin(physics or Physics(conditions, seed))
        settings = TrackerSettings(hardware=False, auto_engage=True)
        self.controller = Controller(settings, WholeBody(policy or load_policy()))
        self.controller.guard.limits = limits or settings
        self.refusals: list[str] = []
        self._steps = 0
        self._odometry, self._sensed = LegOdometry(), deque[tuple[float, RobotState]](maxlen=_MAX_START_STEPS)
        while self.controller.state is not State.TRACKING and self._steps < _MAX_START_STEPS:
            self._advance()
            self.controller.admit()
        for _ in range(SETTLING_STEPS):
            self._advance()
        self._first_step = self._steps

    @property
    def now(self) -> float:
        return (self._steps - self._first_step) * CONTROL_PERIOD

    @property
    def qpos(self) -> Array:
        """The robot's true pose."""
        return self.twin.physics.qpos

    @property
    def odometry(self) -> Odometry:
        """What `odom` would say."""
        if self._sensed:
            self._odometry.update(self._sensed)
            self._sensed.clear()
        return self._odometry.odometry

    @property
    def fell(self) -> bool:
        """Whether it has fallen, or has been damped for a fault and soon will."""
        return self.twin.falls > 0 or self.controller.state is not State.TRACKING

    @property
    def resets(self) -> int:
        return self.controller.playout.resets

    def send(self, window: Window) -> None:
        """The window arrives now."""
        try:
            self.controller.receive(window, self._steps * CONTROL_PERIOD)
        except PamorError as error:
            self.refusals.append(str(error))

    def set_action(self, name: str) -> None:
        self.meter.set_action(name)

    def executed(self) -> Mood | None:
        """What `affect/executed` would say."""
        return self.meter.read_mood()

    def step(self) -> None:
        """Advance by one control period."""
        self._advance()
        robot = self.controller.health.robot
        assert robot
        self.meter.push(self.now, robot.quaternion, robot.q)
        self._sensed.append((self.now, robot))

    def _advance(self) -> None:
        if command := self.controller.step(self._steps * CONTROL_PERIOD, self.twin.physics.state()):
            self.twin.obey(command)
        self.twin.step(CONTROL_PERIOD)
        self._steps += 1
