import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Do, Face, GoTo, Perform, Sequence, Stop, Together, Turn, Walk
from pamor_core.commands.request import MalformedRequest, Request
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError


@pytest.mark.parametrize(
    "command",
    [
        Do('挥手 "twice"'),
        Walk(np.float32(2), mood=Mood(1, 0, -1)),
        Sequence((Together(GoTo(place="door"), Perform("wave")), Turn(-1), Face(1, 2))),
    ],
)
def test_a_request_survives_its_json(command):
    request = Request(command, "a", "sad", queue=True, finite=True, in_place=True, owner="me", robot="g1")
    assert Request.from_json(request.to_json()) == request


def test_the_json_is_as_the_manual_gives_it():
    assert Request.from_json('\ufeff{"id": 0, "text": "nod", "emotion": null}') == Request(Do("nod"), "0")
    walk = {"kind": "walk", "data": {"distance": 2}}
    assert Request.from_json(json.dumps({"id": "1", "text": "", **walk})).command == Walk(2)
    assert json.loads(Request(Sequence((Walk(2),)), "1").to_json())["data"] == {"steps": [walk]}
    result = Result("a", Status.INTERRUPTED, "nod", ("smiles",), "A stop", progress=0.5)
    assert Result.from_json(result.to_json()) == result and json.loads(result.to_json())["status"] == "interrupted"
    assert str(result) == "interrupted: nod (ignored: smiles). A stop"


@pytest.mark.parametrize(
    ("message", "id", "cause"),
    [
        ("wave", "", "JSON is wrong: Expecting"),
        ("{'id': '1', 'text': 'wave'}", "", "JSON is wrong: Expecting"),
        ('{"a":' + "[" * 100_000, "", "JSON is wrong"),
        ('["wave"]', "", "Expected `object`"),
        ('{"text": "wave"}', "", "missing required field `id`"),
        (json.dumps({"id": "x" * 101, "text": "wave"}), "", "length <= 100"),
        ('{"id": "1"}', "1", "missing required field `text`"),
        ('{"id": "1", "text": "wave", "queue": "false"}', "1", "Expected `bool`.*queue"),
        ('{"id": "1", "text": "wave", "qeue": true}', "1", "unknown field `qeue`"),
        ('{"id": "1", "text": "wave", "robot": "h1"}', "1", "'h1'.*robot"),
        ('{"id": "1", "kind": "fly"}', "1", "'fly'.*kind"),
        ('{"id": "1", "kind": "walk", "data": {"distance": 21}}', "1", "0.05 to 20 m"),
        ('{"id": "1", "kind": "walk", "data": {"distance": NaN}}', "1", "not nan"),
        ('{"id": "1", "kind": "go_to", "data": {"x": 1}}', "1", "x and y"),
        (json.dumps({"id": "1", "text": "a" * 4_000_001}), "", "the limit is"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_request_is_refused_with_its_id_and_cause(message, id, cause):
    with pytest.raises(MalformedRequest, match=cause) as refusal:
        Request.from_json(message)
    assert refusal.value.id == id


@pytest.mark.parametrize(
    "message",
    ['{"text": "stop"}', '{"id": "1", "text": "halt", "queue": 3}', "stop", '{"text": "stop"', '{"kind": "stop"}'],
)
def test_a_stop_is_honoured_however_malformed(message):
    assert Request.from_json(message).command == Stop()


@pytest.mark.parametrize("value", [math.nan, math.inf, 1e9])
def test_no_command_holds_a_number_past_the_limits(value):
    for make in (Walk, Turn, lambda x: GoTo(x, 0), lambda x: GoTo(0, 0, yaw=x), lambda x: Perform("a", seconds=x)):
        with pytest.raises(PamorError, match="runs from"):
            make(value)
    if not math.isfinite(value):
        with pytest.raises(PamorError, match="finite"):
            Walk(1, mood=Mood(value))


LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "1", "walk", "sequence", "g1"])
NAMES = st.sampled_from(["id", "text", "emotion", "queue", "kind", "robot", "data", "steps", "distance", "mood"])
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner), max_leaves=6)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dictionaries(NAMES, VALUES))
def test_any_object_is_a_request_or_a_refusal(values):
    try:
        request = Request.from_json(json.dumps({"id": "1", **values}))
    except MalformedRequest:
        return
    assert Request.from_json(request.to_json()) == request
