"""Files that ship with the package, and writes that never leave half a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from pamor_core.errors import PamorError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries models/ and launch/ inside this package; a checkout has them at its root.
_BUNDLE = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parents[1]
MODELS = _BUNDLE / "models"
LAUNCH = _BUNDLE / "launch"


def cache_folder() -> Path:
    """Where training and recordings keep their files: `$PAMOR_CACHE`, or `~/.cache/pamor`."""
    return Path(os.environ.get("PAMOR_CACHE") or Path.home() / ".cache" / "pamor")


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which replaces `path` once the block succeeds."""
    path = Path(path)
    scratch = path.with_name(f".{uuid4().hex}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise PamorError(f"Cannot write {path}: {error.strerror or error}") from error
    finally:
        if scratch.exists():
            scratch.unlink()
