"""What a trained model's own unsteadiness adds to arousal, measured so that it can be asked for that much less."""

from dataclasses import replace

import numpy as np
from rich.progress import track

from pamor_core.affect.cues import frame_cues
from pamor_core.motion.repertoire import SPEED_AROUSALS, Repertoire, Skill
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_generator.model.priors import Priors
from pamor_generator.model.stream import Stream

_VALENCES = (-0.7, 0.0, 0.7)
_SETTLING_WINDOWS, _MEASURED_WINDOWS = 5, 30
_LEAST_RISE = 0.05  # from one arousal to the next, so that the curve can be inverted


def calibrated(priors: Priors) -> Repertoire:
    """Gaits are left as they are: they move too much for it to count, and their speeds go by the priors' arousal."""
    skills = {
        name: skill if skill.steps else replace(skill, shown_arousals=shown_arousals(priors, skill))
        for name, skill in track(priors.repertoire.skills.items(), "Calibrating arousal")
    }
    return replace(priors.repertoire, skills=skills)


def shown_arousals(priors: Priors, skill: Skill) -> tuple[float, ...]:
    """What the action measures when the priors are given each of the `SPEED_AROUSALS`."""
    measured = [np.mean([_measured(priors, skill, v, a) for v in _VALENCES]) for a in SPEED_AROUSALS]
    falling = np.array(measured[::-1]) + _LEAST_RISE * np.arange(len(measured))
    return tuple((np.minimum.accumulate(falling) - _LEAST_RISE * np.arange(len(measured)))[::-1].tolist())


def _measured(priors: Priors, skill: Skill, valence: float, arousal: float) -> float:
    stream = Stream(priors, seed=round(1000 + 100 * arousal + 10 * valence))
    stream.perform(skill.action.name)
    stream.steer(np.array([valence, arousal]))
    windows = [stream.window(index * WINDOW_FRAMES / FPS) for index in range(_SETTLING_WINDOWS + _MEASURED_WINDOWS)]
    qpos = np.concatenate([window.qpos for window in windows[_SETTLING_WINDOWS:]])
    return float(skill.scale.affect(frame_cues(qpos).mean(axis=0))[1])
