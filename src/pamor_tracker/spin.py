"""Runs the tracker's threads. The three that serve ROS take turns, in the slack after each control step.

An executor's round costs more than the policy does, so it has only the services and timers. Windows are taken
without it. The control thread publishes the robot's state itself: ROS sends while holding the GIL, so another thread
would shield it from nothing.
"""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import rclpy
from rclpy.executors import ShutdownException, SingleThreadedExecutor, TimeoutException
from rclpy.signals import SignalHandlerOptions
from rclpy.utilities import try_shutdown

from pamor_core.errors import PamorError
from pamor_core.node import USER_ERROR_STATUS
from pamor_tracker.loop import ControlLoop
from pamor_tracker.output import never_blocking

_LOOK_UP_SECONDS = 1.0  # how long a waiting thread may take to see that the loop has ended
_RELAY_SECONDS = 0.25  # at most, between relays


def spin(build: Callable[[], Any]) -> None:
    """For a `TrackerNode`. After a signal it works on until the robot is down."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, lambda number, _: signals.append(number))
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # Ctrl-Z would drop the robot
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = build()
        with never_blocking(sys.stdout.fileno()), never_blocking(sys.stderr.fileno()):
            _run(node, signals)
    except PamorError as error:
        print(error, file=sys.stderr)
        sys.exit(USER_ERROR_STATUS)
    finally:
        try_shutdown()


def _run(node: Any, signals: list[int]) -> None:
    loop: ControlLoop = node.loop
    executor, turn = SingleThreadedExecutor(), threading.Lock()
    executor.add_node(node)
    gc.freeze()  # or a full collection would walk every imported object, and hold up a command
    sys.setswitchinterval(0.0005)
    wake_ups, errors = SimpleQueue[None](), list[Exception]()

    def after_step() -> None:
        try:
            if not errors:
                node.publish_state()
        except Exception as error:
            errors.append(error)
        if signals or errors or node.has_news():
            wake_ups.put(None)

    loop.start(after_step)
    with ThreadPoolExecutor(2) as pool:
        serving = pool.submit(_serve, executor, loop, turn)
        listening = pool.submit(_take_windows, node, turn)
        try:
            while loop.is_running:
                # An error on the ROS side is no reason to drop the robot.
                if signals or errors or serving.done() or listening.done():
                    loop.shut_down()
                with suppress(Empty):
                    wake_ups.get(timeout=_RELAY_SECONDS)
                loop.wait_for_slack()
                with turn:
                    node.relay()
            with turn:
                node.relay()
        finally:
            loop.close()
    executor.shutdown(timeout_sec=0)  # only now: a callback that is still running would find its handles gone
    serving.result()
    listening.result()
    if errors:
        raise errors[0]
    if not loop.controller.finished:
        sys.exit("The control thread died, for the reason above. The watchdog lets go of the robot")


def _serve(executor: SingleThreadedExecutor, loop: ControlLoop, turn: threading.Lock) -> None:
    while loop.is_running:
        # With a time-out that varied, the executor would start its round afresh each time, and starve the services.
        with suppress(TimeoutException, ShutdownException):
            handler, _, _ = executor.wait_for_ready_callbacks(timeout_sec=_LOOK_UP_SECONDS)
            loop.wait_for_slack()
            with turn:
                handler()
            if error := handler.exception():
                raise error


def _take_windows(node: Any, turn: threading.Lock) -> None:
    while node.loop.is_running:
        if node.windows.wait(_LOOK_UP_SECONDS):
            node.loop.wait_for_slack()
            with turn:
                node.take_window()
