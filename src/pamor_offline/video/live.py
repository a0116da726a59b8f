"""The newest picture of a camera, or of a file that plays in real time."""

import threading
import time
from contextlib import AbstractContextManager
from pathlib import Path

from pamor_core.errors import PamorError
from pamor_offline.video.pictures import Footage, Picture


class LiveFootage(AbstractContextManager["LiveFootage"]):
    """A thread reads every picture, so that a slow watcher skips some and never falls behind."""

    def __init__(self, source: Path | int) -> None:
        self._footage, self._is_file = Footage(source), isinstance(source, Path)
        self._newest: Picture | None = None
        self._taken: Picture | None = None
        self._error: PamorError | None = None
        self._closed = threading.Event()
        self._reader = threading.Thread(target=self._read, daemon=True)

    def __enter__(self) -> "LiveFootage":
        self._reader.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._reader.join(timeout=1.0)  # a camera that has hung never returns

    @property
    def has_ended(self) -> bool:
        return not self._reader.is_alive() and self._error is None

    @property
    def has_news(self) -> bool:
        return self._newest is not self._taken

    def take(self) -> Picture | None:
        """The newest picture, if it has not been taken. Raises what has ended the reading."""
        if self._error:
            raise self._error
        if not self.has_news:
            return None
        self._taken = self._newest
        return self._taken

    def _read(self) -> None:
        began = time.monotonic()
        try:
            with self._footage as pictures:
                for picture in pictures:
                    if self._closed.wait(began + picture.time - time.monotonic() if self._is_file else 0):
                        return
                    self._newest = picture
        except PamorError as error:
            self._error = error
