"""From a prompt or a typed command to Reachy's moves. The grammar is the G1's, and the catalogue Reachy's own."""

import math
import re
from dataclasses import replace
from difflib import get_close_matches

from msgspec.structs import replace as changed

from pamor_core.commands import limits
from pamor_core.commands.commands import Command, Do, LookAt, Perform, Sequence, Turn, Wait
from pamor_core.errors import PamorError
from pamor_core.language import grammar
from pamor_core.language.clause import Clause, clause_of, spoken_words
from pamor_core.language.directions import BOTH, LEFT, RIGHT
from pamor_core.language.grammar import Basis, NotUnderstood
from pamor_core.language.tokens import plain_tokens
from pamor_core.motion.recipe import MAX_CHARACTERS, looks_like_recipe
from pamor_core.text.words import normalise
from reachy_bridge.language import shaping
from reachy_bridge.language.bearings import BEARINGS, FACING, bearing
from reachy_bridge.language.catalogue import MoveCatalogue, with_ears
from reachy_bridge.language.choice import Choice
from reachy_bridge.language.resolver import NEAREST, OF_THE_EARS, MoveResolver
from reachy_bridge.planning.library import Entry, first_sentence, shipped_entries
from reachy_bridge.planning.recipe import KEYS, Recipe, parse_recipe

MAX_SECONDS = 120.0  # of all the moves of one command

_FOREIGN_LETTERS = re.compile(r"[^\W\da-z_]")


class MoveReader:
    def __init__(self) -> None:
        self.catalogue = MoveCatalogue(shipped_entries())
        self._resolver = MoveResolver(self.catalogue)

    def choice(self, command: Command, quickly: bool = False) -> Choice | None:
        """For a prompt or a typed movement. With `quickly`, it is None in place of waiting for the text encoder."""
        if isinstance(command, Do):
            return self._read(command.text, quickly)
        return _in_order([self._step(each) for each in (command.steps if isinstance(command, Sequence) else [command])])

    def scores(self, text: str) -> dict[str, float]:
        """How well each move fits the text as a whole, by name; and under IMPOSSIBLE, how well none does."""
        return self._resolver.scores(_as_one_clause(text))

    def _read(self, text: str, quickly: bool) -> Choice | None:
        if len(text) > MAX_CHARACTERS:
            raise PamorError(f"The text has {len(text)} characters, and the limit is {MAX_CHARACTERS}")
        if looks_like_recipe(text):
            return self._step(Perform(recipe=text))
        if not (plain := normalise(text)):
            raise PamorError("The text has no words")
        if len(_FOREIGN_LETTERS.findall(plain)) > len(plain) / 2 and not quickly:
            raise NotUnderstood(f"Reachy has no move for {text[:60]!r}: it reads English only")
        opening, scene = first_sentence(text), text.removeprefix(first_sentence(text))
        if scene and not quickly and (felt := self._resolver.emotion(_as_one_clause(opening))):
            return _in_order(
                [self._step(felt.command)], spoken_words(normalise(scene))
            )  # "brave. You stand your ground"
        if not (prompt := grammar.read(with_ears(text), self._resolver, quickly)):
            return None
        steps = [
            replace(self._step(each.command), source="retrieval" if each.basis is Basis.MEANING else "listed")
            for each in prompt.readings
        ]
        return _in_order(steps, prompt.ignored)

    def _step(self, command: Command) -> Choice:
        if isinstance(command, Wait | LookAt):  # the body carries these out itself
            return Choice(command.kind.replace("_", " "), Recipe("", ()), "listed", step=command)
        if isinstance(command, Turn):
            name = f"turn {LEFT if command.angle > 0 else RIGHT}"
            turn = Perform(name, angle=abs(command.angle), tempo=command.tempo, mood=command.mood)
            return replace(self._step(turn), step=command)
        if not isinstance(command, Perform):
            raise PamorError(f"Reachy cannot {command.kind.replace('_', ' ')}")
        if command.hold or command.steps:
            raise PamorError(f"Reachy cannot {'hold a pose' if command.hold else 'take steps'}")
        choice = self._move(command)
        if command.count:
            counted = "once" if command.count == 1 else f"{command.count} times"
            choice = _with(choice, shaping.repeated(choice.recipe, command.count), counted)
        elif command.seconds:
            lasting = shaping.lasting(choice.recipe, command.seconds * command.tempo)
            choice = _with(choice, lasting, f"for {command.seconds:g} s")
        return replace(choice, tempo=command.tempo, size=command.size, mood=command.mood, step=choice.step or command)

    def _move(self, command: Perform) -> Choice:
        """By its angle or on its side, once."""
        if command.recipe:
            return _on_side(Choice("recipe", parse_recipe(command.recipe), "written"), command.side)
        entry = self._entry(command)
        if command.angle and entry.name not in BEARINGS:
            return _facing(Choice.of(entry, "listed"), command.side or LEFT, math.degrees(command.angle))
        if command.angle:
            way = [f"to the {command.side}"] if command.side and entry.name == "tilt head" else []
            details = (f"{math.degrees(command.angle):.4g} degrees", *way)
            return Choice(entry.name, bearing(entry.name, command.angle, command.side), "listed", details=details)
        if entry.name.endswith((LEFT, RIGHT)):  # "the other side" must know which side this is
            return replace(Choice.of(entry, "listed"), step=changed(command, side=entry.name.rpartition(" ")[2]))
        return _on_side(Choice.of(entry, "listed"), command.side)

    def _entry(self, command: Perform) -> Entry:
        """A name of the G1's gives the move that stands in for it, and a side gives the twin on that side."""
        entries = self.catalogue.entries
        name = command.name if command.name in entries else self.catalogue.stand_ins.get(command.name)
        if not name:
            nearest = ", ".join(get_close_matches(command.name[:60], entries, NEAREST, cutoff=0))
            raise NotUnderstood(f"Reachy has no move for {command.name[:60]!r}. The nearest are: {nearest}")
        return entries.get(re.sub(" (?:left|right)$", f" {command.side}", name), entries[name])


