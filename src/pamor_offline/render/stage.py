"""The G1 on a pale floor, as a MuJoCo model that is quick to draw in software and is not for physics."""

from functools import cache
from itertools import product
from pathlib import Path

import mujoco
import numpy as np

from pamor_core.arrays import Array
from pamor_core.io.cache import cached_array
from pamor_core.io.files import g1_mjcf
from pamor_core.robot.rotations import to_matrix

FLOOR_PERIOD = 1.0  # m after which the floor's pattern repeats
_FLOOR_RADIUS = 14.0  # m
_SKY_RADIUS = 40.0  # m
_FOG = 5.0, 16.0  # m from the camera, between which the floor fades into the sky
_FIELD_OF_VIEW = 30.0  # degrees
_WELD = 0.1  # mm, within which points are merged
_MESH_SHARE = 0.12  # of a mesh's faces that are kept
_FEWEST_FACES = 700
_SUNLIGHT = 0.0, 0.52, -0.85  # its direction
_SKY = 0.933, 0.945, 0.961
_TILES = (0.843, 0.867, 0.898), (0.773, 0.804, 0.847)
_GLOW = 100.0  # a dark surface that glows this many times its colour looks the same in any light
_METALS = {"silver": (0.62, 0.64, 0.68, 1.0), "black": (0.13, 0.14, 0.16, 1.0)}


@cache
def stage() -> mujoco.MjModel:
    """Its one mocap body is the floor and the sky. Thinning the meshes takes seconds, so the model is kept on disk."""
    robot = g1_mjcf().with_name("g1_mjx.xml")
    key = mujoco.mj_versionString().encode() + robot.read_bytes() + Path(__file__).read_bytes()
    saved = cached_array("stage", key, lambda: _saved(_built(robot)))
    return mujoco.MjModel.from_binary_path("stage.mjb", {"stage.mjb": saved.tobytes()})


def _saved(model: mujoco.MjModel) -> Array:
    buffer = np.empty(mujoco.mj_sizeModel(model), np.uint8)
    mujoco.mj_saveModel(model, None, buffer)
    return buffer


def _built(robot: Path) -> mujoco.MjModel:
    spec = mujoco.MjSpec.from_file(str(robot))
    detailed = spec.compile()
    for mesh in spec.meshes:
        _shape(mesh, *_thinned(detailed, mesh.name))
    for name, colour in _METALS.items():
        spec.material(name).rgba = colour
    _add_surroundings(spec)
    (sun,) = spec.lights  # the file's is a lamp at the origin, which a robot walks away from
    sun.type, sun.mode, sun.dir = (
        mujoco.mjtLightType.mjLIGHT_DIRECTIONAL,
        mujoco.mjtCamLight.mjCAMLIGHT_FIXED,
        _SUNLIGHT,
    )
    headlight = spec.visual.headlight
    headlight.ambient, headlight.diffuse, headlight.specular = np.full((3, 3), [[0.3], [0.8], [0.2]])
    spec.stat.extent = 1.0  # m, the unit of the fog's distances
    spec.visual.map.fogstart, spec.visual.map.fogend = _FOG
    spec.visual.map.znear = 0.5
    spec.visual.rgba.fog = *_SKY, 1
    spec.visual.global_.fovy = _FIELD_OF_VIEW
    return spec.compile()


def _thinned(model: mujoco.MjModel, name: str) -> tuple[Array, Array]:
    """A mesh's points, in the frame of its file, and its faces."""
    import fast_simplification  # only when the model is built

    mesh = model.mesh(name).id
    points = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
    faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
    points = points @ to_matrix(model.mesh_quat[mesh]).T + model.mesh_pos[mesh]
    # Points that nearly meet would stall the thinning, and its thresholds suit millimetres.
    welded, places = np.unique(np.round(1e3 * points / _WELD) * _WELD, axis=0, return_inverse=True)
    faces = places.ravel()[faces]
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    kept = min(max(_FEWEST_FACES, int(_MESH_SHARE * len(faces))), len(faces))
    points, faces = fast_simplification.simplify(welded, faces, target_count=kept)
    return points / 1e3, faces


def _add_surroundings(spec: mujoco.MjSpec) -> None:
    """Tiles and a sky of plain colours, which software fills several times faster than it does a texture."""
    surroundings = spec.worldbody.add_body(mocap=True)
    for index, (colour, corners) in enumerate(zip((*_TILES, _SKY), (*_tiles(), _sky()), strict=True)):
        name, points = f"surroundings {index}", corners.reshape(-1, 3)
        _shape(spec.add_mesh(name=name), points, np.arange(len(points)).reshape(-1, 3))
        spec.add_material(name=name, rgba=(*np.divide(colour, _GLOW), 1), emission=_GLOW, specular=0)
        surroundings.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=name, material=name, contype=0, conaffinity=0)


def _tiles() -> list[Array]:
    """The corners of the triangles of each colour of a chequered disc."""
    side = FLOOR_PERIOD / 2
    reach = round(_FLOOR_RADIUS / side)
    cells = np.mgrid[-reach:reach, -reach:reach, :1].reshape(3, -1).T
    cells = cells[np.linalg.norm(cells, axis=1) < reach]
    square = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 0, 0], [1, 1, 0], [0, 1, 0]])
    return [side * (cells[cells.sum(axis=1) % 2 == parity, None] + square) for parity in (0, 1)]


def _sky() -> Array:
    """The corners of an octahedron's triangles, which face inward."""
    octants = [np.diag(signs) for signs in product((-1, 1), repeat=3)]
    return _SKY_RADIUS * np.array([corners[::-1] if np.linalg.det(corners) > 0 else corners for corners in octants])


def _shape(mesh: mujoco.MjsMesh, points: Array, faces: Array) -> None:
    mesh.file, mesh.inertia = "", mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL
    mesh.uservert, mesh.userface = points.ravel().tolist(), faces.ravel().tolist()
