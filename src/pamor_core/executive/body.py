"""What the executive needs of a robot. Times are seconds on one steady clock, and only `prepare` may wait."""

from abc import ABC, abstractmethod

from pamor_core.commands.commands import CarryOn, Command, Hush, Say
from pamor_core.commands.request import Request

MAIN = "main"


class Task(ABC):
    """One command, ready to run. After `start` it ends in one way: `advance` returns True, or `cancel` is called."""

    understood = ""  # for a person to read
    ignored: tuple[str, ...] = ()  # the words that have no effect
    warning = ""  # goes out with its acceptance
    layer = MAIN  # tasks interrupt and wait for those of their own layer, and run beside the others
    is_hazardous = False  # it steps or strikes
    is_endless = False  # it goes on until the next command
    command: Command | None = None  # in typed form, if `Again` may repeat it

    @property
    def progress(self) -> float:
        """How much has been done, from 0 to 1."""
        return 0.0

    @property
    def step(self) -> str:
        """The part that is in hand, for a person to read."""
        return self.understood

    def remainder(self) -> Command | None:
        """What `CarryOn` would have to do if the task were cancelled now."""
        return self.command

    def check(self, now: float, queued: bool) -> None:  # noqa: B027
        """Raise PamorError to refuse it, in the body's present state. It may settle its `layer` here."""

    def give_way(self) -> None:  # noqa: B027
        """Another task waits, so one that has no end should come to one."""

    def keep_up(self, now: float) -> None:  # noqa: B027
        """Its prompt has come again while it runs."""

    def displaces(self, other: "Task") -> bool:
        """Whether the two cannot run side by side."""
        return self.layer == other.layer

    @abstractmethod
    def start(self, now: float) -> None:
        """Begin. A PamorError ends it as interrupted."""

    @abstractmethod
    def advance(self, now: float) -> bool:
        """Whether it has finished. It is called at each tick, and a PamorError ends it as interrupted."""

    def cancel(self, now: float) -> None:  # noqa: B027
        """Let go. In the same tick another task starts, or the body is told to `rest`."""


class Body(ABC):
    """The G1, Reachy or the voice. The defaults suit a robot that moves and leaves speech to the voice."""

    robot: str  # as results name it

    def obeys(self, request: Request) -> bool:
        """Whether the request is for this body."""
        command = request.command
        is_speech = isinstance(command, Say | Hush) or (isinstance(command, CarryOn) and command.speech)
        return request.robot in (None, self.robot) and not is_speech

    def answers(self, request: Request | None) -> bool:
        """Whether this body sends the results of a request that it obeys. None stands for a malformed request."""
        return True

    def obstacle(self, now: float) -> str:
        """Why commands must be refused at present, as a sentence; empty if they need not."""
        return ""

    def is_ready(self, now: float) -> bool:
        """False for a moment in which commands should wait."""
        return True

    @abstractmethod
    def prepare(self, request: Request, quickly: bool) -> Task | None:
        """Read and plan a request, on a worker's thread, or raise PamorError to refuse it.

        With `quickly`, return None in place of waiting for a model or a server; it is then called again without.
        """

    @abstractmethod
    def rest(self, now: float) -> None:
        """The main layer's task has been cancelled and none follows, so come to rest."""

    @abstractmethod
    def stop(self, now: float) -> None:
        """End all movement and sound, whatever began it. Every task has been cancelled."""

    @abstractmethod
    def is_at_rest(self, now: float) -> bool:
        """Whether a stop has taken effect."""
