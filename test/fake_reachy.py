"""A link to a Reachy Mini that goes where it is told, with no daemon, thread or clock."""

from reachy_bridge.robot.driver import Reading
from reachy_bridge.robot.pose import NEUTRAL


class FakeLink:
    """Set `now` before each `stream`. `sent` counts the targets."""

    def __init__(self):
        self.pose, self.now, self.sent = NEUTRAL.copy(), 0.0, 0
        self.obstacle, self.app, self.is_stuck = "", "", False

    @property
    def reading(self):
        return Reading(self.now, self.pose)

    def send(self, pose):
        self.sent += 1
        self.pose = self.pose if self.is_stuck else pose

    def wake(self):
        pass

    def close(self):
        pass
