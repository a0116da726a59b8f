"""The console as a process, used from headless Chromium."""

import http.client
import io
import json
import os
import re
import shutil
import socket
from operator import attrgetter
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import onnx
import psutil
import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import Quaternion
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import String
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from live import PATIENCE, Live, wait_until
from pamor_core.affect.point import Affect
from pamor_core.commands.commands import Do, Perform, Say, Stop
from pamor_core.motion.repertoire import GENERATOR_MODEL
from pamor_core.motion.window import Window
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.ros import topics
from pamor_teleop.console.node import PAGE

CONSOLE = "pamor_teleop.console.node"
expect.set_options(timeout=1000 * PATIENCE)


def address_of(process):
    return wait_until(lambda: re.search(r"Console: (\S+)\n", process.output))[1]


def status(address, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status


def open_socket(address, **options):
    return connect(address.replace("http", "ws", 1) + "socket", proxy=None, open_timeout=PATIENCE, **options)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=os.geteuid() != 0,
            args=["--enable-unsafe-swiftshader", "--no-proxy-server"],
        )


@pytest.fixture(scope="module")
def console(tmp_path_factory, serve_requests, hear_requests, browser):
    with Live(tmp_path_factory.mktemp("console")) as live:
        taken = live.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        process = live.node(CONSOLE, console_port=taken)
        live.node("pamor_teleop.mux.node")
        probe = live.probe()
        requests, asked, targets = serve_requests(probe), hear_requests(probe), probe.listen(topics.AFFECT_TARGET)
        pointed, looked = probe.listen(topics.POINT_AT), probe.listen(topics.LOOK_AT)
        address, errors, fetched = address_of(process), [], []
        page = browser.new_page(viewport={"width": 1000, "height": 720})
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: fetched.append(request.url))
        page.route("**/painter.js", as_with_a_gpu, times=1)
        page.goto(address)
        expect(page.locator("#commanded-text")).to_have_text("+0.00 +0.00 +0.00")
        yield SimpleNamespace(**locals())
        assert not errors


def as_with_a_gpu(route):
    script = (PAGE / "painter.js").read_text().replace("= drawsInSoftware()", "= false")
    route.fulfill(body=script, content_type="text/javascript")


def pixels(page):
    picture = page.screenshot(clip={"x": 0, "y": 150, "width": 580, "height": 330})
    red, _, blue = np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), dtype=int).transpose(2, 0, 1)
    return SimpleNamespace(metal=(red > 170).sum(), ghost=(blue - red > 55).sum())


def xyz(vector):
    return [vector.x, vector.y, vector.z]


def keep_publishing(live, probe, topic, message):
    publisher = topic.publisher(probe.node)
    live.callback(probe.node.create_timer(0.2, lambda: publisher.publish(message)).cancel)


def test_it_listens_on_loopback_alone_and_leaves_a_taken_port(console):
    [listening] = [
        entry for entry in psutil.Process(console.process.pid).net_connections("tcp") if entry.status == "LISTEN"
    ]
    assert listening.laddr == ("127.0.0.1", urlsplit(console.address).port)
    assert listening.laddr.port != console.taken
    assert all(url.startswith(console.address) for url in console.fetched)


def test_dragging_the_pad_commands_affect_and_both_affects_are_shown(console, live):
    page = console.page
    expect(page.locator("#marks")).to_contain_text("happy")
    box = page.locator("#plane").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] - 100, box["y"] + box["height"] / 4, steps=3)
    page.mouse.up()
    page.mouse.move(box["x"] + 50, box["y"] + 200)
    expect(page.locator("#commanded-text")).to_have_text(re.compile(r"^.1\.00 \+0\.(49|50|51)"))
    assert console.targets[-1].point.x < -0.98
    strip = page.locator("#dominance .axes").bounding_box()
    page.mouse.click(strip["x"] + 0.9 * strip["width"], strip["y"])
    expect(page.locator("#commanded-text")).to_have_text(re.compile(r"^.1\.00 \+0\.(49|50|51) \+0\.(79|80|81)"))

    keep_publishing(
        live, console.probe, topics.AFFECT_EXECUTED, topics.affect_message(console.probe.node, Affect(0.5, 0.25))
    )
    expect(page.locator("#executed")).to_have_attribute("transform", "translate(50,-25)")


def test_prompts_and_buttons_become_requests_and_a_refusal_shows_as_text(console, live):
    page = console.page
    page.fill("#prompt", "say hello")
    page.press("#prompt", "Enter")
    page.fill("#prompt", "")
    page.check("#queue")
    page.get_by_role("button", name="walk backward").click()
    page.uncheck("#queue")
    page.fill("#speech", "Welcome!")
    page.press("#speech", "Enter")
    wait_until(lambda: len(console.asked) == 3)
    asked = [(request.command, request.queue) for request in console.asked]
    assert asked == [(Do("say hello"), False), (Perform("walk backward"), True), (Say("Welcome!"), False)]
    heartbeats = console.probe.listen(topics.HEARTBEAT)
    assert {wait_until(lambda: heartbeats[1:])[0].data} == {request.owner for request in console.asked}
    keep_publishing(live, console.probe, topics.ACTION, String(data="bow"))
    expect(page.locator("[aria-pressed=true]")).to_have_text("bow")

    page.fill("#emotion", "<>")
    page.press("#emotion", "Enter")
    expect(page.locator("#notices")).to_contain_text("The emotion '<>' has no words")
    reports = [
        DiagnosticStatus(level=DiagnosticStatus.WARN, name=name, message=message)
        for name, message in (("/other/generator", "another robot's"), ("/pamor/generator", "<b>fly</b> is unknown"))
    ]
    keep_publishing(live, console.probe, topics.DIAGNOSTICS, DiagnosticArray(status=reports))
    expect(page.locator("#notices")).to_contain_text("<b>fly</b> is unknown")
    assert "another robot's" not in page.inner_text("#notices")


