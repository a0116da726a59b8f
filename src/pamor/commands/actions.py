"""List the actions and gestures, or show how a prompt is understood."""

import argparse
import json
import sys
from itertools import groupby

EXAMPLES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="a prompt to try; nothing is sent to a robot")
    parser.add_argument("--json", action="store_true", help="print JSON, with every listed phrase")


def run(args: argparse.Namespace) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from pamor_core.gestures.library import shipped_gestures
    from pamor_core.language.controls import control_in
    from pamor_core.language.intent import Interpreter
    from pamor_core.language.routine_reader import RoutineReader
    from pamor_core.motion.actions import ACTIONS

    if args.text and not args.json and (control := control_in(" ".join(args.text))):
        print(control.kind.replace("_", " "))
        return
    if args.text and not args.json:
        routine = RoutineReader(Interpreter()).read(" ".join(args.text))
        print(names := "\n".join(name for step in routine.steps for name in step.names), flush=True)
        if routine.understood != names:
            print(f"Understood: {routine.understood}", file=sys.stderr)
        if routine.ignored:
            print(f"Ignored: {' '.join(routine.ignored)}", file=sys.stderr)
        return
    actions = [Interpreter().interpret(" ".join(args.text))] if args.text else list(ACTIONS.values())
    if args.json:
        entries = {a.name: {"travels": a.travels, "needs_legs": a.needs_legs, "phrases": a.phrases} for a in actions}
        print(json.dumps(entries, indent=2))
    else:
        table = Table(Column("Action", no_wrap=True), "Kind", "Also say", box=None, pad_edge=False)
        for action in actions:
            kind = "travels" if action.travels else "needs legs" if action.needs_legs else "in place"
            examples = [phrase for phrase in action.phrases if action.name not in phrase]
            table.add_row(action.name, kind, ", ".join(examples[:EXAMPLES]))
        gestures = Table(Column("Gestures", no_wrap=True), "Each plays once", box=None, pad_edge=False)
        for group, members in groupby(shipped_gestures().values(), lambda gesture: gesture.group):
            gestures.add_row(group, ", ".join(gesture.name for gesture in members))
        Console(markup=False).print(table, "", gestures)
