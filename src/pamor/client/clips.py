"""A user's motion as a command to play it, once it has passed the checks that can be made before sending."""

import warnings
from importlib.util import find_spec

from pamor_core.commands.commands import Play
from pamor_core.errors import PamorError
from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.motion import Motion


def checked_clip(motion: Motion, speed: float = 1.0, check: bool = True, name: str = "a clip") -> Play:
    """`speed` scales its tempo. `check=False` skips the rehearsal in MuJoCo, and never the limits."""
    if not isinstance(motion, Motion):
        raise PamorError(f"Only a Motion can be played, not {type(motion).__name__}: read a file with pamor.load")
    clip = PlayableClip.of(motion, speed)
    if check and find_spec("mujoco"):
        check_balance(clip)
    elif check:
        warnings.warn("MuJoCo is not installed, so the clip was not checked for a fall", stacklevel=2)
    return Play(clip.qpos.round(5).tolist(), name)


def check_balance(clip: PlayableClip) -> None:
    from pamor_offline.simulation.rehearse import rehearse

    if (run := rehearse(clip)).alarm:
        raise PamorError(
            f"The clip was not sent, as it failed {run.motion.seconds:.1f} s into a rehearsal in MuJoCo. {run.alarm}. "
            "A lower speed may help"
        )
