"""Decides which commands the generator obeys, and keeps its stream in step with the tracker. Time is an argument."""

import math
from collections import deque
from concurrent.futures import wait

from pamor_core.errors import PamorError
from pamor_core.language.ledger import Ledger
from pamor_core.language.request import DO, REACHY, SAY, MalformedRequest, Result, RobotRequest, Status
from pamor_core.language.routine import Routine
from pamor_core.language.stop_latch import PAUSE, UNKNOWN_ORIGIN, Freshness, Origin, StopLatch
from pamor_core.motion.window import Window
from pamor_core.robot.states import State
from pamor_generator.requests.agenda import MAX_QUEUED, Agenda, Job
from pamor_generator.requests.director import WINDOW_PERIOD, Director
from pamor_generator.requests.intake import MAX_UNANSWERED, Arrival, Intake
from pamor_generator.requests.prompts import Prompts
from pamor_generator.requests.routine_task import RoutineTask
from pamor_generator.requests.task import TaskBuilder
from pamor_generator.requests.worker import Worker, at_once

TICK = 0.02  # s; also the shortest time between windows, however fast commands come
SETTLE_SECONDS = 0.3  # that a new stream stands, since the tracker joins only at rest and windows may be lost
STALL_SECONDS = 0.5  # between ticks, after which the prompts in the queue are old
DRAIN_SECONDS = 0.2  # for that queue to empty
RETRY_SECONDS = 2.0  # a command that is younger when the tracker drops the stream was probably never performed
PROMPTS_A_TICK = 3  # the rest of a flood is read later, so that a stop never waits behind it

_CACHED_PLAN_SECONDS = 0.002  # for the planner's answer, which would otherwise wait for the next tick
_STOPPED = "The robot was told to stop"
_STALLED = "The generator stalled, and may have missed a stop"


