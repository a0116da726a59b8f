"""From a command to moves: typed commands, recipes and listed phrases at once, then the endpoint, then meaning."""

from dataclasses import replace

from pamor_core.commands.commands import Command, Do, Perform
from pamor_core.errors import PamorError
from pamor_core.text.text_encoder import has_encoder
from pamor_core.text.words import normalise
from reachy_bridge.language.choice import Choice
from reachy_bridge.language.reader import MoveReader
from reachy_bridge.planning.endpoint import Endpoint
from reachy_bridge.planning.library import shipped_entries
from reachy_bridge.settings import BridgeSettings

_EXAMPLES = 4  # recipes that the endpoint is shown


class Planner:
    """The reader, and perhaps a language model that writes recipes."""

    def __init__(self, endpoint: Endpoint | None = None) -> None:
        self.reader, self._endpoint = MoveReader(), endpoint

    @classmethod
    def of(cls, settings: BridgeSettings) -> "Planner":
        url = settings.endpoint
        return cls(Endpoint(url, settings.endpoint_model, settings.endpoint_timeout) if url else None)

    def choice(self, command: Command, quickly: bool = False) -> Choice | None:
        """With `quickly`, it is None in place of waiting for the text encoder or the endpoint."""
        if isinstance(command, Do) and not quickly:
            return self.choose(command.text)
        return self.reader.choice(command, quickly)

    def choose(self, text: str) -> Choice:
        """The moves for any text, which may take seconds. A PamorError names the nearest."""
        if self._endpoint is None:
            return self._read(Do(text))
        if listed := self.reader.choice(Do(text), quickly=True):
            return listed
        try:
            recipe = self._endpoint.write_recipe(text, self._examples(text))
            return replace(self._read(Perform(recipe=recipe.text)), name=normalise(text)[:60], source="endpoint")
        except PamorError as error:
            warning = f"The endpoint gave no recipe: {str(error).splitlines()[0]}"
        try:
            return replace(self._read(Do(text)), warning=warning)
        except PamorError as error:
            raise PamorError(f"{warning}. {error}") from error

    def warm_up(self) -> None:
        """Do now what the first free text would wait for. Without the encoder on disk, it fetches nothing."""
        self.reader.choice(Do("nod your head a little"), quickly=True)
        if has_encoder():
            self.reader.scores("hello")

    def _read(self, command: Command) -> Choice:
        choice = self.reader.choice(command)
        assert choice  # only a quick reading gives up
        return choice

    def _examples(self, text: str) -> list[tuple[str, str]]:
        scores = self.reader.scores(text) if has_encoder() else {}
        entries = sorted(shipped_entries(), key=lambda entry: scores.get(entry.name, 0))
        return [(entry.name, entry.text) for entry in entries[-_EXAMPLES:]]
