"""The accepted jobs: those that run, and those that wait. Each ends here exactly once."""

from collections.abc import Callable
from dataclasses import replace

from pamor_core.commands.request import Request
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError
from pamor_core.executive.body import MAIN, Body
from pamor_core.executive.jobs import Job
from pamor_core.executive.ledger import Ledger

CARRY_ON_WITHIN = 300.0  # s, after which nobody expects the rest of a walk
_REMEMBERED_REMAINDERS = 32


class Agenda:
    def __init__(self, body: Body, ledger: Ledger) -> None:
        self._body, self._ledger = body, ledger
        self.jobs: list[Job] = []  # in the order of their acceptance
        self._remainders: dict[str, tuple[float, Request]] = {}  # of interrupted requests, by id, the latest last
        self.last_started: Job | None = None  # what `Again` repeats
        self._is_abandoned = False  # whether the main layer's task was cancelled, and none has started since

    def accept(self, now: float, job: Job) -> None:
        if not job.request.queue:
            self.interrupt(now, "Another command took its place", lambda other: job.task.displaces(other.task))
        self.answer(job, Status.ACCEPTED, job.task.warning)
        self._remainders = {
            id: kept for id, kept in self._remainders.items() if kept[1].command is not job.request.command
        }
        self.jobs.append(job)

    def advance(self, now: float) -> None:
        """Start each job that has none in its way, and finish those that are done."""
        for job in list(self.jobs):
            if job not in self.jobs:
                continue
            if ahead := [each for each in self.jobs[: self.jobs.index(job)] if job.task.displaces(each.task)]:
                ahead[0].task.give_way()
                continue
            try:
                if job.started_at is None:
                    self._start(now, job)
                elif job.task.advance(now):
                    self.jobs.remove(job)
                    self.answer(job, Status.DONE)
            except PamorError as error:
                self.fail(now, job, str(error))
        if self._is_abandoned:
            self._is_abandoned = False
            self._body.rest(now)

    def fail(self, now: float, job: Job, reason: str) -> None:
        """End a job and those behind it, which were planned for a robot that had finished it."""
        behind = [each for each in self.jobs[self.jobs.index(job) + 1 :] if each.task.displaces(job.task)]
        self.interrupt(now, reason, lambda each: each is job)
        self.interrupt(now, f"An earlier request failed: {reason}", behind.__contains__)

    def interrupt(self, now: float, reason: str, which: Callable[[Job], bool] = lambda _: True) -> None:
        for job in list(filter(which, self.jobs)):
            self.jobs.remove(job)
            # A stop has done its work once it has ended everything else.
            self.answer(job, Status.DONE if job.is_stop else Status.INTERRUPTED, "" if job.is_stop else reason)
            if job.started_at is not None:
                self._keep_remainder(now, job)
                self.suspend(now, job)

    def suspend(self, now: float, job: Job) -> None:
        """Cancel a running job's task. If the job is still on the agenda, it starts again."""
        job.task.cancel(now)
        job.started_at = None
        self._is_abandoned |= job.task.layer == MAIN

    def remainder(self, now: float, id: str) -> Request:
        """What is left of that request, or with no id, of the last that was interrupted."""
        kept = self._remainders.get(id or next(reversed(self._remainders), ""))
        if not kept or now - kept[0] > CARRY_ON_WITHIN:
            raise PamorError(f"Nothing was interrupted in the last {CARRY_ON_WITHIN:g} s that could be carried on with")
        return kept[1]

    def answer(self, job: Job, status: Status, reason: str = "") -> None:
        result = Result(job.request.id, status, reason=reason, robot=self._body.robot)
        if status is not Status.REFUSED:
            task = job.task
            progress = 1.0 if status is Status.DONE else 0.0 if job.started_at is None else round(task.progress, 3)
            result = replace(result, understood=task.understood, ignored=task.ignored, progress=progress)
        if job.is_answered:
            self._ledger.record(result)

    def _start(self, now: float, job: Job) -> None:
        job.task.start(now)
        job.started_at = now
        self._is_abandoned &= job.task.layer != MAIN
        if not job.is_stop:
            self.last_started = job

    def _keep_remainder(self, now: float, job: Job) -> None:
        if command := job.task.remainder():
            self._remainders.pop(job.request.id, None)
            self._remainders[job.request.id] = now, replace(job.request, command=command)
            if len(self._remainders) > _REMEMBERED_REMAINDERS:
                del self._remainders[next(iter(self._remainders))]
