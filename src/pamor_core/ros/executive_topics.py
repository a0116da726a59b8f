"""Joins an executive to `request`, `text`, `heartbeat`, `result` and `feedback`. Importing this needs ROS."""

import time
from collections import deque
from collections.abc import Callable

from std_msgs.msg import String

from pamor_core.commands.commands import Do, Stop
from pamor_core.commands.request import REACHY, Request
from pamor_core.commands.result import Status
from pamor_core.executive.body import Body
from pamor_core.executive.executive import Executive
from pamor_core.language.controls import control_in
from pamor_core.ros import topics
from pamor_core.ros.inbox import Inbox, Message
from pamor_core.ros.node import PamorNode

FEEDBACK_PERIOD = 0.5  # s
_SLICE = 32  # requests, which take about 3 ms


class ExecutiveTopics:
    """Makes the body's executive. `tick` is the node's own step, which ticks the executive and then calls `publish`.

    It is called after each batch of messages, and when a worker has prepared a request.
    """

    def __init__(self, node: PamorNode, body: Body, tick: Callable[[], None]) -> None:
        self._node, self._tick = node, tick
        self.executive = Executive(body, node.create_guard_condition(tick).trigger)
        self._results, self._feedback = topics.RESULT.publisher(node), topics.FEEDBACK.publisher(node)
        self._fed_back_at = 0.0
        self._unread = deque[Message]()
        self._unsearched: list[str] = []  # those of the unread among which a stop may be
        self._read_on = node.create_guard_condition(lambda: self._on_requests([]))
        Inbox(node, topics.REQUEST, self._on_requests, gate=self.executive.gate)
        self.hear_prompts(topics.TEXT)
        if body.robot == REACHY:
            self.hear_prompts(topics.REACHY_TEXT, REACHY)
        topics.HEARTBEAT.subscribe(node, lambda message: self.executive.heartbeat(time.monotonic(), message.data))

    def hear_prompts(self, topic: topics.Topic, robot: str | None = None) -> None:
        def is_stop(text: str) -> bool:
            return control_in(text, robot == REACHY) == Stop()

        def on_prompts(messages: list[Message]) -> None:
            now = time.monotonic()
            if self._unread and any(is_stop(text) for text, _ in messages):
                self.executive.halt(now)
                self._tick()
                self._hear_unread(len(self._unread))  # now, so that the stop ends them with no need of stamps
            for text, origin in messages:
                self.executive.hear(now, Request(Do(text), id="", robot=robot), origin)
            self._tick()

        # Any other prompt that comes late is better lost.
        Inbox(self._node, topic, on_prompts, is_stop)

    def publish(self) -> None:
        for result in self.executive.results():
            self._results.publish(String(data=result.to_json()))
            if result.reason and result.status is not Status.INTERRUPTED:
                self._node.refuse(result.reason)
        if (now := time.monotonic()) - self._fed_back_at >= FEEDBACK_PERIOD:
            self._fed_back_at = now
            for feedback in self.executive.feedback():
                self._feedback.publish(String(data=feedback.to_json()))

    def _on_requests(self, messages: list[Message]) -> None:
        """A burst is searched for a stop, and then heard, a slice at a time, so that no tick or stop waits for it."""
        self._unread += messages
        self._unsearched += [text for text, _ in messages]
        excess = len(self._unread) - topics.BACKLOG
        if len(self._unread) > _SLICE and self._finds_a_stop(len(self._unsearched) if excess > 0 else _SLICE):
            self._tick()
            self._hear_unread(len(self._unread))  # with no tick among them, so that none starts before the stop
        elif len(self._unread) <= _SLICE or not self._unsearched:
            self._hear_unread(max(_SLICE, excess))
        if self._unread:
            self._read_on.trigger()
        self._tick()

    def _finds_a_stop(self, count: int) -> bool:
        """Search so many of the newest, and halt if one is a stop."""
        first = max(len(self._unsearched) - count, 0)
        newest, self._unsearched = self._unsearched[first:], self._unsearched[:first]
        return self.executive.overtake(time.monotonic(), newest)

    def _hear_unread(self, count: int) -> None:
        """Either all the unread, or some of those that have all been searched."""
        now, self._unsearched = time.monotonic(), []
        for _ in range(min(count, len(self._unread))):
            self.executive.hear_json(now, *self._unread.popleft())
