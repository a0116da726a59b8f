"""Commands to a running stack, and what became of them. Importing this needs ROS."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pamor.client.node import Client
from pamor.launcher.plan import ros_domain
from pamor.launcher.table import BRIDGE, GENERATOR, MUX
from pamor_core.affect.point import Affect, Mood
from pamor_core.errors import PamorError
from pamor_core.language.request import G1, REACHY, SAY, Result, RobotRequest, Status
from pamor_core.motion.actions import STAND
from pamor_core.ros import topics

PERFORMERS = {None: (GENERATOR.name, BRIDGE.name), G1: (GENERATOR.name,), REACHY: (BRIDGE.name,)}  # by robot
_VOICE = "voice"
_MATCH_SECONDS = 0.3  # a subscriber that we have found may not have found us yet
_REPEAT_SECONDS = 1.0
_ANSWER_SECONDS = 30.0  # at least, since the first free text waits for the encoder
_SILENCE_SECONDS = 10.0  # without diagnostics, after which a node is taken for dead
_TRANSIT_SECONDS = 0.5  # that a report may take to arrive; a node takes longer to start again
_KEPT_RESULTS = 200


class Sender:
    """`patience` is how many seconds it looks for the stack. A stack that is not there raises PamorError."""

    def __init__(self, client: Client, patience: float) -> None:
        self._client, self._patience = client, patience
        self._found: set[tuple[str, str]] = set()  # topics and nodes
        self._results: dict[str, list[Result]] = {}  # by id, of our own requests
        self._target: Mood | None = None
        self.refusals: deque[tuple[float, str]] = deque(maxlen=_KEPT_RESULTS)  # of what has no id: when, and why
        client.publisher(topics.REQUEST)
        topics.RESULT.subscribe_with_origin(client.node, self._on_result, reliable_depth=_KEPT_RESULTS)
        topics.AFFECT_TARGET.subscribe(client.node, self._on_target)

    @property
    def is_busy(self) -> bool:
        """Whether a request of ours has yet to end."""
        return not all(map(_has_ended, list(self._results.values())))

    def request(self, request: RobotRequest, wait: bool = False) -> Result:
        """Its first result, or with `wait` its last. Where both robots run, that is the G1's unless it names Reachy."""
        node = self.find(topics.REQUEST, *((_VOICE,) if request.kind == SAY else PERFORMERS[request.robot]))
        robot = {GENERATOR.name: G1, BRIDGE.name: REACHY}.get(node)
        self._forget_old_results()
        results = self._results[request.id] = []

        def latest() -> Result | None:
            return next((result for result in reversed(results) if robot in (None, result.robot)), None)

        try:
            self._send(request, node, latest)
            return self._ending(node, latest) if wait else _known(latest())
        except KeyboardInterrupt:
            self.halt()
            raise

    def halt(self) -> None:
        """Tell every robot to stop, without waiting to hear of it."""
        self._client.say(RobotRequest(STAND).to_json(), topics.REQUEST)
        self._client.linger()

    def tell(self, text: str, wait: bool = False) -> str:
        """A line for the user. A refusal or an interruption raises PamorError."""
        return self._told(RobotRequest(text, finite=wait), wait)

    def tell_reachy(self, text: str, wait: bool = False) -> str:
        return self._told(RobotRequest(text, finite=wait, robot=REACHY), wait)

    def set_affect(self, affect: Affect | Mood) -> str:
        """A line for the user, once the mood is in force."""
        self.find(topics.AFFECT, MUX.name)
        mood, self._target = Mood(*affect), None

        def holder() -> str:
            source = self._client.values.get(MUX.name, {}).get("source", "")
            return source if source in ("pad", "remote") else ""

        def is_taken() -> bool:
            return bool(self._target and math.dist(self._target, mood) < 0.05)

        self._repeat(lambda: self._client.feel(mood), lambda: is_taken() or holder(), 3 * _REPEAT_SECONDS)
        line = f"affect: valence {mood.valence:+.2f}, arousal {mood.arousal:+.2f}"
        line += f", dominance {mood.dominance:+.2f}" if mood.dominance else ""
        return f"{line} (the {holder()} overrides it while its deadman is held)" if holder() else line

    def find(self, topic: topics.Topic, *nodes: str) -> str:
        """The first of the nodes that hears us on the topic."""
        client, publisher = self._client, self._client.publisher(topic)

        def listener() -> str:
            subscribers = client.node.get_subscriptions_info_by_topic(publisher.topic_name)
            names = {subscriber.node_name for subscriber in subscribers}
            # The latched action shows that the generator has found our subscriptions too.
            heard = (name for name in nodes if name in names and (name != GENERATOR.name or client.action))
            return next(heard, "") if publisher.get_subscription_count() else ""

        if not client.wait(listener, self._patience):
            raise PamorError(
                f"No {' or '.join(nodes)} is running in {client.node.get_namespace()} on ROS domain {ros_domain()}. "
                "Start one with `pamor launch`, or check ROS_DOMAIN_ID and --namespace"
            )
        if (topic.name, name := listener()) not in self._found:
            client.spin(_MATCH_SECONDS)
            self._found.add((topic.name, name := listener() or name))
        return name

    def _told(self, request: RobotRequest, wait: bool) -> str:
        result = self.request(request, wait)
        if result.status in (Status.REFUSED, Status.INTERRUPTED):
            others = [each for each in self._results[request.id] if each.status is Status.ACCEPTED]
            note = "".join(f" (Reachy does {each.understood!r})" for each in others if each.robot != result.robot)
            raise PamorError(f"{result.reason if result.status is Status.REFUSED else result}{note}")
        if wait:
            return str(result)
        line = f"{'sent to Reachy' if result.robot == REACHY else 'action'}: {result.understood}"
        return f"{line} (ignored: {' '.join(result.ignored)})" if result.ignored else line

    def _send(self, request: RobotRequest, node: str, is_answered: Callable[[], object]) -> None:
        # Sent again, a walk would look newer than a stop that came in between.
        is_repeated = node != GENERATOR.name or request.is_stop
        message, seconds = request.to_json(), max(self._patience, _ANSWER_SECONDS)
        period = _REPEAT_SECONDS if is_repeated else seconds
        if not self._repeat(lambda: self._client.say(message, topics.REQUEST), is_answered, seconds, period):
            raise PamorError(f"The {node} did not answer within {seconds:g} s")

    def _ending(self, node: str, latest: Callable[[], Result | None]) -> Result:
        """A node that dies takes its requests with it, so the ending is then ours to give."""
        client, accepted_at = self._client, time.monotonic()
        while not client.wait(lambda: _known(latest()).is_final, _MATCH_SECONDS):
            heard_at = client.heard_at.get(node, -math.inf)
            started_at = heard_at - float(client.values.get(node, {}).get("uptime", math.inf))
            has_restarted = started_at > accepted_at + _TRANSIT_SECONDS
            if has_restarted or time.monotonic() - max(heard_at, accepted_at) > _SILENCE_SECONDS:
                reason = f"The {node} has {'restarted' if has_restarted else 'fallen silent'}"
                return replace(_known(latest()), status=Status.INTERRUPTED, reason=reason)
        return _known(latest())

    def _repeat(
        self,
        send: Callable[[], None],
        is_answered: Callable[[], object],
        seconds: float,
        period: float = _REPEAT_SECONDS,
    ) -> bool:
        for _ in range(math.ceil(seconds / period)):
            send()
            if self._client.wait(is_answered, period):
                return True
        return False

    def _forget_old_results(self) -> None:
        for id, results in list(self._results.items())[:-_KEPT_RESULTS]:
            if _has_ended(results):
                self._results.pop(id, None)

    def _on_result(self, message: Any, _origin: object) -> None:
        try:
            result = Result.from_json(message.data)
        except PamorError:
            return
        if (results := self._results.get(result.id)) is not None:
            results.append(result)
        elif not result.id and result.status is Status.REFUSED:
            self.refusals.append((time.monotonic(), result.reason))

    def _on_target(self, message: Any) -> None:
        self._target = Mood(message.point.x, message.point.y, message.point.z)


def _has_ended(results: list[Result]) -> bool:
    """For every robot that answered."""
    latest = {result.robot: result for result in results}
    return bool(latest) and all(result.is_final for result in latest.values())


def _known(result: Result | None) -> Result:
    assert result
    return result
