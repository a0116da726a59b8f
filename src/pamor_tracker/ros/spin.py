"""Runs the tracker's three threads.

The control thread never calls ROS. The executor's thread serves windows, services and timers, and the main thread
publishes each control step's results. Those two take turns, and start work only between control steps.
"""

import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

import rclpy
from rclpy.executors import ShutdownException, SingleThreadedExecutor, TimeoutException
from rclpy.signals import SignalHandlerOptions
from rclpy.utilities import try_shutdown

from pamor_core.errors import PamorError
from pamor_core.memory import release_freed_memory
from pamor_core.ros.node import USER_ERROR_STATUS
from pamor_core.ros.started import announce_start
from pamor_tracker.ros.output import never_blocking
from pamor_tracker.runtime.loop import ControlLoop

_WAIT_SECONDS = 0.25  # how long a waiting thread may take to see that the loop has ended
_PAUSE_AFTER_ERROR = 0.02  # s, so that an error that repeats does not take a whole core
# ROS writes its log file while holding the GIL, so a stalled disk would stop the control thread.
_NO_LOG_FILE = ["--ros-args", "--disable-external-lib-logs"]


def spin(build: Callable[[], Any]) -> None:
    """For a `TrackerNode`. After a signal it works on until the robot is down."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, lambda number, _: signals.append(number))
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # Ctrl-Z would drop the robot
    rclpy.init(args=[*sys.argv, *_NO_LOG_FILE], signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = build()
        release_freed_memory()
        announce_start()
        with never_blocking(sys.stdout.fileno()), never_blocking(sys.stderr.fileno()):
            _run(node, signals)
    except PamorError as error:
        print(error, file=sys.stderr)
        sys.exit(USER_ERROR_STATUS)
    finally:
        try_shutdown()


@contextmanager
def _holding_on_error(loop: ControlLoop) -> Iterator[None]:
    """An error on the ROS side is no reason to drop the robot."""
    try:
        yield
    except Exception as error:
        loop.report_error(error)
        time.sleep(_PAUSE_AFTER_ERROR)


def _run(node: Any, signals: list[int]) -> None:
    loop: ControlLoop = node.loop
    executor, turn, steps = SingleThreadedExecutor(), threading.Lock(), SimpleQueue[None]()
    executor.add_node(node)
    gc.freeze()  # or a full collection would walk every imported object, and hold up a command
    sys.setswitchinterval(0.0005)  # how long another thread may keep the GIL from the control thread

    def relay() -> None:
        with _holding_on_error(loop):
            node.publish_state()
        with _holding_on_error(loop):
            # The time-out keeps a stuck callback from blocking a shutdown.
            if node.needs_attention() and turn.acquire(timeout=_WAIT_SECONDS):
                try:
                    node.relay()
                finally:
                    turn.release()

    loop.start(lambda: steps.put(None) if steps.empty() else None)
    serving = threading.Thread(target=_serve, args=(executor, loop, turn), name="executor", daemon=True)
    serving.start()
    try:
        while loop.is_running:
            if signals:
                loop.shut_down()
            with suppress(Empty):
                steps.get(timeout=_WAIT_SECONDS)
            loop.wait_for_slack()
            relay()
        relay()
    finally:
        loop.close()
    serving.join(4 * _WAIT_SECONDS)
    executor.shutdown(timeout_sec=0)  # only now: a callback that is still running would find its handles gone
    if not loop.controller.finished:
        sys.exit("The control thread died, for the reason above. The watchdog lets go of the robot")


def _serve(executor: SingleThreadedExecutor, loop: ControlLoop, turn: threading.Lock) -> None:
    while loop.is_running:
        # With a time-out that varied, the executor would start its round afresh each time, and starve the services.
        with _holding_on_error(loop), suppress(TimeoutException, ShutdownException):
            handler, _, _ = executor.wait_for_ready_callbacks(timeout_sec=_WAIT_SECONDS)
            loop.wait_for_slack()
            with turn:
                handler()
            if error := handler.exception():
                raise error
