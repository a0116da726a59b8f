"""Shows a study's stimuli to raters. The page keeps only the rater's code: what comes next follows from the answers."""

import hashlib
import json
import re
import threading
from collections.abc import Callable, Iterable
from datetime import datetime, timezone
from functools import partial
from pathlib import Path

from pamor_core.errors import PamorError
from pamor_core.io.files import atomic_path
from pamor_offline.study.answers import AnswerLog, checked_answer, checked_rater
from pamor_offline.study.key import RANKS, STIMULI, read_key
from pamor_teleop.console.server import OPEN_HOSTS, ConsoleServer, new_token

PAGE = Path(__file__).with_name("page")
TOKEN = "token"
ANSWERED_ELSEWHERE = (
    "Your code had already answered that clip, in another window or on another device. Your answer is kept, but only "
    "the first one counts. If someone else has the same code, ask for one of your own."
)


class StudyServer:
    """Serves the study in `folder` at `address` until it is closed."""

    def __init__(self, folder: Path, host: str = "127.0.0.1", port: int = 0) -> None:
        self._key = read_key(folder)
        if missing := self._key.missing(folder):
            raise PamorError(
                f"{folder} lacks {len(missing)} of its {len(self._key.stimuli)} stimuli. "
                "Run `pamor study make` again, with the same options, to finish it"
            )
        self._identity = hashlib.sha256(" ".join(sorted(self._key.stimuli)).encode()).hexdigest()  # names are random
        files: dict[str, Callable[[], bytes]] = {path.name: path.read_bytes for path in PAGE.iterdir()}
        files |= {f"{STIMULI}/{name}": partial(_read, folder / STIMULI / name) for name in self._key.stimuli}
        self._log, self._lock = AnswerLog(folder, self._key), threading.Lock()
        try:
            token = "" if host in OPEN_HOSTS else _lasting_token(folder / TOKEN)
            self._server = ConsoleServer(host, port, files, self._reply, "study", token)
        except BaseException:
            self._log.close()
            raise
        self.address = self._server.address

    def close(self) -> None:
        self._server.close()
        with self._lock:
            self._log.close()

    def _reply(self, message: str | bytes) -> str:
        """Runs on a connection's thread. Every reply names the study, as another may come to have this address."""
        try:
            request = json.loads(message)
        except (ValueError, RecursionError):
            request = None
        try:
            with self._lock:
                reply = self._obey(request)
        except PamorError as error:
            reply = {"error": str(error)}
        return json.dumps({**reply, "study": self._identity})

    def _obey(self, request: object) -> dict[str, object]:
        match request:
            case ["next", rater]:
                return self._next(checked_rater(rater))
            case ["answer", dict(fields)]:
                now = datetime.now(timezone.utc).isoformat(timespec="seconds")
                answer = checked_answer({**fields, "time": now}, self._key)
                counts = self._log.add(answer)
                return {**self._next(answer.rater), "notice": "" if counts else ANSWERED_ELSEWHERE}
        raise PamorError("The study got a request that it does not know")

    def _next(self, rater: str) -> dict[str, object]:
        answered = self._log.answered(rater)
        due = shuffled(self._key.stimuli.keys() - answered, rater)
        progress = {"rater": rater, "done": len(answered), "total": len(self._key.stimuli)}
        question = {"stimulus": due[0] if due else None, "words": shuffled(self._key.emotions, rater), "ranks": RANKS}
        return {**progress, **question}


def shuffled(names: Iterable[str], rater: str) -> list[str]:
    """In a random order that is this rater's own, and the same after a restart."""
    return sorted(names, key=lambda name: hashlib.sha256(f"{rater}\n{name}".encode()).digest())


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PamorError(f"Cannot read {path.name}: {error.strerror}") from error


def _lasting_token(path: Path) -> str:
    """Kept with the study, so that the address which raters were sent still works after a restart."""
    if not path.exists():
        with atomic_path(path) as scratch:
            scratch.touch(0o600)
            scratch.write_text(new_token())
    token = path.read_text(errors="replace").strip()
    if not re.fullmatch(r"[\w-]{24,}", token, re.ASCII):
        raise PamorError(f"{path} does not hold a token. Delete it to get a new one")
    return token
