"""Plays a user's clip."""

import math

from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Play
from pamor_core.errors import PamorError
from pamor_core.executive.body import Task
from pamor_core.motion.clip import PlayableClip
from pamor_generator.plan.clip_mood import in_mood
from pamor_generator.requests.director import Director


class ClipTask(Task):
    """Making one checks the clip against the limits, whatever its sender has checked."""

    is_hazardous = True

    def __init__(self, director: Director, play: Play, mood: Mood | None = None) -> None:
        self._director, self._clip, self.command = director, PlayableClip(play.qpos), play
        if mood:
            self._clip = PlayableClip(in_mood(self._clip.qpos, mood))
            self.command = Play(self._clip.qpos.tolist(), play.text)
        self.understood = f"play {play.text[:60] or 'a clip'} ({self._clip.seconds:g} s)"
        if self._clip.slowed_seconds:
            self.understood += f", with the arms slowed for {self._clip.slowed_seconds:g} s"
        self._began_at, self._elapsed = -math.inf, 0.0

    @property
    def progress(self) -> float:
        return min(self._elapsed / self._clip.seconds, 1.0)

    def check(self, now: float, queued: bool) -> None:
        self._director.check_clip(self._clip)

    def start(self, now: float) -> None:
        self._director.play_clip(now, self._clip)
        self._began_at = now

    def advance(self, now: float) -> bool:
        self._elapsed = now - self._began_at
        if self._director.is_steered:
            raise PamorError("cmd_vel took over")
        return self._director.is_at_rest(now)

    def cancel(self, now: float) -> None:
        self._director.end_overlay(now)
