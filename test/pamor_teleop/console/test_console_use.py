"""The console on a bad link and on a touch screen, used from headless Chromium."""

import io
import json
import os
import select
import shutil
import socket
import threading
import time
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import Quaternion
from PIL import Image
from playwright.sync_api import Error, expect, sync_playwright
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import String

from live import PATIENCE, Live, wait_until
from pamor_core.commands.commands import Do, GoTo, Perform, Resume, Stop
from pamor_core.commands.result import Result, Status
from pamor_core.gestures.library import shipped_gestures
from pamor_core.motion.window import Window
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.ros import topics
from pamor_teleop.console.commands import LATE_DRIVE_SECONDS, LATE_SECONDS
from pamor_teleop.console.server import ConsoleServer
from pamor_teleop.console.wording import for_operator

SCREENS = [(390, 844), (844, 390), (768, 1024), (320, 568)]
expect.set_options(timeout=1000 * PATIENCE)


class Link:
    """A TCP relay on loopback. While `is_up` is clear, it holds back what it gets."""

    def __init__(self, port):
        self._port, self._ends = port, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.is_up = threading.Event()
        self.is_up.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._ends += ends
                threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, one, other):
        with one, other, suppress(OSError):
            while True:
                source = select.select([one, other], [], [])[0][0]
                self.is_up.wait()
                if not (data := source.recv(65536)):
                    return
                (other if source is one else one).sendall(data)

    def cut(self):
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


@pytest.fixture(scope="module")
def stack(tmp_path_factory, serve_requests, hear_requests):
    with Live(tmp_path_factory.mktemp("console")) as live, sync_playwright() as playwright:
        process = live.node("pamor_teleop.console.node", console_port=0)
        probe = live.probe()
        requests, affects = serve_requests(probe), probe.listen(topics.AFFECT)
        asked, velocities = hear_requests(probe), probe.listen(topics.CMD_VEL)
        diagnostics = topics.DIAGNOSTICS.publisher(probe.node)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-gpu", "--enable-unsafe-swiftshader", "--no-proxy-server"],
        )
        port = urlsplit(wait_until(lambda: process.output.partition("Console: ")[2].strip())).port
        yield SimpleNamespace(**locals())


@pytest.fixture
def console(stack, live):
    """Opens a page through a link of its own, once the node reaches the stand-in for the stack."""

    def open_page(width=1000, height=720, touch=False, prepare=lambda page: None, pixel_ratio=1):
        page = stack.browser.new_page(
            viewport={"width": width, "height": height},
            has_touch=touch,
            is_mobile=touch,
            device_scale_factor=pixel_ratio,
        )
        live.callback(page.close)
        prepare(page)
        page.goto(f"http://127.0.0.1:{link.listener.getsockname()[1]}/")
        expect(page.locator("#actions button").first).to_be_enabled()
        expect(page.locator("#state")).not_to_contain_text("connect")
        wait_until(
            lambda: page.keyboard.press("Escape") or page.wait_for_timeout(100) or (stack.requests and stack.asked)
        )
        settle(page)
        for heard in (stack.requests, stack.affects, stack.asked, stack.velocities):
            heard.clear()
        return page

    def settle(page):
        """Commands are served in order, so once this one is heard, all before it have acted or been dropped."""
        page.fill("#prompt", "marker")
        page.press("#prompt", "Enter")
        wait_until(lambda: stack.asked and stack.asked[-1].command == Do("marker"))
        stack.asked.pop()
        page.fill("#prompt", "")
        page.wait_for_timeout(200)

    link = Link(stack.port)
    live.callback(link.listener.close)
    live.callback(link.is_up.set)
    return SimpleNamespace(open=open_page, settle=settle, link=link, on_exit=live.callback, **vars(stack))


def commands(console):
    return [request.command for request in console.asked]


def test_on_a_stalled_link_only_stop_acts(console):
    page = console.open()
    console.link.is_up.clear()
    page.evaluate("for (const name of ['#actions :nth-child(4)', '#damp']) document.querySelector(name).click()")
    expect(page.locator("#notices")).to_contain_text("the buttons do nothing")
    for button in (page.get_by_role("button", name="jog"), page.locator("#damp")):
        expect(button).to_be_disabled()
        button.click(force=True)
    page.click("#pad")
    page.click("#stop")
    page.wait_for_timeout(1000 * LATE_SECONDS)
    console.link.is_up.set()
    expect(page.locator("#notices")).to_contain_text("arrived late")
    console.settle(page)
    assert (console.requests, commands(console), console.affects) == (["hold"], [Stop()], [])


def test_a_stop_that_a_broken_link_lost_is_sent_again_once(console):
    page = console.open()
    console.link.is_up.clear()
    page.click("#stop")
    for _ in range(2):
        console.link.cut()
        console.link.is_up.set()
        expect(page.locator("#state")).to_have_text("disconnected")
        expect(page.locator("#damp")).to_be_enabled()
        console.settle(page)
        assert console.requests == ["hold"]


