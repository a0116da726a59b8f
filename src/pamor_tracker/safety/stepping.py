"""Whether a robot that should stand keeps stepping, as it may on a floor that the policy cannot cope with.

A step shows as a quick change in the height of one foot over the other. A slope or a wrong zero shifts that height
for good, and so does not count.
"""

from pamor_core.robot.feet import foot_poses, is_planted
from pamor_tracker.control.robot import CONTROL_PERIOD, RobotState
from pamor_tracker.reference.sample import Reference

LIFT = 0.01  # m
QUICK, SLOW = 0.5, 0.04  # each reading's share in the two running averages
SETTLING = 0.5  # s in which the robot may finish a gait that the reference has finished
LASTING = 1.0  # s from the first step to the latest; it takes less to catch a push
PAUSE = 3.0  # s without a step, after which the robot stands again
MESSAGE = (
    "The robot should stand but keeps stepping, and a hold will not stop that. "
    "Take its weight on the hoist, and check the floor, the load and the joints' zeros"
)
REFUSAL = "The robot cannot stand still here, so it takes no motion that lifts a foot"


class SteppingMonitor:
    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._seconds = self._quick = self._slow = 0.0  # the time is that since the reference came to a stand
        self._first_step = self._last_step = -PAUSE

    def observe(self, robot: RobotState, reference: Reference) -> None:
        """Call it each control step in which our policy keeps the balance."""
        if not is_planted(reference.qpos):
            self.restart()
            return
        left, right = foot_poses(robot.quaternion, robot.q)
        self._seconds += CONTROL_PERIOD
        self._quick += QUICK * (left.height - right.height - self._quick)
        self._slow += (SLOW if self._seconds > SETTLING else QUICK) * (self._quick - self._slow)
        if self._seconds > SETTLING and abs(self._quick - self._slow) > LIFT:
            if self._seconds - self._last_step > PAUSE:
                self._first_step = self._seconds
            self._last_step = self._seconds

    @property
    def keeps_stepping(self) -> bool:
        return self._last_step - self._first_step >= LASTING and self._seconds - self._last_step <= PAUSE
