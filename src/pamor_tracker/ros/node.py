"""The `tracker` node: the control loop's services, topics and diagnostics."""

import math
import os
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future as Saving
from functools import partial
from pathlib import Path
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from std_msgs.msg import String, UInt32
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory

from pamor_core.affect.meter import AffectMeter
from pamor_core.errors import PamorError
from pamor_core.robot import body
from pamor_core.robot.states import Event, Request, State
from pamor_core.ros import topics
from pamor_core.ros.node import ERROR, OK, WARN, PamorNode, Status
from pamor_tracker.ros.single_tracker import refuse_second_tracker
from pamor_tracker.ros.spin import spin
from pamor_tracker.ros.telemetry import Telemetry
from pamor_tracker.runtime.loop import NO_WATCHDOG, RELEASE_SECONDS, ControlLoop
from pamor_tracker.safety import stepping
from pamor_tracker.safety.variants import missing_joints
from pamor_tracker.settings import SONIC, RobotKind, TrackerSettings, check_ros_domain

AFTERMATH_SECONDS = 1.0  # how much of what follows a fault is recorded
FIRST_COMPLAINT, COMPLAINT_PERIOD = 2.0, 10.0  # s
_PERCENTILES = {"p50": 0.5, "p99": 0.99, "max": 1.0}


class TrackerNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("tracker")
        started = time.monotonic()
        limits = self.declare(RobotKind).default_limits
        self._settings = settings = self.declare(TrackerSettings, defaults=limits.by_name)
        check_ros_domain(os.environ, settings.dds_domain, settings.hardware)
        self.loop = ControlLoop(settings)
        try:
            meter = AffectMeter(settings.generator_model or None)
        except PamorError as error:
            self.get_logger().warning(f"affect/executed is not published. {error}")
            meter = None
        refuse_second_tracker(self, started, settings.hardware)
        self._telemetry = Telemetry(self, meter, settings)
        self._states, self._resets = topics.TRACKER_STATE.publisher(self), topics.TRACKER_RESETS.publisher(self)
        self._missing_joints = topics.TRACKER_MISSING_JOINTS.publisher(self)
        self._given_up = topics.TRACKER_GIVEN_UP.publisher(self)
        topics.LIMITS.subscribe(self, self._on_limits)
        self.window_subscription = topics.WINDOW.subscribe(self, self._on_window)
        group = ReentrantCallbackGroup()  # so that a service which waits holds up nothing else
        for request in Request:
            self.create_service(
                Trigger, f"tracker/{request.value}", partial(self._on_request, request), callback_group=group
            )
        self.create_service(Trigger, "tracker/record", self._on_record, callback_group=group)
        self._reset_count: int | None = None
        self._waiters: list[tuple[Callable[[], bool], Future]] = []
        self._saving: Saving[Path] | None = None
        self._unsaved = ""  # why the last recording was lost, until one is saved
        self._record_at: float | None = None
        self._complaint_due = time.monotonic() + FIRST_COMPLAINT
        self._look_due = time.monotonic() + 1.0
        self._last_warning: str | None = None
        self._was_stepping = False
        self._announce(Event(State.WAITING), started)

    def _on_window(self, message: JointTrajectory) -> None:
        try:
            self.loop.offer(topics.read_window(message))
        except PamorError as error:
            self.loop.receive_malformed(str(error))

    def _on_limits(self, message: String) -> None:
        try:
            self.loop.controller.guard.limits = self._settings.after(message.data)
        except PamorError as error:
            self.refuse(str(error))

    async def _on_request(self, request: Request, _: Any, response: Any) -> Any:
        controller = self.loop.controller
        try:
            self.loop.request(request)
            if request is Request.RELEASE:
                deadline = time.monotonic() + RELEASE_SECONDS
                await self._until(lambda: controller.state is not State.WAITING or time.monotonic() > deadline)
                if controller.state is State.WAITING:
                    raise PamorError(f"The release did not succeed. {' '.join(self.loop.obstacles)}")
            if request is Request.DAMP and self._settings.mode == SONIC:
                raise PamorError("The robot is not limp: the stream comes to a stand, but only SONIC's own stop damps")
            response.success, response.message = True, controller.state.value
        except PamorError as error:
            self.refuse(str(error))
            response.message = str(error)
        return response

    async def _on_record(self, _: Any, response: Any) -> Any:
        if self._saving and not self._saving.done():
            response.message = "A recording is being written. Ask again in a moment"
            return response
        saving = self._record("request")
        await self._until(saving.done)
        error = saving.exception()
        response.success, response.message = error is None, str(error or saving.result())
        return response

    def _record(self, label: str) -> Saving[Path]:
        self._saving = self.loop.recorder.save(time.monotonic(), label)
        self._saving.add_done_callback(self._on_saved)
        return self._saving

    def _on_saved(self, saving: Saving[Path]) -> None:
        self._unsaved = str(saving.exception() or "")
        if self._unsaved:
            self.get_logger().warning(self._unsaved)
        else:
            self.get_logger().info(f"Recorded {saving.result()}")

    def _until(self, condition: Callable[[], bool]) -> Future:
        self._waiters.append((condition, future := Future(executor=self.executor)))
        return future

    def publish_state(self) -> None:
        """Publish the states that the control thread has read since the last call."""
        while self.loop.sensed:
            self._telemetry.publish(*self.loop.sensed.popleft())

    def needs_attention(self) -> bool:
        """Whether `relay` has work to do."""
        loop = self.loop
        queued = loop.events or loop.refusals or loop.errors or self._waiters or self._record_at is not None
        due = self._telemetry.is_due or time.monotonic() >= self._look_due
        due = due or self._is_stepping() != self._was_stepping
        return bool(queued) or due or loop.controller.playout.resets != self._reset_count

    def relay(self) -> None:
        """Publish and log the events, refusals and errors that the control thread has queued."""
        now, controller = time.monotonic(), self.loop.controller
        resets, reason, _ = given_up = controller.given_up
        if self.loop.errors:
            trace = "".join(traceback.format_exception(self.loop.errors.popleft()))
            self.get_logger().error(f"Coming to a stand after an internal error.\n{trace}", throttle_duration_sec=5.0)
        if self.loop.refusals:
            self.refuse(self.loop.refusals.popleft())
        while self.loop.events:
            self._announce(self.loop.events.popleft(), now)
        if resets != self._reset_count:
            self._resets.publish(UInt32(data=resets))
            self._given_up.publish(String(data=given_up.to_json()))
            if resets and reason:
                self.loop.recorder.event(now, f"stream given up: {reason}")
                self.get_logger().warning(f"Coming to a stand. {reason}")
            self._reset_count = resets
        if self._is_stepping() != self._was_stepping:
            self._was_stepping = not self._was_stepping
            self.report()  # the next report may be a second away
        if now >= self._look_due:
            self._look_due = now + 1.0
            self._look_after()
        if self._record_at is not None and (now >= self._record_at or controller.finished):
            self._record_at = None
            self._record("fault")
        for condition, future in list(self._waiters):
            if condition():
                self._waiters.remove((condition, future))
                future.set_result(None)
                self.executor.wake()
        self._telemetry.measure()

    def _announce(self, event: Event, now: float) -> None:
        if event.refusal:
            self.refuse(event.refusal)
            return
        if robot := self.loop.controller.health.robot:
            names = (body.JOINT_NAMES[joint] for joint in missing_joints(robot.mode_machine))
            self._missing_joints.publish(String(data=",".join(names)))
        self._states.publish(String(data=event.state.value))
        if event.fault:
            self.get_logger().error(str(event))
            self._record_at = self._record_at or now + AFTERMATH_SECONDS
        else:
            self.get_logger().info(str(event))
        self.report()

    def _look_after(self) -> None:
        """Once a second: keep the watchdog alive, and repeat a lasting warning now and then."""
        watchdog, now = self.loop.watchdog, time.monotonic()
        if watchdog and not self.loop.controller.stopping and watchdog.revive():
            self.get_logger().error("The watchdog died, and is being started again")
            self.report()  # it may be back before the next report is due
        warning = self._warning()
        is_new = warning != self._last_warning and self.loop.controller.state is not State.WAITING
        self._last_warning = warning
        if warning and (is_new or now >= self._complaint_due):
            self._complaint_due = now + COMPLAINT_PERIOD
            self.get_logger().warning(warning)

    def _is_stepping(self) -> bool:
        return stepping.MESSAGE in (self.loop.controller.warning or "")

    def _warning(self) -> str | None:
        loop = self.loop
        if loop.controller.state is State.WAITING and loop.obstacles:
            return ". ".join(loop.obstacles)
        if loop.watchdog and not loop.watchdog.ready:
            return NO_WATCHDOG
        return loop.controller.warning

    def status(self) -> Status:
        loop, controller = self.loop, self.loop.controller
        robot = controller.health.robot
        values: dict[str, object] = {
            "state": controller.state.value,
            "mode": self._settings.mode,
            "following": controller.playout.following,
            "resets": controller.playout.resets,
            **controller.guard.limits.by_name,
            "realtime": loop.realtime,
        }
        for name, seconds in (("period", sorted(loop.periods)), ("latency", sorted(loop.latencies))):
            if seconds:
                for label, share in _PERCENTILES.items():
                    values[f"{name}_{label}_ms"] = f"{1000 * seconds[math.ceil(share * (len(seconds) - 1))]:.2f}"
        if robot:
            values["casing_max_c"], values["winding_max_c"] = robot.temperatures.max(axis=0).tolist()
        if loop.link.battery is not None:
            values["battery_percent"] = loop.link.battery
        if controller.state is State.FAULT:
            level, problem, values["fault"] = ERROR, controller.fault, controller.fault
        else:
            level, problem = WARN, self._warning() or controller.playout.trouble
        summary = ". ".join(filter(None, (problem, self._unsaved)))
        return (level, summary, values) if summary else (OK, controller.state.value, values)


def main() -> None:
    spin(TrackerNode)


if __name__ == "__main__":
    main()
