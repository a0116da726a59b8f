"""The `g1_sim` node: a G1 in MuJoCo that speaks the real robot's protocol, on loopback."""

import os
import threading
import time
from contextlib import suppress
from dataclasses import fields, replace

from geometry_msgs.msg import PoseStamped

from pamor_core.errors import PamorError
from pamor_core.robot import body
from pamor_core.ros import topics
from pamor_core.ros.node import OK, WARN, PamorNode, Status, run_node
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.settings import LOOPBACK, check_ros_domain
from pamor_tracker.sim.physics import TIMESTEP, Conditions, Physics, g1_scene
from pamor_tracker.sim.settings import TwinSettings
from pamor_tracker.sim.twin import HeldTorquePhysics, Twin
from pamor_tracker.unitree import dds, wire
from pamor_tracker.unitree.loco import LocoServer
from pamor_tracker.unitree.switcher import SwitcherServer

POSE_RATE = 25.0  # Hz
COMMAND_LIFE = CONTROL_PERIOD + 2 * TIMESTEP  # s of simulation, after which the next command is late
MAX_CATCH_UP = CONTROL_PERIOD  # s of simulation at once; time that a busy computer loses beyond that stays lost
LINGER_SECONDS = 6.0  # at most, after a signal


def _rope(length: float) -> float | None:
    return length if length >= 0 else None


class TwinNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("g1_sim")
        self._settings = settings = self.declare(TwinSettings, live=("rope_length",))
        check_ros_domain(os.environ, settings.dds_domain, hardware=False)
        conditions = Conditions(**{field.name: getattr(settings, field.name) for field in fields(Conditions)})
        kind = HeldTorquePhysics if settings.torque_on_command else Physics
        scene = settings.mjcf or g1_scene(settings.hands)
        physics = kind(conditions, settings.seed, scene, settings.fixed_base, _rope(settings.rope_length))
        self._twin = Twin(physics, settings.hoist_after)
        bus = dds.Bus(settings.dds_domain, LOOPBACK)
        self._states = bus.writer(dds.LOWSTATE)
        self._commands, self._arm_commands = bus.reader(dds.LOWCMD, depth=4), bus.reader(dds.ARM_SDK)
        self._switcher = SwitcherServer(bus, active=settings.builtin_controller or settings.fixed_base)
        self._loco = LocoServer(bus, settings.fsm_id)
        self._qpos = physics.qpos
        self._stiff = False
        self._commanded_at = self._commanded_in_simulation = 0.0
        self._reported, self._falls_reported = (time.monotonic(), 0.0), 0
        self._poses = topics.SIM_POSE.publisher(self)
        self.create_timer(1 / POSE_RATE, self._publish_pose)
        self._running = True
        self._thread = threading.Thread(target=self._simulate, name="physics", daemon=True)
        self._thread.start()

    def _simulate(self) -> None:
        started = stepped_to = due = time.monotonic()
        polled_at = 0.0
        while self._running:
            now = time.monotonic()
            self._take_commands(now)
            stepped_to = max(stepped_to, now - MAX_CATCH_UP)
            steps = int((now - stepped_to) / TIMESTEP + 0.5)
            stepped_to += steps * TIMESTEP
            for _ in range(steps):
                if not self._waits_for_command(now):
                    self._twin.step(TIMESTEP)
            self._qpos = self._twin.physics.qpos
            tick = 1 + round(1000 * (now - started)) if self._settings.send_tick else 0
            state = replace(self._twin.physics.state(), tick=tick)
            self._states.write(wire.encode_state(state, self._settings.send_crc))
            if now - polled_at > 0.05:
                polled_at = now
                self._switcher.poll()
                if self._switcher.active:
                    self._loco.poll()
            due = max(due + 1 / self._settings.state_rate, now)
            time.sleep(max(due - time.monotonic(), 0.0))

    def _take_commands(self, now: float) -> None:
        received = [(data, False) for data in self._commands.take()]
        if self._switcher.active:
            received += [(data, True) for data in self._arm_commands.take()]
        for data, arms in received:
            with suppress(wire.CorruptMessage):  # the firmware drops these too
                command = wire.decode_command(data, arms).command
                self._twin.obey(command)
                self._stiff = bool(command.kp.any())
                self._commanded_at, self._commanded_in_simulation = now, self._twin.physics.time

    def _waits_for_command(self, now: float) -> bool:
        """A computer that is busy with the simulation as well should slow the world down, and not trip the robot."""
        late = self._twin.physics.time - self._commanded_in_simulation > COMMAND_LIFE - TIMESTEP / 2
        balancing = self._stiff and not self._twin.physics.supported
        return balancing and late and now - self._commanded_at < self._settings.patience

    def _publish_pose(self) -> None:
        if not self._thread.is_alive():
            raise PamorError("The simulation has stopped, for the reason above")
        self._twin.physics.rope_length = _rope(self.get_parameter("rope_length").value)
        if self._twin.falls > self._falls_reported:  # at once, since the stack may end before the next report
            self.report()
        if self._poses.get_subscription_count():
            message, qpos = PoseStamped(), self._qpos
            message.header.stamp, message.header.frame_id = self.get_clock().now().to_msg(), "world"
            position, orientation = message.pose.position, message.pose.orientation
            position.x, position.y, position.z = qpos[body.POSITION].tolist()
            orientation.w, orientation.x, orientation.y, orientation.z = qpos[body.QUATERNION].tolist()
            self._poses.publish(message)

    def status(self) -> Status:
        physics = self._twin.physics
        (then, simulated_then), self._reported = self._reported, (time.monotonic(), physics.time)
        self._falls_reported = falls = self._twin.falls
        values = {
            "fell": falls > 0,
            "falls": falls,
            "supported": physics.supported,
            "real_time_factor": f"{(physics.time - simulated_then) / (self._reported[0] - then):.2f}",
        }
        if physics.fell:
            return WARN, "The robot has fallen", values
        if physics.rope_force().any():
            return OK, "on the rope", values
        return OK, "on the hoist" if physics.supported else "on its feet", values

    def destroy_node(self) -> None:
        """`ros2 launch` stops every node at once, and the tracker needs a robot to lower."""
        deadline = time.monotonic() + LINGER_SECONDS
        while self._stiff and time.monotonic() < min(deadline, self._commanded_at + self._settings.patience):
            time.sleep(CONTROL_PERIOD)
        self._running = False
        self._thread.join()
        super().destroy_node()


def main() -> None:
    run_node(TwinNode)


if __name__ == "__main__":
    main()
