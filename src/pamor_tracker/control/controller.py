"""The tracker's state machine: states, windows and requests in, gated commands out. Time is an argument."""

import math
from dataclasses import replace

import numpy as np

from pamor_core.arrays import smoothstep
from pamor_core.errors import PamorError
from pamor_core.motion.window import GivenUp, Window
from pamor_core.robot import body
from pamor_core.robot.feet import is_planted
from pamor_core.robot.states import BALANCING, STIFF, Event, Request, State, destination
from pamor_tracker.control.arm_command import FADE_SECONDS
from pamor_tracker.control.modes import ControlMode
from pamor_tracker.control.remote import REMOTE_TIMEOUT, Buttons
from pamor_tracker.control.robot import CONTROL_PERIOD, Command, RobotState
from pamor_tracker.reference.playout import CROUCH_SECONDS, Playout
from pamor_tracker.reference.sample import Reference
from pamor_tracker.safety import stepping
from pamor_tracker.safety.alarm import Alarm, Response
from pamor_tracker.safety.envelope import EnvelopeGuard
from pamor_tracker.safety.floor import ENGAGE_LOAD, is_limp, knees_are_bent
from pamor_tracker.safety.gate import FAREWELL_SECONDS, Gate, HardFault
from pamor_tracker.safety.health import Health, tilt
from pamor_tracker.settings import ARMS_ONLY, WHOLE_BODY, TrackerSettings

RAMP_SECONDS, SIMULATED_RAMP_SECONDS = 2.0, 0.5  # at least
RAMP_SPEED = 0.7  # rad/s on average, at the joint that has furthest to go
ENGAGE_TILT, ENGAGE_ERROR = 0.4, 0.5  # rad: how far from upright, and its legs from the default pose, a robot may be
AUTOMATIC_PAUSE = 0.1  # s in passive and in ready
SETTLE_SECONDS, CROUCHED_SECONDS = 1.0, 0.3  # of holding, before and after the way down
POLICY_RETRIES = 10  # control steps in a row for which the last command stands in for a policy that fails
WARNING_SECONDS = 2.0  # that a warning outlasts its cause, so that diagnostics at 1 Hz show it
REMOTE_OFF = "Unitree's remote is off, so it cannot stop the robot. Switch it on, or set require_remote to false"


