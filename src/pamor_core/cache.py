"""Arrays that every start needs and that take seconds to work out, kept on disk."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.files import atomic_path, cache_folder


def cached_array(folder: str, key: bytes, compute: Callable[[], Array]) -> Array:
    """`key` must hold all that the array depends on. A damaged copy is replaced."""
    path = cache_folder() / folder / f"{hashlib.sha256(key).hexdigest()[:16]}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.load(path)
    values = compute()
    with suppress(PamorError), atomic_path(path) as scratch:  # a read-only home costs only time
        np.save(scratch, values)
    return values
