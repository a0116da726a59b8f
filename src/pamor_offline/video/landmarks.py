"""A person's 33 landmarks, in BlazePose's order."""

from typing import NamedTuple

from pamor_core.arrays import Array

COUNT = 33
# Each pair is the person's left, then right.
SHOULDERS = [11, 12]
ELBOWS = [13, 14]
WRISTS = [15, 16]
LITTLE_FINGERS = [17, 18]
INDEX_FINGERS = [19, 20]
HIPS = [23, 24]
KNEES = [25, 26]
ANKLES = [27, 28]
HEELS = [29, 30]
TOES = [31, 32]


class Landmarks(NamedTuple):
    """Of one picture, or of many along a first axis. x is to the picture's right, y down, and z from the camera."""

    points: Array  # [33, 3], m from between the hips
    seen: Array  # [33], from 0 for one that is hidden or out of the picture, to 1
