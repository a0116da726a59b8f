"""Values from launch arguments and parameter files. ROS ignores a misspelt name; here it is refused."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pamor.launcher.table import NODES, Node, Value
from pamor_core.errors import PamorError
from pamor_core.io.user_files import read_yaml

Parameters = dict[Node, dict[str, Value]]

_TRUTH = {"true": True, "1": True, "yes": True, "on": True, "false": False, "0": False, "no": False, "off": False}
_EXPECTED = {bool: "true or false", int: "a whole number", float: "a number such as 0.5", str: "text"}
_EVERY_NODE = ("*", "**")
SIM_TIME = "use_sim_time"


def defaults(node: Node) -> dict[str, Any]:
    return {entry.name: entry.default for entry in fields(node.settings)}


def convert(name: str, given: object, like: Value) -> Value:
    """`given` as the type of `like`. A list, as of actions, becomes comma-separated text."""
    text = (",".join(map(str, given)) if isinstance(given, list) else "" if given is None else str(given)).strip()
    try:
        if isinstance(like, bool):
            return _TRUTH[text.lower()]
        return type(like)(str(Path(text).expanduser()) if text.startswith("~/") else text)
    except (KeyError, ValueError):
        raise PamorError(f"{name} must be {_EXPECTED[type(like)]}, not {text[:40]!r}") from None


def refuse_sim_time(given: object) -> None:
    if convert(SIM_TIME, given, like=False):
        raise PamorError(f"{SIM_TIME} must be false, because the robot and its twin run in real time")


def is_like(name: str, known: Collection[str]) -> bool:
    """Whether it is one of those names, or a slip of the hand for one."""
    return bool(get_close_matches(name.lower(), known, cutoff=0.88))


def unknown(kind: str, name: str, known: Collection[str]) -> PamorError:
    close = get_close_matches(name.lower(), known, n=3)
    hint = f"Did you mean {' or '.join(close)}?" if close else f"There are: {', '.join(sorted(known))}"
    return PamorError(f"There is no {kind} {name[:60]!r}. {hint}")


def read_parameters(path: str | Path, namespace: str) -> Parameters:
    """A ROS parameter file. A section is for `/**`, or for a node: `tracker`, `/**/tracker` or `/NAMESPACE/tracker`."""
    content = read_yaml(path) or {}
    parameters: Parameters = {node: {} for node in NODES}
    try:
        for selector, values in _sections(content):
            where, _, node_name = selector.rpartition("/")
            if where not in ("", "/*", "/**", namespace.rstrip("/")) or _is_foreign(node_name, values):
                continue
            refuse_sim_time(values.pop(SIM_TIME, False))
            for name, value in values.items():
                for node in _owners(node_name, str(name)):
                    parameters[node][name] = convert(name, value, defaults(node)[name])
    except PamorError as error:
        raise PamorError(f"{path}: {error}") from error
    return parameters


def _sections(content: Any, selector: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    if not isinstance(content, dict) or selector.count("/") > 16:
        raise PamorError("Each value belongs under a node's name and then `ros__parameters:`")
    for key, below in content.items():
        if key == "ros__parameters" and selector and isinstance(below or {}, dict):
            yield selector, dict(below or {})
        else:
            yield from _sections(below, f"{selector}/{str(key).strip('/')}")


def _is_foreign(node_name: str, parameters: Collection[str]) -> bool:
    """Whether a section is another program's, such as Nav2's, and not one of ours under a mistaken name."""
    if node_name in _EVERY_NODE or is_like(node_name, [node.name for node in NODES]):
        return False
    named = set(parameters) - {SIM_TIME}
    return not (named and any(named <= defaults(node).keys() for node in NODES))


def _owners(node_name: str, parameter: str) -> list[Node]:
    nodes = [node for node in NODES if node_name in (node.name, *_EVERY_NODE)]
    if not nodes:
        raise unknown("node", node_name, [node.name for node in NODES])
    known = {name for node in nodes for name in defaults(node)}
    may_be_foreign = node_name in _EVERY_NODE and not is_like(parameter, known)
    if parameter not in known and not may_be_foreign:
        raise unknown("parameter", parameter, known)
    return [node for node in nodes if parameter in defaults(node)]
