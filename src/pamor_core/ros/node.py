"""What every node shares: parameters from its settings, diagnostics, and a clean exit. Importing this needs ROS."""

import gc
import signal
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import Field, fields, replace
from typing import Any, TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor, SetParametersResult
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import ParameterException
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.parameter import Parameter

from pamor_core.errors import PamorError
from pamor_core.memory import release_freed_memory
from pamor_core.ros import topics
from pamor_core.ros.started import announce_start
from pamor_core.settings import Settings

S = TypeVar("S", bound=Settings)
OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR
Status = tuple[bytes, str, Mapping[str, object]]  # level, summary, values
REFUSAL_SHOWN_SECONDS = 5.0


class PamorNode(Node):  # type: ignore[misc]
    """A node in the default namespace that reports its `status` at 1 Hz."""

    def __init__(self, name: str) -> None:
        super().__init__(name, namespace=topics.NAMESPACE)
        if self.get_parameter("use_sim_time").value:
            raise PamorError("use_sim_time is not supported, because the nodes run in real time")
        self._steady_clock = Clock(clock_type=ClockType.STEADY_TIME)
        self._diagnostics = topics.DIAGNOSTICS.publisher(self)
        self._refusal = ""
        self._refused_at = -REFUSAL_SHOWN_SECONDS
        self._announced_at, self._started_at = 0.0, time.monotonic()
        self.create_timer(1.0, self.report)

    def create_timer(self, period: float, callback: Callable[[], object], **options: Any) -> Any:
        """A timer on the steady clock. ROS's own follows the wall clock, which NTP may set back."""
        return super().create_timer(period, callback, clock=self._steady_clock, **options)

    def declare(self, settings: type[S], live: tuple[str, ...] = (), defaults: Mapping[str, object] = {}) -> S:
        """Declare and read one parameter for each field. Only those named in `live` can be set while the node runs.

        `defaults` replace the fields' own.
        """
        try:
            for entry in fields(settings):
                if not self.has_parameter(entry.name):
                    self.declare_parameter(entry.name, defaults.get(entry.name, entry.default), _describe(entry, live))
        except ParameterException as error:
            raise PamorError(f"Bad parameter: {error}") from error
        return settings(**{entry.name: self.get_parameter(entry.name).value for entry in fields(settings)})

    def follow(self, settings: S, apply: Callable[[S], None]) -> None:
        """Call `apply` with the new settings whenever parameters are set. A PamorError from it refuses the change."""

        def on_set(parameters: list[Parameter]) -> SetParametersResult:
            nonlocal settings
            try:
                changed = replace(settings, **{parameter.name: parameter.value for parameter in parameters})
                apply(changed)
            except (PamorError, TypeError) as error:  # the second is for a parameter that is not a setting
                return SetParametersResult(successful=False, reason=str(error))
            settings = changed
            return SetParametersResult(successful=True)

        self.add_on_set_parameters_callback(on_set)

    def status(self) -> Status:
        return OK, "running", {}

    def refuse(self, reason: str) -> None:
        """Say why a command was not followed, in the log and in diagnostics. A flood is announced at 5 Hz."""
        self._refusal, self._refused_at = reason, time.monotonic()
        if self._refused_at - self._announced_at > 0.2:
            self._announced_at = self._refused_at
            self.get_logger().warning(reason)
            self.report()

    def report(self) -> None:
        level, summary, values = self.status()
        values = {**values, "uptime": f"{time.monotonic() - self._started_at:.1f}"}
        if time.monotonic() - self._refused_at < REFUSAL_SHOWN_SECONDS:
            values = {**values, "refused": self._refusal}
            if level == OK:
                level, summary = WARN, self._refusal
        pairs = [KeyValue(key=key, value=str(value)) for key, value in values.items()]
        status = DiagnosticStatus(level=level, name=self.get_fully_qualified_name(), message=summary, values=pairs)
        message = DiagnosticArray(status=[status])
        message.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(message)


def _describe(entry: "Field[Any]", live: tuple[str, ...]) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(
        description=entry.metadata["description"],
        additional_constraints=", ".join(entry.metadata["choices"]),
        read_only=entry.name not in live,
    )
    if entry.metadata["limits"]:
        low, high = entry.metadata["limits"]
        if isinstance(entry.default, int):
            descriptor.integer_range = [IntegerRange(from_value=int(low), to_value=int(high))]
        else:
            descriptor.floating_point_range = [FloatingPointRange(from_value=float(low), to_value=float(high))]
    return descriptor


USER_ERROR_STATUS = 2


def run_node(build: Callable[[], Node]) -> None:
    """A node's `main`: spin until a signal arrives. A user's mistake ends it with a message and status 2."""
    rclpy.init()
    try:
        node = build()
        gc.freeze()  # or a full collection would walk every imported object, and hold up a stop
        release_freed_memory()
        announce_start()
        try:
            with suppress(KeyboardInterrupt, ExternalShutdownException):
                rclpy.spin(node)
        except Exception:
            if rclpy.ok():  # else a signal closed the context under a running callback
                raise
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            node.destroy_node()
    except PamorError as error:
        print(error, file=sys.stderr)
        sys.exit(USER_ERROR_STATUS)
    finally:
        rclpy.try_shutdown()
