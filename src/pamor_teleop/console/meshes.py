"""The G1's visual meshes, thinned, and Reachy's likeness, packed for the console's viewer."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_core.robot.reachy_shapes import ShapeMesh, shape_meshes

CELL = 0.005  # m, within which corners are merged
COARSE_CELL = 0.016  # m, for a browser that has no GPU
_STL_HEADER_BYTES = 84
_STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_SHADES = {"black": 0.1, "metal": 0.8}


def packed_meshes(mjcf: Path, cell_size: float = CELL) -> bytes:
    """From Menagerie's `g1.xml`. A link is numbered by its place in `link_frames`."""
    model = ElementTree.parse(mjcf)
    files = [Path(mesh.attrib["file"]) for mesh in model.iterfind("asset/mesh")]
    names = [mesh.get("name", file.stem) for mesh, file in zip(model.iterfind("asset/mesh"), files, strict=True)]
    meshes = []
    for element in model.iter("body"):
        joint = element.find("joint")
        link = body.JOINT_COUNT if joint is None else body.JOINT_NAMES.index(joint.attrib["name"])
        for geom in element.iterfind("geom[@class='visual'][@mesh!='logo_link']"):  # lettering does not survive
            path = mjcf.parent / "assets" / files[names.index(geom.attrib["mesh"])]
            corners = np.fromfile(path, _STL_TRIANGLE, offset=_STL_HEADER_BYTES)["corners"]
            offset = np.array(geom.get("pos", "0 0 0").split(), dtype=float)
            places, normals, faces = _thinned(corners + offset, cell_size)
            meshes.append(ShapeMesh(link, places, normals, faces, _SHADES[geom.get("material", "metal")]))
    return _packed(meshes)


def packed_reachy() -> bytes:
    return _packed(shape_meshes())


def _packed(meshes: Iterable[ShapeMesh]) -> bytes:
    """Little-endian bytes: the vertex count, the vertices, and uint32 triangle corners.

    A vertex is 8 float32: position and normal in its link's frame, a shade, and the link's number.
    """
    vertices, triangles, count = [], [], 0
    for link, places, normals, faces, shade in meshes:
        vertices.append(np.hstack([places, normals, np.tile([shade, link], (len(places), 1))]))
        triangles.append(faces + count)
        count += len(places)
    parts = (np.array(count, "<u4"), np.vstack(vertices).astype("<f4"), np.vstack(triangles).astype("<u4"))
    return b"".join(part.tobytes() for part in parts)


def _thinned(corners: Array, cell_size: float) -> tuple[Array, Array, Array]:
    """Merge the corners [triangles, 3, 3] that share a cell. Normals merge only if alike, which keeps edges sharp."""
    points = corners.reshape(-1, 3)
    grid = ((points - points.min(axis=0)) / cell_size).astype(int)
    _, cell = np.unique(np.ravel_multi_index(tuple(grid.T), grid.max(axis=0) + 1), return_inverse=True)
    centres = _sums(cell, points) / np.bincount(cell)[:, None]

    cell = cell.reshape(-1, 3)
    kept = (cell != np.roll(cell, 1, axis=1)).all(axis=1)
    normals = np.cross(corners[kept, 1] - corners[kept, 0], corners[kept, 2] - corners[kept, 0])
    facing = np.hstack([normals, -normals]).argmax(axis=1)
    keys, vertex = np.unique((cell[kept] * 6 + facing[:, None]).ravel(), return_inverse=True)
    normals = _sums(vertex, normals.repeat(3, axis=0))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-30
    return centres[keys // 6], normals, vertex.reshape(-1, 3)


def _sums(groups: Array, vectors: Array) -> Array:
    return np.stack([np.bincount(groups, column) for column in vectors.T], axis=1)
