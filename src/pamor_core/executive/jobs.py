"""A request on its way through the executive, and the workers that prepare it so that no tick waits."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock

from pamor_core.commands.commands import Hush, Stop
from pamor_core.commands.request import Request
from pamor_core.errors import PamorError
from pamor_core.executive.body import Body, Task
from pamor_core.executive.stop_latch import Age

FAILED = "Working out the request failed"  # how a refusal begins that is no fault of the request


@dataclass(eq=False)
class Job:
    """`prepared` comes to hold its task, or the reason to refuse it."""

    request: Request
    heard_at: float
    age: Age = Age.FRESH
    key: object = None  # what the stop latch knows it by
    is_answered: bool = True  # false where another body sends the results
    is_detached: bool = False  # its owner has left on purpose
    prepared: Future[Task] = field(default_factory=Future)
    started_at: float | None = None

    @property
    def task(self) -> Task:
        """Raises the PamorError that refuses it."""
        return self.prepared.result()

    @property
    def is_stop(self) -> bool:
        return isinstance(self.request.command, Stop | Hush)

    @property
    def has_task(self) -> bool:
        return self.prepared.done() and not self.prepared.exception()


class Preparer:
    """Has two workers, so that a listed phrase never waits behind the text encoder or a server.

    `wake` is called, from a worker, when a job is ready. Without it there are no workers, and a run repeats exactly.
    No worker begins a job while `gate` is held, as each that runs takes a share of the interpreter.
    """

    def __init__(self, body: Body, wake: Callable[[], None] | None) -> None:
        self._body, self._wake, self.gate = body, wake, Lock()
        self._quick, self._slow = ThreadPoolExecutor(1, "quick"), ThreadPoolExecutor(1, "slow")

    def prepare(self, job: Job, quickly: bool = True) -> None:
        """Settle `job.prepared`, unless that is cancelled first."""
        if self._wake:
            (self._quick if quickly else self._slow).submit(self._work, job, quickly)
        else:
            self._work(job, quickly)

    def warm_up(self, work: Callable[[], object]) -> None:
        self._slow.submit(work)  # if it fails, the request that needs it will say so

    def close(self) -> None:
        for worker in (self._quick, self._slow):
            worker.shutdown(wait=False, cancel_futures=True)

    def _work(self, job: Job, quickly: bool) -> None:
        with self.gate:
            if job.prepared.cancelled():
                return
        outcome: Task | PamorError | None
        try:
            outcome = self._body.prepare(job.request, quickly)
        except PamorError as error:
            outcome = error
        except Exception as error:  # whatever it was, the node must live for the next request
            outcome = PamorError(f"{FAILED}: {error!r}")
            outcome.__cause__ = error
        if outcome is None:
            self.prepare(job, quickly=False)
        elif job.prepared.set_running_or_notify_cancel():
            if isinstance(outcome, Task):
                job.prepared.set_result(outcome)
            else:
                job.prepared.set_exception(outcome)
            if self._wake:
                self._wake()
