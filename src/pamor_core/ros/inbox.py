"""Hears each message of a topic once, from any publisher, a whole backlog at a time. Importing this needs ROS."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from rclpy.node import Node

from pamor_core.executive.stop_latch import Origin
from pamor_core.ros import topics

Message = tuple[str, Origin]


class Inbox:
    """Only a best-effort subscription matches every publisher, and only a reliable one is sent what it missed.

    So there is one of each, and a message's second copy is dropped. The callback gets all that is waiting, so that
    a stop behind a burst is seen at once. What only the reliable one heard is late: `late` chooses which of those to
    keep, and by default all are. `gate` is held while messages are taken and heard.
    """

    def __init__(
        self,
        node: Node,
        topic: topics.Topic,
        callback: Callable[[list[Message]], None],
        late: Callable[[str], bool] | None = None,
        gate: AbstractContextManager[object] | None = None,
    ) -> None:
        self._callback, self._late, self._gate = callback, late, gate or nullcontext()
        self._subscriptions = {
            True: topic.subscribe_with_origin(node, partial(self._on_message, True), topics.BACKLOG),
            False: topic.subscribe_with_origin(node, partial(self._on_message, False)),
        }
        self._unpaired = Counter[tuple[int, Origin]]()  # reliable copies less best-effort ones

    def _on_message(self, is_reliable: bool, message: Any, origin: Origin) -> None:
        with self._gate:
            if messages := self._take(is_reliable, message, origin):
                self._callback(messages)

    def _take(self, is_reliable: bool, message: Any, origin: Origin) -> list[Message]:
        messages = []
        for reliable in (False, True) if self._late else (True, False):  # first the one that has them in order
            taken = [(message.data, origin)] if reliable == is_reliable else []
            messages += [each for each in (*taken, *self._waiting(reliable)) if self._is_first_copy(reliable, *each)]
        return messages

    def _waiting(self, is_reliable: bool) -> Iterator[Message]:
        """As the executor takes them, but without a round of it for each."""
        subscription = self._subscriptions[is_reliable]
        with subscription.handle:
            for _ in range(topics.BACKLOG):
                if not (taken := subscription.handle.take_message(subscription.msg_type, False)):
                    return
                yield taken[0].data, topics.origin_of(taken[1])

    def _is_first_copy(self, is_reliable: bool, text: str, origin: Origin) -> bool:
        if self._late and not self._late(text):
            return not is_reliable
        key, side = (hash(text), origin), 1 if is_reliable else -1
        self._unpaired[key] += side
        is_first = self._unpaired[key] * side > 0
        if not self._unpaired[key]:
            del self._unpaired[key]
        elif len(self._unpaired) > 2 * topics.BACKLOG:
            del self._unpaired[next(iter(self._unpaired))]
        return is_first
