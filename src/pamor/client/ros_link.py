"""The link to a running stack. Importing this needs ROS."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from std_srvs.srv import Trigger

from pamor.client.link import Link, Ticket
from pamor.client.node import Client
from pamor.launcher.plan import ros_domain
from pamor.launcher.table import BRIDGE, GENERATOR, MUX, VOICE
from pamor_core.affect.point import Mood
from pamor_core.commands.commands import CarryOn, Command, Detach, Do, Hush, Say, Stop
from pamor_core.commands.request import G1, REACHY, Request
from pamor_core.commands.result import Feedback, Result, Status
from pamor_core.errors import PamorError
from pamor_core.executive.executive import HEARTBEAT_PERIOD
from pamor_core.language.controls import control_in
from pamor_core.robot.states import State
from pamor_core.ros import topics

PERFORMERS = {None: (GENERATOR.name, BRIDGE.name), G1: (GENERATOR.name,), REACHY: (BRIDGE.name,)}  # by robot
_ROBOT_OF = {GENERATOR.name: G1, BRIDGE.name: REACHY}
_MATCH_SECONDS = 0.3  # to find the other nodes, and for them to find us; loopback.xml keeps that to about 0.2 s
_REPEAT_SECONDS = 1.0
_STOP_SECONDS = 1.5  # that the generator has to answer a stop, before the tracker is told to hold
_ANSWER_SECONDS = 30.0  # the first free text waits for the encoder
_SILENCE_SECONDS = 10.0  # without diagnostics, after which a node is taken for dead
_TRANSIT_SECONDS = 0.5  # that a report may take to arrive; a node takes longer to start again
_MOOD_TOLERANCE = 0.05
_HELD = "The generator did not answer, so the tracker holds. Engage it to go on"


@dataclass(eq=False)
class _Sent(Ticket):
    node: str = ""  # that answers
    repeated_at: float = -math.inf


class RosLink(Link):
    """`patience` is how many seconds it looks for a node. Travel lapses if this process dies, unless not `leased`."""

    def __init__(self, namespace: str, patience: float, leased: bool = True) -> None:
        super().__init__()
        self.client, self._patience = Client(namespace), patience
        node = self.client.node
        self._owner = node.get_name() if leased else ""
        self._matched: set[tuple[str, str]] = set()  # topics and nodes
        self._mood: Mood | None = None
        self._hold = node.create_client(Trigger, "tracker/hold")
        self._requests = self.client.publisher(topics.REQUEST)
        self.client.publisher(topics.HEARTBEAT)
        topics.RESULT.subscribe_with_origin(node, self._on_result, reliable_depth=topics.RESULT.depth)
        topics.FEEDBACK.subscribe(node, self._on_feedback)
        topics.AFFECT_TARGET.subscribe(node, self._on_target)
        self.client.every(HEARTBEAT_PERIOD, self._watch)
        self.client.spin_in_background()

    @property
    def mood(self) -> Mood:
        self.client.wait(lambda: self._mood, self._patience)
        return self._mood or Mood()

    @property
    def mood_holder(self) -> str:
        """The pad or the remote, while its deadman is held and its mood overrides ours."""
        source = self.client.values.get(MUX.name, {}).get("source", "")
        return source if source in ("pad", "remote") else ""

    def feel(self, mood: Mood) -> None:
        def is_settled() -> bool:
            return bool(self.mood_holder or (self._mood and math.dist(self._mood, mood) < _MOOD_TOLERANCE))

        self.find(topics.AFFECT, MUX.name)
        self._mood = None
        for _ in range(3):
            self.client.feel(mood)
            if self.client.wait(is_settled, _REPEAT_SECONDS):
                return

    def reach(self, request: Request) -> None:
        if not isinstance(_meaning(request), Stop):
            self.find(topics.REQUEST, *_answerers(request))
        elif (topics.REQUEST.name, self._answerer(request)) not in self._matched:
            self._spread(request)

    def find(self, topic: topics.Topic, *nodes: str) -> str:
        """The first of the nodes that hears us on the topic."""
        if not self.client.wait(lambda: self._listener(topic, nodes), self._patience):
            raise self._missing(nodes)
        if (topic.name, name := self._listener(topic, nodes)) not in self._matched:
            self.client.spin(_MATCH_SECONDS)
            self._matched.add((topic.name, name := self._listener(topic, nodes) or name))
        return name

    def close(self) -> None:
        """Requests that have an end go on. Stepping or striking that has none lapses."""
        if self._owner and self.open_tickets and not self._is_closed:
            parting = self.post(Request(Detach()))
            self.wait(lambda: parting.result, _REPEAT_SECONDS)
        super().close()
        self.client.close()

    def _ticket_for(self, request: Request) -> Ticket:
        node = self._answerer(request) or _answerers(request)[0]
        return _Sent(replace(request, owner=self._owner), _ROBOT_OF.get(node), node=node)

    def _deliver(self, request: Request) -> None:
        self.client.say(request.to_json(), topics.REQUEST)

    def _listener(self, topic: topics.Topic, nodes: tuple[str, ...]) -> str:
        client, publisher = self.client, self.client.publisher(topic)
        names = {each.node_name for each in client.node.get_subscriptions_info_by_topic(publisher.topic_name)}
        # The latched action shows that the generator has found our subscriptions too.
        heard = (name for name in nodes if name in names and (name != GENERATOR.name or client.action))
        return next(heard, "") if publisher.get_subscription_count() else ""

    def _answerer(self, request: Request) -> str:
        """The node whose answer counts. Where there is a G1, a stop waits for its generator, even a lost one."""
        if isinstance(_meaning(request), Stop) and request.robot != REACHY and self._hold.service_is_ready():
            return GENERATOR.name
        return self._listener(topics.REQUEST, _answerers(request))

    def _spread(self, stop: Request) -> None:
        """Send a stop to each body as it is found, so that none waits for the discovery of another."""
        told = 0

        def tell_newcomers() -> None:
            nonlocal told
            if (listeners := self._requests.get_subscription_count()) != told:
                told = listeners
                self._deliver(stop)

        def is_found() -> bool:
            tell_newcomers()
            return bool(self._answerer(stop))

        if not self.client.wait(is_found, self._patience):
            raise self._missing(_answerers(stop))
        self.client.wait(tell_newcomers, _MATCH_SECONDS)

    def _missing(self, nodes: tuple[str, ...]) -> PamorError:
        return PamorError(
            f"No {' or '.join(nodes)} is running in {self.client.node.get_namespace()} on ROS domain {ros_domain()}. "
            "Start one with `pamor launch`, or check ROS_DOMAIN_ID and --namespace"
        )

    def _watch(self) -> None:
        """Keep the lease, and end the requests that a dead node has taken with it."""
        with self._changed:
            tickets, now = [] if self._is_closed else self.open_tickets, time.monotonic()
            if tickets and self._owner:
                self.client.say(self._owner, topics.HEARTBEAT)
            for ticket in tickets:
                assert isinstance(ticket, _Sent)
                if loss := self._loss(ticket, now):
                    self._give_up(ticket, f"The {ticket.node} has {loss}")
                elif not ticket.result:
                    self._insist(ticket, now)

    def _loss(self, ticket: _Sent, now: float) -> str:
        heard_at = self.client.heard_at.get(ticket.node, -math.inf)
        started_at = heard_at - float(self.client.values.get(ticket.node, {}).get("uptime", math.inf))
        if started_at > ticket.sent_at + _TRANSIT_SECONDS and not isinstance(_meaning(ticket.request), Stop):
            return "restarted"
        if now - max(heard_at, ticket.sent_at) > _SILENCE_SECONDS:
            return "fallen silent"
        is_overdue = not ticket.result and now - ticket.sent_at > max(self._patience, _ANSWER_SECONDS)
        return "not answered" if is_overdue else ""

    def _give_up(self, ticket: _Sent, reason: str) -> None:
        self.cancel(ticket)  # or a node that was only frozen would perform it later
        last = ticket.result or Result(ticket.request.id, Status.INTERRUPTED, robot=ticket.robot or G1)
        self._hear(replace(last, status=Status.INTERRUPTED, reason=reason, progress=ticket.progress))

    def _insist(self, ticket: _Sent, now: float) -> None:
        """Send an unanswered request again. Not to the generator: a walk would look newer than a stop in between."""
        if isinstance(_meaning(ticket.request), Stop):
            self._deliver(ticket.request)
            if ticket.node == GENERATOR.name and now - ticket.sent_at > _STOP_SECONDS:
                self._hold_tracker(ticket)
        elif ticket.node != GENERATOR.name and now - max(ticket.sent_at, ticket.repeated_at) >= _REPEAT_SECONDS:
            ticket.repeated_at = now
            self._deliver(ticket.request)

    def _hold_tracker(self, stop: _Sent) -> None:
        if self.client.state == State.HOLDING:
            self._hear(Result(stop.request.id, Status.DONE, Stop().kind, reason=_HELD, progress=1.0))
        elif self.client.state == State.TRACKING:
            self._hold.call_async(Trigger.Request())

    def _on_result(self, message: Any, _origin: object) -> None:
        with suppress(PamorError):
            self._hear(Result.from_json(message.data))

    def _on_feedback(self, message: Any) -> None:
        with suppress(PamorError):
            self._hear(Feedback.from_json(message.data))

    def _on_target(self, message: Any) -> None:
        self._mood = Mood(message.point.x, message.point.y, message.point.z)


def _meaning(request: Request) -> Command:
    """The command as the executives take it, where a prompt may be a stop or a hush."""
    command = request.command
    return (isinstance(command, Do) and control_in(command.text, request.robot == REACHY)) or command


def _answerers(request: Request) -> tuple[str, ...]:
    command = _meaning(request)
    is_speech = isinstance(command, Say | Hush) or (isinstance(command, CarryOn) and command.speech)
    return (VOICE.name,) if is_speech else PERFORMERS[request.robot]
