"""Keeps a long-lived process small."""

import ctypes
import platform


def release_freed_memory() -> None:
    """Give back what loading or running a model has freed. glibc keeps tens of megabytes of it unless it is told."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