class Dispatcher:
    """Call `tick` every `TICK` s and after each command, and then publish `results`.

    `refusals` gathers reasons for the log, for the caller to empty. In real time a `planner` plans the gestures, so
    that windows keep coming; without one, a run repeats exactly.
    """

    def __init__(self, director: Director, prompts: Prompts, planner: Worker | None = None) -> None:
        self._planner = planner
        self._director, self._prompts, self._latch, self._ledger = director, prompts, StopLatch(), Ledger()
        self._intake, self._agenda = Intake(self._ledger), Agenda(director, self._ledger)
        self.refusals: list[str] = []
        self.latest: Job | None = None  # the last command that was accepted since the stream began
        self.obeyed = 0  # how many commands have taken effect, repeats included
        self._tracker_state: str | None = None  # without a tracker, there is nobody to wait for
        self._tracker_resets: int | None = None
        self._unread: deque[tuple[RobotRequest, Origin]] = deque()
        self._read_count = 0  # in this tick
        self._ticked_at: float | None = None
        self._sent_at = self._settled_at = self._counted_since = self._repeated_at = -math.inf

    @property
    def queue(self) -> list[str]:
        """What was understood of each request that waits."""
        return [job.task.understood for job in list(self._agenda.jobs)[1:]]

    @property
    def tracker_state(self) -> str | None:
        """As last heard; None until a tracker has been."""
        return self._tracker_state

    def register(self, kind: str, build: TaskBuilder) -> None:
        """Take requests of another kind. Until one is built, it is treated as if it travelled."""
        self._prompts.register(kind, build)

    def results(self) -> list[Result]:
        """Those that have not been taken yet, oldest first."""
        return self._ledger.take()

    def refuse(self, reason: str, id: str = "") -> None:
        self.refusals.append(reason)
        self._ledger.record(Result(id, Status.REFUSED, reason=reason))

    def why_not_ready(self, now: float) -> str:
        """Why the robot cannot be moved; empty if it can."""
        return "" if self._is_tracking else f"the tracker is {self._tracker_state}: engage it first"

    def on_text(self, now: float, text: str, origin: Origin = UNKNOWN_ORIGIN) -> None:
        self._hear(now, RobotRequest(text, id=""), origin)

    def on_request(self, now: float, message: str, origin: Origin = UNKNOWN_ORIGIN) -> None:
        try:
            request = RobotRequest.from_json(message)
        except MalformedRequest as error:
            if self._ledger.is_new(error.id):
                self.refuse(str(error), error.id)
        else:
            is_ours = request.kind != SAY and request.robot != REACHY
            if is_ours and self._ledger.is_new(request.id):
                self._hear(now, request, origin)
                return
            if is_ours and request.is_stop:  # a button may send the same id every time
                self._halt(now, origin)
        self._latch.pass_over(now, origin)

    def on_tracker_state(self, now: float, state: str, origin: Origin = UNKNOWN_ORIGIN) -> None:
        # Only the latest state is kept for us, so even "tracking" after "tracking" means that it stopped in between.
        if self._tracker_state == State.TRACKING.value:
            self._latch.stop(now, origin)
            self._director.stop(now)
        elif state == State.TRACKING.value:
            self._latch.interrupt(now, origin)
        was_unheard = self._tracker_state is None
        self._tracker_state, self._director.may_idle = state, state == State.TRACKING.value
        # Each topic is discovered by itself, so the tracker may have followed for seconds. If not, it resets.
        if was_unheard and self._is_tracking and self._has_only_harmless_commands:
            return
        reason = "The tracker was engaged anew" if self._is_tracking else f"The tracker is {state}"
        self._forget(now, reason)
        self._restart(now, reason)

    def interrupt(self, now: float, reason: str) -> None:
        """The director has stopped by itself."""
        self._latch.interrupt(now)
        self._agenda.clear(now, reason)
        self.latest = None

    def on_tracker_resets(self, now: float, count: int, cause: str = "", is_breach: bool = False) -> None:
        """The tracker has given up the stream, and waits for a new one."""

        def is_fresh(command: Job | Arrival) -> bool:
            return now - command.given_at < RETRY_SECONDS and not self._latch.was_repeated(_key(command.request))

        if self._tracker_resets not in (None, count):
            job, reason = self._agenda.current, "The tracker lost the stream of motion, so the robot stood"
            if is_breach:
                job, reason = None, cause
            self._latch.interrupt(now)
            self._intake.clear(reason, lambda arrival: arrival.request.queue or not is_fresh(arrival))
            self._restart(now, reason, job if job and job.task.may_start_again and is_fresh(job) else None)
        self._tracker_resets = count

    def tick(self, now: float) -> Window | None:
        """The window to send, if one is due."""
        self._notice_silence(now)
        self._read_some(now)
        for arrival in self._intake.ready():
            self._answer(now, arrival)
        if now >= self._settled_at:
            self._agenda.advance(now)
        if now - self._sent_at < (TICK if self._director.is_outdated else WINDOW_PERIOD - TICK / 2):
            return None
        self._sent_at = now
        try:
            return self._director.window(now)
        except PamorError as error:
            self.refusals.append(reason := f"{error}, so the robot stands and the motion starts again")
            self._latch.stop(now)
            self._forget(now, reason)
            self._restart(now, reason)
            return None

    @property
    def _is_tracking(self) -> bool:
        return self._tracker_state in (None, State.TRACKING.value)

    @property
    def _has_only_harmless_commands(self) -> bool:
        hazards = [job.task.hazardous for job in self._agenda.jobs] + [each.hazardous for each in self._intake.arrivals]
        return bool(hazards) and not (any(hazards) or self._unread or self._director.is_steered)

    def _hear(self, now: float, request: RobotRequest, origin: Origin) -> None:
        self._notice_silence(now)
        if request.is_stop:
            self._read(now, request, origin)
        elif request.id and len(self._unread) + len(self._intake.arrivals) >= MAX_UNANSWERED:
            self._latch.pass_over(now, origin)
            self.refuse(f"Requests come faster than they can be read: {MAX_UNANSWERED} are unanswered", request.id)
        else:
            if not request.id:  # of a flood on `text`, the last counts
                for passed, its_origin in self._unread:
                    if not passed.id and self._latch.was_repeated(_key(passed)):
                        self._tell_latch(now, passed, its_origin)
                self._unread = deque(each for each in self._unread if each[0].id)
            self._unread.append((request, origin))
            self._read_some(now)

    def _read_some(self, now: float) -> None:
        if now - self._counted_since >= TICK:
            self._counted_since, self._read_count = now, 0
        while self._unread and self._read_count < PROMPTS_A_TICK:
            self._read_count += 1
            self._read(now, *self._unread.popleft())

    def _read(self, now: float, request: RobotRequest, origin: Origin) -> None:
        arrival = Arrival(request, self._prompts.read(request), now, hazardous=request.kind != DO)
        routine = arrival.answer.result() if arrival.is_understood else None
        if isinstance(routine, Routine) and routine.is_stop:
            self._stop(now, request, routine, origin)
            return
        if isinstance(routine, Routine):
            arrival.hazardous = routine.is_hazardous
        elif request.kind == DO and not arrival.answer.done():
            arrival.hazardous = self._prompts.may_be_hazardous(request.text)
        if self._latch.hear(now, _key(request), arrival.hazardous, origin) is not Freshness.BLOCKED:
            self._intake.add(arrival)
            return
        arrival.answer.cancel()
        self.refuse(
            f"{request.text[:60]!r} was sent before the robot last stopped, or has been repeated since. "
            f"Pause it for {PAUSE:g} s, or send another prompt",
            request.id,
        )

    def _halt(self, now: float, origin: Origin) -> None:
        self._latch.stop(now, origin)
        self._forget(now, _STOPPED)
        self._director.stop(now)
        if not all(job.is_stop for job in self._agenda.jobs):
            self._agenda.clear(now, _STOPPED)
            self.latest = None

    def _stop(self, now: float, request: RobotRequest, routine: Routine, origin: Origin) -> None:
        self._halt(now, origin)
        task = RoutineTask(routine, self._director)
        task.check()
        task.start(now)
        if not self._repeats(now, request):
            self._accept(now, Job(request, task, now, is_stop=True, is_started=True))

    def _answer(self, now: float, arrival: Arrival) -> None:
        """Accept or refuse it, or leave it for a later tick."""
        request = arrival.request
        try:
            understood = arrival.answer.result()
            if isinstance(understood, Routine) and understood.is_stop:  # by its meaning alone
                self._intake.overtake(arrival)
                self._stop(now, request, understood, UNKNOWN_ORIGIN)
                return
            task = arrival.task or (
                RoutineTask(understood, self._director) if isinstance(understood, Routine) else understood
            )
            if not self._is_tracking:
                raise PamorError(f"Cannot {task.understood} while {self.why_not_ready(now)}")
            if request.in_place and task.hazardous:
                raise PamorError(f"{task.understood!r} steps or strikes, and travel is switched off for this request")
            if self._repeats(now, request):
                self._intake.arrivals.remove(arrival)
                return
            if request.queue and self._agenda.is_full:
                raise PamorError(f"The queue is full: at most {MAX_QUEUED} requests wait")
            if not arrival.check:
                is_quick = isinstance(understood, Routine) and not any(each.recipe for each in understood.intents)
                run = self._planner.submit if self._planner and not is_quick else at_once
                arrival.task, arrival.check = task, run(task.check)
                wait([arrival.check], _CACHED_PLAN_SECONDS)
            if not arrival.check.done() or now < self._settled_at:
                return
            arrival.check.result()
        except PamorError as error:
            self._intake.arrivals.remove(arrival)
            self.refuse(str(error), request.id)
            return
        self._intake.overtake(arrival)
        self._accept(now, Job(request, task, now))

    def _accept(self, now: float, job: Job) -> None:
        self._agenda.accept(now, job)
        self.latest, self._repeated_at = job, now
        self.obeyed += 1

    def _repeats(self, now: float, request: RobotRequest) -> bool:
        """Whether a node has only sent its prompt on `text` again. What has an end is performed once."""
        job = self.latest
        if request.id or not job or job.request != request or not isinstance(job.task, RoutineTask):
            return False
        is_running = job is self._agenda.current
        if not (is_running or (job.task.routine.ends and now - self._repeated_at < PAUSE)):
            return False
        if job.is_started and not job.task.routine.ends:
            job.task.keep_up(now)
        self._repeated_at = now
        self.obeyed += 1
        return True

    def _forget(self, now: float, reason: str) -> None:
        """Refuse all that has been heard and not yet accepted."""
        self._intake.clear(reason)
        while self._unread:
            request, origin = self._unread.popleft()
            self._tell_latch(now, request, origin)
            self._ledger.record(Result(request.id, Status.REFUSED, reason=reason))

    def _tell_latch(self, now: float, request: RobotRequest, origin: Origin) -> None:
        """Of a request that is dropped unread, whose next repeat would otherwise pass for a fresh command."""
        hazardous = request.kind != DO or self._prompts.may_be_hazardous(request.text)
        self._latch.hear(now, _key(request), hazardous, origin)

    def _restart(self, now: float, reason: str, restarting: Job | None = None) -> None:
        self._agenda.clear(now, reason, restarting)
        self._director.restart()
        self.latest, self._settled_at = restarting, now + SETTLE_SECONDS

    def _notice_silence(self, now: float) -> None:
        """A generator that has just started, or was stalled, may have missed a stop."""
        if self._ticked_at is None:
            self._distrust(now + PAUSE)
            self._settled_at = now + SETTLE_SECONDS
        elif now - self._ticked_at > STALL_SECONDS:
            self._distrust(now + DRAIN_SECONDS)
            self._latch.interrupt(now)
            self._intake.clear(_STALLED, lambda arrival: arrival.hazardous)
            if any(job.task.hazardous for job in self._agenda.jobs):
                self._restart(now, _STALLED)
        self._ticked_at = now

    def _distrust(self, until: float) -> None:
        self._latch.distrust(until)
        self._director.distrust(until)


def _key(request: RobotRequest) -> str:
    """What the latch knows a repeating node by."""
    return f"{request.kind if request.id else ''}:{request.text[:1000]}"
