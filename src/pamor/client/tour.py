"""The demo's tour, and its log of commanded and executed affect. Importing this needs ROS."""

import time
from collections import deque
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from pamor.client.node import Client
from pamor.launcher.table import TWIN
from pamor_core.affect.point import Affect, Mood
from pamor_core.commands.request import Request
from pamor_core.robot.states import State
from pamor_core.ros import topics
from pamor_teleop.script import Script

SETTLE_SECONDS = 4.0  # the measure looks 3 s back, and the change itself takes a moment


class Tour:
    """Plays a script round and round, until someone else commands the robot or it stops tracking."""

    def __init__(self, client: Client, script: Script) -> None:
        self._client, self._script = client, script
        self._began = time.monotonic()
        self._played = 0
        self._sent: deque[object] = deque(maxlen=4)  # our own commands come back to us
        self.is_over = False
        topics.REQUEST.subscribe(client.node, lambda message: self._on_command(message.data))
        topics.AFFECT.subscribe(client.node, lambda message: self._on_command(Mood(message.x, message.y, message.z)))
        for topic in (topics.EMOTION, topics.TEXT, topics.SAY, topics.LOOK_AT, topics.POINT_AT):
            topic.subscribe(client.node, lambda _: self._end())
        topics.JOY.subscribe(client.node, lambda message: self._end() if any(message.buttons) else None)

    def tick(self) -> None:
        if self._client.state != State.TRACKING:
            self._end()
        lap, index = divmod(self._played, len(self._script.steps))
        step = self._script.steps[index]
        if self.is_over or time.monotonic() < self._began + lap * self._script.seconds + step.at:
            return
        self._played += 1
        if mood := self._script.mood(step):
            self._sent.append(mood)
            self._client.feel(mood)
        if command := self._script.command(step):
            self._sent.append(message := Request(command).to_json())
            self._client.say(message, topics.REQUEST)

    def _on_command(self, command: object) -> None:
        if command in self._sent:
            self._sent.remove(command)
        else:
            self._end()

    def _end(self) -> None:
        if not self.is_over:
            self.is_over = True
            print("The tour is over: the robot follows your commands", flush=True)


@dataclass
class _Stretch:
    """A time of one action and one affect."""

    action: str
    target: Affect
    began: float
    executed: list[tuple[float, Affect]] = field(default_factory=list)


class AffectLog:
    """Follows the topics, so it covers whatever was commanded, by the tour or not."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._stretches: list[_Stretch] = []
        self._paces: list[float] = []
        client.every(1.0, self._note_pace)
        topics.AFFECT_TARGET.subscribe(client.node, self._on_target)
        topics.AFFECT_EXECUTED.subscribe(client.node, self._on_executed)

    def _note_pace(self) -> None:
        if pace := self._client.values.get(TWIN.name, {}).get("real_time_factor"):
            self._paces.append(float(pace))

    def _on_target(self, message: Any) -> None:
        target = Affect(message.point.x, message.point.y)
        last = self._stretches[-1] if self._stretches else None
        if (
            last
            and last.action == self._client.action
            and max(abs(a - b) for a, b in zip(target, last.target, strict=True)) < 0.01
        ):
            return
        if last and time.monotonic() - last.began < 1.0:  # still easing
            self._stretches.pop()
        self._stretches.append(_Stretch(self._client.action, target, time.monotonic()))

    def _on_executed(self, message: Any) -> None:
        if self._stretches:
            stretch = self._stretches[-1]
            stretch.executed.append((time.monotonic() - stretch.began, Affect(message.point.x, message.point.y)))

    def table(self) -> str:
        lines = [f"{'':16}{'commanded':>18}{'executed':>20}", f"{'action':16}" + f"{'valence':>10}{'arousal':>9} " * 2]
        for stretch in self._stretches:
            settled = [affect for age, affect in stretch.executed if age >= SETTLE_SECONDS]
            counted = settled or [affect for _, affect in stretch.executed[-1:]]
            if counted:
                executed = Affect(*map(fmean, zip(*counted, strict=True)))
                cells = "".join(
                    f"{point.valence:>+10.2f}{point.arousal:>+9.2f} " for point in (stretch.target, executed)
                )
                lines.append(f"{stretch.action:16}{cells}{'' if settled else ' (too short to settle)'}")
        if self._paces:
            lines.append(f"The simulation ran at {fmean(self._paces):.2f} times real time")
        return "\n".join(line.rstrip() for line in lines)
