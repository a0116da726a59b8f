"""Reads a prompt as a routine. Joining clauses never makes an order of words that are none by themselves."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pamor_core.commands.commands import Command, Do, Perform, Sequence, Step, Together, Turn, Wait, Walk
from pamor_core.errors import PamorError
from pamor_core.language import sequence
from pamor_core.language.amounts import SECONDS, Amounts
from pamor_core.language.catalogue import ONCE
from pamor_core.language.extent import with_extent, with_usual_extent
from pamor_core.language.intent import Interpreter, says_something
from pamor_core.language.orders import is_a_question, needs_an_order
from pamor_core.language.routine import Routine, RoutineStep
from pamor_core.language.steps import step_of
from pamor_core.language.stop_words import is_stop
from pamor_core.language.understood import Intent, spoken_words
from pamor_core.language.wording import clauses, is_narrated, stage_direction
from pamor_core.motion.actions import STAND
from pamor_core.motion.recipe import looks_like_recipe
from pamor_core.text.words import MAX_CHARACTERS, any_of, normalise

MAX_STEPS = 12
_MOST_CLAUSES = 2 * MAX_STEPS  # beyond these, it is refused unread

# Beside any of these, an order may be a condition, a quotation, a story or a saying.
_NO_ORDER = any_of(
    """(?<!as )if(?! you (?:can|would|will|dont mind)), when(?:ever)?, unless, once(?= \\w+ \\w), imagine, pretend,
    suppose, picture, think, said, says, say(?! (?:hello|hi|goodbye|bye|yes|thanks?)\\b), tomorrow, later, yesterday,
    s?he, they, we(?! (?:would|want|need|like)), i(?! (?:would|want|need|like)), ^you(?! (?:should|must|need)),
    youll, will(?! you), is, was, were, has, ^run(?:ning)?$"""
)
# "Walk and talk" is an order, but "twist and turn", "cut and run" and "kick and scream" are sayings.
_BARE_ORDERS = ("walk", "turn", "jog", "march", "sidestep")
_VERBLESS = re.compile(r"^(?:\d+|an?|one|two|three|four|five|another|left|right|back|forwards?|backwards?|to)\b")
_VERB = re.compile(r"\b(?:walk|go|move|step|sidestep|turn|rotate|spin|jog|look|point|lean|take)\b")


class _NeedsMeaning(Exception):
    """A clause is no listed phrase, and the caller cannot wait for the text encoder."""


class RoutineReader:
    """`listed` and `understand` read one clause; by default they are the interpreter's."""

    def __init__(
        self,
        interpreter: Interpreter,
        listed: Callable[[str], Intent | None] | None = None,
        understand: Callable[[str], Intent] | None = None,
    ) -> None:
        self.interpreter = interpreter
        self.listed_intent = listed or interpreter.understand_listed
        self.understood_intent = understand or interpreter.understand

    def read(self, text: str, finite: bool = False) -> Routine:
        """With `finite`, even a lone action gets an end. This may wait for the text encoder or the endpoint."""
        return _Reading(self, text, self.understood_intent).routine(finite)

    def routine(self, command: Command, finite: bool = False, quickly: bool = False) -> Routine | None:
        """For a prompt or a typed movement. With `quickly`, it is None in place of waiting for a model or a server."""
        if isinstance(command, Do):
            read = self.listed(command.text, finite) if quickly else self.read(command.text, finite)
            return read and replace(read, steps=tuple(replace(step, command=_typed(step)) for step in read.steps))
        if not isinstance(command, Step | Sequence):
            raise PamorError(f"{command.kind} is no movement")
        commands = command.steps if isinstance(command, Sequence) else (command,)
        catalogue = self.interpreter._catalogue
        return Routine(tuple(step_of(each, catalogue, finite or len(commands) > 1) for each in commands))

    def listed(self, text: str, finite: bool = False) -> Routine | None:
        """`read`, if that can be done at once."""
        try:
            return _Reading(self, text, self._only_listed).routine(finite)
        except _NeedsMeaning:
            return None

    def may_be_hazardous(self, text: str) -> bool:
        """Whether `read` could find an order to step or strike, where `listed` cannot tell."""
        with suppress(PamorError):
            reading = _Reading(self, text, self._only_listed)
            return any(map(reading.is_order, reading.all_clauses()))
        return False

    def _only_listed(self, text: str) -> Intent:
        if intent := self.listed_intent(text):
            return intent
        raise _NeedsMeaning


