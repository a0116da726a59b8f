"""List the actions, or show which one a prompt reaches."""

import argparse
import json

EXAMPLES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="a prompt to try; nothing is sent to a robot")
    parser.add_argument("--json", action="store_true", help="print JSON, with every listed phrase")


def run(args: argparse.Namespace) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from pamor_core.actions import ACTIONS
    from pamor_core.intent import Interpreter

    actions = [Interpreter().interpret(" ".join(args.text))] if args.text else list(ACTIONS.values())
    if args.json:
        entries = {a.name: {"travels": a.travels, "needs_legs": a.needs_legs, "phrases": a.phrases} for a in actions}
        print(json.dumps(entries, indent=2))
    elif args.text:
        print(actions[0].name)
    else:
        table = Table(Column("Action", no_wrap=True), "Kind", "Also say", box=None, pad_edge=False)
        for action in actions:
            kind = "travels" if action.travels else "needs legs" if action.needs_legs else "in place"
            examples = [phrase for phrase in action.phrases if action.name not in phrase]
            table.add_row(action.name, kind, ", ".join(examples[:EXAMPLES]))
        Console(markup=False).print(table)
