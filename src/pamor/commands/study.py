"""Run a perception study: film the stimuli, show them to raters in a browser, and score their answers."""

import argparse
import sys
import threading
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from pamor.outputs import output_file
from pamor_core.errors import PamorError
from pamor_offline.study.answers import checked_rater, first_answers, read_every_answer
from pamor_offline.study.design import Design
from pamor_offline.study.key import STIMULI, read_key

DEFAULTS = Design()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(required=True, metavar="TASK")
    make, serve, score = (_add_task(tasks.add_parser, task) for task in (_make, _serve, _score))
    for name, meaning in (("actions", "actions, gestures or `idle`"), ("emotions", "words for raters to choose from")):
        default = ", ".join(getattr(DEFAULTS, name))
        make.add_argument(f"--{name}", nargs="+", default=[default], help=f"{meaning} (default: {default})")
    make.add_argument("--takes", type=int, default=DEFAULTS.takes, help="of each action (default: %(default)s)")
    make.add_argument("--seconds", type=float, default=DEFAULTS.seconds, help="of a stimulus (default: %(default)g)")
    make.add_argument("--seed", type=int, default=DEFAULTS.seed)
    make.add_argument("--size", type=int, nargs=2, metavar=("WIDTH", "HEIGHT"), help="of a frame, in pixels")
    make.add_argument("--sheets", action="store_true", help="make contact sheets in place of videos")
    make.add_argument("--model", metavar="FILE", help="a generator model other than the one that ships")

    serve.add_argument("--host", default="127.0.0.1", help="any but the default, %(default)s, needs the token")
    serve.add_argument("--port", type=int, default=8090, help="or the next free one; 0 for any (default: %(default)s)")

    score.add_argument("-o", "--output", type=output_file(".csv"), metavar="FILE", help="default: FOLDER/answers.csv")
    score.add_argument("--json", action="store_true", help="print the scores as JSON")
    score.add_argument("--finished", action="store_true", help="count only raters who answered everything")
    score.add_argument("--without", nargs="+", default=[], metavar="RATER", help="leave these raters out")


def run(args: argparse.Namespace) -> None:
    args.task(args)


def _add_task(
    add_parser: Callable[..., argparse.ArgumentParser], task: Callable[[argparse.Namespace], None]
) -> argparse.ArgumentParser:
    parser = add_parser(task.__name__.lstrip("_"), help=task.__doc__, description=task.__doc__)
    parser.add_argument("folder", nargs="?", default="study", type=_folder, metavar="FOLDER", help="default: study")
    parser.set_defaults(task=task)
    return parser


def _folder(text: str) -> Path:
    return Path(text).expanduser()


def _listed(arguments: list[str]) -> list[str]:
    return [name.strip() for argument in arguments for name in argument.split(",") if name.strip()]


def _make(args: argparse.Namespace) -> None:
    """Film the simulated robot doing each action in each emotion, and in a neutral control."""
    from pamor_offline.study.stimuli import make_study

    listed = _listed(args.actions), _listed(args.emotions)
    design = Design(*listed, args.takes, args.seconds, args.seed, args.size, args.sheets, args.model)
    with warnings.catch_warnings(record=True) as notes:
        key = make_study(args.folder, design)
    for note in dict.fromkeys(str(note.message) for note in notes):  # such as a gesture that --seconds cut short
        print(note, file=sys.stderr)
    print(f"{len(key.stimuli)} stimuli are in {args.folder / STIMULI}. Next: pamor study serve {args.folder}")


def _serve(args: argparse.Namespace) -> None:
    """Show the stimuli to raters in a browser, and save each answer as it is given."""
    from pamor_offline.study.server import StudyServer

    if not 0 <= args.port <= 65535:
        raise PamorError(f"--port must be from 0 to 65535, not {args.port}")
    with suppress(KeyboardInterrupt), closing(StudyServer(args.folder, args.host, args.port)) as server:
        print(f"Study: {server.address}\nCtrl-C ends it. Raters carry on where they were when it is back.", flush=True)
        threading.Event().wait()


def _score(args: argparse.Namespace) -> None:
    """Print how well the emotions were named, and write the answers as a CSV file."""
    from pamor_offline.study.report import as_json, as_text, write_csv
    from pamor_offline.study.scores import score

    key = read_key(args.folder)
    stored = read_every_answer(args.folder, key)
    answers = first_answers(stored)
    repeats = Counter(answer.rater for answer in stored) - Counter(answer.rater for answer in answers)
    counts, left_out = Counter(answer.rater for answer in answers), set(map(checked_rater, args.without))
    if unknown := sorted(left_out - counts.keys()):
        raise PamorError(f"No rater has the code {unknown[0]!r}")
    unfinished = {rater for rater, count in counts.items() if count < len(key.stimuli)} - left_out
    left_out |= unfinished if args.finished else set()
    answers = [answer for answer in answers if answer.rater not in left_out]
    if counts and not answers:
        raise PamorError(f"No answers are left: all {len(counts)} raters are left out")
    scores, output = score(key, answers), args.output or args.folder / "answers.csv"
    write_csv(output, key, answers)
    print(as_json(scores) if args.json else f"{as_text(scores)}\n\nWrote {output}")
    if repeats:
        listed = ", ".join(f"{rater} ({count})" for rater, count in repeats.items())
        print(f"Codes that answered a stimulus again, where only the first answer counts: {listed}", file=sys.stderr)
    if unfinished:
        fate = "They are left out" if args.finished else "Their answers count, unless you give --finished"
        print(f"Raters who have not finished: {len(unfinished)}. {fate}", file=sys.stderr)
