"""The study's server, from a socket and from headless Chromium."""

import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from live import PATIENCE
from pamor_core.errors import PamorError
from pamor_offline.study.answers import read_answers, read_every_answer
from pamor_offline.study.key import ANSWERS, STIMULI
from pamor_offline.study.server import StudyServer

ANSWER = {"rater": "a", "choices": ["sleepy", "pleased", "excited"], "naturalness": 3, "comment": ""}
expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def asking(folder):
    with closing(StudyServer(folder)) as server, connect(f"ws{server.address[4:]}socket", proxy=None) as socket:

        def ask(*request):
            socket.send(json.dumps(request))
            return json.loads(socket.recv())

        yield ask


def status(address, path, **headers):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_each_rater_sees_everything_once_in_an_order_of_their_own(folder, key):
    orders = {"a": [], "b": []}
    with asking(folder) as ask:
        for rater, order in orders.items():
            reply = ask("next", rater)
            while reply["stimulus"]:
                order.append(reply["stimulus"])
                answer = {**ANSWER, "rater": rater, "stimulus": reply["stimulus"]}
                reply = ask("answer", answer)
                assert ask("answer", answer) == reply  # sent again, it counts once

    assert sorted(orders["a"]) == sorted(orders["b"]) == sorted(key.stimuli)
    assert orders["b"] != orders["a"] != sorted(key.stimuli)
    assert len((folder / ANSWERS).read_text().splitlines()) == 2 * len(key.stimuli)


def test_a_bad_answer_is_refused_and_nothing_is_saved(folder, key):
    changes = [
        {"rater": " "},
        {"rater": "a" * 65},
        {"rater": "a\x1b[2J"},
        {"stimulus": "other.mp4"},
        {"choices": ["sleepy", "sleepy", "pleased"]},
        {"choices": ["sleepy", "pleased", {}]},
        {"choices": ["sleepy", "pleased", "excited", "aroused"]},
        *({"naturalness": value} for value in (0, 6, True, 2.0, None)),
        {"comment": "a" * 1001},
        {"comment": None},
    ]
    with asking(folder) as ask:
        replies = [ask("answer", {**ANSWER, "stimulus": "0000.mp4", **change}) for change in changes]
        replies += [ask("next", None), ask("answer", []), ask()]

    assert all(list(reply) == ["error", "study"] for reply in replies)
    assert read_answers(folder, key) == []


def test_an_answer_that_cannot_be_saved_is_asked_for_again(folder):
    with asking(folder) as ask:
        question = ask("next", "a")
        (folder / ANSWERS).unlink()
        (folder / ANSWERS).mkdir()

        assert "Cannot save" in ask("answer", {**ANSWER, "stimulus": question["stimulus"]})["error"]
        assert ask("next", "a") == question


def test_raters_get_neither_the_key_nor_the_answers(folder):
    with closing(StudyServer(folder)) as server:
        assert status(server.address, f"/{STIMULI}/0000.mp4") == 200
        for path in ("/key.json", f"/{ANSWERS}", f"/{STIMULI}/../key.json", f"/{STIMULI}/"):
            assert status(server.address, path) == 404
        assert status(server.address, "/", Host="other.invalid") == 403
        assert status(server.address, "/", Origin="http://other.invalid") == 403


def test_another_address_needs_the_token_which_outlives_a_restart(folder):
    paths = []
    for _ in range(2):
        with closing(StudyServer(folder, "127.0.0.2")) as server:
            paths.append(urlsplit(server.address).path)
            assert [status(server.address, path) for path in ("/", paths[0])] == [403, 200]

    assert paths[0] == paths[1]


def test_a_study_is_served_whole_and_only_once(folder):
    with closing(StudyServer(folder)), pytest.raises(PamorError, match="already being served"):
        StudyServer(folder)

    (folder / STIMULI / "0000.mp4").unlink()
    with pytest.raises(PamorError, match="lacks 1 of its 18"):
        StudyServer(folder)


@contextmanager
def serving(folder, port=0):
    """The command itself, which is killed without warning."""
    command = [sys.executable, "-m", "pamor", "study", "serve", str(folder), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = process.stdout.readline().removeprefix("Study: ").strip()
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0, args=["--no-proxy-server"]
        )


@pytest.fixture
def phone(browser):
    """Opens a page on a touch screen of its own."""
    pages, errors = [], []

    def open_page(address, code):
        page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        page.get_by_label("Your code").fill(code)
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#missing")).to_have_text("Choose three words.")  # the video has played

        def choose(*words):
            for word in words:
                page.get_by_role("button", name=re.compile(rf"^(\d\. )?{word}$")).click()

        def answer(naturalness=4):
            choose("sleepy", "pleased", "excited")
            page.get_by_label(str(naturalness), exact=True).check()

        progress, following, notice = map(page.locator, ("#progress", "#next", "#notice"))
        return SimpleNamespace(**locals())

    yield open_page
    for page in pages:
        page.close()
    assert errors == []


