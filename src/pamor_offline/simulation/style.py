"""The manner of a clip, for any action: its mood, and how it carries the trunk and arms beyond what that mood does."""

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.affect.scales import mean_cues
from pamor_core.arrays import Array
from pamor_core.motion.actions import STAND
from pamor_core.motion.motion import Motion
from pamor_core.robot import body
from pamor_generator.model.carriage import LEAN_AND_ROLL, rehearsed
from pamor_generator.model.priors import Priors
from pamor_generator.plan import channels

_WALKING = 0.2  # m/s, at least
_OWN_ARMS = 0.2  # rad from the generator's arms, within which a clip is taken for the G1's own
_MOST_FRAMES = 2000  # of a clip, that its posture is taken from


class Style:
    """`mood` is the clip's. `offsets` [29] are the rad by which its posture differs from that mood's."""

    def __init__(self, clip: Motion, priors: Priors) -> None:
        cues, skills = mean_cues(clip), priors.repertoire.skills
        # Mood is relative to an action, or every walk would be aroused. A generated file names its own.
        action = clip.prompt if clip.prompt in skills else "walk" if _walks(clip) and "walk" in skills else None
        scale = skills[action].scale if action else priors.repertoire.absolute
        posture = _posture(clip.qpos[:: len(clip.qpos) // _MOST_FRAMES + 1])
        # People walk with their elbows closer than the G1 can, so on its walk's scale they would all be yielding.
        for dominance in (scale.mood(cues)[-1], priors.repertoire.absolute.mood(cues)[-1]):
            self.mood = Mood(*np.clip([*scale.affect(cues), dominance], -1, 1).tolist())
            # The arms hang alike in every action at a middling arousal. The calmest stand has a pose of its own.
            mood = self.mood if action else self.mood._replace(arousal=0.0)
            self.offsets = posture - _posture(rehearsed(priors, action or STAND, mood))
            if action == clip.prompt or np.abs(self.offsets[body.ARMS]).max() < _OWN_ARMS:
                break


def _walks(clip: Motion) -> bool:
    steps = np.diff(clip.qpos[:: round(clip.fps), :2], axis=0)  # a second apart, so that sway does not count
    return bool(np.linalg.norm(steps, axis=1).sum() > _WALKING * len(steps))


def _posture(qpos: Array) -> Array:
    """The median joints [29], with the whole lean and roll of the trunk put in the waist."""
    joints = qpos[:, body.ANGLES].copy()
    joints[:, LEAN_AND_ROLL] = channels.read_channels(qpos)[:, [channels.LEAN, channels.ROLL]]
    median: Array = np.median(joints, axis=0)
    return median
