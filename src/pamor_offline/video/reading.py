"""A video of one person as a motion."""

import math
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress
from scipy.interpolate import PchipInterpolator

from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_offline.retarget.signals import FPS, smooth
from pamor_offline.video.landmarks import Landmarks
from pamor_offline.video.pictures import Footage, check_length
from pamor_offline.video.posing import retarget_landmarks
from pamor_offline.video.steadying import steadied
from pamor_offline.video.watcher import Watcher

LONGEST_WAIT = 10.0  # s for the person to appear
LONGEST_LOSS = 1.0  # s that are bridged
LONGEST_COMPANY = 0.6  # s for which a second person may pass by
SHORTEST_SIGHT = 0.5  # s
_BLUR = 0.8  # frames

Sighted = tuple[float, Landmarks | None]  # a picture's time in s, and the person in it


def read_video(path: Path) -> Motion:
    """Shows its progress if standard error is a terminal."""
    console = Console(stderr=True)
    progress = Progress(console=console, transient=True, disable=not console.is_terminal)
    with Footage(path) as footage:
        watcher = Watcher()
        with progress:
            bar = progress.add_task(f"Watching {escape(path.name)}", total=footage.seconds)
            return motion_of(_sightings(footage, watcher, lambda time: progress.update(bar, completed=time)))


def _sightings(footage: Footage, watcher: Watcher, on_time: Callable[[float], None]) -> Iterator[Sighted]:
    alone_at = 0.0
    for picture in footage:
        check_length(picture.time)
        yield picture.time, watcher.see(picture)
        if not watcher.is_crowded:
            alone_at = picture.time
        elif picture.time - alone_at > LONGEST_COMPANY:
            raise PamorError(f"It shows several people from {alone_at:.1f} s. Film one, or crop the others out")
        on_time(picture.time)


def motion_of(sightings: Iterable[Sighted]) -> Motion:
    """Before the person appears and after they leave, the pose holds."""
    times, found, end, is_lost = list[float](), list[Landmarks](), 0.0, False
    for end, landmarks in sightings:
        if landmarks is not None:
            if times and is_lost and end - times[-1] > LONGEST_LOSS:
                raise PamorError(f"Nobody can be seen from {times[-1]:.1f} to {end:.1f} s, which is too long to bridge")
            times.append(end)
            found.append(landmarks)
        elif not times and end > LONGEST_WAIT:
            raise PamorError(f"Nobody can be seen in its first {LONGEST_WAIT:g} s")
        is_lost = landmarks is None
    if not times or times[-1] - times[0] < SHORTEST_SIGHT:
        raise PamorError(f"Nobody can be seen in it for {SHORTEST_SIGHT:g} s. The face and shoulders must be in view")
    frames = np.clip(np.arange(math.floor(end * FPS + 1e-6) + 1) / FPS, times[0], times[-1])
    steady = steadied(np.array(times), found)
    return retarget_landmarks(Landmarks(*(smooth(PchipInterpolator(times, part)(frames), _BLUR) for part in steady)))