class _Reading:
    """Of one prompt. Its clauses hold stand-ins for their amounts."""

    def __init__(self, reader: RoutineReader, text: str, understand: Callable[[str], Intent]) -> None:
        self._reader, self._text, self._understand = reader, text, understand
        self._is_plain = not isinstance(text, str) or len(text) > MAX_CHARACTERS or not normalise(text)
        self._is_plain = (
            self._is_plain or is_stop(text) or looks_like_recipe(text) or text in reader.interpreter.actions
        )
        self._amounts = Amounts("" if self._is_plain else text.strip().replace("\n", ";"))
        self._passed_over: list[str] = []

    def routine(self, finite: bool) -> Routine:
        steps = [(RoutineStep(self._understand(self._text)), self._text)] if self._is_plain else self._steps()
        if len(steps) > MAX_STEPS:
            raise PamorError(f"A prompt has at most {MAX_STEPS} steps, and this one has {len(steps)}")
        if self._is_plain and is_stop(self._text) and len(self._text) <= MAX_CHARACTERS:
            self._passed_over = [
                word for part in clauses(self._text) if not is_stop(part) for word in spoken_words(part)
            ]
        ended = (self._ended(*each) if finite or len(steps) > 1 else each[0] for each in steps)
        return Routine(tuple(ended), tuple(self._passed_over))

    def all_clauses(self) -> list[str]:
        steps = sequence.steps_of(self._amounts.text)
        pairs = [pair or () for step in steps for pair in (sequence.beside(step), sequence.with_participle(step))]
        whole = [*steps, *(clause for pair in pairs for clause in pair)]
        return [*whole, *(part for clause in whole for part in sequence.listed_parts(clause))]

    def is_order(self, clause: str) -> bool:
        action = self._reader.interpreter.listed(self._as_order(clause.strip()))
        return bool(action and needs_an_order(action))

    def _steps(self) -> list[tuple[RoutineStep, str]]:
        """Each with its clause."""
        text = self._amounts.text
        if len(clauses(text)) > _MOST_CLAUSES:
            raise PamorError(f"A prompt has at most {MAX_STEPS} steps, and this one has {len(clauses(text))} clauses")
        if self._reader.interpreter.is_phrase(self._text) and not re.search("[;,]| then ", text):
            phrase = self._understand(self._text)
            with suppress(PamorError):  # "turn around" has an amount, and "hup two three four" has none
                phrase = self._intent(text) if phrase.action else phrase
            return [(RoutineStep(phrase), text)]
        steps: list[tuple[RoutineStep, str]] = []
        refusals: list[PamorError] = []
        texts = [step for step in sequence.steps_of(text) if says_something(step)]
        for step in self._with_verbs(texts) if len(texts) > 1 else [text]:
            try:
                steps += self._parts(step.replace("?", "") if len(texts) > 1 else step, is_alone=len(texts) < 2)
            except PamorError as error:
                if self._amounts.within(step) or self._reader.listed_intent(step):  # understood, but out of bounds
                    raise
                refusals.append(error)
                self._pass_over(step)
        is_hazardous = any(step.intent.is_hazardous for step, _ in steps)
        if refusals and (is_hazardous or not steps):
            raise refusals[0]
        if is_hazardous and (len(steps) > 1 or steps[0][0].over or self._passed_over):
            self._check_is_an_order([clause for _, clause in steps])
        return steps

    def _check_is_an_order(self, steps: list[str]) -> None:
        parts = [normalise(part) for step in steps for part in clauses(step)]
        is_told = any(_NO_ORDER.search(part) or is_narrated(part) for part in parts)
        if is_told or self._passed_over or is_a_question(self._text) or stage_direction(self._text):
            raise PamorError(
                f"The robot cannot do {self._text!r}: it steps or strikes only when every part is a plain order, "
                "as in 'walk 2 m, then wave'"
            )

    def _parts(self, step: str, is_alone: bool) -> list[tuple[RoutineStep, str]]:
        """A step by itself, or two things at once, or a list with commas and "and"."""
        marked = stage_direction(step)
        if not marked and (pair := sequence.beside(step)) and any(map(self._has_order, pair)):
            *earlier, main = self._listed_parts(pair[0]) or [pair[0]]
            other, *later = self._listed_parts(pair[1]) or [pair[1]]
            alone = [
                [(RoutineStep(self._intent(each, joined=True)), each) for each in side] for side in (earlier, later)
            ]
            return [*alone[0], (self._together(main, other), f"{main}, {other}"), *alone[1]]
        pair = None if marked or self.is_order(step) else sequence.with_participle(step)
        if pair and " " in pair[0] and self.is_order(pair[0]) and self._is_listed(pair[1]):
            return [(self._together(*pair), step)]
        if not (parts := self._listed_parts(step)):
            return [(RoutineStep(self._intent(step, joined=not is_alone)), step)]
        steps = [(RoutineStep(self._intent(part, joined=True)), part) for part in parts]
        if len(parts) == 2 and _is_endless_gait(steps[0][0].intent) and not self.is_order(parts[1]):
            with suppress(PamorError):
                return [(self._together(*parts), step)]  # "walk and wave"
        return steps

    def _listed_parts(self, step: str) -> list[str]:
        """The clauses of "nod, wave and bow", if there are several that each name something else."""
        marked = stage_direction(step)
        parts = self._joined(sequence.listed_parts(marked[0] if marked else step))
        if len(parts) < 2 or self._reader.interpreter.is_phrase(step):
            return []
        parts = [f"*{part}*" for part in parts] if marked else self._with_verbs(parts)
        if len(self._amounts.within(step)) < 2:
            with suppress(PamorError):
                whole = self._reader.listed_intent(self._amounts.restored(step))
                if whole and (whole.is_hazardous or not whole.ignored) and not re.search(r"\d.*\d+ steps", step):
                    return []
        if not all(map(self._is_listed, parts)):
            return []
        orders = [(index, normalise(part)) for index, part in enumerate(parts) if not marked and self.is_order(part)]
        if any(" " not in order and (index or order not in _BARE_ORDERS) for index, order in orders):
            return []
        if orders and all(_VERBLESS.match(order) for _, order in orders):  # "one step forward, two steps back"
            return []
        if not orders and len({self._intent(part).name.removesuffix(ONCE) for part in parts}) == 1:
            return parts if len({self._intent(part).side for part in parts}) > 1 else []  # "hello, give me a wave"
        if marked:
            self._pass_over(marked[1])
        return parts

    def _joined(self, parts: list[str]) -> list[str]:
        """Courtesy is dropped, and "twice" or "sadly" goes back to the clause before it."""
        joined: list[str] = []
        for part in filter(says_something, parts):
            if joined and self._reader.interpreter.is_only_manner(self._amounts.removed(part)):
                joined[-1] += f" {part}"
            else:
                joined.append(part)
        return joined

    def _with_verbs(self, parts: list[str]) -> list[str]:
        """In "turn left, then right", the second borrows its verb."""
        whole: list[str] = []
        verb: re.Match[str] | None = None
        for part in parts:
            borrows = verb and _VERBLESS.match(part) and not _VERB.search(re.sub(r"\b(?:step|turn)\b", "", part))
            whole.append(f"{verb[0]} {part}" if verb and borrows and self._is_listed(f"{verb[0]} {part}") else part)
            verb = None if _VERBLESS.match(whole[-1]) else _VERB.search(whole[-1])
        return whole

    def _together(self, main: str, other: str) -> RoutineStep:
        first, second = self._intent(main, joined=True), self._intent(other, joined=True)
        legs, over = (first, second) if _is_gait(first) else (second, first)
        if not _is_gait(legs) or (over.action and (over.action.needs_legs or over.name == STAND)):
            raise PamorError(f"The robot cannot {first.name} and {second.name} at once: join them with 'then'")
        if over.cycles or (legs.cycles and over.action):
            raise PamorError(f"The robot cannot count while it does both {first.name} and {second.name}: give seconds")
        if over.seconds and not legs.ends:
            legs = replace(legs, seconds=over.seconds)
        return RoutineStep(legs, over, ends_with_over=over is first and over.ends and not legs.ends)

    def _intent(self, clause: str, joined: bool = False) -> Intent:
        amounts = self._amounts
        order = self._as_order(clause) if joined else clause
        action = self._reader.interpreter.listed(order)
        # An order is read whole, so that taking its amounts out cannot make one of what is none.
        intent = self._reader.listed_intent(order) if action and needs_an_order(action) else None
        if intent and intent.is_hazardous:
            found, rest = amounts.within(clause), amounts.removed(order)
            stand_ins = set(normalise(order).split()) - set(normalise(rest).split())
            intent = replace(intent, ignored=tuple(word for word in intent.ignored if word not in stand_ins))
        else:
            found = [amount for amount in amounts.within(clause) if amount.unit == SECONDS]
            rest = amounts.restored(amounts.removed(clause, SECONDS))
            intent = self._understand(self._text if clause == amounts.text and not found else rest)
            if intent.is_hazardous and (found or not amounts.within(clause)):
                raise PamorError(f"The robot cannot do {amounts.restored(clause)!r}: try {intent.name!r} and an amount")
        try:
            return with_extent(intent, found, rest)
        except PamorError as error:
            raise PamorError(f"The robot cannot do {amounts.restored(clause).strip()!r}: {error}") from None

    def _ended(self, step: RoutineStep, clause: str) -> RoutineStep:
        intent = step.intent
        if step.ends:
            return step
        with suppress(PamorError):
            if not intent.is_hazardous and (once := self._reader.listed_intent(f"{intent.name}{ONCE}")) and once.recipe:
                assert once.gesture
                played = replace(once, recipe=once.gesture.recipe, count=None)
                return RoutineStep(replace(played, mood=intent.mood, ignored=intent.ignored))
        try:
            return replace(step, intent=with_usual_extent(intent, clause))
        except PamorError as error:
            raise PamorError(f"The robot cannot do {self._amounts.restored(clause).strip()!r}: {error}") from None

    def _has_order(self, clause: str) -> bool:
        return any(map(self.is_order, [clause, *self._listed_parts(clause)]))

    def _is_listed(self, clause: str) -> bool:
        try:
            rest = self._amounts.restored(self._amounts.removed(clause, SECONDS))
            return self.is_order(clause) or bool(self._reader.listed_intent(rest))
        except PamorError:
            return True  # understood, and to be refused

    def _pass_over(self, clause: str) -> None:
        self._passed_over += spoken_words(self._amounts.restored(clause))

    @staticmethod
    def _as_order(clause: str) -> str:
        """After "while" or "before", even "moving forward" is an order."""
        return f"keep {clause}" if re.match(r"\w+ing\b", clause) else clause


