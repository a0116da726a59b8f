"""Plans for the gestures that no request brings, such as a stage direction's, made off the thread of the windows."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache

from pamor_core.errors import PamorError
from pamor_core.language.understood import Intent
from pamor_generator.plan.channels import Plan
from pamor_generator.requests.envelope import Envelope
from pamor_generator.settings import GeneratorSettings

_REMEMBERED = 64  # plans


class PlansAhead:
    """The envelope's `planner` makes them. Without one, each is made when it is wanted, and a run repeats exactly."""

    def __init__(self, envelope: Envelope, intent_of: Callable[[str], Intent | None]) -> None:
        self._envelope, self._intent_of = envelope, intent_of
        self._planning = lru_cache(_REMEMBERED)(self._begin)

    def are_ready(self, names: Iterable[str]) -> bool:
        """Whether `get` has the answer for each name. Planning begins for those that are new."""
        if not self._envelope.planner:
            return True
        plans = [self._planning(name, self._envelope.settings) for name in names]
        return all(plan.done() for plan in plans)

    def get(self, name: str) -> Plan | None:
        """None for what is no gesture, is outside the envelope, or is not ready."""
        plan = self._planning(name, self._envelope.settings)
        return plan.result() if plan.done() else None

    def _begin(self, name: str, _: GeneratorSettings) -> Future[Plan | None]:
        """The settings are part of the cache's key, so that no plan outlasts its envelope."""
        if planner := self._envelope.planner:
            return planner.submit(self._planned, name)
        plan = Future[Plan | None]()
        plan.set_result(self._planned(name))
        return plan

    def _planned(self, name: str) -> Plan | None:
        with suppress(PamorError):
            if (intent := self._intent_of(name)) and intent.recipe:
                return self._envelope.planned(intent)
        return None
