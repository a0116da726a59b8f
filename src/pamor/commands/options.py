"""Options that several commands share."""

import argparse

from pamor.outputs import output_file
from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError


def add_affect(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("affect", "How to move: a word, or a point of the plane")
    group.add_argument("--emotion", metavar="WORD", help="such as happy or tired; see `pamor emotions`")
    group.add_argument("--valence", type=float, metavar="V", help="from -1, unpleasant, to 1, pleasant")
    group.add_argument("--arousal", type=float, metavar="A", help="from -1, sleepy, to 1, aroused")
    group.add_argument("--dominance", type=float, metavar="D", help="from -1, yielding, to 1, in command")


def read_mood(args: argparse.Namespace) -> Mood | None:
    """The mood that was asked for, if any. An axis left out is 0, and --dominance overrides a word's."""
    if args.emotion is not None and (args.valence is not None or args.arousal is not None):
        raise PamorError("Give either --emotion, or --valence and --arousal, but not both")
    from pamor_core.affect.choice import chosen_mood

    return chosen_mood(args.emotion, args.valence, args.arousal, getattr(args, "dominance", None))


def add_report(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument("-o", "--output", type=output_file(), metavar="FILE", help="also write the JSON here")