def test_stop_holds_damp_damps_and_the_state_decides_what_else_is_offered(console, live):
    page = console.page
    expect(page.locator("#state")).to_have_text("no tracker")
    keep_publishing(
        live, console.probe, topics.DIAGNOSTICS, DiagnosticArray(status=[DiagnosticStatus(name="/pamor/tracker")])
    )
    console.probe.publish(topics.TRACKER_STATE, String(data="ready"))
    expect(page.locator("#state")).to_have_text("ready")
    expect(page.get_by_role("button", name="Stand up")).to_be_disabled()
    for count, name in enumerate(("Engage", "STOP holds", "drops the robot"), 1):
        page.get_by_role("button", name=name).click()
        wait_until(lambda count=count: len(console.requests) == count)
    page.press("#prompt", "Escape")
    console.probe.publish(topics.TRACKER_STATE, String(data="fault"))
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#notices")).to_contain_text("There is no fault")
    assert console.requests == ["engage", "hold", "damp", "hold", "reset"]


def test_the_robot_and_then_its_ghost_are_drawn_and_a_click_points(console, live):
    expect(console.page.locator("#view-note")).to_have_text("No robot is heard")
    assert pixels(console.page).metal < 100
    joints = JointState(name=body.JOINT_NAMES[::-1], position=body.DEFAULT_POSE[::-1].tolist())
    keep_publishing(live, console.probe, topics.JOINT_STATES, joints)
    facing_left = Imu(orientation=Quaternion(w=0.5**0.5, z=0.5**0.5))
    keep_publishing(live, console.probe, topics.IMU, facing_left)
    expect(console.page.locator("#view-note")).to_be_empty()
    wait_until(lambda: pixels(console.page).metal > 3000)
    assert pixels(console.page).ghost < 1000
    assert f"{console.address}robot.bin" in console.fetched  # the fine meshes

    mouse, view = console.page.mouse, console.page.locator("#view").bounding_box()
    middle = view["width"] / 2, view["height"] / 2
    mouse.move(*middle)
    mouse.down()
    before = pixels(console.page)
    mouse.move(middle[0], middle[1] + 20)  # orbiting is no click
    mouse.up()
    wait_until(lambda: pixels(console.page) != before)  # a click aims into the picture that is shown
    # The camera is 3.5 m away, 0.35 rad to the robot's left and 0.27 rad above a point 0.62 m up; its lens is 3.2.
    mouse.click(middle[0], middle[1] + 3.2 * view["width"] / 2 * np.tan(np.radians(30) - 0.27))
    on_the_floor = wait_until(lambda: console.pointed)[0]
    reach = 3.5 * np.cos(0.27) - (0.62 + 3.5 * np.sin(0.27)) / np.tan(np.radians(30))
    assert on_the_floor.header.frame_id == "base_link"
    assert xyz(on_the_floor.point) == pytest.approx([reach * np.cos(0.35), reach * np.sin(0.35), 0], abs=0.02)
    console.page.select_option("#click", "look at")
    mouse.click(middle[0] + 250, middle[1] - 200)
    ahead, left, up = xyz(wait_until(lambda: console.looked)[0].point)
    assert ahead > 0.3 and left > 0.8 and up > 1.1

    keep_publishing(live, console.probe, topics.WINDOW, topics.window_message(Window(0, np.tile(STANDING, (8, 1)))))
    wait_until(lambda: pixels(console.page).ghost > 3000)


