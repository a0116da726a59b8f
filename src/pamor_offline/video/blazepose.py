"""BlazePose's two networks: a detector that finds people, and a landmarker that reads one person's pose.

A place in a picture is a complex number of pixels: the real part to the right, and the imaginary part down.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from PIL import Image
from scipy.special import expit

from pamor_core.arrays import Array
from pamor_offline.video.landmarks import COUNT, ELBOWS, HIPS, SHOULDERS, WRISTS, Landmarks
from pamor_offline.video.model_files import DETECTOR, LANDMARKER, model_folder

_DETECTOR_PIXELS = 224
_LANDMARKER_PIXELS = 256
_ANCHOR_GRIDS = ((28, 2), (14, 2), (7, 6))  # cells a side, and anchors in each
_MARGIN = 1.25  # of a region, round the person
_LIKELY = 0.5
_MOST_PEOPLE = 4
_UPPER_BODY = SHOULDERS + ELBOWS + WRISTS + HIPS
# From whichever side it looks, the model puts the shoulders too near, and the arms nearer still. These m undo that.
_SETBACKS = np.zeros(COUNT)
_SETBACKS[: HIPS[0]] = 0.07
_SETBACKS[ELBOWS] = 0.08
_SETBACKS[WRISTS[0] : HIPS[0]] = 0.12

_ANCHORS = np.concatenate(
    [
        np.repeat((np.arange(cells) + 1j * np.arange(cells)[:, None] + 0.5 + 0.5j).ravel() / cells, anchors)
        for cells, anchors in _ANCHOR_GRIDS
    ]
)


class Region(NamedTuple):
    """A square in a picture. `across` runs along its top edge, from left to right."""

    centre: complex
    across: complex

    @classmethod
    def around(cls, hips: complex, top: complex) -> "Region":
        """The networks give a person's hips, and a point over the head on the circle that holds the person."""
        return cls(hips, 2 * _MARGIN * 1j * (top - hips))

    def places(self, shares: Array) -> Array:
        """From shares of the square's side, counted from its top left corner, to the picture's pixels."""
        places: Array = self.centre + (shares - 0.5 - 0.5j) * self.across
        return places

    def cut_from(self, image: Image.Image, pixels: int) -> Array:
        """RGB [1, pixels, pixels, 3], from 0 to 1."""
        corner, step = self.centre - (0.5 + 0.5j) * self.across, self.across / pixels
        affine = (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag)
        square = image.transform((pixels, pixels), Image.Transform.AFFINE, affine, Image.Resampling.BILINEAR)
        return np.asarray(square, np.float32)[None] / np.float32(255)


class Sighting(NamedTuple):
    landmarks: Landmarks
    places: Array  # of the landmarks in the picture
    presence: float  # how sure the model is that this is a person, from 0 to 1
    region: Region  # in which to look for the person next


class BlazePose:
    def __init__(self) -> None:
        folder = model_folder()
        self._detector, self._landmarker = _Network(folder / DETECTOR), _Network(folder / LANDMARKER)

    def people(self, image: Image.Image, view: Region) -> list[Region]:
        """Where there seem to be people in that part of the picture, the likeliest first."""
        boxes, scores = self._detector(2 * view.cut_from(image, _DETECTOR_PIXELS) - 1)
        likely = expit(scores[:, 0]) > _LIKELY
        weights, offsets = expit(scores[likely, 0]), _as_complex(boxes[likely].reshape(-1, 6, 2)) / _DETECTOR_PIXELS
        faces, hips, tops = (_ANCHORS[likely] + offsets[:, point] for point in (0, 2, 3))
        face_widths = np.abs(offsets[:, 1].real)
        regions: list[Region] = []
        while weights.any() and len(regions) < _MOST_PEOPLE:
            best = weights.argmax()
            same = np.abs(faces - faces[best]) <= face_widths[best] / 2
            centre, top = (view.places(np.average(each, weights=weights * same)) for each in (hips, tops))
            regions.append(Region.around(complex(centre), complex(top)))
            weights = weights * ~same
        return regions

    def pose(self, image: Image.Image, region: Region) -> Sighting | None:
        """None if nobody is in the region."""
        if abs(region.across) < 1:
            return None
        flat, presence, _, _, world = self._landmarker(region.cut_from(image, _LANDMARKER_PIXELS))
        if not presence[0] > _LIKELY:
            return None
        flat, world = flat.reshape(-1, 5), world.reshape(-1, 3)[:COUNT]
        places = region.places(_as_complex(flat) / _LANDMARKER_PIXELS)
        pixels = np.c_[places.real, places.imag][:COUNT]
        is_inside = ((pixels >= 0) & (pixels <= image.size)).all(axis=1)
        landmarks = Landmarks(_in_metres(pixels, world), expit(flat[:COUNT, 3]) * is_inside)
        return Sighting(
            landmarks, places[:COUNT], float(presence[0]), Region.around(*places[COUNT : COUNT + 2].tolist())
        )


class _Network:
    """One thread, as it runs beside the robot's control loop."""

    def __init__(self, path: Path) -> None:
        self._interpreter = Interpreter(str(path), num_threads=1)
        self._interpreter.allocate_tensors()
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]

    def __call__(self, images: Array) -> list[Array]:
        self._interpreter.set_tensor(self._input, images)
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(output)[0] for output in self._outputs]


def _in_metres(pixels: Array, world: Array) -> Array:
    """The model places landmarks better in the picture than in space, so its `world` gives only depth and scale."""
    metres, in_pixels = (np.sqrt(points[_UPPER_BODY, :2].var(axis=0).sum()) for points in (world, pixels))
    points: Array = np.c_[(pixels - pixels[HIPS].mean(axis=0)) * metres / in_pixels, world[:, 2] + _SETBACKS]
    return points


def _as_complex(points: Array) -> Array:
    places: Array = points[..., 0].astype(float) + 1j * points[..., 1]
    return places