class Controller:
    """`events` gathers what a person should be told, for the caller to empty."""

    def __init__(self, settings: TrackerSettings, control_mode: ControlMode) -> None:
        self._settings, self._control_mode = settings, control_mode
        self.health = Health(settings)
        self.playout = Playout(settings.max_root_speed, settings.gap_seconds)
        self.guard = EnvelopeGuard(settings, has_legs=settings.mode != ARMS_ONLY)
        self.state, self.fault = State.WAITING, ""
        self.events: list[Event] = []
        self.outside_fault: str | None = None  # set by the caller while a fault that it has detected lasts
        self.outside_hold: str | None = None  # likewise, but it only stops the robot, which keeps its balance
        self.warning: str | None = None  # what the operator should know, the most urgent first
        self.stopping = False
        self._gate, self._buttons = Gate(), Buttons(stops_only=settings.mode != WHOLE_BODY)
        self._remote_heard_at = self._warned_at = -math.inf
        self._policy_failures, self._policy_error = 0, ""
        self._held_for = ""  # the alarm that led to this hold
        self._breach = ""  # of the envelope, for which a stream was last given up
        self._lowering = False  # whether that hold ends in a crouch and a fault
        self._command: Command | None = None
        self._reference: Reference | None = None
        # In this state, or since the way down began. It is counted in steps, so that a stall skips nothing.
        self._seconds = 0.0
        self._ramp_from, self._ramp_seconds = body.DEFAULT_POSE, RAMP_SECONDS
        self._automatic = settings.auto_engage

    def admit(self) -> None:
        """The robot is heard and the checks pass."""
        if self.state is State.WAITING and self.health.robot and not self.stopping:
            self._enter(State.PASSIVE)

    def begin_tracking(self, robot: RobotState) -> None:
        """Skip the ramp and the checks of `engage`, for a simulated robot that was placed in the middle of a motion."""
        if self._settings.hardware:
            raise PamorError("A physical robot must stand and engage before it tracks")
        self.playout.begin(self._control_mode.engage(robot))
        self._enter(State.TRACKING)

    def request(self, request: Request, now: float) -> None:
        """Carry out a request, or raise the reason not to. Of a release, this is only the permission."""
        cancels_start = self._automatic and request in (Request.HOLD, Request.DAMP)
        if cancels_start:  # even if it is refused below: a robot that was told to stop must not start by itself
            self._automatic = False
        try:
            target = destination(request, self.state)
        except PamorError as error:
            if cancels_start:
                raise PamorError(
                    f"{error}. The automatic start is cancelled, so stand and engage it yourself"
                ) from None
            raise
        if self.stopping and request is not Request.DAMP:
            raise PamorError(f"Cannot {request.value}: the tracker is shutting down")
        if request is Request.RELEASE:
            self._check_release()
            return
        if request not in (Request.HOLD, Request.DAMP) and (cause := self._obstacle(request, now)):
            raise PamorError(f"Cannot {request.value}. {cause}")
        robot = self.health.robot
        assert robot  # or it would still be waiting
        if request is Request.STAND:
            self._begin_ramp(robot)
        elif request is Request.ENGAGE and self.state is State.READY:
            self._check_stance(robot)
            self.playout.begin(self._control_mode.engage(robot))
            self.health.floor.restart()
            self.guard.restart()
            self._automatic, self._reference = False, None
        if target is not self.state:
            self._enter(target)

    def _check_release(self) -> None:
        """Unitree's controller lets go at once, so the robot must hang, or be limp already."""
        if not (self._settings.hardware and self._settings.mode == WHOLE_BODY):
            raise PamorError("Cannot release: that is for a physical robot in the mode whole_body")
        robot = self.health.robot
        if robot is None or is_limp(robot):
            return
        remedy = "Hoist the robot until its feet are clear of the floor, and damp it with L2+B"
        if not knees_are_bent(robot):
            raise PamorError(f"Cannot release: the legs are stiff and straight, so they may carry weight. {remedy}")
        if (load := self.health.floor.recent_load) >= ENGAGE_LOAD:
            raise PamorError(f"Cannot release: the feet carry {load:.0f} N, so the robot would drop. {remedy}")

    def _obstacle(self, request: Request, now: float) -> str | None:
        """Why the robot may not stand, engage or leave a fault now."""
        if self._lowering:
            return self._held_for
        if request is Request.ENGAGE and self._remote_is_off(now):
            return REMOTE_OFF
        least = Response.LOWER if request is Request.RESET else Response.HOLD
        causes = (alarm.message for alarm in self._alarms(now, stiff=True) if alarm.response >= least)
        return next(causes, None) or self.health.unbelievable or self.health.fallen()

    def _remote_is_off(self, now: float) -> bool:
        required = self._settings.hardware and self._settings.require_remote
        return required and now - self._remote_heard_at > REMOTE_TIMEOUT

    def _begin_ramp(self, robot: RobotState) -> None:
        if self._command is not None and self._command.kp.any():
            self._ramp_from = self._command.q  # the arms' weight is still fading out
        else:
            self._ramp_from = robot.q
            self._gate.restart()
        shortest = RAMP_SECONDS if self._settings.hardware else SIMULATED_RAMP_SECONDS
        if self._settings.mode == ARMS_ONLY:
            shortest = max(shortest, FADE_SECONDS)
        self._ramp_seconds = max(shortest, np.abs(body.DEFAULT_POSE - self._ramp_from).max() / RAMP_SPEED)

    def _check_stance(self, robot: RobotState) -> None:
        if (angle := tilt(robot.quaternion)) > ENGAGE_TILT:
            raise PamorError(f"Cannot engage: the pelvis has a tilt of {angle:.2f} rad. Stand the robot upright")
        errors = np.abs(robot.q - body.DEFAULT_POSE)[body.LEGS]
        if self._settings.mode == WHOLE_BODY and errors.max() > ENGAGE_ERROR:
            name = body.JOINT_NAMES[errors.argmax()]
            raise PamorError(
                f"Cannot engage: {name} is {errors.max():.2f} rad from its place. Lift the robot and free it"
            )
        # The twin's rigid hoist lets go only once the policy runs, so a simulation is judged just after engaging.
        load = self.health.floor.recent_load
        if self._settings.hardware and self._settings.mode == WHOLE_BODY and load < ENGAGE_LOAD:
            raise PamorError(
                f"Cannot engage: the feet carry {max(load, 0):.0f} N, and must carry {ENGAGE_LOAD:.0f}. "
                "Lower the robot further onto the floor"
            )

    @property
    def given_up(self) -> GivenUp:
        """Why the last stream was given up."""
        reason = self.playout.trouble
        return GivenUp(self.playout.resets, reason, is_breach=bool(reason) and reason == self._breach)

    def receive(self, window: Window, now: float) -> None:
        """Follow a window, or raise the reason not to. Outside `tracking` windows are of no interest."""
        if self.state is not State.TRACKING:
            return
        self.playout.receive(window, now)
        if self.playout.following and self.health.stepping.keeps_stepping and not all(map(is_planted, window.qpos)):
            self.playout.refuse(stepping.REFUSAL, now)
            raise PamorError(stepping.REFUSAL)
        if self.playout.following:
            self.guard.foresee(window)

    def receive_malformed(self, reason: str, now: float) -> None:
        if self.state is State.TRACKING:
            self.playout.refuse(reason, now)

    def shut_down(self) -> None:
        """Hold, crouch and damp, or as much of that as this state calls for; then be `finished`."""
        if self.stopping:
            return
        self.stopping, self._automatic, self._seconds = True, False, 0.0
        if self.state is State.TRACKING:
            self._enter(State.HOLDING)
        elif self.state in (State.PASSIVE, State.STANDING, State.READY):
            self._enter(State.DAMPING)

    @property
    def finished(self) -> bool:
        if not self.stopping or self.state in STIFF:
            return False
        return self._command is None or (not self._command.kp.any() and self._seconds >= FAREWELL_SECONDS)

    def prepare(self, now: float) -> None:
        """Do the part of the next step that needs no new state. Called ahead, it leaves that state fresher."""
        if self.state in BALANCING and self.health.robot and self._reference is None:
            reference = self.playout.step(now, self._control_mode.heading(self.health.robot))
            self._reference = self.guard.applied(reference)
            if (breach := self.guard.watch(now, self.health.robot, reference)) and self.playout.following:
                self._breach = breach
                self.playout.refuse(breach, now)

    def step(self, now: float, arrived: RobotState | None) -> Command | None:
        """One control step, given the latest state if one has arrived since the last step."""
        self.prepare(now)
        fresh = self.health.observe(now, arrived, self._command, self._policy_balances)
        pressed = None
        if arrived:  # the stop buttons count even in a state whose readings are of no use
            pressed = self._buttons.request(arrived.remote)
            if any(arrived.remote):
                self._remote_heard_at = now
        robot = self.health.robot
        if robot is None or self.state is State.WAITING:
            if pressed in (Request.HOLD, Request.DAMP):
                self._automatic = False
            return None
        self._respond(now)
        if pressed and not (pressed is Request.DAMP and self.state is State.FAULT):
            self._try(pressed, now)
        self._move_on(now)
        try:
            self._command = self._gated(now, robot, fresh)
            if fresh or self.state not in BALANCING:
                self._policy_failures = 0
        except HardFault as error:
            self._policy_failures, self._policy_error = self._policy_failures + 1, str(error)
            self._respond(now)
            if self.state in BALANCING:
                self._command = self._command and self._gate(self._command, robot)
            else:
                self._command = self._gated(now, robot, fresh)
        self._seconds += CONTROL_PERIOD
        return self._command

    @property
    def _policy_balances(self) -> bool:
        return self.state in BALANCING and self._settings.mode == WHOLE_BODY

    def _alarms(self, now: float, stiff: bool) -> list[Alarm]:
        """The most urgent first."""
        alarms = [Alarm(Response.DAMP, self.outside_fault)] if self.outside_fault else []
        alarms += self.health.alarms(now, stiff, self._policy_balances)
        if self._policy_failures and self.state is not State.FAULT:
            retries = self._policy_balances and self._policy_failures <= POLICY_RETRIES
            alarms.append(Alarm(Response.HOLD if retries else Response.DAMP, self._policy_error))
        if self.outside_hold:
            alarms.append(Alarm(Response.HOLD, self.outside_hold))
        if self._remote_is_off(now):
            alarms.append(Alarm(Response.HOLD if self.state in BALANCING else Response.WARN, REMOTE_OFF))
        return sorted(alarms, key=lambda alarm: -alarm.response)

    def _respond(self, now: float) -> None:
        """Act on the most urgent alarm, and tell of them all."""
        alarms = self._alarms(now, self.state in STIFF)
        if alarms and self.state is not State.FAULT:
            response, cause = alarms[0]
            if response is Response.DAMP or (response is Response.LOWER and self.state not in BALANCING):
                self._fail(cause)
            elif response >= Response.HOLD and self.state is State.TRACKING:
                self._enter(State.HOLDING)
                self._held_for = cause
            if response is Response.LOWER and self.state is State.HOLDING and not self._lowering:
                self._lowering, self._held_for, self._seconds = True, cause, 0.0
        messages = [alarm.message for alarm in alarms] or ([self._held_for] if self._held_for else [])
        if messages:
            self.warning, self._warned_at = ". ".join(messages), now
        elif now - self._warned_at > WARNING_SECONDS:
            self.warning = None

    def _move_on(self, now: float) -> None:
        """The changes of state that only need time."""
        if self.state is State.STANDING and self._seconds > self._ramp_seconds + CONTROL_PERIOD:
            if not self.health.obedience.has_doubts:  # within 0.3 s they either pass or are a fault
                self._enter(State.READY)
        elif self._automatic and self.state in (State.PASSIVE, State.READY) and self._seconds >= AUTOMATIC_PAUSE:
            self._seconds = 0.0
            self._try(Request.STAND if self.state is State.PASSIVE else Request.ENGAGE, now)
        elif (self.stopping or self._lowering) and self.state is State.HOLDING and self._seconds >= SETTLE_SECONDS:
            if self._settings.mode == WHOLE_BODY and self._seconds < SETTLE_SECONDS + CROUCH_SECONDS + CROUCHED_SECONDS:
                self.playout.crouch()
            elif self._lowering:
                self._fail(self._held_for)
            else:
                self._enter(State.DAMPING)

    def _gated(self, now: float, robot: RobotState, fresh: bool) -> Command | None:
        if self.state is State.PASSIVE:
            command = self._control_mode.idle()
        elif self.state in BALANCING:
            self.prepare(now)
            reference, self._reference = self._reference, None
            assert reference
            # A policy that saw one state twice would take the robot to be stuck, and push.
            command = self._follow(robot, reference) if fresh or not self._command else self._command
        elif self.state in STIFF:
            progress = 1.0 if self.state is State.READY else min(self._seconds / self._ramp_seconds, 1.0)
            targets = body.DEFAULT_POSE + (1 - smoothstep(progress)) * (self._ramp_from - body.DEFAULT_POSE)
            command = self._control_mode.position(targets, progress)
        else:
            command = self._control_mode.let_go(self.health.period)
        return command and self._gate(command, robot)

    def _follow(self, robot: RobotState, reference: Reference) -> Command | None:
        if (misread := self.health.misread).any():  # the balance must not rest on an arm's broken encoder
            robot = replace(robot, q=np.where(misread, reference.qpos[body.ANGLES], robot.q))
        if self._policy_balances:
            self.health.stepping.observe(robot, reference)
        return self._control_mode.follow(robot, reference)

    def _try(self, request: Request, now: float) -> None:
        try:
            self.request(request, now)
        except PamorError as error:
            self.events.append(Event(self.state, refusal=str(error)))

    def _fail(self, cause: str) -> None:
        self._automatic = False
        self._enter(State.FAULT, cause)

    def _enter(self, state: State, fault: str = "") -> None:
        self.state, self.fault, self._seconds = state, fault, 0.0
        self._held_for, self._lowering = "", False
        self.playout.stop()
        self.events.append(Event(state, fault))