def test_other_origins_and_host_names_are_refused(console):
    address = console.address
    assert status(address, "/") == status(address, "/", Host="localhost:9") == 200
    assert status(address, "/", Host="example.com") == status(address, "/", Host="127.0.0.1.example.com") == 403
    assert status(address, "/../console_node.py") == 404
    for origin in ("http://example.com", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(address, origin=origin)


def test_a_malformed_command_is_refused_and_the_connection_lives_on(console):
    with open_socket(console.address) as connection:
        for command, reason in (
            ('["affect", NaN, 0]', "finite"),
            ('["request", "release"]', "does not know"),
            ("[" * 4000, "does not know"),
            ('["drive", 1, 0, 0]', "last frame"),
            ('["heartbeat", "\\ud83d"]', "name"),
            ('["point", NaN, 0, 1]', "finite"),
        ):
            connection.send(command)
            connection.send('["look"]')
            assert reason in json.loads(connection.recv(PATIENCE))["notices"][0]
    assert "release" not in console.requests


def test_any_other_address_needs_the_token_and_a_page_says_when_it_is_cut_off(console, live):
    process = live.node(CONSOLE, namespace="/remote", console_host="127.0.0.2", console_port=0)
    address = address_of(process)
    bare = f"http://{urlsplit(address).netloc}/"
    assert len(urlsplit(address).path) > 20
    assert {status(bare, path) for path in ("/", "/robot.bin", "/" + "x" * 24 + "/")} == {403}
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(bare)

    console.page.goto(address)
    expect(console.page.locator("#robot")).to_have_text("/remote")
    expect(console.page.locator("#state")).to_have_text("no tracker")
    process.terminate()
    assert process.wait(PATIENCE) == 0
    expect(console.page.locator("#state")).to_have_text("disconnected")


def test_reachy_alone_is_drawn_with_its_own_moves_and_none_of_the_g1s_controls(console, live, hear_requests):
    page, probe = console.page, live.probe(namespace="/desk")
    asked, looked = hear_requests(probe), probe.listen(topics.LOOK_AT)
    values = [KeyValue(key="moves", value="nod,peek"), KeyValue(key="playing", value="peek")]
    report = DiagnosticArray(status=[DiagnosticStatus(name="/desk/reachy_bridge", values=values)])
    keep_publishing(live, probe, topics.DIAGNOSTICS, report)
    keep_publishing(live, probe, topics.REACHY_JOINT_STATES, JointState(name=["head/yaw"], position=[0.3]))
    page.goto(address_of(live.node(CONSOLE, namespace="/desk", console_port=0)))
    expect(page.locator("#actions button")).to_have_text(["nod", "peek"])
    expect(page.locator("#action")).to_have_text("peek")
    expect(page.locator("#view-note")).to_be_empty()
    wait_until(lambda: pixels(page).metal > 10000)
    for control in ("#damp", "#stick", "#steps"):
        expect(page.locator(control)).to_be_hidden()
    page.get_by_role("button", name="nod").click()
    assert attrgetter("command", "robot")(wait_until(lambda: asked)[0]) == (Perform("nod"), "reachy")
    page.click("#view")
    assert 0.1 < wait_until(lambda: looked)[0].point.z < 0.3  # at Reachy's true size
    page.click("#stop")
    wait_until(lambda: asked[-1].command == Stop())
    page.wait_for_timeout(200)
    expect(page.locator("#notices")).to_be_empty()


def test_on_the_whole_stack_a_prompt_acts_a_bad_one_says_why_and_stop_holds(console, live):
    stack = live.pamor("launch", "sim", "namespace:=/whole", "console_port:=0")
    page = console.page
    page.goto(address_of(stack))
    expect(page.locator("#state")).to_have_text("tracking")
    expect(page.locator("#executed")).to_be_visible()
    wait_until(lambda: pixels(page).metal > 3000)
    for prompt, place, text in (("keep waving", "#action", "wave"), ("go 1 left=<b>", "#notices", "<b>")):
        page.fill("#prompt", prompt)
        page.press("#prompt", "Enter")
        expect(page.locator(place)).to_contain_text(text)
    expect(page.locator("#results li")).to_contain_text(["acceptedwave", "refused"])
    page.fill("#prompt", "arms")
    page.press("#prompt", "Enter")
    for place in ("#notices", "#results"):
        expect(page.locator(place)).to_contain_text(re.compile("'arms'.* Choose one of the buttons"))
    page.fill("#prompt", "")
    page.get_by_role("button", name="STOP holds").click()
    expect(page.locator("#state")).to_have_text("holding")
    expect(page.locator("#action")).to_have_text("stand")
    page.get_by_role("button", name="STOP holds").click()
    expect(page.locator("#notices")).to_contain_text("Already stopped")
    page.get_by_role("button", name="Engage").click()
    expect(page.locator("#state")).to_have_text("tracking")
    expect(page.locator("#notices")).not_to_contain_text("Already stopped")
    page.click("#damp")
    expect(page.locator("#state")).to_have_text("damping")
    page.get_by_role("button", name="wave", exact=True).click()
    expect(page.locator("#notices")).to_contain_text("press Stand up, then Engage")


def test_a_taught_action_is_among_the_pages_buttons(live, tmp_path):
    model = onnx.load(GENERATOR_MODEL)
    metadata = json.loads(model.metadata_props[0].value)
    wave = metadata["skills"]["wave"]
    metadata["skills"]["sweep"] = {**wave, "action": {**wave["action"], "name": "sweep"}}
    model.metadata_props[0].value = json.dumps(metadata)
    onnx.save(model, tmp_path / "taught.onnx")
    console = live.node(CONSOLE, namespace="/taught", console_port=0, actions_model=tmp_path / "taught.onnx")
    connection = http.client.HTTPConnection(urlsplit(address_of(console)).netloc, timeout=PATIENCE)
    connection.request("GET", "/vocabulary.json")
    assert {"wave", "sweep"} <= set(json.load(connection.getresponse())["actions"])
