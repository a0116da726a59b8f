"""The generator node's logic with the trained model, in simulated time, as a sender on ROS meets it."""

from pamor_core.commands.commands import Do
from pamor_core.commands.request import Request
from pamor_core.executive.stop_latch import UNKNOWN_ORIGIN
from pamor_core.motion.window import GivenUp
from pamor_generator.generator import TICK
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.stack import OfflineStack


class Session:
    """It has run for 1.3 s beside a tracker in the `state`. `windows` and `results` gather all that it has sent."""

    def __init__(self, state="tracking", **settings):
        self.generator = OfflineStack(GeneratorSettings(seed=0, **settings)).generator
        self.director, self.executive = self.generator.director, self.generator.executive
        self.now, self.results, self.windows, self.actions = 0.0, [], [], []
        self.generator.join(0.0)
        if state:
            self.generator.on_tracker_state(0.0, state)
        self.give_up(0)
        self.run(1.3)

    def give_up(self, count, is_breach=False):
        self.generator.on_given_up(self.now, GivenUp(count, "The tracker lost the stream", is_breach))

    def send(self, id, command, origin=UNKNOWN_ORIGIN, **fields):
        command = Do(command) if isinstance(command, str) else command
        self.executive.hear_json(self.now, Request(command, id, **fields).to_json(), origin)
        return self

    def text(self, *texts, origin=UNKNOWN_ORIGIN):
        for text in texts:
            self.executive.hear(self.now, Request(Do(text), id=""), origin)
        return self

    def run(self, seconds, each_tick=lambda: None):
        """Returns the ids and statuses on the way. `actions` has the action at each of these ticks."""
        first, self.actions = len(self.results), []
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            each_tick()
            self.windows += filter(None, [self.generator.tick(self.now)])
            self.results += self.executive.results()
            self.actions.append(self.director.action)
        return [f"{result.id} {result.status}".strip() for result in self.results[first:]]
