"""The control thread: the latest state in and a command out, fifty times a second.

Only this thread changes the controller. Other threads hand it work, and take its results, through queues that it
never waits on, so it takes no Python lock that they could hold. It does share the GIL with them.
"""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from pamor_core.errors import PamorError
from pamor_core.motion.window import Window
from pamor_core.robot.odometry import Velocity
from pamor_core.robot.states import BALANCING, STIFF, Event, Request, State
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.held_torque import HeldTorqueWholeBody
from pamor_tracker.control.modes import ArmsOnly, ControlMode, WholeBody
from pamor_tracker.control.robot import CONTROL_PERIOD, CONTROL_RATE, Command, RobotState
from pamor_tracker.policies.sonic import Sonic, open_stream
from pamor_tracker.runtime.recorder import Recorder
from pamor_tracker.runtime.watchdog import Watchdog
from pamor_tracker.safety import checks
from pamor_tracker.settings import ARMS_ONLY, SONIC, WHOLE_BODY, TrackerSettings
from pamor_tracker.unitree import dds
from pamor_tracker.unitree.link import Link, command_topic
from pamor_tracker.unitree.loco import LocoClient

RELEASE_SECONDS = 10.0
QUIET_SECONDS = 0.0025  # before a step, in which other threads start nothing
ERROR_HOLD_SECONDS = 2.0  # after an unexpected error, in which nothing may start
MAX_WAITING_WINDOWS = 10
STATISTICS_STEPS = round(10 * CONTROL_RATE)
REALTIME_PRIORITY = 40  # under the kernel's interrupt threads, which deliver the states
_INTERNAL_ERROR = "The tracker met an internal error, which its log shows. Engage again, or hoist the robot"
NO_WATCHDOG = "The watchdog is not running. It restarts by itself"
_HUNG = "The tracker hung, and the watchdog let go of the robot. Close other programs, or use a faster computer"


_Reply = SimpleQueue[Exception | None]