def touch(session, kind, *places):
    """`places` are those of all the fingers that are down, or for touchEnd none."""
    points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
    session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def stroke(page, x, y, path, lift=True):
    """A finger goes down, and along a path of offsets. Returns the session that holds it."""
    session = page.context.new_cdp_session(page)
    touch(session, "touchStart", (x, y))
    for dx, dy in path:
        touch(session, "touchMove", (x + dx, y + dy))
    if lift:
        page.wait_for_timeout(150)  # a finger that stops before it lifts does not fling the panel
        touch(session, "touchEnd")
    return session


def swipe(page, x, y, dx, dy, lift=True):
    return stroke(page, x, y, [(dx * step / 10, dy * step / 10) for step in range(1, 11)], lift)


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_on_a_touch_screen_a_swipe_scrolls_and_commands_nothing(console, width, height):
    page = console.open(width, height, touch=True)
    expect(page.locator("#actions button").first).to_be_in_viewport(ratio=1)
    page.locator("#pad").evaluate("pad => pad.scrollIntoView({block: 'center'})")
    scrolled = page.locator("aside").evaluate("panel => panel.scrollTop")
    swipe(page, *centre(page, "#pad"), 4, 70)
    assert page.locator("aside").evaluate("panel => panel.scrollTop") < scrolled
    swipe(page, *centre(page, "aside"), -4, -70)
    page.locator("#dominance").evaluate("strip => strip.scrollIntoView({block: 'center'})")
    swipe(page, *centre(page, "#dominance"), 4, 70)
    console.settle(page)
    assert not (console.affects or console.asked or console.requests)

    page.locator("#pad").evaluate("pad => pad.scrollIntoView({block: 'center'})")
    swipe(page, *centre(page, "#pad"), 60, 0)
    wait_until(lambda: console.affects and console.affects[-1].x > 0.15)
    page.touchscreen.tap(*centre(page, "#pad"))
    wait_until(lambda: abs(console.affects[-1].x) < 0.05)


def test_a_swipe_that_sets_out_sideways_and_curves_scrolls_too(console):
    page = console.open(390, 844, touch=True)
    for path in (
        [(5, 3), (10, 8), (14, 13), (18, 25), (22, 50), (26, 130)],
        [(-10, 2), (-20, 6), (-32, 13), (-42, 25), (-50, 60), (-54, 130)],
        [(20, 2), (25, 30), (20, 70), (2, 40)],
    ):
        page.locator("#pad").evaluate("pad => pad.scrollIntoView({block: 'center'})")
        scrolled = page.locator("aside").evaluate("panel => panel.scrollTop")
        stroke(page, *centre(page, "#pad"), path)
        assert page.locator("aside").evaluate("panel => panel.scrollTop") < scrolled - path[-1][1] / 2
    stroke(page, *centre(page, "#pad"), [(20, 0), (30, 0), (0, 0)])  # it ends where it began, and is no tap
    console.settle(page)
    assert not console.affects


def test_stop_acts_on_the_first_touch_whatever_another_finger_does(console):
    page = console.open(390, 844, touch=True)
    stop = centre(page, "#stop")
    for count, (selector, travel) in enumerate((("#state", 0), ("#stick", -50), ("#view", 30), ("aside", -70)), 1):
        x, y = centre(page, selector)
        session = swipe(page, x, y, 0, travel, lift=False)
        touch(session, "touchStart", (x, y + travel), stop)
        wait_until(lambda count=count: len(console.requests) == count, what=f"a stop, with a thumb on {selector}")
        touch(session, "touchEnd")
    swipe(page, *stop, 20, -20)
    page.tap("#stop")
    page.press("#stop", "Enter")
    console.settle(page)
    assert console.requests == ["hold"] * 7
    assert velocity(console) in (None, (0, 0, 0))


def test_damp_takes_two_taps_beside_a_resting_thumb_and_a_palm_is_one(console):
    page = console.open(390, 844, touch=True)
    session, (x, y), thumb = page.context.new_cdp_session(page), centre(page, "#damp"), centre(page, "#state")
    touch(session, "touchStart", (x - 10, y))
    touch(session, "touchStart", (x - 10, y), (x + 10, y))
    touch(session, "touchEnd")
    assert "armed" in page.get_attribute("#damp", "class")
    touch(session, "touchStart", thumb)
    touch(session, "touchStart", thumb, (x, y))
    touch(session, "touchEnd")
    console.settle(page)
    assert console.requests == ["damp"]


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_on_a_small_screen_nothing_is_covered_or_cut_and_damp_takes_two_taps(console, width, height):
    page = console.open(width, height, touch=True)
    report(console, "tracker", refused="A long reason. " * 12)
    expect(page.locator("#notices")).to_contain_text("A long reason")
    view, notices, stop, damp = (page.locator(name).bounding_box() for name in ("#view", "#notices", "#stop", "#damp"))
    assert notices["y"] >= view["y"] + view["height"] or notices["x"] >= view["x"] + view["width"]
    assert notices["height"] > 40  # two lines
    assert stop["y"] - damp["y"] - damp["height"] > 100
    assert page.locator("aside").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    page.tap("#damp")
    expect(page.locator("#damp strong")).to_be_visible()
    assert not console.requests
    page.tap("#damp")
    console.settle(page)
    assert console.requests == ["damp"]


