"""Checks on the entries of a user's YAML file."""

from collections.abc import Collection
from typing import Any

from pamor_core.errors import PamorError


def read_fields(value: object, what: str, known: Collection[str] | None = None) -> dict[str, Any]:
    """A mapping with its keys in lower case and its empty entries dropped. Keys must be `known`, if that is given."""
    if not isinstance(value, dict):
        raise PamorError(f"{what} must be made of 'name: value' entries")
    fields: dict[str, Any] = {}
    for written, entry in value.items():
        key = " ".join(str(written).lower().split())
        if known is not None and key not in known:
            raise PamorError(f"{what} has the unknown entry {key[:40]!r}; it takes {', '.join(known)}")
        if key in fields:
            raise PamorError(f"{what} has {key!r} twice")
        fields[key] = entry
    return {key: entry for key, entry in fields.items() if entry is not None}
