"""How soon a running stack takes up a routine, speech and a clip, through each interface. Importing this needs ROS."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pamor
from pamor.bench.figures import Figure, by_size
from pamor.bench.speech import SENTENCES, Listener
from pamor.bench.stack import ANSWER_SECONDS, NAMESPACE, Answers, bench_stack
from pamor.client.node import Client
from pamor_core.commands.commands import Cancel, Command, Do, Play, Say
from pamor_core.commands.request import Request
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.language.controls import control_in
from pamor_core.motion.motion import Motion
from pamor_core.ros import topics

ROUTINE, SPEECH, CLIP = "routine", "speech", "clip"
CLIP_SECONDS = 2.0  # of the small one
REST_SECONDS = 0.3  # between trials

Calls = dict[str, Callable[[Any], object]]  # by feature


class _Inputs:
    """Each is `size` times the small one. No gesture comes twice, so that none has been planned before."""

    def __init__(self) -> None:
        self._chance = random.Random(0)
        self._gestures = [name for name in shipped_gestures() if not control_in(name)]  # "go on" is also a control
        self._chance.shuffle(self._gestures)

    def routine(self, size: int) -> str:
        return ", then ".join(self._gestures.pop() for _ in range(size))

    def speech(self, size: int) -> str:
        return " ".join([SENTENCES[2], *self._chance.choices(SENTENCES, k=size - 1)])

    def clip(self, size: int) -> Motion:
        return pamor.generate("wave", seconds=size * CLIP_SECONDS, seed=self._chance.randrange(1000))


@contextmanager
def _python(_: Client) -> Iterator[Calls]:
    with pamor.connect(NAMESPACE) as robot:
        calls: dict[str, Callable[..., object]] = {ROUTINE: robot.do, SPEECH: robot.say, CLIP: robot.play}
        yield {feature: partial(call, wait=False) for feature, call in calls.items()}


@contextmanager
def _cli(_: Client) -> Iterator[Calls]:
    def run(command: str, argument: str | Path) -> None:
        subprocess.run(
            [sys.executable, "-m", "pamor", command, argument, "--namespace", NAMESPACE], capture_output=True
        )

    def play(motion: Motion) -> None:
        with TemporaryDirectory() as folder:
            motion.save(file := Path(folder, "clip.npz"))
            run("play", file)

    yield {ROUTINE: partial(run, "send"), SPEECH: partial(run, "say"), CLIP: play}


@contextmanager
def _ros(client: Client) -> Iterator[Calls]:
    def send(command: Command) -> None:
        client.say(Request(command).to_json(), topics.REQUEST)

    yield {
        ROUTINE: lambda text: send(Do(text)),
        SPEECH: lambda text: send(Say(text)),
        CLIP: lambda motion: send(Play(motion.qpos.tolist())),
    }


@contextmanager
def _mcp(_: Client) -> Iterator[Calls]:
    """The server has no tool for a clip."""
    import mcp
    from anyio.from_thread import start_blocking_portal

    arguments = ["-m", "pamor", "mcp", "--namespace", NAMESPACE]
    server = mcp.StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(mcp.Client(server)) as host:

        def call(tool: str, text: str) -> None:
            portal.call(host.call_tool, tool, {"text": text})

        portal.call(host.call_tool, "status", {})  # the server connects at its first call
        yield {ROUTINE: partial(call, "do"), SPEECH: partial(call, "say")}


class _Trials(ExitStack):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client, self._answers, self._inputs = client, Answers(client), _Inputs()
        self._caller = self.enter_context(ThreadPoolExecutor(1))  # some calls return only when the request has ended

    def milliseconds(self, feature: str, call: Callable[[Any], object], size: int) -> float:
        """From the call until the request is accepted, which is when its first window or sound has been made."""
        client, first, given = self._client, self._answers.first, getattr(self._inputs, feature)(size)
        client.spin(REST_SECONDS)
        first.clear()
        began, calling = time.time(), self._caller.submit(call, given)
        if not client.wait(lambda: first or (calling.done() and calling.exception()), ANSWER_SECONDS) or not first:
            raise PamorError(f"A {feature} was not answered. {calling.exception() if calling.done() else ''}")
        answered_at, result = next(iter(first.values()))
        if result.status is not Status.ACCEPTED:
            raise PamorError(f"A {feature} was refused. {result.reason}")
        client.say(Request(Cancel(), result.id).to_json(), topics.REQUEST)
        client.wait(lambda: result.id in self._answers.ended_at and calling.done(), ANSWER_SECONDS)
        return 1e3 * (answered_at - began)


def interface_figures(trials: int) -> list[Figure]:
    interfaces = {"ros": _ros, "python": _python, "cli": _cli} | ({"mcp": _mcp} if find_spec("mcp") else {})
    figures = []
    with bench_stack() as simulation, _Trials(simulation.client) as timing:
        listener = Listener(simulation.client)
        if has_a_voice := listener.has_a_voice():
            listener.load_the_voice()
        for interface, connected in interfaces.items():
            with connected(simulation.client) as calls:
                for feature, call in calls.items():
                    if has_a_voice or feature != SPEECH:
                        run = partial(timing.milliseconds, feature, call)
                        figures.append(by_size(f"{feature}_{interface}", run, 1, 10, "ms", trials))
        if simulation.failure:
            raise PamorError(f"The benchmark failed: {simulation.failure}")
    return figures
