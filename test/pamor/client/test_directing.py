"""Programs direct one `pamor launch sim`: the museum tour, a ROS node, `pamor send --wait` and an MCP client."""

import json
import math
import os
import re
import sys
from pathlib import Path

import anyio
import mcp
import pytest
from geometry_msgs.msg import Point, PointStamped, Twist, Vector3
from std_msgs.msg import Header, String

import pamor
from live import PATIENCE, Live, wait_until
from pamor.client.goal import NotDone
from pamor_core.commands.commands import PointAt
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result
from pamor_core.robot.rotations import euler_angles
from pamor_core.ros import topics
from stack import RATE, Robot, child

EXAMPLES = Path(__file__).parents[3] / "examples"
SERVER = mcp.StdioServerParameters(command=sys.executable, args=["-m", "pamor", "mcp"], env=dict(os.environ))


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with Live(tmp_path_factory.mktemp("directing")) as live:
        yield live


@pytest.fixture(scope="module")
def launcher(session):
    arguments = {"seed": 0, "console": "false", "speaker": "none", "recordings": session.folder}
    arguments["places"] = EXAMPLES / "museum.yaml"
    return session.pamor("launch", "sim", *(f"{name}:={value}" for name, value in arguments.items()))


@pytest.fixture(scope="module")
def stack(session, launcher):
    stack = Robot(session.probe())
    stack.results, stack.requests = stack.probe.listen(topics.RESULT), stack.probe.listen(topics.REQUEST)
    stack.poses = stack.probe.listen(topics.SIM_POSE)
    stack.wait_for("tracking")
    wait_until(lambda: stack.poses and "ready" in stack.reported("voice", "voice"))
    return stack


def history(stack):
    """What became of each request, in order: its kind, and its result."""
    requests = [Request.from_json(message.data) for message in reversed(stack.requests)]
    kinds = {request.id: request.command.kind for request in requests}  # a cancel has the id of its request
    return [(kinds.get(result.id), result) for result in (Result.from_json(m.data) for m in stack.results[:])]


def ending(stack, kind):
    """The first final result of that kind of request, since the history was cleared."""
    return wait_until(lambda: [result for each, result in history(stack) if each == kind and result.is_final])[0]


def is_running(stack, kind):
    return [result.status for each, result in history(stack) if each == kind][-1:] == ["accepted"]


@pytest.fixture(autouse=True)
def clear_history(stack):
    stack.results.clear()
    stack.requests.clear()


def test_the_museum_tour(session, stack):
    source = (EXAMPLES / "museum_guide.py").read_text()
    assert len(source.splitlines()) < 30 and not re.search("sleep|thread|math|numpy", source, re.IGNORECASE)
    scene = session.start(sys.executable, EXAMPLES / "museum_guide.py")
    assert scene.wait(3 * PATIENCE) == 0
    assert [line.partition(":")[0] for line in scene.output.splitlines()] == ["done"] * 5

    events = [(kind, str(result.status)) for kind, result in history(stack)]
    walk = events[events.index(("go_to", "accepted")) : events.index(("go_to", "done"))]
    assert ("say", "done") in walk and events.count(("look_at", "done")) == 3
    pointing = events[events.index(("point_at", "accepted")) : events.index(("point_at", "interrupted"))]
    endings = [event for event in pointing if event[1] != "accepted"]
    assert endings == [("say", "interrupted"), ("hush", "done"), ("say", "done"), ("carry_on", "done")]
    assert 0.2 < next(r.progress for kind, r in history(stack) if (kind, r.status) == ("say", "interrupted")) < 0.9

    # Against the simulator's true pose.
    path = [(each.pose.position.x, each.pose.position.y) for each in stack.poses]
    assert all(min(math.dist(place, stop) for place in path) < 0.25 for stop in [(1.5, 0.0), (1.5, 1.2)])
    last = stack.poses[-1].pose.orientation
    assert math.dist(path[0], path[-1]) < 0.25 and abs(euler_angles(last.w, last.x, last.y, last.z)[2]) < 0.2
    with pamor.connect() as robot:
        assert math.dist(robot.pose[:2], path[-1]) < 0.25 and (robot.state, robot.action) == ("tracking", "stand")
        assert robot.mark("exit").status == "done" and wait_until(lambda: "exit" in robot.places)
        for refusal, cause in [
            (robot.go_to("cafe"), "No place is called 'cafe'"),
            (robot.go_to(500, 0), "20 m"),
            (robot.walk(100), "from 0.05 to 20"),
        ]:
            assert refusal.status == "refused" and cause in refusal.reason


