"""The one table of nodes, and of the stacks that they make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module

from pamor_core.settings import Settings

Value = bool | int | float | str


@dataclass(frozen=True)
class Node:
    name: str
    module: str
    settings_class: str  # in the same package: `Class` in its module `settings`, or `module.Class`
    switch: str = ""  # the launch argument that turns it on or off
    restarts: bool = True  # if not, its end is the end of the stack
    defers: bool = False  # it loads after the tracker, in the time that the robot takes to stand up

    @property
    def settings(self) -> type[Settings]:
        package = self.module.partition(".")[0]
        module, _, name = self.settings_class.rpartition(".")
        settings: type[Settings] = getattr(import_module(f"{package}.{module or 'settings'}"), name)
        return settings


GENERATOR = Node("generator", "pamor_generator.node", "GeneratorSettings", switch="generator")
TRACKER = Node("tracker", "pamor_tracker.ros.node", "TrackerSettings", restarts=False)
TWIN = Node("g1_sim", "pamor_tracker.sim.node", "sim.settings.TwinSettings", switch="twin", restarts=False)
MUX = Node("affect_mux", "pamor_teleop.mux.node", "MuxSettings", switch="mux", defers=True)
CONSOLE = Node("console", "pamor_teleop.console.node", "ConsoleSettings", switch="console", defers=True)
BRIDGE = Node("reachy_bridge", "reachy_bridge.node", "BridgeSettings", switch="reachy")
VOICE = Node("voice", "pamor_voice.node", "VoiceSettings", switch="voice", defers=True)
NODES = (GENERATOR, TRACKER, TWIN, MUX, CONSOLE, BRIDGE, VOICE)
# The generator's parameters that mean the same to every node that has them.
SHARED = ("hands", "provider", "max_speed", "max_hand_speed", "max_drift", "gestures", "cmd_vel_stamped")

# The tracker needs this long to crouch and damp, and its watchdog this long to damp in its place.
STOP_SECONDS = 10.0
WATCHDOG_SECONDS = 1.5
RESTART_SECONDS = 0.5


@dataclass(frozen=True)
class Stack:
    """Its default parameters are in launch/NAME.yaml."""

    name: str
    nodes: tuple[Node, ...]  # a parameter name that two nodes share refers to the earlier node
    off: tuple[Node, ...] = ()  # unless switched on
    fixed: Mapping[str, Value] = field(default_factory=dict)  # the tracker's parameters that nothing overrides


SIM = Stack("sim", NODES, off=(BRIDGE,), fixed={"hardware": False, "interface": "lo"})
G1 = Stack(
    "g1",
    (GENERATOR, TRACKER, MUX, CONSOLE, BRIDGE, VOICE),
    off=(CONSOLE, BRIDGE),
    fixed={"hardware": True, "auto_engage": False},
)
REACHY = Stack("reachy", (BRIDGE, MUX, CONSOLE, VOICE), off=(CONSOLE,))
STACKS = {stack.name: stack for stack in (SIM, G1, REACHY)}
