from pamor_core.commands.request import REACHY
from pamor_core.commands.result import Result, Status
from pamor_teleop.console.results import SHOWN, ResultLog


def rows(*results, queue="[]", dead=None):
    log = ResultLog()
    for result in results:
        log.add(0.0, result)
    return [row[:2] for row in log.rows(queue, lambda node, _: node == dead)]


def test_each_request_has_one_row_for_each_robot():
    assert rows(
        Result("1", Status.ACCEPTED, "wave"),
        Result("1", Status.ACCEPTED, "wiggle", robot=REACHY),
        Result("1", Status.DONE, "wave"),
        Result("2", Status.DONE, "resume"),
    ) == [("done", "wave"), ("accepted", "Reachy: wiggle")]


def test_prompts_without_an_id_are_told_apart_and_a_repeated_refusal_shows_once():
    refusal = Result("", Status.REFUSED, reason="No wings")
    assert rows(
        Result("", Status.ACCEPTED, "walk"),
        refusal,
        refusal,
        Result("", Status.ACCEPTED, "bow"),
        Result("", Status.INTERRUPTED, "walk"),
    ) == [("interrupted", "walk"), ("refused", ""), ("accepted", "bow")]


def test_a_dead_nodes_requests_are_interrupted_and_no_others():
    results = [
        Result("1", Status.DONE, "bow"),
        Result("2", Status.ACCEPTED, "wave"),
        Result("2", Status.ACCEPTED, "wiggle", robot=REACHY),
        Result("3", Status.ACCEPTED, "say 'Hello'"),
    ]
    for place, node in enumerate(("generator", "reachy_bridge", "voice"), 1):
        expected = ["done", "accepted", "accepted", "accepted"]
        expected[place] = "interrupted"
        assert [status for status, _ in rows(*results, dead=node)] == expected


def test_a_long_queue_is_cut_short_and_leaves_the_running_request_in_view():
    accepted = [Result(str(number), Status.ACCEPTED, "bow") for number in range(13)]
    shown = rows(*accepted, queue=str(["bow"] * 12).replace("'", '"'))
    assert shown == [("accepted", "bow"), *[("queued", "bow")] * (SHOWN - 1), ("queued", "and 9 more")]
    assert rows(queue="{") == []