@pytest.mark.parametrize(
    ("topic", "message", "cause"),
    [
        (topics.REQUEST, String(data='{"id": "1", "text": "wave"'), "JSON"),
        (topics.REQUEST, String(data='{"id": "2", "kind": "turn", "data": {"angle": "left"}}'), "angle"),
        (topics.CMD_VEL, Twist(linear=Vector3(x=math.nan)), "finite"),
        (topics.LOOK_AT, PointStamped(header=Header(frame_id="odom"), point=Point(x=math.nan)), "finite"),
        (topics.POINT_AT, PointStamped(header=Header(frame_id="moon"), point=Point(x=1.0)), "not 'moon'"),
    ],
)
def test_bad_input_is_refused_with_a_reason(stack, topic, message, cause):
    stack.probe.publish(topic, message)
    result = json.loads(wait_until(lambda: stack.results)[0].data)
    assert result.keys() == {"id", "robot", "status", "understood", "ignored", "reason", "progress"}
    assert result["status"] == "refused" and cause in result["reason"] and stack.action == "stand"


def test_send_waits_and_fails_when_it_is_interrupted(session, stack):
    done = session.pamor("send", "--wait", "nod", "once")
    assert (done.wait(PATIENCE), done.output) == (0, "done: nod, once\n")
    stopped = session.pamor("send", "wave for 5 minutes", "--wait")
    wait_until(lambda: stack.action == "wave")
    stack.probe.publish(topics.TEXT, String(data="stop"))
    assert stopped.wait(PATIENCE) == 2 and "interrupted" in stopped.output and "told to stop" in stopped.output


def test_a_walk_lapses_with_a_killed_program_and_outlives_one_that_leaves(session, stack):
    walker = session.start(sys.executable, "-c", "import pamor; pamor.connect().walk(10)")
    wait_until(lambda: stack.action == "walk")
    stack.record(1.5)  # longer than a lease
    assert is_running(stack, "walk")
    walker.kill()
    killed = len(stack.joints)
    assert "fallen silent" in ending(stack, "walk").reason and len(stack.joints) - killed < 2 * RATE

    with pamor.connect() as robot:
        robot.turn(1.5, wait=False)
        robot.do("march", queue=True, wait=False)
    assert ending(stack, "turn").status == "done" and "fallen silent" in ending(stack, "do").reason


