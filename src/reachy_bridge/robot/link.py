"""The daemon's WebSocket: targets out, the measured pose in. A thread keeps it connected."""

import json
import logging
import math
import re
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from threading import Event, Thread
from typing import Any, Protocol

import numpy as np
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.sync.connection import Connection

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from reachy_bridge.robot.driver import Reading
from reachy_bridge.robot.pose import BODY, antennas, from_sdk, head_matrix

_RETRY_SECONDS = 0.5
_SILENCE_SECONDS = 3.0
_APP_POLL_SECONDS = 0.25
_MAX_ANSWER_BYTES = 4096
# After an app, the daemon waits 1.5 s (15 s after some remote sessions), lays the robot down and disables its motors.
_APP_EXIT_SECONDS = 2.0
_RESET_SECONDS = 30.0
_FULL_TARGET_SINCE = (1, 13)  # the oldest daemon known to take set_full_target; 1.9 hangs up on it
_QUIET = logging.getLogger(__name__)
_QUIET.addHandler(logging.NullHandler())  # `problem` says what the library would print as a traceback


def target_messages(pose: Array, daemon_version: str) -> list[dict[str, Any]]:
    head, body_yaw = [value for row in head_matrix(pose) for value in row], math.radians(pose[BODY])
    if tuple(map(int, re.findall(r"\d+", daemon_version)[:2])) >= _FULL_TARGET_SINCE or not daemon_version:
        return [{"type": "set_full_target", "head": head, "antennas": antennas(pose), "body_yaw": body_yaw}]
    return [
        {"type": "set_target", "head": head},
        {"type": "set_body_yaw", "body_yaw": body_yaw},
        {"type": "set_antennas", "antennas": antennas(pose)},
    ]


def _lock_holder(daemon: HTTPConnection) -> str:
    daemon.request("GET", "/api/daemon/robot-app-lock-status")
    lock = json.loads(daemon.getresponse().read(_MAX_ANSWER_BYTES))  # a daemon without the lock answers {"detail": ...}
    state = lock.get("state", "free")
    return "" if state == "free" else str(lock.get("holder_name") or state)[:80]


class Link(Protocol):
    """What the body needs of a robot."""

    reading: Reading | None  # the latest measured pose, on the monotonic clock
    app: str  # the app or the remote session that holds the robot, or has only just let it go

    @property
    def obstacle(self) -> str:
        """Why the robot cannot be moved now, or nothing."""

    def wake(self) -> None:
        """Switch the motors on with the next target, if they are off."""

    def send(self, pose: Array) -> None:
        """Send a target, or drop it if the link is down."""

    def close(self) -> None: ...


class DaemonLink:
    """The `Link` to a daemon. While `reading` is None, `problem` says why."""

    def __init__(self, host: str, port: int, enable_motors: bool = True, yield_to_apps: bool = True) -> None:
        if not re.fullmatch(r"[\w.-]+|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*", host):
            raise PamorError(f"host must be a bare name or address, such as reachy-mini.local, not {host!r}")
        self.url = f"ws://{f'[{host}]' if ':' in host else host}:{port}/ws/sdk"
        self.reading: Reading | None = None
        self.problem = "connecting"
        self.connections = 0
        self.version = self.motors = self.app = ""
        self._app_seen_at = -math.inf
        self._enable_motors = self._enable_due = enable_motors
        self._socket: Connection | None = None
        self._closed = Event()
        self._thread = Thread(target=self._stay_connected, name="reachy link", daemon=True)
        self._thread.start()
        if yield_to_apps:
            Thread(target=self._watch_apps, args=(host, port), name="reachy apps", daemon=True).start()

    @property
    def obstacle(self) -> str:
        if self.reading is None:
            return f"No Reachy Mini daemon at {self.url}: {self.problem}"
        if self.app:
            return f"The app {self.app!r} has the robot"
        if not self._enable_motors and self.motors not in ("", "enabled"):
            return f"The motors are in the mode {self.motors!r}, and enable_motors is off"
        return ""

    def wake(self) -> None:
        self._enable_due = self._enable_motors

    def send(self, pose: Array) -> None:
        messages = target_messages(pose, self.version)
        if self._enable_due and self.motors not in ("", "enabled"):
            # After a target, so that the motors wake where they are; and once, so that a user can switch them off.
            messages.append({"type": "set_motor_mode", "mode": "enabled"})
        self._enable_due = self._enable_due and not self.motors
        self.send_messages(messages)

    def send_messages(self, messages: list[dict[str, Any]]) -> None:
        """They are dropped if the link is down."""
        if socket := self._socket:
            with suppress(WebSocketException, OSError):  # the thread meets the same error, and reconnects
                for message in messages:
                    socket.send(json.dumps(message, allow_nan=False))

    def close(self) -> None:
        self._closed.set()
        self._thread.join(_RETRY_SECONDS)

    def _watch_apps(self, host: str, port: int) -> None:
        """The WebSocket says nothing of the daemon's app lock, and passes our targets whoever holds it."""
        with closing(HTTPConnection(host, port, timeout=_SILENCE_SECONDS)) as daemon:
            while not self._closed.wait(_APP_POLL_SECONDS):
                try:
                    holder = _lock_holder(daemon) if self._socket else ""
                except (OSError, HTTPException, ValueError, AttributeError):
                    daemon.close()  # the next request connects again
                    continue
                if holder:
                    self.app, self._app_seen_at = holder, time.monotonic()
                elif time.monotonic() - self._app_seen_at > _APP_EXIT_SECONDS:
                    self.app = ""

    def _stay_connected(self) -> None:
        while not self._closed.is_set():
            try:
                with connect(
                    self.url, proxy=None, compression=None, open_timeout=3, close_timeout=0.2, logger=_QUIET
                ) as socket:
                    self._socket, self._enable_due = socket, self._enable_motors
                    self.connections += 1
                    self.problem = "connected, but no pose has come"
                    try:
                        self._listen(socket)
                    finally:
                        self._socket = self.reading = None
            except TimeoutError:
                self.problem = "no answer"
            except (WebSocketException, OSError) as error:
                self.problem = str(getattr(error, "strerror", None) or error)
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                self.problem = f"unreadable message ({error!r})"
            self._closed.wait(_RETRY_SECONDS)

    def _listen(self, socket: Connection) -> None:
        joints, self.version, self.motors = None, "", ""
        described, connected_at = False, time.monotonic()
        while not self._closed.is_set():
            message = json.loads(socket.recv(_SILENCE_SECONDS))
            now, kind = time.monotonic(), message.get("type")
            if kind == "daemon_status":
                self.version, described = str(message.get("version") or ""), True
                self.motors = str((message.get("backend_status") or {}).get("motor_control_mode") or "")
                if now - self._app_seen_at < _RESET_SECONDS:
                    self.wake()
            elif kind == "joint_positions":
                joints = message
            elif kind == "head_pose" and joints and (described or now - connected_at > 1.5):
                head = np.array(message["head_pose"], float).reshape(1, 4, 4)
                ears = np.array(joints["antennas_joint_positions"], float).reshape(1, 2)
                body_yaw = np.array([joints["head_joint_positions"][0]], float)
                if np.isfinite(head.sum() + ears.sum() + body_yaw.sum()):
                    self.reading, self.problem = Reading(now, from_sdk(head, ears, body_yaw)[0]), "no pose is coming"
