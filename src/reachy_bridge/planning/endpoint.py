"""Ask an OpenAI-compatible endpoint to write a recipe. Its answer is only ever parsed as one."""

from collections.abc import Sequence

from pamor_core.motion.recipe import DURATION, MAX_SECONDS, PERIOD
from pamor_core.text.endpoint import ChatEndpoint
from reachy_bridge.planning.recipe import FORMS, KEYS, Recipe, parse_recipe

_INSTRUCTIONS = f"""You animate Reachy Mini, a desk robot with a head, two antenna ears and a body that turns.
Answer with one recipe on one line, and nothing else. It lasts 3 to 8 s, and never over {MAX_SECONDS:g} s.
Segments are joined by "|": {"; ".join(FORMS.values())}.
D is {DURATION.low:g} to {DURATION.high:g} s, and a period at least {PERIOD.low:g} s. Values are absolute and persist.
{"; ".join(f"{name} is {key.meaning}, {key.low:g} to {key.high:g}" for name, key in KEYS.items())}.
Ears are up at 0 and hang at 160. Positive pitch looks down, and positive yaw left. Energy is fast, small detail.
The start is e=15 z=3 E=0.5, and 0 elsewhere."""


class Endpoint(ChatEndpoint):
    def write_recipe(self, text: str, examples: Sequence[tuple[str, str]]) -> Recipe:
        """`examples` are prompts with their recipes. A slow or bad answer is a PamorError, within the time-out."""
        return parse_recipe(self.ask(_INSTRUCTIONS, examples, text))
