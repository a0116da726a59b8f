"""Which source clips no model may train or be tuned on."""

import hashlib

HELD_OUT_ONE_IN = 10


def is_held_out(file: str) -> bool:
    """`file` is the clip's name in index.csv. The answer never changes as other clips come and go."""
    return int(hashlib.sha256(file.encode()).hexdigest(), 16) % HELD_OUT_ONE_IN == 0
