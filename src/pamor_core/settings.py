"""A node's settings are a frozen dataclass, whose fields become its ROS parameters. No ROS is needed here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from pamor_core.errors import PamorError

T = TypeVar("T", bool, int, float, str)


def setting(default: T, description: str, limits: tuple[float, float] | None = None, choices: Sequence[str] = ()) -> T:
    """A field of `Settings`. Numbers need `limits`, which are inclusive."""
    return field(default=default, metadata={"description": description, "limits": limits, "choices": choices})


@dataclass(frozen=True)
class Settings:
    """Checks each field against its limits or choices when built."""

    def __post_init__(self) -> None:
        for entry in fields(self):
            value: Any = getattr(self, entry.name)
            limits, choices = entry.metadata["limits"], entry.metadata["choices"]
            if limits and not limits[0] <= value <= limits[1]:
                raise PamorError(f"{entry.name} must be from {limits[0]:g} to {limits[1]:g}, not {value}")
            if choices and value not in choices:
                raise PamorError(f"{entry.name} must be one of {', '.join(choices)}, not {value!r}")
