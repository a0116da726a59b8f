"""Decides which requests a body obeys, and when. It has no ROS and no clock: times are seconds on a steady one."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from pamor_core.commands.commands import Again, Cancel, CarryOn, Detach, Do, Hush, Resume, Stop
from pamor_core.commands.request import REACHY, MalformedRequest, Request
from pamor_core.commands.result import Feedback, Result, Status
from pamor_core.errors import PamorError
from pamor_core.executive.again import repeated
from pamor_core.executive.agenda import Agenda
from pamor_core.executive.body import MAIN, Body, Task
from pamor_core.executive.jobs import Job, Preparer
from pamor_core.executive.ledger import Ledger
from pamor_core.executive.stop_latch import PAUSE, UNKNOWN_ORIGIN, Age, Origin, StopLatch
from pamor_core.language.controls import control_in

MAX_QUEUED = 32  # requests that wait
MAX_UNANSWERED = 64  # requests that are being read
HEARTBEAT_PERIOD = 0.25  # s between an owner's heartbeats
LEASE = 1.2  # s without one, after which its travel lapses
STALL = 0.5  # s between ticks, after which the messages that have queued up are old
DRAIN = 0.2  # s for that queue to empty
RETRY = 2.0  # s; a command that is younger when the body loses it was probably never performed

STOPPED = "The robot was told to stop"
_STALLED = "The node stalled, and may have missed a stop"
_LOCKED = "is locked, because the robot was stopped. Call the service resume, or press a deadman anew"


class Executive:
    """Give it what arrives, call `tick` at 50 Hz and when it calls `wake`, and then publish `results`.

    All of that must be on one thread, or under one lock. Without `wake`, requests are prepared on that thread too.
    """

    def __init__(self, body: Body, wake: Callable[[], None] | None = None) -> None:
        self._body, self._ledger, self._latch = body, Ledger(), StopLatch()
        self._preparer, self._agenda = Preparer(body, wake), Agenda(body, self._ledger)
        self.gate = self._preparer.gate  # hold it to keep the workers waiting, while a stop may be among the unread
        self._unanswered: list[Job] = []
        self._heartbeats: dict[str, float] = {}
        self._ticked_at: float | None = None
        self._repeated_at = self._steered_at = -math.inf
        self.is_locked = False  # whether `cmd_vel` and autonomous travel wait for `resume`
        self.latest: Job | None = None  # the last that was accepted since the robot was interrupted
        self.obeyed = 0  # how many commands have taken effect, repeats included

    @property
    def running(self) -> list[Job]:
        return [job for job in self._agenda.jobs if job.started_at is not None]

    @property
    def queue(self) -> list[str]:
        """What was understood of each request that waits."""
        return [job.task.understood for job in self._agenda.jobs if job.started_at is None]

    @property
    def is_busy(self) -> bool:
        """Whether any request has yet to end."""
        return bool(self._unanswered or self._agenda.jobs)

    @property
    def may_step_or_strike(self) -> bool:
        """Whether any request does, or has yet to be read."""
        return any(not job.has_task or job.task.is_hazardous for job in (*self._agenda.jobs, *self._unanswered))

    def results(self) -> list[Result]:
        """Those that have not been taken yet, oldest first."""
        return self._ledger.take()

    def feedback(self) -> list[Feedback]:
        jobs = (job for job in self.running if job.is_answered)
        return [Feedback(job.request.id, round(job.task.progress, 3), job.task.step, self._body.robot) for job in jobs]

    def overtake(self, now: float, backlog: Sequence[str]) -> bool:
        """Halt at once if a stop is among these unread requests, and say so. Hear all of them before a second tick."""
        for message in reversed(backlog):
            with suppress(MalformedRequest):
                request = _recognised(Request.from_json(message))
                if isinstance(request.command, Stop) and self._body.obeys(request):
                    self.halt(now)
                    return True
        return False

    def hear_json(self, now: float, message: str, origin: Origin = UNKNOWN_ORIGIN) -> None:
        try:
            self.hear(now, Request.from_json(message), origin)
        except MalformedRequest as error:
            self._latch.pass_over(now, origin)
            if self._body.answers(None):
                self.refuse(str(error), error.id)

    def hear(self, now: float, request: Request, origin: Origin = UNKNOWN_ORIGIN) -> None:
        """Take a request from anyone. Here a prompt is known for a stop, and a message for older than one."""
        self._notice_stall(now)
        request = _recognised(request)
        if not self._body.obeys(request):
            self._latch.pass_over(now, origin)
            return
        job = Job(request, now, is_answered=self._body.answers(request))
        if isinstance(request.command, Stop | Hush):
            self._stop(now, job, origin)
        elif isinstance(request.command, Cancel):
            self._latch.pass_over(now, origin)
            self._cancel(now, job, request.command.id or request.id)
        elif isinstance(request.command, Detach):
            self._latch.pass_over(now, origin)
            self._detach(job)
        elif not self._is_new(job):
            self._latch.pass_over(now, origin)
        else:
            # Each press of a deadman resumes anew, so two with ids are no repeats of each other.
            job.key = Request(request.command, request.id * isinstance(request.command, Resume)).fingerprint()
            job.age = self._latch.hear(now, job.key, origin)
            self._take(now, job)

    def submit(self, now: float, request: Request) -> None:
        """Take the next step of a script in this process. It cannot be late, and its "stand" stops nothing else."""
        self._take(now, Job(request, now))

    def heartbeat(self, now: float, owner: str) -> None:
        """The owner of some requests is alive."""
        if any(job.request.owner == owner for job in (*self._agenda.jobs, *self._unanswered)):
            self._heartbeats[owner] = now

    def refuse(self, reason: str, id: str = "") -> None:
        """Send a refusal of something that never became a job."""
        self._ledger.send(Result(id, Status.REFUSED, reason=reason, robot=self._body.robot))

    def check_stream(self, now: float, name: str) -> None:
        """For each message of a stream, such as `look_at`: raise PamorError if it has kept coming since a stop."""
        if self._latch.hear(now, name) is Age.VOID:
            raise PamorError(f"{name} has kept coming since the robot last stopped. Pause it for {PAUSE:g} s")

    def check_steering(self, now: float) -> None:
        """For each `cmd_vel` that is not zero: raise PamorError unless it may move the robot."""
        self._notice_stall(now)
        obstacle, self._steered_at = self._body.obstacle(now), now
        self.is_locked |= bool(obstacle) or self._latch.is_wary(now)  # or it would set off by itself later
        if self.is_locked:
            raise PamorError(f"{obstacle}. " * bool(obstacle) + f"cmd_vel {_LOCKED}")

    def resume(self) -> None:
        self.is_locked = False

    def join(self, now: float) -> None:
        """The node has just started, so it may have missed a stop."""
        self._latch.be_wary(now + PAUSE)

    def halt(self, now: float, reason: str = STOPPED, origin: Origin = UNKNOWN_ORIGIN) -> None:
        """Stop for a cause that is no request, such as a hold."""
        self._latch.stop(now, origin)
        self.is_locked, self.latest = True, None
        self._drop_unanswered(reason)
        self._agenda.interrupt(now, reason, lambda job: not job.is_stop)
        self._body.stop(now)

    def interrupt(self, now: float, reason: str, origin: Origin = UNKNOWN_ORIGIN, retry: bool = False) -> None:
        """The body has lost what it was doing, though nobody stopped it. With `retry`, a young command starts anew."""

        def is_young(job: Job) -> bool:
            return retry and now - job.heard_at < RETRY and not self._latch.was_repeated(job.key)

        # A walk with an end would go the first part of its way twice.
        again = [j for j in self._agenda.jobs[:1] if is_young(j) and (j.task.is_endless or not j.task.is_hazardous)]
        self._latch.interrupt(now, origin)
        self.is_locked |= now - self._steered_at < PAUSE
        self._drop_unanswered(reason, lambda job: job.request.queue or not is_young(job))
        self._agenda.interrupt(now, reason, lambda job: job not in again)
        for job in self.running:
            self._agenda.suspend(now, job)
        self.latest = again[0] if again else None

    def tick(self, now: float) -> None:
        self._notice_stall(now)
        self._ticked_at = now
        for job in list(self._unanswered):
            # One that queues keeps its place behind those that are still being read.
            keeps_its_place = job.request.queue and job.has_task and [job] != self._unanswered[:1]
            if job in self._unanswered and job.prepared.done() and not keeps_its_place:
                self._judge(now, job)
        for job in list(self._agenda.jobs):
            if job in self._agenda.jobs and job.task.is_hazardous and self._has_lapsed(now, job):
                self._agenda.fail(now, job, "Whoever asked for it has fallen silent")
        if self._body.is_ready(now):
            self._agenda.advance(now)
        if not self.is_busy:
            self._heartbeats.clear()

    def warm_up(self, work: Callable[[], object]) -> None:
        """Do slow work of the body's, such as loading a model, before the first request that needs it."""
        self._preparer.warm_up(work)

    def close(self) -> None:
        self._preparer.close()

    def _is_new(self, job: Job) -> bool:
        try:
            return not job.is_answered or self._ledger.is_new(job.request)
        except PamorError as error:
            self.refuse(str(error), job.request.id)
            return False

    def _stop(self, now: float, job: Job, origin: Origin) -> None:
        """It acts whatever its id, since a button may send the same one every time."""
        self.halt(now, STOPPED if isinstance(job.request.command, Stop) else "The voice was hushed", origin)
        is_repeat = not job.request.id and any(each.request == job.request for each in self._agenda.jobs)
        if self._is_new(job) and not is_repeat:
            job.prepared.set_result(_Stopping(self._body, job.request.command.kind))
            self._accept(now, job)

    def _cancel(self, now: float, job: Job, id: str) -> None:
        self._drop_unanswered("It was cancelled", lambda each: each.request.id == id)
        self._agenda.interrupt(now, "It was cancelled", lambda each: each.request.id == id)
        if id != job.request.id and self._is_new(job):
            self._acknowledge(job, f"cancel {id}")

    def _detach(self, job: Job) -> None:
        for each in (*self._agenda.jobs, *self._unanswered):
            each.is_detached |= each.request.owner == job.request.owner
        if self._is_new(job):
            self._acknowledge(job, "detach")

    def _acknowledge(self, job: Job, understood: str) -> None:
        """Answer a request that has been carried out at once."""
        job.prepared.set_result(_Stopping(self._body, understood))
        self._agenda.answer(job, Status.ACCEPTED)
        self._agenda.answer(job, Status.DONE)

    def _take(self, now: float, job: Job) -> None:
        try:
            _check_age(job, is_hazardous=isinstance(job.request.command, Resume))
            if isinstance(job.request.command, Resume):
                self.resume()
                self._acknowledge(job, "resume")
                return
            if job.request.command == CarryOn() and any(each.task.is_hazardous for each in self.running):
                self._acknowledge(job, "carry on")  # it is on its way, and must not turn to something older
                return
            if self._repeats(now, job):
                return
            if not (job.request.id or job.request.queue):  # of a flood of prompts, the last counts
                self._drop_unanswered(
                    "A later prompt came", lambda each: not each.request.id and not each.prepared.done()
                )
            if len(self._unanswered) >= MAX_UNANSWERED:
                raise PamorError(f"Requests come faster than they can be read: {MAX_UNANSWERED} are unanswered")
            job.request = self._recalled(now, job.request)
        except PamorError as error:
            self._agenda.answer(job, Status.REFUSED, str(error))
            return
        self._unanswered.append(job)
        self._preparer.prepare(job)

    def _recalled(self, now: float, request: Request) -> Request:
        """The request, with what `Again` or `CarryOn` refers to in their place."""
        command, last = request.command, self._agenda.last_started
        if isinstance(command, Again):
            if not (last and last.task.command):
                raise PamorError("The robot has done nothing that it could do again")
            return replace(request, command=repeated(last.task.command, command))
        if isinstance(command, CarryOn):
            rest = self._agenda.remainder(now, command.id)
            return replace(request, command=rest.command, emotion=request.emotion or rest.emotion)
        return request

    def _repeats(self, now: float, job: Job) -> bool:
        """Whether a node has only sent its prompt again. What has an end is performed once."""
        if job.request.id or job.key is None:
            return False
        if any(each.key == job.key and not each.request.id for each in self._unanswered[-1:]):
            return True
        latest = self.latest
        if not latest or latest.request.id or latest.key != job.key or self._unanswered:
            return False
        if latest not in self._agenda.jobs and (latest.task.is_endless or now - self._repeated_at >= PAUSE):
            return False
        _check_age(job, latest.task.is_hazardous)
        if latest in self.running:
            latest.task.keep_up(now)
        self._repeated_at = now
        self.obeyed += 1
        return True

    def _judge(self, now: float, job: Job) -> None:
        """Accept or refuse a prepared job, or leave it for a later tick. A refusal disturbs nothing."""
        request = job.request
        try:
            task = job.task
            _check_age(job, task.is_hazardous)
            if obstacle := self._body.obstacle(now):
                raise PamorError(obstacle)
            if not self._body.is_ready(now):
                return
            task.check(now, request.queue)
            if task.is_hazardous and request.in_place:
                raise PamorError(f"{task.understood!r} steps or strikes, and travel is switched off for this request")
            if task.is_hazardous and request.autonomous and self.is_locked:
                raise PamorError(f"{task.understood!r} steps or strikes, and that {_LOCKED}")
            if request.queue and len(self._agenda.jobs) > MAX_QUEUED:
                raise PamorError(f"The queue is full: at most {MAX_QUEUED} requests wait")
        except PamorError as error:
            self._drop_unanswered(str(error), lambda each: each is job)
            return
        place = self._unanswered.index(job)
        earlier = self._unanswered[:place]
        del self._unanswered[place]
        if task.layer == MAIN:
            self._drop_unanswered("A later command came before this one had begun", earlier.__contains__)
        self._accept(now, job)

    def _accept(self, now: float, job: Job) -> None:
        self._agenda.accept(now, job)
        self.latest, self._repeated_at = job, now
        self.obeyed += 1

    def _drop_unanswered(self, reason: str, which: Callable[[Job], bool] = lambda _: True) -> None:
        for job in list(filter(which, self._unanswered)):
            self._unanswered.remove(job)
            job.prepared.cancel()
            self._agenda.answer(job, Status.REFUSED, reason)

    def _has_lapsed(self, now: float, job: Job) -> bool:
        if job.is_detached and not job.task.is_endless:
            return False
        owner = job.request.owner
        return bool(owner) and now - max(self._heartbeats.get(owner, -math.inf), job.heard_at) > LEASE

    def _notice_stall(self, now: float) -> None:
        if self._ticked_at is None or now - self._ticked_at <= STALL:
            return
        self.is_locked |= self._ticked_at - self._steered_at < PAUSE
        self._ticked_at = now
        self._latch.be_wary(now + DRAIN)
        self._latch.interrupt(now)
        for job in self._unanswered:
            job.age = max(job.age, Age.DOUBTFUL)
        if any(job.task.is_hazardous for job in self._agenda.jobs):
            self._agenda.interrupt(now, _STALLED)


class _Stopping(Task):
    """A stop that has been made, until the body is at rest."""

    def __init__(self, body: Body, understood: str) -> None:
        self._body, self.understood = body, understood

    def start(self, now: float) -> None:
        """The executive has stopped the body already."""

    def advance(self, now: float) -> bool:
        return self._body.is_at_rest(now)


def _recognised(request: Request) -> Request:
    """The request, with the control that its prompt means in that prompt's place."""
    command = request.command
    control = control_in(command.text, request.robot == REACHY) if isinstance(command, Do) else None
    return replace(request, command=control) if control else request


def _check_age(job: Job, is_hazardous: bool) -> None:
    if job.age is Age.VOID or (job.age is Age.DOUBTFUL and is_hazardous):
        command = job.request.command
        name = command.text[:60] if isinstance(command, Do) else command.kind
        raise PamorError(
            f"{name!r} was sent before the robot last stopped, or has been repeated since. "
            f"Pause it for {PAUSE:g} s, or send another prompt"
        )