def test_play_again_shows_the_film_and_a_double_tap_on_next_ranks_nothing(folder, phone):
    with closing(StudyServer(folder)) as server:
        rater = phone(server.address, "a")
        page = rater.page
        rater.answer()
        page.locator("#play").evaluate("button => scrollBy(0, button.getBoundingClientRect().top - 60)")
        page.tap("#play")
        expect(page.locator("#video")).to_be_in_viewport(ratio=0.99)

        page.evaluate("() => { window.setTimeout = () => {}; }")  # however slow this computer, the taps are a pair
        page.tap("#next")
        expect(rater.progress).to_contain_text("2 of")
        word = page.locator("#words button").first.bounding_box()
        assert word["y"] < 630
        page.touchscreen.tap(word["x"] + 10, word["y"] + 10)
        assert page.locator("[data-rank]").count() == 0


def test_one_code_in_two_places_is_told_so_and_both_answers_are_kept(folder, key, phone):
    with closing(StudyServer(folder)) as server:
        first, second = phone(server.address, "a"), phone(server.address, "A")
        for naturalness, rater in ((1, first), (5, second)):
            rater.answer(naturalness)
            rater.following.click()
            expect(rater.progress).to_contain_text("2 of")
        expect(first.notice).to_be_empty()
        expect(second.notice).to_contain_text("only the first one counts")
    assert [answer.naturalness for answer in read_every_answer(folder, key)] == [1, 5]
    assert [answer.naturalness for answer in read_answers(folder, key)] == [1]


def test_an_answer_outlasts_a_server_that_hangs_and_another_study_on_its_port(folder, key, phone, tmp_path_factory):
    other = shutil.copytree(folder, tmp_path_factory.mktemp("other"), dirs_exist_ok=True)
    replace(key, stimuli={"abcd.mp4": key.stimuli["0000.mp4"]}).save(other)
    (other / STIMULI / "0000.mp4").rename(other / STIMULI / "abcd.mp4")
    with serving(folder) as server:
        rater, reloader, port = phone(server.address, "a"), phone(server.address, "b"), urlsplit(server.address).port
        rater.answer()
        rater.page.clock.install()
        server.send_signal(signal.SIGSTOP)
        rater.following.click()
        rater.page.clock.fast_forward(5000)
        expect(rater.notice).to_contain_text("may not be saved yet")
    with serving(other, port):
        expect(rater.notice).to_contain_text("Another study")
        expect(rater.progress).to_have_text("a: 1 of 18")
        reloader.page.reload()
        expect(reloader.notice).to_contain_text("Another study")
        expect(reloader.page.get_by_label("Your code")).to_be_visible()
    with serving(folder, port):
        expect(rater.progress).to_have_text("a: 2 of 18")
    assert [answer.rater for answer in read_every_answer(folder, key)] == ["a"]
    assert not (other / ANSWERS).read_bytes()


def test_a_rater_on_a_phone_carries_on_after_a_reload_and_a_restart(folder, key, phone):
    kept = dict(list(key.stimuli.items())[:3])
    replace(key, stimuli=kept).save(folder)
    name, comment = "<b>P1</b>", "<script>alert(1)</script> 😀"
    with serving(folder) as server:
        rater = phone(server.address, name)
        page = rater.page
        rater.answer()
        rater.choose("sleepy")
        expect(rater.following).to_be_disabled()
        rater.choose("relaxed")
        page.get_by_label("A comment").fill(comment)
        rater.following.click()
        expect(rater.progress).to_have_text("<b>p1</b>: 2 of 3")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        page.reload()
        expect(rater.progress).to_contain_text("2 of 3")
        rater.answer()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(rater.following).to_be_disabled()
    with serving(folder, urlsplit(server.address).port):
        rater.following.click()  # what was chosen is still there
        expect(rater.progress).to_contain_text("3 of 3")

        page.get_by_role("button", name="Change rater").click()
        page.get_by_label("Your code").fill(f" {name.lower()}")
        page.keyboard.press("Enter")
        expect(rater.progress).to_contain_text("3 of 3")
        rater.answer()
        rater.following.click()
        expect(page.locator("#thanks")).to_be_visible()

    answers = read_answers(folder, key)
    assert sorted(answer.stimulus for answer in answers) == sorted(kept)
    assert answers[0][2:5] == (["pleased", "excited", "relaxed"], 4, comment)
    assert answers[1][2:5] == (["sleepy", "pleased", "excited"], 4, "")
