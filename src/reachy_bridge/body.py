"""Reachy Mini as a body of the executive: commands, mood, gaze and speech in, the daemon's targets out."""

import math
from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import count

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Command, Do, LookAt, Perform, Sequence, Turn, Wait
from pamor_core.commands.request import REACHY, Request
from pamor_core.errors import PamorError
from pamor_core.executive.body import Body, Task
from pamor_core.executive.jobs import Job, Preparer
from pamor_core.speech.score import Score, ScoreReader
from reachy_bridge.language.choice import Choice
from reachy_bridge.motion.performer import Performer
from reachy_bridge.motion.talking import TalkingHead
from reachy_bridge.planning.planner import Planner
from reachy_bridge.planning.renderer import Renderer
from reachy_bridge.robot.driver import BLOCKED, MAX_STEP_SECONDS, Driver, Phase
from reachy_bridge.robot.link import DaemonLink, Link
from reachy_bridge.settings import BridgeSettings
from reachy_bridge.tasks import Look, Pause, Performance, Playing, Step

PATIENCE = 10.0  # s that a command waits for a robot that is not following
DIRECTION_LATENESS = 1.0  # s after its time in which a stage direction may still begin
_REMEMBERED_DIRECTIONS = 64


class ReachyBody(Body):
    """Call `stream` at 50 Hz, after the executive's tick and on its thread. It needs no ROS.

    Given a `link` in place of the daemon's, it starts no thread, and a run repeats exactly.
    """

    robot = REACHY

    def __init__(self, settings: BridgeSettings, link: Link | None = None) -> None:
        self._planner, self._renderer = Planner.of(settings), Renderer.load(settings.model)
        self._emotions, self._seeds = Emotions(), count(settings.seed)
        if link is None:
            with suppress(PamorError):  # free text reports a broken encoder
                self._planner.warm_up()  # before the stream begins, as parts of it hold every Python thread
        self.link = link or DaemonLink(settings.host, settings.port, settings.enable_motors, settings.yield_to_apps)
        self.performer, self.driver = Performer(settings.seed), Driver(settings.speed)
        self.desk_height = settings.desk_height
        self.mood = Mood()
        self.speech = ScoreReader()
        self.performance: Performance | None = None  # the request that has the head and the ears
        self.last_move = ""  # its name, and how it was found
        self._talking = TalkingHead()
        self._streamed_at = self._followed_at = self._looks_until = -math.inf
        self._preparer = Preparer(self, wake=None if link else lambda: None)  # for stage directions, which are polled
        self._directions: deque[tuple[str, float]] = deque(maxlen=_REMEMBERED_DIRECTIONS)
        self._direction: Job | None = None

    @property
    def is_following(self) -> bool:
        """Whether the robot goes where it is sent, with the ramp behind it."""
        return self.driver.phase is Phase.STREAMING

    def obstacle(self, now: float) -> str:
        return self.link.obstacle

    def prepare(self, request: Request, quickly: bool) -> Task | None:
        command, emotion = request.command, request.emotion
        _check_possible(command)
        if isinstance(command, LookAt):
            return Look(self, command)
        if quickly and emotion is not None and self._emotions.listed_mood(emotion) is None:
            return None
        mood = None if emotion is None else self._emotions.mood(emotion)
        if (choice := self._planner.choice(command, quickly)) is None:
            return None
        return Performance(self, [self._step(step, mood) for step in choice.steps()], choice)

    def rest(self, now: float) -> None:
        self.performer.play(None)

    def stop(self, now: float) -> None:
        """Fade to the idle. A robot that has been braked stays where it is."""
        self.speech.stop()
        self._direction = None
        self.look_at(None)
        self.rest(now)

    def is_at_rest(self, now: float) -> bool:
        return self.performer.is_idle

    def brake(self) -> None:
        """Come to a halt, and send nothing until the next movement or `resume`."""
        self.driver.stop()

    def resume(self, now: float) -> None:
        """Switch the motors on, and take the robot over again if it was braked."""
        self._followed_at = now
        self.link.wake()
        self.driver.resume()

    def check_following(self, now: float) -> None:
        """Raise PamorError if the robot cannot be moved, or has not followed for too long."""
        if obstacle := self.link.obstacle or (BLOCKED if now - self._followed_at > PATIENCE else ""):
            raise PamorError(obstacle)

    def look_at(self, point: tuple[float, float, float] | None, until: float = math.inf) -> None:
        """Look at a point, in metres from the floor under the robot, until that time. None looks ahead again."""
        if point is None:
            self.performer.gaze.release()
        else:
            self.performer.gaze.look_at(point[0], point[1], point[2] - self.desk_height)
            self._looks_until = until

    def stream(self, now: float) -> bool:
        """Send the next target, and say whether there was one."""
        elapsed, self._streamed_at = min(now - self._streamed_at, MAX_STEP_SECONDS), now
        score = self.speech.score(now)
        if now > self._looks_until:
            self.look_at(None)
        if self.is_following:
            self._followed_at = now
        self._follow_directions(now, score)
        # A requested move waits for the ramp, so that all of it is seen.
        is_held_up = self.performance and self.performer.move and not self.is_following
        self.performer.affect = self.mood
        desired = self.performer.advance(0.0 if is_held_up else elapsed)
        desired += self._talking.advance(now, elapsed, score, self.mood.arousal)
        target = self.driver.tick(now, None if self.link.app else self.link.reading, desired)
        if target is not None:
            self.link.send(target)
        return target is not None

    def close(self) -> None:
        self._preparer.close()
        self.link.close()

    def _step(self, choice: Choice, mood: Mood | None) -> Step:
        """`mood` is the request's, for a step that names none."""
        choice = replace(choice, mood=choice.mood or mood, then=None)
        if isinstance(choice.command, Wait):
            return Pause(choice.command)
        if isinstance(choice.command, LookAt):
            return Look(self, choice.command)
        return Playing(self, choice, choice.render(self._renderer, next(self._seeds)))

    def _follow_directions(self, now: float, score: Score) -> None:
        """Play the stage directions inside speech. They never start the robot, and they yield to requests."""
        for direction in score.directions:
            key = (score.turn, direction.time)
            if 0 <= now - direction.time < DIRECTION_LATENESS and key not in self._directions:
                self._directions.append(key)
                self._direction = Job(Request(Do(f"*{direction.text.strip('*')}*"), robot=REACHY), now)
                self._preparer.prepare(self._direction)
        if self._direction and self._direction.prepared.done():
            job, self._direction = self._direction, None
            if job.has_task and isinstance(job.task, Performance) and self.is_following and not self.performance:
                self.performer.play(job.task.as_one_move())


def _check_possible(command: Command) -> None:
    for step in command.steps if isinstance(command, Sequence) else [command]:
        if not isinstance(step, Do | Perform | Turn | Wait | LookAt):
            raise PamorError(f"Reachy has no {step.kind!r}. It can perform a move, turn, look at a point and wait")