def test_a_language_model_directs_it_in_place(stack):
    async def converse():
        async with mcp.Client(SERVER) as model:
            tools = {tool.name: tool for tool in (await model.list_tools()).tools}
            assert "resume" not in tools and tools["stop"].annotations.destructive_hint is False
            known = (await model.call_tool("repertoire")).structured_content
            assert "wave" in known["actions"] and "walk" not in known["actions"] and "happy" in known["emotions"]
            for tool, arguments, cause in [
                ("do", {"text": "nod, then walk 1 m"}, "travel is switched off"),
                ("perform", {"name": "kick"}, "travel is switched off"),
                ("go_to", {"place": "loom stop"}, "travel is switched off"),
                ("walk", {"distance": 100}, "from 0.05 to 20"),
                ("point_at", {"x": -2, "y": 0, "z": 1}, "may not step round"),
                ("feel", {"emotion": "hapy"}, "happy"),
            ]:
                refusal = await model.call_tool(tool, arguments)
                assert refusal.is_error and cause in refusal.content[0].text
            assert not (await model.call_tool("feel", {"emotion": "sad"})).is_error and stack.target[0] < -0.5
            assert "loom" in (await model.call_tool("status")).structured_content["places"]

            reports = []

            async def note(progress, total, message):
                reports.append(progress)

            look = {"x": 1, "y": 1, "z": 1, "frame": None, "seconds": None}
            assert (await model.call_tool("look_at", look, progress_callback=note)).structured_content["progress"] == 1
            assert len(reports) >= 2 and reports == sorted(set(reports))

            names = [f"spot {number}" for number in range(12)]
            async with anyio.create_task_group() as calls:
                for name in names:
                    calls.start_soon(model.call_tool, "mark", {"place": name, "queue": True})
            sent = [Request.from_json(message.data).command for message in stack.requests]
            assert [command.place for command in sent if command.kind == "mark"] == names

            async with anyio.create_task_group() as calls:
                calls.start_soon(model.call_tool, "perform", {"name": "wave", "seconds": 300, "queue": None})
                await anyio.to_thread.run_sync(wait_until, lambda: stack.action == "wave")
                calls.cancel_scope.cancel()
            await anyio.to_thread.run_sync(wait_until, lambda: stack.action == "stand")
            assert history(stack)[-1][1].reason == "It was cancelled"

    anyio.run(converse)


def test_a_language_models_travel_never_starts_once_cancelled_and_is_locked_by_a_stop(session, stack):
    server = SERVER.model_copy(update={"args": [*SERVER.args, "--allow-travel"]})

    async def converse():
        async with mcp.Client(server) as model:
            with anyio.move_on_after(0.1):  # connecting takes longer
                await model.call_tool("walk", {"distance": 2})
            assert not (await model.call_tool("mark", {"place": "here"})).is_error
            assert {kind for kind, _ in history(stack)} == {"mark"}

            async def walk():
                assert (await model.call_tool("walk", {"distance": 5})).structured_content["status"] == "interrupted"

            assert await anyio.to_thread.run_sync(session.pamor("send", "--resume").wait) == 0
            async with anyio.create_task_group() as calls:
                calls.start_soon(walk)
                await anyio.to_thread.run_sync(wait_until, lambda: stack.action == "walk")
                assert (await model.call_tool("stop")).structured_content["status"] == "done"
            refusal = await model.call_tool("walk", {"distance": 1})
            assert refusal.is_error and "locked" in refusal.content[0].text

    anyio.run(converse)


def test_a_stop_silences_the_voice_and_holds_the_tracker_when_the_generator_is_frozen(session, launcher, stack):
    generator = child(launcher, "generator")
    with pamor.connect() as robot:
        speech = robot.say("This will take a while. " * 20, wait=False)
        generator.suspend()
        try:
            pointing = robot.link.post(Request(PointAt(2.0, 0.0)))
            stop = session.pamor("send", "stop")
            assert stop.wait(PATIENCE) == 0 and "the tracker holds" in stop.output
            assert "told to stop" in speech.wait().reason and stack.state == "holding"
        finally:
            generator.resume()
        assert robot.link.wait(lambda: pointing.has_ended, PATIENCE) and pointing.result.status != "done"
    assert stack.probe.call("tracker/engage").success


def test_a_program_hears_of_refusals_and_of_a_generator_that_died(launcher, stack):
    wait_until(lambda: stack.reported("generator", "tracker")[-1] == "tracking")
    with pamor.connect(strict=True) as robot, pytest.raises(NotDone, match=r"from 0\.05 to 20"):
        robot.do("walk 100 m")
    with pamor.connect() as robot:
        cheer = robot.perform("cheer", seconds=300, wait=False)
        assert cheer.status == "accepted"
        wait_until(lambda: cheer.progress > 0 and "cheer" in cheer.step)
        child(launcher, "generator").kill()
        assert cheer.wait().status == "interrupted" and "generator has" in cheer.reason