def velocity(console):
    twist = console.velocities[-1] if console.velocities else None
    return twist and (twist.linear.x, twist.linear.y, twist.angular.z)


def without_stalls(page):
    """Stops the page's clock, so that a slow frame cannot be what lets go of the stick."""
    page.add_init_script("performance.now = () => 0")


def assert_let_go(console, page):
    """The last word is a standstill, and no more follow."""
    wait_until(lambda: velocity(console) == (0, 0, 0))
    console.velocities.clear()
    page.wait_for_timeout(200)
    assert not console.velocities


def test_a_finger_drives_until_it_lifts_or_is_lost_or_the_tab_is_hidden_or_stop_is_pressed(console):
    page = console.open(390, 844, touch=True, prepare=without_stalls)
    page.tap("#stick")
    console.settle(page)
    assert not (console.velocities or console.asked)

    def hide(_):  # headless Chromium never hides a tab, so this is the event that a browser would send
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    for end, reason in (
        (lambda finger: touch(finger, "touchEnd"), None),
        (lambda finger: touch(finger, "touchCancel"), "the browser lost the pointer"),
        (hide, "the tab was hidden"),
        (lambda _: page.keyboard.press("Escape"), None),
    ):
        x, y = centre(page, "#stick")
        finger = swipe(page, x, y, -50, -50, lift=False)
        wait_until(lambda: velocity(console) == (0.6, 0, 0.8))
        end(finger)
        with suppress(Error):  # a finger that is still down moves on
            touch(finger, "touchMove", (x, y - 60))
        assert_let_go(console, page)
        if reason:
            expect(page.locator("#notices")).to_contain_text(f"The stick let go, as {reason}")
        else:
            expect(page.locator("#notices")).not_to_contain_text("let go")
        with suppress(Error):
            touch(finger, "touchEnd")
    assert commands(console) == [Resume()] * 4 + [Stop()]  # once for each grip, and not for the finger that stayed


def test_a_stall_ends_the_driving_and_it_does_not_resume_by_itself(console):
    page = console.open(prepare=without_stalls)
    page.check("#sideways")
    page.focus("#stick")
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.down(key)
    wait_until(lambda: velocity(console) == (-0.3, -0.25, 0))
    console.link.is_up.clear()
    page.wait_for_timeout(150)
    console.velocities.clear()
    page.wait_for_timeout(1000 * LATE_DRIVE_SECONDS)
    page.evaluate(f"() => {{ performance.now = () => {1000 * LATE_DRIVE_SECONDS}; }}")
    console.link.is_up.set()
    page.keyboard.down("ArrowDown")  # the key's own repeat
    page.wait_for_timeout(300)
    assert not any(twist.linear.x for twist in console.velocities)
    assert_let_go(console, page)
    expect(page.locator("#notices")).to_contain_text("The stick let go")


def test_it_drives_while_the_processor_draws_the_robot_and_its_ghost(console):
    page = console.open(1280, 800, pixel_ratio=2)
    publishers = [topic.publisher(console.probe.node) for topic in (topics.JOINT_STATES, topics.IMU, topics.WINDOW)]

    def sway():
        pose = body.DEFAULT_POSE + 0.1 * np.sin(time.monotonic())
        joints, imu = JointState(name=body.JOINT_NAMES, position=pose.tolist()), Imu(orientation=Quaternion(w=1.0))
        window = topics.window_message(Window(0, np.tile(STANDING, (8, 1))))
        for publisher, message in zip(publishers, (joints, imu, window), strict=True):
            publisher.publish(message)

    def scene():
        picture = page.screenshot(clip={"x": 100, "y": 150, "width": 600, "height": 400}, scale="css")
        return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))

    console.on_exit(console.probe.node.create_timer(0.05, sway).cancel)
    wait_until(lambda: (scene()[..., 0] > 170).sum() > 3000)  # its metal
    before, (x, y) = scene(), centre(page, "#stick")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 60)
    page.wait_for_timeout(3000)
    assert {twist.linear.x for twist in console.velocities} == {0.6}
    page.mouse.up()
    assert_let_go(console, page)
    assert (scene() != before).any()


