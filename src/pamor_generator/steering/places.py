"""Named places, and the frames in which a target can be given. Metres and radians."""

import math
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from pamor_core.commands import limits
from pamor_core.commands.commands import Face, GoTo, LookAt, PointAt
from pamor_core.errors import PamorError
from pamor_core.io.user_files import read_yaml
from pamor_core.language.tokens import plain_tokens
from pamor_core.robot.odometry import BASE_LINK, MAP, ODOM, Odometry

START = "start"  # where the robot first stood
MAX_PLACES = 1000
MAX_NAME_CHARACTERS = 60
_BASE_FOOTPRINT = "base_footprint"


class Place(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`z` is the height to look or point at, and `yaw` the heading to arrive with."""

    x: float
    y: float
    z: float | None = None
    yaw: float | None = None
    frame: Literal["", "odom", "map"] = ""  # empty for that of the robot's pose

    def __post_init__(self) -> None:
        for coordinate in (self.x, self.y, self.z):
            limits.COORDINATE.check(coordinate)
        limits.HEADING.check(self.yaw)

    def seen_in(self, origin: Odometry, frame: Literal["odom", "map"]) -> "Place":
        """The same place in another frame, in which its own frame has the pose `origin`."""
        pose = origin.moved(complex(self.x, self.y))
        yaw = None if self.yaw is None else math.remainder(self.yaw + origin.yaw, math.tau)
        return Place(pose.x, pose.y, self.z, yaw, frame)


class Places:
    """`path` is a user's YAML file of places by name. `prefix` is what the tracker puts before its frames' names."""

    def __init__(self, path: str = "") -> None:
        self._places = {START: Place(0.0, 0.0, yaw=0.0, frame="odom"), **(_read(Path(path)) if path else {})}
        self._odom_in_map: Odometry | None = None
        self.prefix = ""

    @property
    def names(self) -> list[str]:
        return list(self._places)

    @property
    def frame(self) -> Literal["odom", "map"]:
        """That of the robot's pose."""
        return "map" if self._odom_in_map else "odom"

    def localise(self, in_map: Odometry, in_odom: Odometry) -> None:
        """The robot's pose in both frames, at one moment."""
        if not all(map(math.isfinite, in_map[:3])):
            raise PamorError("A pose on localization must be finite")
        self._odom_in_map = in_map.moved(*in_odom.inverse)

    def pose(self, odometry: Odometry) -> Odometry:
        """The robot's, in `frame`."""
        return self._odom_in_map.moved(odometry.place, odometry.yaw) if self._odom_in_map else odometry

    def mark(self, name: str, odometry: Odometry) -> None:
        if len(self._places) >= MAX_PLACES and _key(name) not in self._places:
            raise PamorError(f"At most {MAX_PLACES} places can be kept")
        x, y, yaw, _ = self.pose(odometry)
        self._places[_key(name)] = Place(x, y, yaw=math.remainder(yaw, math.tau), frame=self.frame)

    def frame_named(self, name: str) -> str:
        """`base_link`, `odom` or `map`, for any name that they go by."""
        frame = name.removeprefix("/").removeprefix(self.prefix) or self.frame
        if frame not in (BASE_LINK, _BASE_FOOTPRINT, ODOM, MAP):
            raise PamorError(f"The frame must be {BASE_LINK}, {ODOM} or {MAP}, not {name[:60]!r}")
        return BASE_LINK if frame == _BASE_FOOTPRINT else frame

    def target(self, command: GoTo | Face | LookAt | PointAt, odometry: Odometry) -> Place:
        """Where a command means, fixed in the room. `odometry` is the robot's as it is given."""
        own = {name: value for name in ("z", "yaw") if (value := getattr(command, name, None)) is not None}
        if command.place:
            if not (place := self._places.get(_key(command.place))):
                raise PamorError(f"No place is called {command.place!r}. The places are: {', '.join(self.names[:20])}")
            return replace(place, frame=place.frame or self.frame, **own)
        assert command.x is not None and command.y is not None
        place, frame = Place(command.x, command.y, **own), self.frame_named(command.frame)
        return place.seen_in(odometry, "odom") if frame == BASE_LINK else replace(place, frame=frame)

    def in_odom(self, place: Place) -> Place:
        """By the latest localisation."""
        if place.frame != MAP:
            return place
        if not self._odom_in_map:
            raise PamorError("The target is in the frame map, and no pose has come on localization")
        return place.seen_in(Odometry().moved(*self._odom_in_map.inverse), "odom")


def _key(name: str) -> str:
    """The name without capitals, underscores or a leading "the", and with its numbers in digits."""
    if not (key := plain_tokens(name).removeprefix("the ")) or len(name) > MAX_NAME_CHARACTERS:
        raise PamorError(f"A place's name has 1 to {MAX_NAME_CHARACTERS} characters, with a letter or a digit")
    return key


def _read(path: Path) -> dict[str, Place]:
    entries = read_yaml(path) or {}
    if not isinstance(entries, dict) or len(entries) > MAX_PLACES:
        raise PamorError(f"{path} must name up to {MAX_PLACES} places, as in 'door: {{x: 3, y: 1}}'")
    places: dict[str, Place] = {}
    for name, entry in entries.items():
        try:
            if _key(str(name)) in places:
                raise PamorError("another place has that name")
            fields = {str(key).lower(): value for key, value in entry.items()} if isinstance(entry, dict) else entry
            places[_key(str(name))] = msgspec.convert(fields, Place, strict=False)
        except (msgspec.ValidationError, PamorError) as error:
            raise PamorError(f"The place {name!r} in {path} is wrong: {error}") from error
    return places
