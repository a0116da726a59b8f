"""What the console says about the robot, where the nodes' own words would mislead an operator."""

import re

from pamor_core.robot.states import State

_NEXT_STEP: dict[str, str] = {
    State.WAITING: "wait until the robot is heard",
    State.PASSIVE: "press Stand up, then Engage",
    State.STANDING: "wait until it has stood up, then press Engage",
    State.READY: "press Engage",
    State.HOLDING: "press Engage",
    State.DAMPING: "press Stand up, then Engage",
    State.FAULT: "press Reset, Stand up, then Engage",
}
_ENGAGE_FIRST = re.compile(r"(?<=the tracker is )(\w+): engage it first")
# Not in `waiting` or `standing`: there the robot may be moving, and a hold cannot stop it.
_AT_REST = (State.HOLDING, State.READY, State.PASSIVE, State.DAMPING, State.FAULT)
_NOTHING_TO_HOLD = re.compile(rf"Cannot hold in the state ({'|'.join(_AT_REST)})\b.*")


def for_operator(notice: str, state: str | None, is_simulated: bool) -> str:
    """A node's notice in terms of the console's buttons. `state` is the tracker's."""
    if _NOTHING_TO_HOLD.fullmatch(notice):
        return "Already stopped"
    if is_simulated:  # only the simulator has a hoist that works by itself
        notice = notice.replace("Hoist it", f"The simulator lifts it in a few seconds; then {_next_step(state)}")
    return _ENGAGE_FIRST.sub(lambda found: f"{found[1]}: {_next_step(found[1])}", notice)


def _next_step(state: str | None) -> str:
    return _NEXT_STEP.get(state or "", "engage it")
