"""A bad network cable between two test hosts: a tap device in each, and a thread that carries the frames."""

import fcntl
import heapq
import os
import random
import select
import struct
import subprocess
import threading
import time

TUNSETIFF, TAP_WITHOUT_HEADER = 0x400454CA, 0x1002


def _tap(host, address):
    with host.entered():
        descriptor = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(descriptor, TUNSETIFF, struct.pack("16sH22x", b"cable", TAP_WITHOUT_HEADER))
        subprocess.run(["ip", "address", "add", f"{address}/24", "dev", "cable"], check=True)
        subprocess.run(["ip", "link", "set", "cable", "up"], check=True)
    return descriptor


class Cable:
    """Each frame is lost with probability `loss`, or else delayed by 0 to `jitter` s, so frames also change order."""

    def __init__(self, one, other, loss, jitter):
        self.loss, self.jitter, self.is_cut = loss, jitter, False
        self.carried = self.lost = 0
        self._ends = (_tap(one, "192.0.2.1"), _tap(other, "192.0.2.2"))
        self._is_open = True
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def _carry(self):
        chance, under_way = random.Random(0), []
        while self._is_open:
            pause = max(under_way[0][0] - time.monotonic(), 0) if under_way else 0.1
            for end in select.select(self._ends, [], [], pause)[0]:
                frame = os.read(end, 65536)
                if self.is_cut or chance.random() < self.loss:
                    self.lost += 1
                else:
                    far_end = self._ends[end == self._ends[0]]
                    heapq.heappush(under_way, (time.monotonic() + chance.uniform(0, self.jitter), far_end, frame))
            while under_way and under_way[0][0] <= time.monotonic():
                os.write(*heapq.heappop(under_way)[1:])
                self.carried += 1

    def close(self):
        self._is_open = False
        self._thread.join()
        for end in self._ends:
            os.close(end)
