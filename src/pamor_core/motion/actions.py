"""What the robot can do. An action is one entry of `actions.yaml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from pamor_core.errors import PamorError
from pamor_core.io.user_files import read_yaml

STAND = "stand"
UNMEASURED = {"strikes": True}  # what is assumed of a user's action whose file does not say


@dataclass(frozen=True)
class Action:
    """An action's name and wordings, and what it asks of the robot.

    `travels` says that the feet leave their spot or the heading changes, and `needs_legs` that the arms alone cannot
    perform it. `corpus` tells training where the action's clips are and how far they may be augmented.
    `mixes_takes` lets one take follow another while the action lasts; it suits takes that use the same limbs.
    `steps` says that it lifts its feet on the spot, and `strikes` that it throws a hand or a foot.
    """

    name: str
    phrases: tuple[str, ...] = field(default=(), repr=False)
    travels: bool = False
    needs_legs: bool = False
    corpus: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    mixes_takes: bool = field(default=False, compare=False)
    steps: bool = False
    strikes: bool = False

    @property
    def is_hazardous(self) -> bool:
        """Whether it steps or strikes, so that only a plain order may start it."""
        return self.travels or self.steps or self.strikes

    @property
    def lifts_feet(self) -> bool:
        return self.needs_legs and self.is_hazardous


def read_actions(path: Path) -> dict[str, Action]:
    """A user's file in the form of `actions.yaml`."""
    try:
        return _actions({name: UNMEASURED | entry for name, entry in read_yaml(path).items()})
    except (AttributeError, KeyError, TypeError) as error:
        raise PamorError(f"Each action in {path} needs `travels`, `needs_legs` and `phrases`") from error


def _actions(entries: Any) -> dict[str, Action]:
    return {
        name: Action(
            name,
            tuple(entry["phrases"]),
            entry["travels"],
            entry["needs_legs"],
            entry.get("corpus", {}),
            entry.get("mixes_takes", False),
            entry.get("steps", False),
            entry.get("strikes", False),
        )
        for name, entry in entries.items()
    }


ACTIONS = _actions(yaml.load(Path(__file__).with_name("actions.yaml").read_bytes(), yaml.CSafeLoader))
