"""The scores, on answers that are made up here."""

import csv
import json
from contextlib import suppress

import numpy as np
import pytest

from pamor.cli import main
from pamor_core.errors import PamorError
from pamor_offline.study.answers import Answer, AnswerLog, read_answers
from pamor_offline.study.design import RUSSELLS_EIGHT
from pamor_offline.study.key import ANSWERS, CONTROL, KEY, UNFINISHED, read_key
from pamor_offline.study.scores import score, weighted_kappa


def answers_of(key, rater, steps, comment=""):
    """Each first choice is `steps()` round the circle from the emotion shown, and the other two come before it."""
    answers = []
    for name, stimulus in key.stimuli.items():
        first = (*RUSSELLS_EIGHT, CONTROL).index(stimulus.emotion) + steps()
        choices = [RUSSELLS_EIGHT[(first - rank) % 8] for rank in range(3)]
        answers.append(Answer(rater, name, choices, 2 if stimulus.emotion == CONTROL else 4, comment, "2030-01-01"))
    return answers


def save(folder, answers):
    (folder / ANSWERS).write_text("".join(json.dumps(answer._asdict()) + "\n" for answer in answers))


@pytest.mark.parametrize(("steps", "top1", "top3", "kappa"), [(0, 1, 1, 1), (1, 0, 1, 0.5), (4, 0, 0, -1)])
def test_a_near_miss_counts_for_more_than_the_opposite(key, steps, top1, top3, kappa):
    scores = score(key, [*answers_of(key, "a", lambda: steps), *answers_of(key, "b", lambda: steps)])

    assert (scores.top1.value, scores.top3.value, scores.kappa.value) == pytest.approx((top1, top3, kappa))
    assert scores.confusion["pleased"][RUSSELLS_EIGHT[steps]].value == 1
    assert (scores.naturalness.value, scores.control_naturalness.value) == (4, 2)
    assert scores.top1.high - scores.top1.low > 0.1  # two raters who agree prove little


def test_kappa_is_its_definition_over_pairs_of_answers():
    rng = np.random.default_rng(0)
    shown, chosen, weights = rng.integers(4, size=60), rng.integers(3, size=60), rng.random((4, 4))
    table = np.histogram2d(shown, chosen, [range(5)] * 2)[0]

    by_chance = np.mean([weights[one, other] for one in shown for other in chosen])
    assert weighted_kappa(table, weights) == pytest.approx(1 - weights[shown, chosen].mean() / by_chance)


def test_intervals_hold_the_truth_although_raters_differ(key):
    """Half the raters are right 10% of the time and half 70%. An interval over answers alone would be too narrow."""
    rng, held = np.random.default_rng(0), []
    for _ in range(30):
        skills = rng.choice([0.1, 0.7], 12)
        raters = [answers_of(key, str(n), lambda p=p: 4 * (rng.random() > p)) for n, p in enumerate(skills)]
        scores = score(key, [answer for answers in raters for answer in answers])
        held.append([scores.top1.low < 0.4 < scores.top1.high, scores.kappa.low < -0.2 < scores.kappa.high])

    assert np.mean(held, axis=0).min() >= 0.9


def test_one_answer_is_scored_without_intervals(folder, key, capsys):
    save(folder, answers_of(key, "a", lambda: 0)[:1])

    assert main(["study", "score", str(folder), "--json"]) == 0
    printed = capsys.readouterr()
    scores = json.loads(printed.out)
    assert scores["top1"] == {"value": 1, "low": None, "high": None}
    assert scores["kappa"]["value"] is None
    assert "not finished: 1" in printed.err


def test_the_paper_stands_beside_the_scores_and_raters_can_be_left_out(folder, key, capsys):
    wrong = answers_of(key, "pilot", lambda: 4)
    save(folder, [*answers_of(key, "a", lambda: 0), *wrong, *answers_of(key, "gone", lambda: 4)[:3]])

    assert main(["study", "score", str(folder), "--finished", "--without", "Pilot"]) == 0
    assert "Top-1 100% 12.5% 38% 44%" in " ".join(capsys.readouterr().out.split())
    assert main(["study", "score", str(folder), "--without", "nobody"]) == 2


def test_a_study_with_no_answers_has_no_scores(folder, capsys):
    assert main(["study", "score", str(folder)]) == 2
    assert "no answers" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("odd;-2+3", "odd;'-2+3"),
        ("one\n+two", "one\n'+two"),
        ('sad, "très" 😢 - or not', 'sad, "très" 😢 - or not'),
    ],
)
def test_raters_text_stays_text_in_the_csv(folder, key, text, cell):
    save(folder, answers_of(key, "=a", lambda: 0, text))

    assert main(["study", "score", str(folder)]) == 0
    with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {(row["rater"], row["comment"]) for row in rows} == {("'=a", cell)}
    assert [(row["emotion"], row["trial"]) for row in rows[:2]] == [("pleased", "1"), ("excited", "2")]


@pytest.mark.parametrize(
    "resaved",
    [
        lambda content: content + content[:40],  # a crash in the next line
        lambda content: content.rstrip(),
        lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n") + b"\r\n",
        lambda content: content + content,
        lambda content: content.replace(b"\n", b"\r"),
        lambda content: content.replace(b"\n", b"\r").rstrip(),
        lambda content: content.replace(b"\n", b"\r") + content[:40],
        lambda content: content.replace(b"\n", b""),  # as `cat` joins files that lack their last line break
        lambda content: content.replace(b", ", b",\n  "),  # as a formatter lays it out
    ],
)
def test_answers_survive_a_crash_or_an_editor(folder, key, resaved):
    *earlier, last = answers_of(key, "a", lambda: 0)
    save(folder, earlier)
    (folder / ANSWERS).write_bytes(resaved((folder / ANSWERS).read_bytes()))

    assert read_answers(folder, key) == earlier
    log = AnswerLog(folder, key)
    log.add(last)
    log.close()
    assert read_answers(folder, key) == [*earlier, last]


def test_serving_a_file_that_is_cut_anywhere_or_mistyped_discards_no_byte(folder, key):
    save(folder, answers_of(key, "a", lambda: 0, "a {brace} or two")[:2])
    whole = (folder / ANSWERS).read_bytes()
    mistyped = whole.rstrip().replace(b'"comment"', b"comment")
    for content in (*(whole[:end] for end in range(0, len(whole), 7)), mistyped, whole.decode().encode("utf-16")):
        (folder / ANSWERS).write_bytes(content)
        (folder / UNFINISHED).write_bytes(b"")
        with suppress(PamorError):
            AnswerLog(folder, key).close()
        kept = (folder / ANSWERS).read_bytes() + (folder / UNFINISHED).read_bytes()
        assert kept.replace(b"\n", b"") == content.replace(b"\n", b"")
    (folder / ANSWERS).write_bytes(whole + mistyped.splitlines()[0])
    with pytest.raises(PamorError, match="line 3"):
        read_answers(folder, key)


def test_a_code_that_answered_twice_counts_once_and_is_named(folder, key, capsys):
    save(folder, [*answers_of(key, "a", lambda: 0), *answers_of(key, "a", lambda: 4)[:2]])

    assert main(["study", "score", str(folder), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["top1"]["value"] == 1
    assert "a (2)" in printed.err


def test_a_damaged_line_or_key_is_named(folder, key):
    (folder / ANSWERS).write_text("\n{]\n")
    with pytest.raises(PamorError, match="line 2"):
        read_answers(folder, key)

    (folder / KEY).write_text((folder / KEY).read_text().replace("0001.mp4", "../key.json"))
    with pytest.raises(PamorError, match="damaged"):
        read_key(folder)
