"""From a stack and its launch arguments to the nodes to start, with every value checked before any starts."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from pamor.launcher.parameters import SIM_TIME, Parameters, convert, defaults, read_parameters, refuse_sim_time, unknown
from pamor.launcher.table import BRIDGE, CONSOLE, G1, GENERATOR, MUX, NODES, SHARED, TRACKER, TWIN, VOICE, Stack
from pamor_core.errors import PamorError
from pamor_core.io.files import LAUNCH

DEFAULT_NAMESPACE = "/pamor"
LAST_DOMAIN = 232
LOCAL, OPEN = "local", "open"  # how far ROS reaches


@dataclass(frozen=True)
class LaunchPlan:
    stack: Stack
    namespace: str
    nodes: Parameters  # those to start, each with the parameters that were set
    network: str = LOCAL


def split_arguments(words: Sequence[str]) -> dict[str, str]:
    """`name:=value` words, as `ros2 launch` takes them."""
    if malformed := [word for word in words if ":=" not in word]:
        raise PamorError(f"A launch argument is written name:=value, not {malformed[0]!r}")
    return dict(word.split(":=", 1) for word in words)


def describe_arguments(stack: Stack) -> dict[str, str]:
    """Each launch argument with its meaning and default. Every parameter is one; so is `NODE.parameter`."""
    arguments = {
        "namespace": f"Namespace of every node (default: {DEFAULT_NAMESPACE})",
        "params_file": "A ROS parameter file; launch arguments override it",
        "network": f"{LOCAL} keeps ROS on this computer; with {OPEN}, anyone on its networks can command the robot "
        f"(default: {LOCAL})",
    }
    for node in stack.nodes:
        if node.switch and node.switch != stack.name:
            arguments[node.switch] = f"Start {node.name} (default: {str(node not in stack.off).lower()})"
    shipped = read_parameters(LAUNCH / f"{stack.name}.yaml", DEFAULT_NAMESPACE)
    for node in stack.nodes:
        for entry in fields(node.settings):
            if entry.name not in stack.fixed and (node, entry.name) != (TWIN, "dds_domain"):
                default = shipped[node].get(entry.name, entry.default)
                if (stack.name, entry.name) == ("sim", "dds_domain"):
                    default = "a free one"
                shown = str(default).lower() if isinstance(default, bool) else str(default) or "none"
                name = f"{node.name}.{entry.name}" if entry.name in arguments else entry.name
                arguments[name] = f"{node.name}: {entry.metadata['description']} (default: {shown})"
    return arguments


def make_plan(stack: Stack, arguments: Mapping[str, str]) -> LaunchPlan:
    """Later wins: the nodes' defaults, launch/STACK.yaml, `params_file`, the arguments, what the stack fixes."""
    given = dict(arguments)
    namespace = checked_namespace(given.pop("namespace", DEFAULT_NAMESPACE))
    if (network := given.pop("network", LOCAL).strip().lower()) not in (LOCAL, OPEN):
        raise PamorError(f"network must be {LOCAL} or {OPEN}, not {network[:40]!r}")
    refuse_sim_time(given.pop(SIM_TIME, False))
    parameters = read_parameters(LAUNCH / f"{stack.name}.yaml", namespace)
    if path := given.pop("params_file", ""):
        _override(parameters, read_parameters(path, namespace))
    if MUX.switch in given and TRACKER not in stack.nodes:  # it joins a running stack, and so that stack's voice
        given.setdefault(VOICE.switch, given[MUX.switch])
    started = [
        node
        for node in stack.nodes
        if not node.switch or convert(node.switch, given.pop(node.switch, node not in stack.off), like=True)
    ]
    _override(parameters, _read_arguments(stack, given))
    parameters[TRACKER].update(stack.fixed)
    _agree_on_arms_only(parameters)
    _connect_voice(stack, parameters)
    if model := parameters[GENERATOR].get("model"):
        parameters[TRACKER].setdefault("generator_model", model)
        parameters[CONSOLE].setdefault("actions_model", model)
    for node in started:
        node.settings(**parameters[node])
    if stack is G1:
        _check_hardware(parameters)
    return LaunchPlan(stack, namespace, {node: parameters[node] for node in started}, network)


def checked_namespace(text: str) -> str:
    namespace = "/" + text.strip().strip("/")
    if not re.fullmatch(r"/|(/[A-Za-z_]\w*)+", namespace, re.ASCII) or len(namespace) > 100:
        raise PamorError(f"A namespace is letters, digits and _, such as /left, and not {text[:40]!r}")
    return namespace


def ros_domain() -> int:
    text = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not re.fullmatch(r"0|[1-9][0-9]{0,2}", text) or int(text) > LAST_DOMAIN:
        raise PamorError(f"ROS_DOMAIN_ID must be a whole number from 0 to {LAST_DOMAIN}, not {text!r}")
    return int(text)


def _read_arguments(stack: Stack, given: Mapping[str, str]) -> Parameters:
    parameters: Parameters = {node: {} for node in NODES}
    for name, text in given.items():
        node_name, _, parameter = name.rpartition(".")
        owners = [node for node in stack.nodes if node_name in ("", node.name) and parameter in defaults(node)]
        if not owners:
            raise unknown(f"argument of the {stack.name} launch called", name, describe_arguments(stack))
        value = convert(name, text, defaults(owners[0])[parameter])
        if owners[0] is TRACKER and value != stack.fixed.get(parameter, value):
            raise PamorError(f"The {stack.name} launch always has {parameter}:={str(stack.fixed[parameter]).lower()}")
        parameters[owners[0]][parameter] = value
    return parameters


def _override(parameters: Parameters, stated: Parameters) -> None:
    """A shared parameter that the user states for the generator is stated for each node that has it."""
    for node in NODES:
        shared = {name: value for name, value in stated[GENERATOR].items() if name in SHARED and name in defaults(node)}
        parameters[node].update(shared | stated[node])


def _agree_on_arms_only(parameters: Parameters) -> None:
    """Arms-only mode, if set on the generator or the tracker, is set on both, and fixes the twin's base."""
    mode = parameters[TRACKER].get("mode")
    if parameters[GENERATOR].get("arms_only") or mode == "arms_only":
        if mode not in (None, "arms_only"):
            raise PamorError(f"arms_only:=true contradicts mode:={mode}")
        parameters[GENERATOR]["arms_only"] = parameters[TWIN]["fixed_base"] = True
        parameters[TRACKER]["mode"] = "arms_only"


def _connect_voice(stack: Stack, parameters: Parameters) -> None:
    """Only the g1 launch reaches a robot's speaker, and only on the tracker's own link."""
    voice = parameters[VOICE]
    if voice.get("speaker") == "g1" and stack is not G1:
        raise PamorError(f"The {stack.name} launch never reaches a G1's speaker: choose speaker:=computer or none")
    shared = {"emotions_file": MUX, "interface": TRACKER, "dds_domain": TRACKER, "host": BRIDGE, "port": BRIDGE}
    voice.update({name: parameters[node][name] for name, node in shared.items() if name in parameters[node]})


def _check_hardware(parameters: Parameters) -> None:
    if not parameters[TRACKER].get("interface"):
        raise PamorError("The g1 launch needs interface:=NAME, the network interface wired to the robot (`ip link`)")
    if ros_domain() == 0:
        raise PamorError(
            "ROS_DOMAIN_ID is unset or 0, which is the robot's own DDS domain, and ROS traffic there can crash "
            "the robot's programs. Choose another in every terminal: export ROS_DOMAIN_ID=7"
        )
