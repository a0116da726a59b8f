"""A likeness of Reachy Mini in simple shapes, which the console and `pamor render` both draw.

Lengths are in metres. The base frame is on the desk under the robot, with x forward and z up.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot.rotations import from_euler, to_matrix

# The names on `reachy/joint_states`. As in Pollen's SDK, the head's pose is in the base frame, about fixed axes and
# zero at neutral; a drooping antenna is negative on the right and positive on the left.
JOINT_NAMES = (
    *("head/x", "head/y", "head/z", "head/roll", "head/pitch", "head/yaw"),
    *("right_antenna", "left_antenna", "body_yaw"),
)
PARTS = ("base", "body", "head", "right antenna", "left antenna")
HEAD_HEIGHT = 0.177  # of the head's frame, at neutral
HEIGHT = 0.36  # with the antennas up
_ANTENNA_ROOTS = ((-0.035, -0.045, 0.055), (-0.035, 0.045, 0.055))  # in the head's frame
_WHITE, _GREY, _BLACK = 0.95, 0.35, 0.06
_MERIDIANS, _PARALLELS = 32, 17


class Shape(NamedTuple):
    """A superellipsoid. Its `squareness`, in plan and in elevation, is 0 for a round outline and nears 1 for a box."""

    part: str
    centre: tuple[float, float, float]
    radii: tuple[float, float, float]
    shade: float  # from 0, black, to 1, white
    squareness: tuple[float, float] = (0.0, 0.0)


SHAPES = (
    Shape("base", (0, 0, 0.008), (0.066, 0.066, 0.008), _GREY, (0, 0.8)),
    Shape("body", (0, 0, 0.080), (0.076, 0.076, 0.068), _WHITE, (0, 0.4)),
    Shape("body", (0.073, 0, 0.070), (0.005, 0.018, 0.003), _GREY, (0.5, 0.5)),  # shows which way the body faces
    Shape("head", (0, 0, -0.030), (0.022, 0.022, 0.035), _GREY, (0, 0.7)),  # stands for the six rods
    Shape("head", (0, 0, 0.020), (0.048, 0.066, 0.040), _WHITE, (0.45, 0.45)),
    Shape("head", (0.046, -0.029, 0.021), (0.009, 0.020, 0.020), _BLACK),
    Shape("head", (0.046, 0.030, 0.021), (0.009, 0.016, 0.016), _BLACK),
    Shape("head", (0.048, 0, 0.021), (0.003, 0.022, 0.002), _BLACK, (0.7, 0.7)),
    *(Shape(part, (0, 0, 0.060), (0.002, 0.002, 0.060), _BLACK, (0, 0.8)) for part in PARTS[3:]),
    *(Shape(part, (0, 0, 0.014), (0.005, 0.005, 0.016), _GREY, (0, 0.6)) for part in PARTS[3:]),
    *(Shape(part, (0, 0, 0.120), (0.004, 0.004, 0.004), _BLACK) for part in PARTS[3:]),
)


class ShapeMesh(NamedTuple):
    part: int  # in PARTS
    vertices: Array  # [V, 3], in the part's frame
    normals: Array  # [V, 3]
    triangles: Array  # [F, 3], anticlockwise from outside
    shade: float


@cache
def shape_meshes() -> tuple[ShapeMesh, ...]:
    return tuple(map(_mesh, SHAPES))


def part_frames(joints: Array) -> Array:
    """Transforms [5, 4, 4] from each of PARTS to the base frame, for positions [9] in the order of JOINT_NAMES."""
    head = _transform(joints[:3] + np.array([0, 0, HEAD_HEIGHT]), joints[3:6])
    antennas = [
        head @ _transform(root, (-angle, 0, 0)) for root, angle in zip(_ANTENNA_ROOTS, joints[6:8], strict=True)
    ]
    return np.array([np.eye(4), _transform((0, 0, 0), (0, 0, joints[8])), head, *antennas])


def _transform(position: Array | tuple[float, ...], angles: Array | tuple[float, ...]) -> Array:
    transform = np.eye(4)
    transform[:3, :3], transform[:3, 3] = to_matrix(from_euler(np.array(angles))), position
    return transform


def _mesh(shape: Shape) -> ShapeMesh:
    around, up = np.meshgrid(np.arange(_MERIDIANS) * 2 * np.pi / _MERIDIANS, np.linspace(-1, 1, _PARALLELS) * np.pi / 2)

    def surface(plan: float, elevation: float) -> Array:
        ring = _power(np.cos(up), elevation)
        axes = ring * _power(np.cos(around), plan), ring * _power(np.sin(around), plan), _power(np.sin(up), elevation)
        return np.stack(axes, axis=-1).reshape(-1, 3)

    plan, elevation = shape.squareness
    vertices = surface(1 - plan, 1 - elevation) * shape.radii + shape.centre
    normals = surface(1 + plan, 1 + elevation) / shape.radii
    grid = np.arange(len(vertices)).reshape(_PARALLELS, _MERIDIANS)
    beside = np.roll(grid, -1, axis=1)
    halves = (grid[:-1], beside[:-1], beside[1:]), (grid[:-1], beside[1:], grid[1:])
    triangles = np.concatenate([np.stack(half, axis=-1).reshape(-1, 3) for half in halves])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return ShapeMesh(PARTS.index(shape.part), vertices, normals, triangles, shape.shade)


def _power(values: Array, exponent: float) -> Array:
    signed: Array = np.sign(values) * np.abs(values.round(12)) ** exponent
    return signed
