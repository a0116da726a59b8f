import json
import subprocess
import sys
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fake_reachy import FakeLink
from live import wait_until
from pamor_core.affect.emotions import Emotions
from pamor_core.commands.commands import Do
from pamor_core.commands.request import Request
from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.motion.actions import ACTIONS
from pamor_core.text.words import normalise
from reachy_bridge.body import ReachyBody
from reachy_bridge.planning.endpoint import Endpoint
from reachy_bridge.planning.library import shipped_entries
from reachy_bridge.planning.planner import Planner
from reachy_bridge.planning.renderer import Renderer
from reachy_bridge.robot.pose import BODY, PITCH
from reachy_bridge.settings import BridgeSettings

PENGUIN = "a penguin hurrying over the ice"


@pytest.fixture(scope="module")
def planner():
    return Planner()


def test_the_library_is_large_and_no_phrase_has_two_meanings():
    entries = shipped_entries()
    assert len({entry.recipe.text for entry in entries}) == len(entries) >= 200
    assert min(len(entry.phrases) for entry in entries) >= 3
    counts = Counter(normalise(phrase) for entry in entries for phrase in entry.phrases)
    assert [phrase for phrase, count in counts.items() if count > 1] == []


def test_actions_emotions_and_listed_phrases_need_no_encoder(planner, monkeypatch, tmp_path):
    monkeypatch.setenv("PAMOR_TEXT_ENCODER", str(tmp_path))
    assert [planner.choose(name).name for name in ACTIONS] == list(ACTIONS)
    assert all(planner.choose(word).source == "listed" for word in Emotions().words)
    typed = ["Very happy!", "sadness", "  SNEEZE. ", "furiously"]
    assert [planner.choose(text).name for text in typed] == ["happy", "sad", "sneeze", "furious"]
    with pytest.raises(PamorError, match="PAMOR_TEXT_ENCODER"):
        Planner().choose(PENGUIN)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (PENGUIN, "penguin"),
        ("you smell a skunk", "disgusted"),
        ("beckon them over", "beckon"),
        ("give the audience a deep bow", "bow"),
    ],
)
def test_free_text_finds_a_fitting_move(planner, text, name):
    assert planner.choose(text).name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [("recompile the kernel", "nearest are"), ("?!", "no words"), ("a" * 5000, "limit")],
    ids=["unrelated", "empty", "long"],
)
def test_other_text_is_refused(planner, text, cause):
    with pytest.raises(PamorError, match=cause):
        planner.choose(text)


def test_moves_do_what_they_are_called_on_either_parity_of_seed(planner):
    renderer = Renderer.load()
    for seed in (0, 1):
        left, right, bow = (planner.choose(name).render(renderer, seed) for name in ("turn left", "turn right", "bow"))
        assert left.posture[:, BODY].max() > 25 and right.posture[:, BODY].min() < -25
        assert (bow.posture + bow.gesture)[:, PITCH].max() > 18


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        self.server.may_answer.wait(60)
        with suppress(ConnectionError):  # the planner has given up
            self.send_response(self.server.status)
            self.end_headers()
            self.wfile.write(self.server.answer)

    def log_message(self, *_):
        pass


def completion(content):
    return json.dumps({"choices": [{"message": {"content": content}}]}).encode()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.requests, server.status, server.answer = [], 200, completion("Here:\n```\ngo 1 p=-9 | hold 1\n```")
        server.url, server.may_answer = f"http://127.0.0.1:{server.server_port}/v1", threading.Event()
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def test_the_endpoint_writes_recipes_for_unlisted_text_only(server, monkeypatch):
    monkeypatch.setenv("PAMOR_PLANNER_KEY", "test-key")
    planner = Planner(Endpoint(server.url, "tiny", timeout=60))
    assert planner.choose("nod").source == "listed"
    choice = planner.choose(PENGUIN)
    assert (choice.source, choice.recipe.text) == ("endpoint", "go 1 p=-9 | hold 1")
    [(path, authorization, body)] = server.requests
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", "Bearer test-key", "tiny")
    assert body["messages"][-1] == {"role": "user", "content": PENGUIN}


@pytest.mark.parametrize(
    ("status", "answer", "cause"),
    [
        (200, completion("go 1 p=90"), "p=90"),
        (200, b"<html>", "not a chat completion"),
        (200, completion(None), "empty"),
        (200, b'{"choices": [{"message": {"content": "go 1 p=-9"}, "finish_reason": "length"}]}', "cut off"),
        (500, b"", "500"),
        (404, b'{"error":\n "model tiny not found"}', 'Not Found: {"error": "model tiny not found"}'),
    ],
)
def test_a_bad_answer_falls_back_to_retrieval(server, status, answer, cause):
    server.status, server.answer = status, answer
    choice = Planner(Endpoint(server.url, timeout=60)).choose(PENGUIN)
    assert (choice.name, choice.source) == ("penguin", "retrieval")
    assert cause in choice.warning


def test_a_slow_answer_falls_back_to_retrieval(server):
    server.may_answer.clear()
    choice = Planner(Endpoint(server.url, timeout=0.1)).choose(PENGUIN)
    assert (choice.name, choice.source) == ("penguin", "retrieval")


def test_a_listed_phrase_overtakes_a_request_that_waits_for_the_endpoint(server):
    server.may_answer.clear()
    body = ReachyBody(BridgeSettings(endpoint=server.url, endpoint_timeout=60), FakeLink())
    executive, results = Executive(body, wake=lambda: None), []

    def answers():
        executive.tick(0.0)
        results.extend((result.id, result.status) for result in executive.results())
        return results

    executive.hear(0.0, Request(Do(PENGUIN), "slow"))
    wait_until(lambda: server.requests)
    assert answers() == []
    executive.hear(0.0, Request(Do("nod"), "quick"))
    wait_until(answers)
    assert results == [("slow", "refused"), ("quick", "accepted")]
    executive.close()


def test_the_bridge_imports_nothing_of_the_g1():
    code = "import sys, reachy_bridge.node; print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    )
    assert "websockets" in loaded
    assert not loaded & {"mujoco", "unitree_sdk2py", "cyclonedds", "torch", "pamor_tracker"}
