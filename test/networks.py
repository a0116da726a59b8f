"""Linux network namespaces for tests. A namespace belongs to a thread, and passes to whatever that thread starts."""

import ctypes
import fcntl
import os
import socket
import struct
from contextlib import contextmanager
from pathlib import Path

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
_libc = ctypes.CDLL(None, use_errno=True)


def _check(result):
    if result != 0:
        raise OSError(ctypes.get_errno(), "No network namespace: run as root, or allow unprivileged user namespaces")


def _enter_new_network():
    _check(_libc.unshare(CLONE_NEWNET))
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def leave_the_network():
    """Move for good to a network that has only `lo`. Call it before any thread starts."""
    if os.geteuid() != 0:
        user, group = os.geteuid(), os.getegid()
        _check(_libc.unshare(CLONE_NEWUSER))
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"0 {user} 1")
        Path("/proc/self/gid_map").write_text(f"0 {group} 1")
    _enter_new_network()


@contextmanager
def _returning():
    with Path("/proc/thread-self/ns/net").open("rb") as previous:
        try:
            yield
        finally:
            _check(_libc.setns(previous.fileno(), CLONE_NEWNET))


@contextmanager
def private_network():
    """Sockets, threads and processes made inside the block live in a new network that has only `lo`."""
    with _returning():
        _enter_new_network()
        yield


class Host:
    """A network that can be entered again: a test host."""

    def __init__(self):
        with private_network():
            self._descriptor = os.open("/proc/thread-self/ns/net", os.O_RDONLY)
        self.path = f"/proc/{os.getpid()}/fd/{self._descriptor}"

    @contextmanager
    def entered(self):
        with _returning():
            _check(_libc.setns(self._descriptor, CLONE_NEWNET))
            yield

    def close(self):
        os.close(self._descriptor)