def _is_gait(intent: Intent) -> bool:
    return bool(intent.action and (intent.action.travels or intent.name == "march"))


def _is_endless_gait(intent: Intent) -> bool:
    return _is_gait(intent) and not intent.ends and not intent.name.startswith("turn")


def _typed(step: RoutineStep) -> Step:
    main, over = _command(step.intent), step.over and _command(step.over)
    return Together(main, over) if isinstance(over, Perform) and not isinstance(main, Wait) else main


def _command(intent: Intent) -> Perform | Walk | Turn | Wait:
    sign, tempo, mood = -1 if intent.name.endswith(("right", "backward")) else 1, intent.tempo, intent.mood
    if intent.angle:
        return Turn(sign * intent.angle, tempo, mood)
    if intent.distance and intent.name.startswith("sidestep"):
        return Walk(0.0, sign * intent.distance, False, tempo, mood)
    if intent.distance:
        return Walk(sign * intent.distance, 0.0, intent.name == "jog", tempo, mood)
    if intent.name == STAND and intent.seconds:
        return Wait(intent.seconds)
    if intent.recipe and not intent.gesture:
        return Perform(recipe=intent.recipe.text, count=intent.count, tempo=tempo, mood=mood)
    side = intent.side if intent.recipe else None
    return Perform(intent.name, side=side, count=intent.count, seconds=intent.seconds, tempo=tempo, mood=mood)  # type: ignore[arg-type]
