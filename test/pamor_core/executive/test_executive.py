"""The executive, with a body whose tasks only count their calls."""

import threading

import pytest

from live import wait_until
from pamor_core.commands.commands import Again, Cancel, CarryOn, Detach, Do, Perform, Resume, Stop, Walk
from pamor_core.commands.request import Request
from pamor_core.errors import PamorError
from pamor_core.executive.agenda import CARRY_ON_WITHIN
from pamor_core.executive.body import Body, Task
from pamor_core.executive.executive import LEASE, Executive
from pamor_core.executive.ledger import REMEMBERED


class Errand(Task):
    """It takes 10 s."""

    def __init__(self, command):
        self.command, self.understood, self.is_hazardous = command, command.kind, isinstance(command, Walk)
        self.began = self.now = 0.0

    @property
    def progress(self):
        return (self.now - self.began) / 10

    def remainder(self):
        return Walk(self.command.distance * (1 - self.progress)) if self.is_hazardous else self.command

    def start(self, now):
        self.began = self.now = now

    def advance(self, now):
        self.now = now
        return self.progress >= 1


class Stage(Body):
    """Free text is read once `may_read` is set, and a text about a crash fails."""

    robot = "g1"

    def __init__(self, has_workers=False):
        self.executive, self.may_read = Executive(self, (lambda: None) if has_workers else None), threading.Event()
        self.now, self.results, self.rests = 0.0, [], 0

    def prepare(self, request, quickly):
        if isinstance(request.command, Do):
            if quickly:
                return None
            self.may_read.wait()
            if "crash" in request.command.text:
                raise ZeroDivisionError
        return Errand(request.command)

    def rest(self, now):
        self.rests += 1

    stop = rest

    def is_at_rest(self, now):
        return True

    def send(self, id, command, **options):
        self.executive.hear(self.now, Request(command, id, **options))
        return self

    def run(self, seconds=0.1, owner=None):
        first = len(self.results)
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05
            if owner:
                self.executive.heartbeat(self.now, owner)
            self.executive.tick(self.now)
        self.results += self.executive.results()
        return [f"{result.id} {result.status}" for result in self.results[first:]]

    @property
    def running(self):
        return [job.task.command for job in self.executive.running]


def test_a_stop_overtakes_what_is_unread_and_each_request_of_a_burst_is_answered_once():
    stage = Stage(has_workers=True)
    for number in range(1000):
        stage.send(str(number), Do(f"free text {number}"), queue=True)
    answers = stage.send("s", Do("STOP")).run()
    assert sorted(answers) == sorted([*(f"{number} refused" for number in range(1000)), "s accepted", "s done"])
    stage.may_read.set()
    stage.send("a", Do("free text"))
    assert wait_until(stage.run) == ["a accepted"]


def test_a_typed_command_does_not_wait_for_a_slow_reader_whose_crash_is_reported():
    stage = Stage(has_workers=True)
    stage.send("slow", Do("free text")).send("a", Perform("nod"))
    assert wait_until(stage.run) == ["slow refused", "a accepted"]
    stage.may_read.set()
    stage.send("b", Do("a crash of cymbals"))
    assert wait_until(stage.run) == ["b refused"] and "ZeroDivisionError" in stage.results[-1].reason
    assert stage.running == [Perform("nod")]


@pytest.mark.parametrize(
    ("command", "owner", "lapses"), [(Walk(5), "me", 1), (Walk(5), "", 0), (Perform("a"), "me", 0)]
)
def test_travel_lapses_when_its_owner_falls_silent(command, owner, lapses):
    stage = Stage().send("a", command, owner=owner)
    assert stage.run(3, owner="me") == ["a accepted"]
    assert stage.run(LEASE + 0.1, owner="another") == ["a interrupted"] * lapses and stage.rests == lapses


def test_a_walk_with_an_end_outlasts_an_owner_that_leaves_on_purpose():
    stage = Stage().send("a", Walk(5), owner="me").send("d", Detach(), owner="me")
    assert stage.run(11)[-1] == "a done"


def test_cancelling_ends_one_request_and_leaves_the_queue():
    stage = Stage().send("a", Walk(5)).send("b", Perform("nod"), queue=True).send("c", Walk(1), queue=True)
    stage.run(1)
    assert stage.send("x", Cancel("a")).run() == ["a interrupted", "x accepted", "x done"]
    assert stage.send("c", Cancel()).run() == ["c interrupted"] and stage.running == [Perform("nod")]
    assert not stage.executive.is_locked


def test_an_interrupted_walk_says_how_far_it_got_and_is_carried_on():
    stage = Stage().send("a", Walk(5))
    stage.run(4.05)
    assert [(each.id, each.progress) for each in stage.executive.feedback()] == [("a", 0.4)]
    stage.send("s", Stop()).run()
    assert next(each.progress for each in stage.results if each.status == "interrupted") == 0.4
    assert stage.send("m", CarryOn(), autonomous=True).run() == ["m refused"]
    stage.send("c", CarryOn()).run()
    assert stage.running[0].distance == pytest.approx(3)


def test_carrying_on_never_starts_something_old():
    stage = Stage().send("a", Walk(5))
    stage.run(1)
    stage.send("b", Walk(1)).run()
    assert stage.send("c", CarryOn()).run() == ["c accepted", "c done"] and stage.running == [Walk(1)]
    stage.run(CARRY_ON_WITHIN)
    assert stage.send("d", CarryOn()).run() == ["d refused"]


def test_again_repeats_the_last_command_with_its_changes():
    stage = Stage()
    assert stage.send("0", Again()).run() == ["0 refused"]
    stage.send("a", Perform("wave", side="left")).run(11)
    stage.send("b", Again(size=1.3, other_side=True)).run()
    assert stage.running == [Perform("wave", side="right", size=1.3)]
    stage.send("c", Walk(1)).run()
    assert stage.send("d", Again(other_side=True)).run() == ["d refused"]


def test_an_id_may_serve_for_another_request_once_its_own_has_ended():
    stage = Stage().send("1", Perform("nod"))
    stage.run()
    assert stage.send("1", Perform("bow")).run() == ["1 refused"] and stage.running == [Perform("nod")]
    stage.run(10)
    assert stage.send("1", Perform("bow")).run() == ["1 accepted"] and stage.running == [Perform("bow")]


def test_a_flood_of_ids_pushes_out_only_finished_requests():
    stage = Stage().send("open", Perform("nod"))
    stage.run()
    for number in range(REMEMBERED + 5):
        stage.send(str(number), Resume())
    stage.run()
    assert stage.send("open", Perform("nod")).run() == ["open accepted"]


def test_a_stream_is_refused_after_a_stop_until_it_pauses():
    executive = Stage().executive
    for now in (0.0, 0.1):
        executive.check_stream(now, "look_at")
    executive.halt(0.15)
    for now in (0.2, 0.3, 1.3):
        with pytest.raises(PamorError, match="kept coming"):
            executive.check_stream(now, "look_at")
    executive.check_stream(3.0, "look_at")