def test_a_key_drives_until_the_focus_leaves_and_the_mouse_until_its_button_lifts(console):
    page = console.open(prepare=without_stalls)
    page.check("#sideways")  # which leaves the keys with the stick
    page.keyboard.down("ArrowUp")
    wait_until(lambda: velocity(console) == (0.6, 0, 0))
    page.focus("#prompt")
    assert_let_go(console, page)

    x, y = centre(page, "#stick")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 300, y)
    wait_until(lambda: velocity(console) == (0, 0.25, 0))
    page.mouse.up()
    assert_let_go(console, page)


def test_gestures_are_found_by_their_phrases_and_results_and_the_queue_are_shown(console):
    page = console.open()
    name, gesture = next(each for each in shipped_gestures().items() if len(each[1].phrases[-1].split()) > 2)
    page.fill("#prompt", f"  {gesture.phrases[-1].upper()[:-1]}")
    page.get_by_role("button", name=name, exact=True).click()
    assert wait_until(lambda: commands(console)) == [Perform(name)]
    page.select_option("#groups", "thinking")
    expect(page.locator("#actions button")).to_have_count(
        sum(each.group == "thinking" for each in shipped_gestures().values())
    )

    for result in (
        Result("1", Status.ACCEPTED, "wave"),
        Result("1", Status.DONE, "wave", ("<i>nicely</i>",)),
        Result("2", Status.ACCEPTED, "bow"),
    ):
        console.probe.publish(topics.RESULT, String(data=result.to_json()))
    report(console, "generator", queue='["bow"]')
    expect(page.locator("#results li")).to_have_text(["donewaveIgnored: <i>nicely</i>", "queuedbow"])


@pytest.mark.parametrize("is_restarted", [False, True])
def test_requests_that_a_dead_generator_had_queued_are_interrupted(console, is_restarted):
    page = console.open()
    names = [f"{name} {is_restarted}" for name in ("wave", "bow", "clap")]
    reporting = report(console, "generator", queue=json.dumps(names[1:]), uptime="100")
    for name in names:
        console.probe.publish(topics.RESULT, String(data=Result(name, Status.ACCEPTED, name).to_json()))
    statuses = page.locator("#results li", has_text=str(is_restarted)).locator("b")
    expect(statuses).to_have_text(["accepted", "queued", "queued"])
    reporting.cancel()
    if is_restarted:
        report(console, "generator", queue="[]", uptime="0")
    expect(statuses).to_have_text(["interrupted"] * 3)


def report(console, node, **values):
    """Over and over, as a node does: the console forgets a report that is not renewed."""
    pairs = [KeyValue(key=key, value=value) for key, value in values.items()]
    message = DiagnosticArray(status=[DiagnosticStatus(name=f"/pamor/{node}", values=pairs)])
    timer = console.probe.node.create_timer(0.1, lambda: console.diagnostics.publish(message))
    console.on_exit(timer.cancel)
    return timer


def test_each_named_place_has_a_button(console):
    page = console.open()
    report(console, "generator", places='["start", "<b>door</b>"]')
    page.select_option("#groups", "go to a place")
    page.get_by_role("button", name="<b>door</b>").click()
    assert wait_until(lambda: commands(console)) == [GoTo(place="<b>door</b>")]


def test_the_vocabulary_is_fetched_again_and_quick_arrow_keys_add_up(console):
    page = console.open(prepare=lambda page: page.route("**/vocabulary.json", lambda route: route.abort(), times=1))
    for _ in range(5):
        page.press("#pad", "ArrowRight")
    wait_until(lambda: len(console.affects) == 5)
    assert console.affects[-1].x == pytest.approx(0.5)


def test_a_restart_takes_the_same_port_when_the_first_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        addresses = set()
        for _ in range(2):
            server = ConsoleServer("127.0.0.1", taken.getsockname()[1], {}, lambda _: None)
            addresses.add(server.address)
            server.close()
    assert len(addresses) == 1


@pytest.mark.parametrize(
    ("notice", "shown"),
    [
        ("Cannot wave while the tracker is fault: engage it first", "press Reset, Stand up, then Engage"),
        ("Cannot wave while the tracker is passive: engage it first", "passive: press Stand up, then Engage"),
        ("Cannot hold in the state holding, only in tracking", "Already stopped"),
        ("Cannot hold in the state waiting, only in tracking", "Cannot hold"),
        ("the robot has fallen. Hoist it", "The simulator lifts it in a few seconds; then press Reset"),
    ],
)
def test_notices_name_the_consoles_own_next_step(notice, shown):
    assert shown in for_operator(notice, "fault", is_simulated=True)


def test_after_damp_the_advice_names_no_button_that_is_disabled():
    advice = for_operator("Cannot stand. The robot has fallen. Hoist it", "damping", is_simulated=True)
    assert advice.endswith("then press Stand up, then Engage")
