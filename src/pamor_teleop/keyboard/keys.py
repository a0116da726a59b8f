"""What the keys of a terminal mean. Importing this needs ROS."""

import re

from pamor_core.affect.point import Affect, Mood, checked_mood
from pamor_core.motion.actions import STAND
from pamor_teleop.controls import Controls, Lease
from pamor_teleop.prompts import command_for

STEP = 0.2
SETTLED_SECONDS = 1.0  # after this the eased target has caught up with the last key
_ACTIONS = (STAND, "wave", "clap", "bow", "dance", "punch", "cheer", "walk", "walk backward")
ACTION_KEYS = dict(zip("123456789", _ACTIONS, strict=True))
REQUEST_KEYS = {" ": "hold", "X": "damp", "u": "stand", "e": "engage", "r": "reset", "c": "record"}
_ARROWS = {"A": (0, STEP), "B": (0, -STEP), "C": (STEP, 0), "D": (-STEP, 0)}
_DOMINANCE_KEYS = {"+": STEP, "=": STEP, "-": -STEP}
# An escape sequence is one key, so that F3, which ends in R, is not R.
_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|\x1b[!-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b([\[O][0-9;]*)?\Z")

HELP = f"""\
arrows  affect: right is pleasant, up is aroused; + commands and - yields; 0 is neutral
{"  ".join(f"{key} {action}" for key, action in ACTION_KEYS.items())}
SPACE   STOP: hold, and keep balance
X       DAMP: emergency stop, which drops the robot
u stand up   e engage   r reset a fault   c save a recording   R release Unitree's controller   q quit
"""
RELEASE_QUESTION = "Release drops a standing robot. Is it hoisted? Press y if so."


class Keyboard:
    def __init__(self, controls: Controls, lease: Lease) -> None:
        self.asking = False  # whether RELEASE_QUESTION awaits its answer
        self.quit = False
        self._controls, self._lease = controls, lease
        self._unread = ""
        self._affect, self._affect_at = Mood(), -SETTLED_SECONDS

    def type(self, typed: str, now: float, in_force: Affect | Mood | None) -> None:
        """The arrow keys step from the affect `in_force`, whoever commanded it."""
        if in_force is not None and now - self._affect_at >= SETTLED_SECONDS:
            self._affect = Mood(*in_force)
        typed = self._unread + typed
        end = unfinished.start() if (unfinished := _UNFINISHED.search(typed)) else len(typed)
        self._unread = typed[end:]
        for key in _KEY.findall(typed[:end]):
            self._press(key, now)

    def _press(self, key: str, now: float) -> None:
        asked, self.asking = self.asking, key == "R"
        if asked and key == "y":
            self._controls.call_tracker("release")
        elif key in REQUEST_KEYS:
            self._controls.call_tracker(REQUEST_KEYS[key])
        elif key in ACTION_KEYS:
            self._lease.send(command_for(ACTION_KEYS[key]))
        elif key == "0":
            self._send(Mood(), now)
        elif len(key) == len("\x1b[A") and key[-1] in _ARROWS:
            self._step(now, *_ARROWS[key[-1]])
        elif key in _DOMINANCE_KEYS:
            self._step(now, 0, 0, _DOMINANCE_KEYS[key])
        elif key in ("q", "\x04"):
            self.quit = True

    def _step(self, now: float, *steps: float) -> None:
        self._send(checked_mood(*(value + step for value, step in zip(self._affect, Mood(*steps), strict=True))), now)

    def _send(self, mood: Mood, now: float) -> None:
        self._affect, self._affect_at = mood, now
        self._controls.affect(mood if mood.dominance else mood.affect)
