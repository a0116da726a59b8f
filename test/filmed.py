"""Landmarks of a made-up person, and videos of a rendered robot, which the pose model takes for a person."""

from fractions import Fraction
from functools import cache

import av
import numpy as np
from scipy.spatial.transform import Rotation

from pamor_generator.plan.channels import read_channels
from pamor_offline.video import landmarks as marks

DOWN, AHEAD, UP = np.array([0.05, 0.2, -1]), np.array([1.0, 0.1, 0]), np.array([0.2, 0.1, 1])
_SIDES = np.array([[1, 1, 1], [1, -1, 1]])
_FACING_THE_CAMERA = np.array([[0, 0, -1], [1, 0, 0], [0, -1, 0]])


def person(upper=(DOWN, DOWN), fore=(DOWN, DOWN), lean=0.0, knee=0.0, camera=(0, 0, 0)):
    """Bones point (ahead, out, up), left then right. `knee` is how far the left one is lifted, in rad."""
    points = np.zeros((marks.COUNT, 3))
    upper, fore = (np.array(bones) * _SIDES / np.linalg.norm(bones, axis=1)[:, None] for bones in (upper, fore))
    points[marks.SHOULDERS] = [0, 0.18, 0.5] * _SIDES
    points[marks.ELBOWS] = points[marks.SHOULDERS] + 0.28 * upper
    points[marks.WRISTS] = points[marks.ELBOWS] + 0.25 * fore
    thumb = np.cross(fore, [0, 1, 0])
    points[marks.INDEX_FINGERS] = points[marks.WRISTS] + 0.08 * fore + 0.02 * thumb
    points[marks.LITTLE_FINGERS] = points[marks.WRISTS] + 0.08 * fore - 0.02 * thumb
    points = Rotation.from_euler("y", lean).apply(points)
    points[marks.HIPS] = [0, 0.1, 0] * _SIDES
    points[marks.KNEES] = points[marks.HIPS] + 0.42 * np.array([[np.sin(knee), 0, -np.cos(knee)], [0, 0, -1]])
    points[marks.ANKLES] = points[marks.KNEES] - [0, 0, 0.42]
    points[marks.HEELS], points[marks.TOES] = (points[marks.ANKLES] + [x, 0, -0.06] for x in (-0.05, 0.15))
    return marks.Landmarks(Rotation.from_euler("xyz", camera).apply(points @ _FACING_THE_CAMERA), np.ones(marks.COUNT))


def hands(qpos):
    """[T, left and right, 3], in the trunk's frame."""
    return read_channels(qpos)[:, :6].reshape(-1, 2, 3)


@cache
def lifting_robot():
    """The motion, at 5 Hz, and a picture of each of its frames."""
    from pamor.bench.video import AZIMUTH, lifting
    from pamor_offline.render.g1 import G1Renderer

    motion, renderer = lifting(2.2, 5), G1Renderer((320, 320), AZIMUTH)
    pictures = [renderer.draw(qpos).copy() for qpos in motion.qpos]
    renderer.close()
    return motion, pictures


def write_video(path, pictures, times):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libvpx" if path.suffix == ".webm" else "libx264", bit_rate=2_000_000)
        stream.height, stream.width = pictures[0].shape[:2]
        stream.codec_context.time_base = Fraction(1, 1000)
        for picture, time in zip(pictures, times, strict=True):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture))
            frame.pts, frame.time_base = round(1000 * time), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path
