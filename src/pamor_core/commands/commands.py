"""The typed commands. Units are SI, x is forward, y is left, and a positive angle turns left.

Making a command checks its numbers, so one that exists is within the limits. A body refuses what it cannot do.
"""

import math
from typing import Literal

from msgspec import Struct

from pamor_core.affect.point import Mood, checked_mood
from pamor_core.commands import limits
from pamor_core.errors import PamorError
from pamor_core.robot.body import JOINT_COUNT
from pamor_core.robot.odometry import BASE_LINK

Side = Literal["left", "right", "both"]


class _Command(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


def _check_manner(tempo: float, mood: Mood | None) -> None:
    limits.TEMPO.check(tempo)
    if mood and checked_mood(*mood) != mood:
        raise PamorError(f"Each number of a mood runs from -1 to 1, not {tuple(mood)}")


class Do(_Command, frozen=True, tag="do"):
    """A prompt in English, or a written recipe. The body's reader turns it into the commands below."""

    text: str


class Perform(_Command, frozen=True, tag="perform"):
    """An action, gesture or move by its name in the body's catalogue, or a written `recipe`.

    An action goes on until the next command, unless `count`, `steps` or `seconds` gives it an end.
    """

    name: str = ""
    recipe: str = ""
    side: Side | None = None
    count: int | None = None
    steps: float | None = None  # of a march
    seconds: float | None = None
    angle: float | None = None  # rad, for a move that takes one, such as Reachy's "look left"
    tempo: float = 1.0  # times its usual speed
    size: float = 1.0  # times its usual reach
    hold: bool = False  # keep its pose until `Release`
    mood: Mood | None = None  # in place of the mood in force

    def __post_init__(self) -> None:
        if bool(self.name) == bool(self.recipe):
            raise PamorError("Give either a name or a recipe to perform")
        limits.COUNT.check(self.count)
        limits.MARCH.check(self.steps)
        limits.DURATION.check(self.seconds)
        limits.ANGLE.check(self.angle)
        limits.SIZE.check(self.size)
        _check_manner(self.tempo, self.mood)


class Walk(_Command, frozen=True, tag="walk"):
    """Walk `distance` m forward, or backward if it is negative, and `left` m sideways, keeping the heading."""

    distance: float = 0.0
    left: float = 0.0
    jog: bool = False
    tempo: float = 1.0
    mood: Mood | None = None

    def __post_init__(self) -> None:
        limits.DISTANCE.check(math.hypot(self.distance, self.left))
        _check_manner(self.tempo, self.mood)


class Turn(_Command, frozen=True, tag="turn"):
    """Turn on the spot by `angle` rad."""

    angle: float
    tempo: float = 1.0
    mood: Mood | None = None

    def __post_init__(self) -> None:
        limits.ANGLE.check(abs(self.angle))
        _check_manner(self.tempo, self.mood)


class _Placed(_Command, frozen=True):
    """A command with a target: `x` and `y` in m in `frame`, or the name of a `place`."""

    x: float | None = None
    y: float | None = None
    place: str = ""
    frame: str = ""  # empty for the frame of the robot's pose: `map` where it is localised, and otherwise `odom`

    def __post_init__(self) -> None:
        if [self.x, self.y].count(None) != (2 if self.place else 0):
            raise PamorError(f"Give {self.kind} either x and y, or the name of a place")
        limits.COORDINATE.check(self.x)
        limits.COORDINATE.check(self.y)


class GoTo(_Placed, frozen=True, tag="go_to"):
    """Walk one smooth path to the target, and end facing `yaw` rad if that is given."""

    yaw: float | None = None
    tempo: float = 1.0
    mood: Mood | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.HEADING.check(self.yaw)
        _check_manner(self.tempo, self.mood)


class Face(_Placed, frozen=True, tag="face"):
    """Turn on the spot towards the target."""

    mood: Mood | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_manner(1.0, self.mood)


class _Aim(_Placed, frozen=True):
    """It runs beside other commands, and lapses 2 s after its `seconds`, so that it carries into the next."""

    frame: str = BASE_LINK
    z: float | None = None  # m above the floor; None for the place's own height, or else a person's
    seconds: float = 1.5

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.COORDINATE.check(self.z)
        limits.DURATION.check(self.seconds)


class LookAt(_Aim, frozen=True, tag="look_at"):
    """Look at the target."""


class PointAt(_Aim, frozen=True, tag="point_at"):
    """Point at the target."""


class Mark(_Command, frozen=True, tag="mark"):
    """Give the robot's present pose a name, for `GoTo` and the others with a target."""

    place: str


class Wait(_Command, frozen=True, tag="wait"):
    """Stand for so many seconds."""

    seconds: float

    def __post_init__(self) -> None:
        limits.DURATION.check(self.seconds)


class Together(_Command, frozen=True, tag="together"):
    """The upper body performs `over` while `main` has the legs. If `main` has no end, it ends with `over`."""

    main: Perform | Walk | Turn | GoTo
    over: Perform


class Release(_Command, frozen=True, tag="release"):
    """Let go of a held pose."""


Step = Perform | Walk | Turn | GoTo | Face | LookAt | PointAt | Mark | Wait | Together | Release


class Sequence(_Command, frozen=True, tag="sequence"):
    """One step after another. A step with no end is given its usual one."""

    steps: tuple[Step, ...]

    def __post_init__(self) -> None:
        limits.STEPS.check(len(self.steps))


class Play(_Command, frozen=True, tag="play"):
    """A user's clip: rows of 36 numbers at 20 Hz. `text` names it."""

    qpos: list[list[float]]
    text: str = ""


class Style(_Command, frozen=True, tag="style"):
    """From now on, add `offsets` to the trunk and the idle arms: rad for each of the 29 joints, or none to end it."""

    offsets: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if len(self.offsets) not in (0, JOINT_COUNT) or not all(abs(each) <= math.tau for each in self.offsets):
            raise PamorError(f"A style has {JOINT_COUNT} offsets in rad, each within a full turn, or none")


class Say(_Command, frozen=True, tag="say"):
    """Speak `text`, or play `audio`, a sound file in base64, and gesture with it."""

    text: str = ""
    audio: str | None = None
    mood: tuple[float, ...] | None = None  # valence, arousal and perhaps dominance


class Again(_Command, frozen=True, tag="again"):
    """Do once more what the body is doing or has just done, changed by these factors."""

    tempo: float = 1.0
    size: float = 1.0
    other_side: bool = False
    hold: bool = False

    def __post_init__(self) -> None:
        limits.TEMPO.check(self.tempo)
        limits.SIZE.check(self.size)


class CarryOn(_Command, frozen=True, tag="carry_on"):
    """Do the rest of the request `id`, or of the last that was interrupted. With `speech`, only the voice does."""

    id: str = ""
    speech: bool = False


class Stop(_Command, frozen=True, tag="stop"):
    """End everything on every body, and lock `cmd_vel` and autonomous travel until `Resume`."""


class Resume(_Command, frozen=True, tag="resume"):
    """Lift the lock that a stop has put on travel."""


class Hush(_Command, frozen=True, tag="hush"):
    """Silence the voice alone."""


class Cancel(_Command, frozen=True, tag="cancel"):
    """End the request `id`, and leave the others. Without an `id`, it means the one that its own request has."""

    id: str = ""


class Detach(_Command, frozen=True, tag="detach"):
    """The request's owner is leaving on purpose. Those of its requests that have an end go on without a lease."""


Command = Do | Step | Sequence | Play | Style | Say | Again | CarryOn | Stop | Resume | Hush | Cancel | Detach