def _as_one_clause(text: str) -> Clause:
    marked = grammar.stage_direction(text := with_ears(text))
    return clause_of(plain_tokens(marked[0] if marked else text), bool(marked))


def _in_order(steps: list[Choice], ignored: tuple[str, ...] | list[str] = ()) -> Choice:
    if len(steps) > limits.STEPS.high:
        raise PamorError(f"A prompt has at most {limits.STEPS.high:g} steps, and this one has {len(steps)}")
    if (seconds := sum(step.recipe.seconds / step.tempo for step in steps)) > MAX_SECONDS:
        raise PamorError(f"That would take {seconds:.0f} s, and a prompt lasts at most {MAX_SECONDS:g} s")
    return Choice.in_order(steps, ignored)


def _with(choice: Choice, recipe: Recipe, detail: str, mirrored: bool | None = None) -> Choice:
    mirrored = choice.mirrored if mirrored is None else mirrored
    return replace(choice, recipe=recipe, details=(*choice.details, detail), mirrored=mirrored)


def _on_side(choice: Choice, side: str | None) -> Choice:
    """An ear stands for a hand. A move with no side of its own is made facing that way."""
    if side is None:
        return choice
    recipe, is_of_the_ears = choice.recipe, bool(OF_THE_EARS.search(choice.name))
    way, ear = shaping.way_of(recipe), shaping.leading_ear(recipe)
    if side == BOTH:
        return _with(choice, shaping.with_ears(recipe, ear, BOTH) if ear in (LEFT, RIGHT) else recipe, "both ears")
    if ear in (LEFT, RIGHT) and (is_of_the_ears or not way):
        return _with(choice, recipe, f"the {side} ear", mirrored=ear != side)
    if ear and (is_of_the_ears or not way) and choice.name not in BEARINGS:
        return _with(choice, shaping.with_ears(recipe, side, side), f"the {side} ear", mirrored=False)
    return _with(choice, recipe, f"to the {side}", mirrored=way != side) if way else _facing(choice, side, FACING)


def _facing(choice: Choice, side: str, degrees: float) -> Choice:
    if degrees > KEYS["y"].high:
        raise PamorError(f"Reachy can turn {choice.name!r} by at most {KEYS['y'].high:g} degrees, not {degrees:.4g}")
    return _with(choice, shaping.facing_left(choice.recipe, degrees), f"to the {side}", mirrored=side == RIGHT)
