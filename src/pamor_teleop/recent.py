"""A value that expires, so that a display never shows a dead source as live."""

import math
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._held: tuple[float, T | None] = (-math.inf, None)  # one attribute, for readers on other threads

    def set(self, now: float, value: T | None) -> None:
        self._held = (now, value)

    def get(self, now: float) -> T | None:
        at, value = self._held
        return value if now - at < self._seconds else None