class ControlLoop:
    """Other threads call its public methods and read its attributes. They share the GIL, so they `wait_for_slack`."""

    def __init__(self, settings: TrackerSettings) -> None:
        self._settings = settings
        dds.check_interface(settings.network_interface)
        self.watchdog: Watchdog | None = None
        if settings.mode != SONIC:  # first, so that its process loads beside this one
            topic = command_topic(settings.mode)
            self.watchdog = Watchdog(
                settings.dds_domain, settings.network_interface, topic, settings.watchdog_timeout, settings.native_types
            )
        self.link = Link(settings)
        self.controller = Controller(settings, self._make_control_mode())
        self.recorder = Recorder(settings.recordings)
        if self.watchdog:
            self.link.open_commands()
        self.obstacles = ["Starting"]  # why it is still waiting
        self.events: deque[Event] = deque(maxlen=100)
        self.sensed: deque[tuple[float, RobotState]] = deque(maxlen=round(CONTROL_RATE))  # new states, with times
        self.refusals: deque[str] = deque(maxlen=1)  # of windows that were offered
        self.errors: deque[Exception] = deque(maxlen=1)  # unexpected ones, for the log
        self.periods: deque[float] = deque(maxlen=STATISTICS_STEPS)  # s from one command to the next
        self.latencies: deque[float] = deque(maxlen=STATISTICS_STEPS)  # s from taking a state to its command
        self.realtime = False
        self._after_step: Callable[[], None] = lambda: None
        self._calls: deque[tuple[Callable[[float], None], _Reply]] = deque()
        self._windows: deque[tuple[float, Window | str]] = deque(maxlen=MAX_WAITING_WINDOWS)
        self._stop_asked = False
        self._error_at = self._stepped_at = -math.inf
        self._robot: RobotState | None = None
        self._next_step = 0.0
        self._sent_at: float | None = None
        self._beat_at = math.inf
        self._sent: bytes | None = None
        self._thread = threading.Thread(target=self._run, name="control", daemon=True)

    def _make_control_mode(self) -> ControlMode:
        settings = self._settings
        if settings.mode == SONIC:
            return Sonic(open_stream(settings.sonic_address), lambda: self.controller, time.monotonic)
        if settings.mode == ARMS_ONLY:
            return ArmsOnly(settings.hands)
        kind = HeldTorqueWholeBody if settings.command_rate > CONTROL_RATE else WholeBody
        return kind(checks.checked_policy(settings)[0])

    def start(self, after_step: Callable[[], None] = lambda: None) -> None:
        """`after_step` runs on the control thread once the command has left. It must never block or raise."""
        self._after_step = after_step
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def wait_for_slack(self) -> None:
        """Return when no step is under way or about to be, or after two periods."""
        deadline = time.monotonic() + 2 * CONTROL_PERIOD
        while self._next_step - QUIET_SECONDS <= (now := time.monotonic()) < deadline:
            time.sleep(max(self._next_step - now, 0.0) + QUIET_SECONDS / 2)

    def request(self, request: Request) -> None:
        """Wait until the next step has carried out the request, or raise the reason not to."""
        self._call(lambda now: self._request(request, now))

    def receive(self, window: Window) -> None:
        """Wait until the next step has taken the window, or raise the reason not to."""
        self._call(lambda now: self._receive(window, now))

    def offer(self, window: Window) -> None:
        """Queue the window for the next step, and return. A reason to refuse it goes to `refusals`."""
        self._windows.append((time.monotonic(), window))

    def receive_malformed(self, reason: str) -> None:
        self._windows.append((time.monotonic(), reason))

    def report_error(self, error: Exception) -> None:
        """Bring the robot to a balanced stand, because of an unexpected error on any thread."""
        self._error_at = time.monotonic()
        self.errors.append(error)

    def shut_down(self) -> None:
        self._stop_asked = True

    def _call(self, work: Callable[[float], None]) -> None:
        if self._thread.ident is None:  # not started, so the caller does the work
            work(time.monotonic())
            return
        reply = _Reply()
        self._calls.append((work, reply))
        while True:
            try:
                error = reply.get(timeout=5 * CONTROL_PERIOD)
            except Empty:
                if not self.is_running:
                    raise PamorError("The control loop has ended") from None
            else:
                if error:
                    raise error
                return

    def _request(self, request: Request, now: float) -> None:
        self.recorder.event(now, f"request: {request.value}")
        self.controller.request(request, now)
        if request is Request.RELEASE:
            self._release(now)

    def _release(self, now: float) -> None:
        """Every check must pass first, but for those that fail only because Unitree's controller is active."""
        for check in self._checks(now):
            excused = check.name in (checks.CONTROLLER, checks.COMMANDS) and self.link.controller
            if not (check.passed or excused):
                raise PamorError(f"Cannot release. {check.message}")
        self.link.switcher.release(until=now + RELEASE_SECONDS)

    def _receive(self, window: Window, now: float) -> None:
        self.recorder.window(now, window)
        self.controller.receive(window, now)

    def close(self) -> None:
        """Bring the robot down first. If the thread has died before that, the watchdog is left to do its work."""
        self.shut_down()
        self._thread.join()
        if self.watchdog and self.controller.finished:
            self.watchdog.close()
        self.recorder.close()

    def _run(self) -> None:
        with suppress(OSError):  # most users are not allowed real-time priority, and the loop works without it
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(REALTIME_PRIORITY))
            self.realtime = True
        self._next_step = time.monotonic()
        while not self.controller.finished:
            self._guarded(self._take_windows)
            replies = self._take_calls()
            if self._stop_asked:
                self.controller.shut_down()
            self._stepped_at = time.monotonic()
            self._step(self._stepped_at)
            # After a stall the lost steps stay lost: a burst of commands would help nobody.
            self._next_step = max(self._next_step + CONTROL_PERIOD, time.monotonic() + CONTROL_PERIOD / 4)
            for reply, error in replies:  # only now, since a thread that wakes asks for the GIL
                reply.put(error)
            self._after_step()
            self._rest()

    def _guarded(self, work: Callable[[], None]) -> None:
        """For work that the balance does not depend on."""
        try:
            work()
        except Exception as error:
            self.report_error(error)

    def _take_windows(self) -> None:
        for _ in range(len(self._windows)):
            arrived, window = self._windows.popleft()
            arrived = max(arrived, self._stepped_at + 1e-6)  # so that a recording keeps windows and steps in order
            try:
                if isinstance(window, str):
                    self.controller.receive_malformed(window, arrived)
                    raise PamorError(window)
                self._receive(window, arrived)
            except PamorError as error:
                self.recorder.event(arrived, f"refused: {error}")
                self.refusals.append(str(error))

    def _take_calls(self) -> list[tuple[_Reply, Exception | None]]:
        replies: list[tuple[_Reply, Exception | None]] = []
        for _ in range(len(self._calls)):
            work, reply = self._calls.popleft()
            try:
                work(time.monotonic())
                replies.append((reply, None))
            except Exception as error:
                replies.append((reply, error))
        return replies

    def _rest(self) -> None:
        """Sleep until the next step. With a `command_rate` above the control rate, repeat the command meanwhile."""
        sends = round(self._settings.command_rate / CONTROL_RATE)
        for left in range(sends - 1, -1, -1):
            time.sleep(max(self._next_step - left * CONTROL_PERIOD / sends - time.monotonic(), 0.0))
            # After a hang the watchdog may have damped the robot, and an old command must not undo that.
            if left and self._sent and time.monotonic() - self._beat_at < self._settings.watchdog_timeout:
                self.link.send_encoded(self._sent)

    def _step(self, now: float) -> None:
        controller = self.controller
        controller.outside_fault, controller.outside_hold = self._outside_fault(now), self._outside_hold(now)
        controller.prepare(now)
        taken_at = time.monotonic()
        robot = self.link.receive(now)
        command = controller.step(now, robot)
        # The watchdog may have damped the robot and not yet told us, and no stiff command may follow that.
        if controller.state in STIFF and time.monotonic() - self._beat_at > self._settings.watchdog_timeout:
            controller.outside_fault = _HUNG
            command = controller.step(time.monotonic(), None)
        if command is None:
            self._sent, self._sent_at, self._beat_at = None, None, math.inf
        else:
            assert self.watchdog and controller.health.robot
            self._sent = data = self.link.send(command, controller.health.robot.mode_machine)
            sent_at = time.monotonic()
            self.watchdog.beat(data)
            if self._sent_at is not None:
                self.periods.append(sent_at - self._sent_at)
            self.latencies.append(sent_at - taken_at)
            self._sent_at = self._beat_at = sent_at
        self._guarded(lambda: self._listen(now))
        self._guarded(lambda: self._pass_on(now, robot, command))

    def _listen(self, now: float) -> None:
        waiting, mode = self.controller.state is State.WAITING, self._settings.mode
        self.link.listen(now, ask_switcher=mode == ARMS_ONLY or (waiting and mode != SONIC))
        self.controller.health.battery = self.link.battery
        if self.link.loco:
            self._walk(now, self.link.loco)
        if waiting:
            self.obstacles = [check.message for check in self._checks(now) if not check.passed]
            if not self.obstacles and self.link.has_surveyed(now):
                self.controller.admit()

    def _walk(self, now: float, loco: LocoClient) -> None:
        velocity = self.controller.playout.glide  # outside `tracking` no stream is followed, and nothing glides
        problem = checks.walking_problem(self.link.fsm, self._settings)
        loco.walk(now, Velocity() if problem else velocity)
        if loco.refusal and not problem:
            problem = f"Unitree's controller refuses to walk, with the code {loco.refusal}"
        if problem and any(velocity):
            self.refusals.append(problem)

    def _pass_on(self, now: float, robot: RobotState | None, command: Command | None) -> None:
        """Give this step's results to the other threads and to the recorder."""
        controller = self.controller
        if controller.health.robot and controller.health.robot is not self._robot:
            self._robot = controller.health.robot
            self.sensed.append((now, self._robot))
        events = controller.events.copy()
        controller.events.clear()
        self.events.extend(events)
        for event in events:
            self.recorder.event(now, str(event))
        if robot:
            self.recorder.state(now, robot)
        if command:
            self.recorder.command(now, command)
        if controller.state in BALANCING:
            self.recorder.reference(now, controller.playout.qpos)

    def _checks(self, now: float) -> list[checks.Check]:
        guarded = checks.Check("watchdog", not self.watchdog or self.watchdog.ready, "The watchdog has not started yet")
        return [*checks.robot_checks(self.link.findings(now), self._settings), guarded]

    def _competing_publisher(self, now: float) -> str | None:
        topic = self.link.competing_topic(now)
        return f"Another program publishes {topic}. Stop it" if topic else None

    def _outside_hold(self, now: float) -> str | None:
        """Why the robot may keep its balance, but not start anything."""
        if now - self._error_at < ERROR_HOLD_SECONDS:
            return _INTERNAL_ERROR
        if self.watchdog and not self.watchdog.ready and self.controller.state is not State.TRACKING:
            return NO_WATCHDOG
        return self._competing_publisher(now)

    def _outside_fault(self, now: float) -> str | None:
        if self.watchdog and self.watchdog.has_fired():
            return _HUNG
        balancing = self._settings.mode == WHOLE_BODY and self.controller.state in BALANCING
        if not balancing and (cause := self._competing_publisher(now)):
            return cause
        if self._settings.mode == ARMS_ONLY and not self.link.controller:
            return "Unitree's controller is no longer active, so nothing keeps the balance. Hoist the robot"
        if self._settings.mode == ARMS_ONLY and not (balance := checks.balance_check(self.link.fsm)).passed:
            return balance.message
        return None
