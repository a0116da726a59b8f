"""The robot as tools for a language model. None can lift a stop's lock or reach the tracker's other services."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, TypeVar

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from pamor.client.connection import ConnectedRobot
from pamor.client.link import Ticket
from pamor_core.affect.emotions import Emotions
from pamor_core.commands import commands, limits
from pamor_core.commands.commands import Side
from pamor_core.commands.request import Request
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.motion.actions import ACTIONS

T = TypeVar("T")
Frame = Literal["base_link", "odom", "map"]
Answer = dict[str, Any]

_PROGRESS_PERIOD = 0.5  # s; a host may start its time limit anew at each notification
_CANCEL_SECONDS = 1.0  # to hear that a cancelled request has ended
_LIMITS = (limits.DISTANCE, limits.ANGLE, limits.DURATION, limits.COUNT, limits.TEMPO, limits.SIZE, limits.STEPS)
_INSTRUCTIONS = """You direct the body of a robot. Each tool returns when the robot has finished.
Read `understood` and `ignored` in a result: they say what the robot really did.
`emotion` is a word that colours one call. With `queue`, a call waits for earlier ones and does not interrupt them.
Units are metres and radians. The robot senses no obstacle and no person.
After any stop it refuses to step or strike until its operator resumes it."""


class _Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """Models write null for an argument that they mean to leave out."""
        given = {key: value for key, value in arguments.items() if value is not None}
        try:
            return await super().call_tool(name, given, context)
        except ToolError as error:
            if isinstance(error.__cause__, PamorError):  # whose message is meant for the user
                raise ToolError(str(error.__cause__)) from None
            raise


class RobotTools:
    """It connects at the first call, since a host starts its servers before anyone starts a robot."""

    def __init__(self, namespace: str, allows_travel: bool, timeout: float) -> None:
        self._namespace, self._allows_travel, self._timeout = namespace, allows_travel, timeout
        self._turn = anyio.Lock()  # which is fair, so that requests go out in the order of their calls
        self._stops = 0
        self._has_found_the_stack = False

    def server(self) -> MCPServer:
        travel = "" if self._allows_travel else "\nWalking, turning, marching, kicking and punching are switched off."
        server = _Server("pamor", instructions=_INSTRUCTIONS + travel, log_level="WARNING")
        movements = (self.do, self.perform, self.release, self.walk, self.turn, self.go_to, self.face, self.carry_on)
        for tool in (*movements, self.look_at, self.point_at, self.say, self.feel, self.mark):
            server.add_tool(tool)
        for brake in (self.stop, self.hush):
            server.add_tool(brake, annotations=ToolAnnotations(destructive_hint=False, idempotent_hint=True))
        for query in (self.status, self.repertoire):
            server.add_tool(query, annotations=ToolAnnotations(read_only_hint=True))
        return server

    def close(self) -> None:
        """With the model gone, what it began must not go on."""
        if "_robot" in vars(self):
            self._robot.close(stop=True)

    async def do(self, call: Context, text: str, emotion: str | None = None, queue: bool = False) -> Answer:
        """Perform plain English orders, such as "wave twice, then bow" or "cross your arms"."""
        return await self._ask(call, commands.Do(text), emotion, queue)

    async def perform(
        self,
        call: Context,
        name: str,
        side: Side | None = None,
        count: int | None = None,
        seconds: float | None = None,
        tempo: float = 1.0,
        size: float = 1.0,
        hold: bool = False,
        emotion: str | None = None,
        queue: bool = False,
    ) -> Answer:
        """Perform an action or a gesture by its name in `repertoire`. With `hold`, its pose lasts until `release`."""
        command = commands.Perform(name, side=side, count=count, seconds=seconds, tempo=tempo, size=size, hold=hold)
        return await self._ask(call, command, emotion, queue)

    async def release(self, call: Context, queue: bool = False) -> Answer:
        """Let go of a held pose."""
        return await self._ask(call, commands.Release(), queue=queue)

    async def walk(
        self, call: Context, distance: float = 0.0, left: float = 0.0, emotion: str | None = None, queue: bool = False
    ) -> Answer:
        """Walk `distance` metres forward, or backward if it is negative, and `left` metres sideways."""
        return await self._ask(call, commands.Walk(distance, left), emotion, queue)

    async def turn(self, call: Context, angle: float, emotion: str | None = None, queue: bool = False) -> Answer:
        """Turn on the spot by `angle` radians: 1.57 is a quarter turn to the left, and -1.57 to the right."""
        return await self._ask(call, commands.Turn(angle), emotion, queue)

    async def go_to(
        self,
        call: Context,
        place: str = "",
        x: float | None = None,
        y: float | None = None,
        yaw: float | None = None,
        emotion: str | None = None,
        queue: bool = False,
    ) -> Answer:
        """Walk to one of the places in `status`, or to x and y in the frame of its pose, and end facing `yaw`."""
        return await self._ask(call, commands.GoTo(x, y, place, yaw=yaw), emotion, queue)

    async def face(
        self, call: Context, place: str = "", x: float | None = None, y: float | None = None, queue: bool = False
    ) -> Answer:
        """Turn on the spot towards one of the places in `status`, or x and y in the frame of its pose."""
        return await self._ask(call, commands.Face(x, y, place), queue=queue)

    async def mark(self, call: Context, place: str, queue: bool = False) -> Answer:
        """Give a name to the place where the robot stands."""
        return await self._ask(call, commands.Mark(place), queue=queue)

    async def look_at(
        self,
        call: Context,
        x: float | None = None,
        y: float | None = None,
        z: float | None = None,
        frame: Frame = "base_link",
        place: str = "",
        seconds: float = 1.5,
    ) -> Answer:
        """Look at a place or a point. In base_link, x is ahead, y to the robot's left and z up from the floor."""
        return await self._ask(call, commands.LookAt(x, y, place, frame, z, seconds))

    async def point_at(
        self,
        call: Context,
        x: float | None = None,
        y: float | None = None,
        z: float | None = None,
        frame: Frame = "base_link",
        place: str = "",
        seconds: float = 1.5,
    ) -> Answer:
        """Point at a place or a point. In base_link, x is ahead, y to the robot's left and z up from the floor."""
        return await self._ask(call, commands.PointAt(x, y, place, frame, z, seconds))

    async def say(self, call: Context, text: str, emotion: str | None = None, queue: bool = False) -> Answer:
        """Speak aloud, with gestures. What the legs are doing goes on."""
        return await self._ask(call, commands.Say(text), emotion, queue)

    async def carry_on(self, call: Context, speech: bool = False) -> Answer:
        """Do the rest of what was last interrupted. With `speech`, only say the rest of the last utterance."""
        return await self._ask(call, commands.CarryOn(speech=speech))

    async def feel(self, emotion: str) -> str:
        """Set the mood that shows in all later motion: a word such as "happy", "slightly nervous" or "neutral"."""
        async with self._turn:
            robot = await self._connected()
            await _in_thread(lambda: robot.feel(emotion))
        return f"The robot feels {emotion}"

    async def hush(self, call: Context) -> Answer:
        """Stop talking at once. The body goes on."""
        return await self._ask(call, commands.Hush())

    async def stop(self, call: Context) -> Answer:
        """Stop all motion and speech at once, and clear the queue. The robot stands and keeps its balance."""
        self._stops += 1
        link, request = self._robot.link, Request(commands.Stop())
        with anyio.CancelScope(shield=True):  # a host that gives up on the call still wanted the stop
            await _in_thread(lambda: link.reach(request))
            ticket = link.post(request)
        return await self._ending(call, ticket)

    async def status(self) -> Answer:
        """What the robot is doing, and where. It moves only in the state "tracking", which is up to its operator."""
        robot = await self._connected()
        status: Answer = {"state": robot.state, "action": robot.action}
        if robot.action:  # only a G1 has one, and a pose
            with suppress(PamorError):
                status |= await _in_thread(lambda: {"pose": robot.pose._asdict(), "places": robot.places})
        return status

    def repertoire(self) -> Answer:
        """The actions, gestures and emotion words that the robot ships with, and the limits on one order."""
        groups = groupby(shipped_gestures().values(), lambda gesture: gesture.group)
        return {
            "actions": [name for name, action in ACTIONS.items() if self._allows_travel or not action.is_hazardous],
            "gestures": {group: [gesture.name for gesture in members] for group, members in groups},
            "emotions": list(Emotions().moods),
            "limits": [f"{limit.name} runs from {limit}" for limit in _LIMITS],
            "may_travel": self._allows_travel,
        }

    @cached_property
    def _robot(self) -> ConnectedRobot:
        return ConnectedRobot(self._namespace, None, self._timeout)

    async def _connected(self) -> ConnectedRobot:
        if not self._has_found_the_stack:
            await _in_thread(self._robot.wait_for_the_stack)
            self._has_found_the_stack = True
        return self._robot

    async def _ask(
        self, call: Context, command: commands.Command, emotion: str | None = None, queue: bool = False
    ) -> Answer:
        """Only waiting is left to threads, so a call that is cancelled before it is sent never starts."""
        in_place, stops = not self._allows_travel, self._stops
        request = Request(command, emotion=emotion, queue=queue, finite=True, in_place=in_place, autonomous=True)
        async with self._turn:
            link = (await self._connected()).link
            await _in_thread(lambda: link.reach(request))
            await anyio.lowlevel.checkpoint()
            if self._stops != stops:
                raise ToolError("The robot was told to stop before this call had begun")
            ticket = link.post(request)
        try:
            return await self._ending(call, ticket)
        finally:
            if not ticket.has_ended:  # the host gave up on the call, so the robot must too
                link.cancel(ticket)
                with anyio.CancelScope(shield=True):
                    await _in_thread(lambda: link.wait(lambda: ticket.has_ended, _CANCEL_SECONDS))

    async def _ending(self, call: Context, ticket: Ticket) -> Answer:
        link = self._robot.link
        while not await _in_thread(lambda: link.wait(lambda: ticket.has_ended, _PROGRESS_PERIOD)):
            # In seconds, since the protocol wants a number that grows even while the request waits in the queue.
            seconds, share = time.monotonic() - ticket.sent_at, ticket.progress
            step = ticket.feedback.step if ticket.feedback else "waiting"
            await call.report_progress(seconds, seconds / share if share else None, step)
        assert ticket.result
        if ticket.result.status is Status.REFUSED:
            raise ToolError(ticket.result.reason)
        return asdict(ticket.result)


async def _in_thread(wait: Callable[[], T]) -> T:
    """With a limiter of its own, so that a stop never waits for a thread behind calls that wait for the robot."""
    return await anyio.to_thread.run_sync(wait, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1))
