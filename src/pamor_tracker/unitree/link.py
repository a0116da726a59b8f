"""The tracker's end of the wire to a G1 or its twin."""

import math
from collections import deque

from pamor_tracker.control.robot import Command, RobotState
from pamor_tracker.safety.checks import NetworkSurvey
from pamor_tracker.safety.fsm_state import FsmState
from pamor_tracker.settings import ARMS_ONLY, SONIC, TrackerSettings
from pamor_tracker.unitree import dds, wire
from pamor_tracker.unitree.loco import LocoClient
from pamor_tracker.unitree.switcher import SwitcherClient

SURVEY_SECONDS = 0.5
BATTERY_PERIOD = 0.25  # s


def command_topic(mode: str) -> str:
    return dds.ARM_SDK if mode == ARMS_ONLY else dds.LOWCMD


class Link:
    """It has no writer for commands until `open_commands`, and then only the one that its mode uses."""

    def __init__(self, settings: TrackerSettings) -> None:
        self._settings = settings
        self.bus = dds.Bus(settings.dds_domain, settings.network_interface, settings.native_types)
        self._topic = command_topic(settings.mode)
        self._states, self._battery = self.bus.reader(dds.LOWSTATE), self.bus.reader(dds.BATTERY)
        self._foreign_commands = None if settings.mode == SONIC else self.bus.reader(self._topic)
        self._commands: dds.Writer | None = None
        self.switcher = SwitcherClient(self.bus)
        self.loco = LocoClient(self.bus) if settings.mode == ARMS_ONLY else None
        self.fsm: FsmState | None = None  # of Unitree's controller, in arms-only mode
        self.battery: int | None = None  # percent
        self.controller: str | None = None
        self._robot: RobotState | None = None
        self._read: deque[tuple[float, bool]] = deque()  # when a new state was read, and whether it was sound
        self._corruption = ""
        self._heard_at = self._foreign_command_at = self._battery_due = -math.inf
        self._heard_since = math.inf

    def open_commands(self) -> None:
        self._commands = self.bus.writer(self._topic)

    def receive(self, now: float) -> RobotState | None:
        """The latest state, if one has arrived since the last call. The ones before it are never decoded."""
        while self._read and now - self._read[0][0] > SURVEY_SECONDS:
            self._read.popleft()
        for data in self._states.take():
            try:
                robot = wire.decode_state(data, crc_optional=not self._settings.hardware)
            except wire.CorruptMessage as error:
                self._read.append((now, False))
                self._corruption = str(error)
                return None
            if self._robot is None or robot.tick != self._robot.tick or robot.tick == 0:
                self._read.append((now, True))
            self._robot, self._heard_at, self._heard_since = robot, now, min(self._heard_since, now)
            return robot
        return None

    def send(self, command: Command, mode_machine: int) -> bytes:
        """Returns the bytes that were sent."""
        data = wire.encode_command(command, mode_machine)
        self.send_encoded(data)
        return data

    def send_encoded(self, data: bytes) -> None:
        assert self._commands
        self._commands.write(data)

    def listen(self, now: float, ask_switcher: bool) -> None:
        """Read the topics that the control step does not need.

        Another program counts only once it sends a command, since the C++ SDK and our watchdog keep idle writers.
        """
        if self._foreign_commands and self._foreign_commands.take():
            self._foreign_command_at = now
        if now >= self._battery_due:
            self._battery_due = now + BATTERY_PERIOD
            for message in self._battery.take():
                self.battery = int(message.soc)
        if ask_switcher:
            self.controller = self.switcher.poll(now)
        if self.loco:
            self.fsm = self.loco.poll(now)

    def competing_topic(self, now: float) -> str:
        return self._topic if now - self._foreign_command_at < SURVEY_SECONDS else ""

    def has_surveyed(self, now: float) -> bool:
        """Whether the robot has been heard for long enough that a competing publisher would have been too."""
        return now - self._heard_since >= SURVEY_SECONDS

    def findings(self, now: float) -> NetworkSurvey:
        sound = sum(is_sound for _, is_sound in self._read)
        return NetworkSurvey(
            robot=self._robot if now - self._heard_at < SURVEY_SECONDS else None,
            state_rate=sound / SURVEY_SECONDS,
            corrupt_share=1 - sound / len(self._read) if self._read else 0.0,
            corruption=self._corruption,
            controller=self.controller,
            competing_topic=self.competing_topic(now),
            fsm=self.fsm,
            mismatch=self._states.has_rejected_a_writer,
        )
