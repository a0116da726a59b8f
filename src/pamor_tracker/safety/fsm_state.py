"""The state of Unitree's built-in controller, and whether it then accepts commands for the arms and for walking.

The ids are from Unitree's developer guide, and from g1_arm_action_error.hpp in unitree_sdk2.
"""

from typing import NamedTuple

LOCKED_STANCE = 4  # stiff, with no balance; Unitree advises it for trying the arms on a hoist
WALKING_IDS = (500, 501)  # with one joint in the waist, and with three
RUNNING_IDS = (801, 802)  # the second from motion control 8.6 on
RESTING_MODES = (0, 3)  # 1 is moving
HOW_TO_WALK = "R1+X on Unitree's remote, or R1+Y with a free waist"


class FsmState(NamedTuple):
    id: int
    mode: int | None = None  # it matters only with `RUNNING_IDS`

    @property
    def lends_arms(self) -> bool:
        is_resting_from_a_run = self.id in RUNNING_IDS and self.mode in RESTING_MODES
        return self.walks or self.id == LOCKED_STANCE or is_resting_from_a_run

    @property
    def walks(self) -> bool:
        """Whether it can walk while we have the arms."""
        return self.id in WALKING_IDS

    def __str__(self) -> str:
        return f"FSM id {self.id}, mode {self.mode}" if self.id in RUNNING_IDS else f"FSM id {self.id}"
