"""Keeps one person in sight from picture to picture, and notices a second."""

import math

import numpy as np
from PIL import Image

from pamor_core.arrays import Array
from pamor_offline.retarget.signals import unit
from pamor_offline.video.blazepose import BlazePose, Region, Sighting
from pamor_offline.video.landmarks import HIPS, SHOULDERS, Landmarks
from pamor_offline.video.pictures import Picture

_COUNTING_PERIOD = 0.5  # s between looks for other people
_RIVAL_SIZE = 0.6  # of the person's; anyone smaller is in the background
_SAME_PERSON = 0.4  # of the trunk's length, between two sightings of it
_QUARTER_TURNS = (1, 1j, 1, -1j, 1, -1)  # in which to search, picture by picture, as a phone may note no turn
_SURE = 0.99  # that a newcomer is a person; a bottle or a table's foot can reach 0.97
_SUDDEN_TURN = 0.8  # rad from one picture to the next
_FASTEST_TURN = 3.0  # rad/s on top of that
_SAME_REGION = 0.1  # of a region's side, between the centres of two that hold one person
_SETTLING_LOOKS = 4  # the detector's region is rough, and each look improves it


class Watcher:
    """`is_crowded` says whether anyone else stood as near as the person, when it last looked."""

    def __init__(self) -> None:
        self._model = BlazePose()
        self._region: Region | None = None
        self._counted_at = -math.inf
        self._searches = 0
        self._believed: tuple[float, Array] | None = None  # when, and the way to the person's left
        self.is_crowded = False

    def see(self, picture: Picture) -> Landmarks | None:
        """None if nobody is in sight."""
        person = self._model.pose(picture.image, self._region) if self._region else None
        if person is None or picture.time - self._counted_at >= _COUNTING_PERIOD:
            self._counted_at = picture.time
            person = self._nearest(picture.image, person)
        self._region = person.region if person else None
        return person.landmarks if person and self._is_believable(picture.time, person.landmarks) else None

    def _is_believable(self, time: float, landmarks: Landmarks) -> bool:
        """Where it cannot see the face, the model now and then takes a person's front for the back."""
        left = unit(np.subtract(*landmarks.points[SHOULDERS]))
        if self._believed:
            then, before = self._believed
            if np.arccos(np.clip(left @ before, -1, 1)) > _SUDDEN_TURN + _FASTEST_TURN * (time - then):
                return False
        self._believed = time, left
        return True

    def _nearest(self, image: Image.Image, followed: Sighting | None) -> Sighting | None:
        people = [followed] if followed else []
        for region in self._model.people(image, self._view(image, followed)):
            if followed and abs(region.centre - followed.region.centre) < _SAME_REGION * abs(region.across):
                continue
            if (found := self._settled(image, region)) and not any(_is_same(found, other) for other in people):
                people.append(found)
        if not people:
            self._searches += 1
        largest = max(map(_size, people), default=0.0)
        near = [person for person in people if _size(person) >= _RIVAL_SIZE * largest]
        self.is_crowded = len(near) > 1
        return near[0] if near else None

    def _view(self, image: Image.Image, followed: Sighting | None) -> Region:
        """The whole picture, by the quarter turn that has the person upright."""
        turn = _QUARTER_TURNS[self._searches % len(_QUARTER_TURNS)]
        if followed:
            turn = 1j ** round(2 * np.angle(followed.region.across) / np.pi)
        return Region(complex(*image.size) / 2, max(image.size) * turn)

    def _settled(self, image: Image.Image, region: Region) -> Sighting | None:
        person = None
        for _ in range(_SETTLING_LOOKS):
            if not (person := self._model.pose(image, person.region if person else region)):
                break
        return person if person and person.presence >= _SURE else None


def _size(person: Sighting) -> float:
    """The trunk's length in the picture."""
    return float(abs(person.places[SHOULDERS].mean() - person.places[HIPS].mean()))


def _is_same(one: Sighting, other: Sighting) -> bool:
    between_necks = float(abs(one.places[SHOULDERS].mean() - other.places[SHOULDERS].mean()))
    return between_necks < _SAME_PERSON * max(_size(one), _size(other))
