"""Plain orders, which alone make the robot step or strike; and the orders that name a place.

An order is one verb, with ways, amounts, a place, manner and courtesy around it. Each of its words must belong to
one of the closed lists below, so "run the numbers" and "pretend to walk" are no orders, and nothing here knows them.
In the patterns, "#" stands for an amount, and a word in capitals is a mood.
"""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from pamor_core.affect.emotions import DEGREE
from pamor_core.commands.commands import Face, GoTo, LookAt, Mark, Perform, PointAt, Step, Turn, Walk
from pamor_core.errors import PamorError
from pamor_core.language.amounts import Amount, Unit, amounts_in, count_in, only, replaced
from pamor_core.language.clause import (
    ADJECTIVE,
    QUICKLY,
    Clause,
    emotions,
    spoken_words,
    without_last_adverbs,
    without_manner,
)
from pamor_core.language.courtesy import COURTESY, LEAD_IN, POLITE, SUGGESTION
from pamor_core.language.directions import LEFT, RIGHT
from pamor_core.language.grammar import Basis, Reading
from pamor_core.text.lexicon import senses
from pamor_core.text.words import any_of, without

START = "start"  # the place where the robot began
STEP_LENGTHS = {"walk": 0.4, "jog": 0.4, "walk backward": 0.3, "sidestep left": 0.2, "sidestep right": 0.2}  # m
SLIGHT_TURN = 20.0  # degrees

_ADJ = f"(?:{ADJECTIVE.pattern}|[A-Z]+)"
_ADVERB_STEMS = """slow quick brisk polite nice gent soft rapid swift careful wild vigorous loud firm heavi graceful
    casual formal smooth immediate repeated continuous dramatical fierce brief crisp smart weak steadi sharp forceful
    stiff leisure hurried hasti speedi gradual ginger stealthi sneaki purposeful deliberate elegant powerful natural
    silent clumsi theatrical tentative direct"""
_ADVERB = f"(?:(?:{'|'.join(_ADVERB_STEMS.split())})ly|[A-Z]+LY|(?:slow|quick|fast)(?:er)?|{DEGREE.pattern})"
_PERSON = "(?:me|us|him|her|them)"
_NOT_A_NAME = any_of(
    """an?, the, my, your, our, to, at, on, in, by, for, from, with, of, and, or, as, like, if, when, please, now,
    again, thanks, is, it, me, us, him, her, them, you, yourself, t?here, this, that, left, right, side, rear, next,
    previous, other, opposite, way, tomorrow, later, (?!family|assembly)[A-Za-z]+(?:ly|LY), fast,
    (?:walk|go|turn|take|point|look|wave|face)(?= \\S)"""
).pattern
_WORD = rf"(?!{_NOT_A_NAME})\w+"
_NAME = f"{_WORD}(?: {_WORD})?(?: {_WORD})?"
_THING = f"(?:the|my|our|your|that|this) {_NAME}"
_START = (
    "(?:where (?:you|we) (?:started|began)(?: from)?|(?:the|your) (?:start(?:ing)?(?: point| position)?|beginning))"
)
# Anything can be approached, but only level ground can be entered or crossed.
_GROUND = "(?:room|hall|hallway|corridor|aisle|door|doorway|kitchen|office|lab|lobby|floor|stage|path|lawn|yard|garden)"


def _as_a_noun(verbs: str, nouns: str) -> str:
    """As in "do two high kicks" and "go for a run"."""
    kinds = f"an?|some|your|best|#|{_ADJ}|left|right|hand|front|forward|high|low|full|karate|clockwise|u"
    return f"(?:{verbs})(?: (?:{kinds}))+ (?:{nouns})"


_DO = "do|throw|perform|(?:give|show) (?:me|us)"
_OUTING = "do|take|go (?:for|on)|break into"
# Each kind of phrase, with its wordings. Where two fit, the first counts.
_PHRASES = {
    "aside": r"""(?:like (?:an?|you|youre)(?! #)|as (?:if|though) (?:you|youre))(?: (?!(?:without|if|when|but)\b)\w+)+$,
        (?:you are|youre) (?:too close|in (?:my|the) way)""",
    "little": "a (?:little |tiny |wee )?bit, a (?:little|tad|touch)(?! (?:slow|fast|quick)er), slightly",
    "manner": f"""right (?:now|away), at once, nice and \\w+, as {_ADVERB} as (?:you can|possible), in slow motion,
        at an? {_ADJ} (?:pace|speed), at (?:full|half|top) speed, in an? {_ADJ} (?:way|manner|mood), on foot,
        (?:with|in|feeling) {_ADJ}(?: steps)?, (?:and |but )?{_ADVERB}(?! walk| jog| march), (?:some )?more, further,
        farther, in (?:step|time|formation), with (?:high knees|your knees (?:up|high)), soldier""",
    "courtesy": f"{COURTESY}, {POLITE}, show (?:me|us) how you",
    "lead_in": LEAD_IN,
    "suggestion": SUGGESTION,
    "keep": r"(?:start|begin|keep(?: on)?|continue|carry on|try|go|do some)(?= (?:shadow )?\w+ing\b)",
    # Verbs
    "face": "(?:turn (?:a?round )?(?:to|and) )?face",
    "walk": f"""{_as_a_noun(_OUTING, "walk|stroll|amble|wander")}, (?:an? )?(?!good|nice){_ADJ} walk, walk(?:ing)?,
        stroll(?:ing)?, amble, saunter, stride, strut, trudge, plod, wander, tiptoe, advance""",
    "jog": f"{_as_a_noun(_OUTING, 'jog|trot')}, (?:an? )?{_ADJ} jog, jog(?:ging)?, trot",
    "run": f"{_as_a_noun('go (?:for|on)|break into', 'run|sprint')}, run(?:ning)?, sprint(?:ing)?, dash",
    "march": f"{_as_a_noun(_DO, 'march')}, (?:an? )?{_ADJ} march, march(?:ing)?, stomp",
    "kick": f"{_as_a_noun(_DO, 'kicks?')}, give (?:it|the ball) an?(?: \\w+)? kick, kick(?:ing)?(?: out(?= with))?",
    "punch": f"""{_as_a_noun(_DO, "punch(?:es)?|jabs?|hooks?|uppercuts?|boxing(?: moves)?")}, punch(?:ing)?, jab,
        shadow ?box(?:ing)?, (?<=\\w )boxing""",
    "turn": f"""{_as_a_noun("do|take|make", "(?:left|right|hand|#|clockwise|u) turns?|(?<=a )(?:left|right|#|u) turn")},
        (?:do|take|make) an?(?: {_ADJ})? turn(?= to (?:the|your) (?:left|right)), (?:do|make)(?: an?)?(?: full)? #$,
        (?:an? )?{_ADJ} turn(?= left| right), turn(?:ing)?,
        (?:swing|wheel|whirl)(?= a?round), (?:veer|bear)(?= left| right| to)""",
    "spin": f"{_as_a_noun(_DO, 'spins?|twirls?|pirouettes?')}, spin(?:ning)?, twirl, rotat(?:e|ing), pivot, swivel",
    "sidestep": f"""{_as_a_noun("do|take|make", "side ?steps?")}, side ?step(?:ping)?, strafe, sidle, crab walk,
        side shuffle, (?:scoot|scooch|move|shuffle|slide) over(?! to (?!(?:the|your) (?:left|right)))(?! t?here)""",
    "back_up": "back(?:ing)? ?(?:up|away|off), revers(?:e|ing), retreat, backpedal",
    "step": """step(?:ping)?, inch, edge, creep, shuffle, slide, scoot, scooch, shift, shimmy, glide, dodge,
        (?:take|make|do)(?= (?:another )?#)""",
    "hurry": "hurry, rush, race",
    "go": """go(?:ing)?, mov(?:e|ing), come, head, proceed, continue, travel, drive, return, make your way,
        (?:take|lead) (?:me|us)(?= to| back| over), approach, cross, enter""",
    # Ways
    "left": """(?:(?:over |off )?(?:to |towards? )(?:the |your )?)*left(?:wards?)?(?: hand)?(?: side)?,
        (?:counter|anti) ?clockwise""",
    "right": "(?:(?:over |off )?(?:to |towards? )(?:the |your )?)*right(?:wards?)?(?: hand)?(?: side)?, clockwise",
    "sideways": "sideways, aside, laterally, to (?:the|one) side, out of (?:the|my) way",
    "closer": f"(?:closer|nearer)(?: to {_PERSON})?",
    "forward": """(?:in the )?forwards?(?: direction)?, straight(?: ahead| on)?, in a straight line, onwards?,
        (?<!go )ahead, ahead(?= #), in front of you""",
    "back": """(?:in the )?back(?:wards?)?(?: direction)?(?! door), rearwards?, in reverse, to the rear,
        away""",
    "in_place": "in place, on the spot, where you (?:are|stand)",
    "circle": "in (?:a circle|circles), all the way(?: a?round)?",
    "about": "(?:the )?(?:other|opposite) (?:way|direction), halfway, a?round(?! the), about$",
    "oneself": "yourself, your (?:whole )?body",
    "blow": """hard(?:er)?, high, low, (?:at|in|into) the air,
        (?:at )?(?:the|a|that|this) (?:\\w+ )?(?:ball|bag|pad|target),
        (?:with )?(?:your|the|one|both)(?: left| right)? (?:leg|foot|fists?|hands?|arms?)(?: out| up)?""",
    "unseen": f"""(?:(?:on )?over )?t?here, (?:over )?(?:this|that|my) way, (?:over |up )?(?:to|towards?) {_PERSON},
        (?:(?<=approach )|(?<=face ))(?:me|us), (?:past|around) {_THING}, until you (?:reach|get to) {_THING},
        from (?:{_PERSON}|{_THING}),
        (?:(?<=cross )|(?:across|through|along|around|up|down|out of) )(?:(?:the|my|that|this) )?{_GROUND}""",
    "place": f"""(?:(?:on )?over |up )?(?:to|towards?|near|next to|close to) (?:{_START}|{_THING}),
        (?:into |(?<=enter ))(?:the|my|that|this) {_GROUND}, (?:(?<=approach )|(?<=face )){_THING}, to {_NAME}$""",
    "roam": "along, over, with me, on$",
    "amount": "#",
    "hedge": "to(?: it)?, by, for, an?, about, roughly, approximately, exactly, almost, nearly, like, another",
    "number": r"[-\d.]+|or",
    "mood": "[A-Z]+",
    "stumble": "[b-df-hj-np-tv-z]",  # a word that was cut off
}
_WAYS = {"left", "right", "sideways", "closer", "forward", "back"}
_ON_FOOT = _WAYS | {"in_place", "unseen", "place"}
_ON_THE_SPOT = {"left", "right", "in_place", "circle", "about", "oneself", "place", "unseen"}
# What each verb may have beside it, apart from amounts, manner and courtesy.
_VERBS = {
    "walk": _ON_FOOT | {"aside", "about", "roam", "mood"},
    "jog": _ON_FOOT | {"aside", "about", "roam", "mood"},
    "march": {"aside", "forward", "in_place", "roam", "unseen"},
    "run": _ON_FOOT,
    "hurry": {"forward", "unseen", "place"},
    "go": _ON_FOOT | {"aside"},
    "step": _ON_FOOT | {"aside"},
    "back_up": {"back", "aside", "unseen", "place"},
    "sidestep": {"left", "right", "sideways", "aside"},
    "turn": _ON_THE_SPOT | {"back"},
    "spin": _ON_THE_SPOT,
    "face": {"left", "right", "about", "place", "unseen"},
    "kick": {"blow", "forward", "aside"},
    "punch": {"blow", "forward", "aside"},
}
_VAGUE_VERBS = ("go", "step", "hurry", "face")  # these are an order only with a way, a place or an amount
_LITERAL_VERBS = ("walk", "jog", "march", "sidestep", "turn", "kick", "punch")  # these are seldom figurative
_OWN_VERB = re.compile(
    r"(?:(?:an? )?(?!do |go )\w+ )?(?:walk|jog|march)(?:ing)?|run|turn|side ?step|(?:kick|punch)(?:ing)?"
)
_ARTICLE = any_of("the, my, our, your, that, this, where")
_TRAVELS_TO = re.compile("go|walk|move|head|drive|return|take|lead")  # these may name a place with no article
_KEEPS_UP = re.compile("start|begin|keep|continue|carry on")
_ONE_STEP = re.compile(r"(?:an?|one) .*(?:step|pace)")
_ANYWHERE = {
    "verb",
    "little",
    "manner",
    "courtesy",
    "lead_in",
    "suggestion",
    "keep",
    "amount",
    "hedge",
    "number",
    "stumble",
}
_GRAMMAR_WORDS = any_of(
    "like, love, wonder, kind, good, ok, okay, alright, want, mind, hurry, rush, back, close, high, low"
)

_POLITELY = re.compile(f"^(?:{any_of(f'{COURTESY}, {POLITE}').pattern} )+")
_AROUND_AN_IDIOM = any_of(f"{COURTESY}, robot$, {_ADVERB}")
_DO_THE = re.compile("^do (?:an?|the|some) ")
_A_LITTLE = any_of("bit, little, slight(?:ly)?, tad, touch, step, inch, edge, nudge, scooch, closer, nearer, one pace")
_IMPLIED_ANGLES = {
    360.0: any_of("all the way, in a circle, full turn, (?<!keep )(?<!start )(?:spin|twirl|pirouette)"),
    180.0: any_of(
        """halfway, (?:turn|wheel|swing|swivel)(?: yourself| back)? (?:a?round|about), about (?:face|turn), u turn,
        (?:other|opposite) (?:way|direction), your back, turn back"""
    ),
}
_AIM = re.compile(
    r"(?:(?P<look>(?:(?:have|take) a )?look(?: up| down)?)|point|gesture|motion)(?: over)? (?:at|to|towards?|out) "
    rf"(?:{_START}|{_THING})"
)
_HOW_IT_AIMS = any_of(f"{_ADVERB}, with (?:your|one|both)(?: left| right)? (?:hand|arm|finger)s?")
_MARK = re.compile(
    r"(?:mark|remember|save|call|name) (?:this|here|where you are)(?: (?:place|spot|position|location|point))?"
    rf"(?: as)? (?:the |my |our )?(?P<name>{_NAME})"
)
_IN_A_PLACE = re.compile(rf"(?:.* )?(?:(?P<start>{_START})|(?:the|my|our|your|that|this|to) (?P<name>{_NAME}))$")


def order_in(clause: Clause, listed_as: str | None = None) -> Reading | None:
    """The step or strike that the whole clause orders. A PamorError says that its amount is unclear or too great.

    A phrase that is `listed_as` another action is none: "walk like a soldier" is a march.
    """
    if clause.is_marked and re.match(r"\w+ing\b", clause.typed):
        return None  # "*walking*" narrates
    if re.fullmatch(r"(?:can (?:you|u)|you can) \w+", clause.typed):
        return None  # it may ask only whether the robot is able
    order = _Order.of(clause)
    action = order.action if order and order.is_plain() else None
    return order.reading(action) if order and action and listed_as in (None, action) else None


def idiom_in(clause: Clause, phrases: Mapping[str, str], taught: Collection[str]) -> Reading | None:
    """For a listed phrase of an action that steps or strikes, with only courtesy and adverbs around it.

    One of a taught action may also have an amount, or be a noun: "do the moonwalk".
    """
    asked = _POLITELY.sub("", clause.typed)
    bare = without(_AROUND_AN_IDIOM, _with_moods_marked(asked)).lower()
    name = next((phrases[each] for each in (clause.typed, without_last_adverbs(asked), bare) if each in phrases), None)
    if name is None and (name := phrases.get(_DO_THE.sub("", replaced(bare, clause.amounts)))) not in taught:
        return None
    if not name or clause.is_marked or bare.startswith("you are"):
        return None
    is_bare = without_manner(clause.typed) == name
    command = _movement(name, clause, clause.amounts if name != "punch" else (), clause.typed)
    return Reading(command, Basis.ORDER if name in bare else Basis.IDIOM, lasts=is_bare)


def place_order_in(clause: Clause) -> Reading | None:
    """For "point at the poster", "look at the door" and "mark this as the door"."""
    if clause.is_narrated:
        return None
    if mark := _MARK.fullmatch(clause.order):
        return Reading(Mark(mark["name"]), Basis.PHRASE)
    order = without(_HOW_IT_AIMS, replaced(clause.order, clause.amounts))
    if not (aim := _AIM.fullmatch(order)):
        return None
    kind, seconds = LookAt if aim["look"] else PointAt, only(clause.amounts, Unit.SECONDS)
    place = _place_in(order)
    command = kind(place=place, seconds=seconds.value) if seconds else kind(place=place)
    ignored = (*clause.unaccounted("", senses(order)), *filter(None, [clause.side]))
    return Reading(command, Basis.PHRASE, ignored, nearest_action="" if aim["look"] else "point")


@dataclass(frozen=True)
class _Order:
    """A clause, cut into phrases of the kinds above."""

    clause: Clause
    verb: str  # its kind; empty in "forward 3 feet"
    said: dict[str, str]  # the words of each kind, and those of the verb under "verb"
    amounts: tuple[Amount, ...]

    @classmethod
    def of(cls, clause: Clause) -> "_Order | None":
        """None if it has two verbs, or an "and" that could join two orders."""
        amounts = tuple(amounts_in(clause.typed))
        text, verb, said = _with_moods_marked(replaced(clause.typed, amounts, "#")), "", dict[str, str]()
        for phrase in _scanner().finditer(text):
            kind, words = str(phrase.lastgroup), phrase[0].lower()
            if kind in _VERBS:
                # A speaker may start again, as in "move, can you turn left", but not after a whole order.
                if verb and (verb not in (kind, "go") or said.keys() & {"amount", "place", *_WAYS}):
                    return None
                verb, kind, said["verb"] = kind, "verb", ""
            elif verb and words in ("and", "then"):
                return None
            said[kind] = f"{said.get(kind, '')} {words}".strip()
        return cls(clause, verb, said, amounts)

    def has(self, *kinds: str) -> bool:
        return any(kind in self.said for kind in kinds)

    @property
    def is_measured(self) -> bool:
        """Whether it has a distance, an angle or a duration. "A step" is too common in figures of speech to count."""
        return any(each.unit is not Unit.TIMES and not _ONE_STEP.match(each.words) for each in self.amounts)

    @property
    def turns(self) -> bool:
        is_by_an_angle = any(amount.unit is Unit.DEGREES for amount in self.amounts)
        return self.verb in ("turn", "spin", "face") or (self.verb in ("", "go", "step") and is_by_an_angle)

    @property
    def ways(self) -> set[str]:
        ways = self.said.keys() & _WAYS | set(re.findall("left|right", self.said.get("verb", "")))
        if ways & {LEFT, RIGHT}:
            ways -= {"sideways"}
        if self.turns:
            ways -= {"back"}  # "turn back around to the right"
        return {"forward" if way == "closer" else way for way in ways}

    def is_plain(self) -> bool:
        """Whether each word has its place. An order with a measure is seldom figurative, so it may be looser."""
        takes = _VERBS["turn"] if self.turns and self.verb != "face" else _VERBS[self.verb or "go"]
        if self.said.keys() - takes - _ANYWHERE or len(self.ways) > 1:
            return False
        if self.has("mood") and self.said["mood"] not in emotions().moods:
            return False  # "walk proud", but not "walk anger"
        has_an_aim = bool(self.ways) or self.has("place", "unseen", "about", "in_place")
        if not self.verb:
            is_talk = self.has("suggestion", "hedge") or self.said.get("forward") == "ahead"  # "one step ahead"
            return bool(self.ways and self.amounts) and (self.is_measured or not is_talk)
        if self.is_measured:
            return has_an_aim or self.verb not in _VAGUE_VERBS or self.amounts[0].unit is not Unit.SECONDS
        if self.has("stumble") or (self.has("hedge") and not self.has("number", "amount")):
            return False
        if self.verb in _LITERAL_VERBS or self.has("place") or self.said["verb"].endswith("a run"):
            return True
        is_idle_talk = self.has("suggestion") or (self.said["verb"].endswith("ing") and not self.has("keep"))
        return not is_idle_talk and (has_an_aim or self.verb not in _VAGUE_VERBS)  # "moving forward", "go easy"

    @property
    def action(self) -> str | None:
        """The name of the action that goes its way, if there is one."""
        verb, way = self.verb, next(iter(self.ways), "")
        side = way if way in (LEFT, RIGHT) else RIGHT if RIGHT in self.said.get("manner", "") else LEFT  # "right now"
        if verb in ("kick", "punch", "march"):
            return verb
        if self.turns:
            return f"turn {side}"
        if self.has("in_place"):
            return None if way else "march"
        if verb in ("jog", "run", "hurry"):
            return "jog" if way in ("", "forward") else None
        if verb == "sidestep" or way in (LEFT, RIGHT, "sideways"):
            return f"sidestep {side}"
        return "walk backward" if verb == "back_up" or way == "back" else "walk"

    @property
    def lasts(self) -> bool:
        """Whether it is the action's bare order, or says to keep it up."""
        is_bare = not self.has("courtesy", "lead_in", "suggestion", "place", "unseen", "blow")
        return bool(_KEEPS_UP.match(self.said.get("keep", ""))) or (
            is_bare and bool(_OWN_VERB.fullmatch(self.said.get("verb", "")))
        )

    @property
    def basis(self) -> Basis:
        is_in_steps = any(amount.unit is Unit.STEPS for amount in self.amounts)
        if (not self.verb and is_in_steps) or self.said == {"verb": "back up"}:
            return Basis.IDIOM  # "one step forward, two steps back"; "squat, then back up"
        return Basis.MEASURE if self.is_measured else Basis.ORDER

    def reading(self, action: str) -> Reading | None:
        said = self.said
        if self.has("number"):
            raise PamorError("its amount is unclear: give one number with its unit, as in '2 m', '90 degrees' or '3 s'")
        if self.has("place") and not _ARTICLE.search(said["place"]) and not _TRAVELS_TO.match(said.get("verb", "")):
            return None  # "turn to page 5", "come to terms"
        if self.has("place") and not self.is_measured and (placed := self._to(_place_in(said["place"]), action)):
            return Reading(placed, Basis.MEASURE, nearest_action=action)
        if self.has("unseen") and self.turns and not self.is_measured:
            raise PamorError("it cannot see where that is: give an angle, as in 'turn 40 degrees left'")
        unused = [words for kind, words in said.items() if kind in ("place", "unseen", "aside")]
        ignored = [word for words in unused for word in spoken_words(words) or words.split()[-1:]]
        ignored += re.findall("left|right", said.get("blow", ""))
        own_words = "" if self.has("keep") else " ".join(words for words in said.values() if words not in unused)
        command = _movement(action, self.clause, self.amounts, own_words)
        return Reading(command, self.basis, tuple(ignored), self.lasts)

    def _to(self, place: str, action: str) -> GoTo | Face | None:
        """None where it has a way of its own, as "walk backward to the wall" has."""
        mood, tempo = self.clause.mood(senses(place))[0], QUICKLY if action == "jog" else self.clause.tempo
        if action.startswith("turn"):
            return None if self.ways & {LEFT, RIGHT} else Face(place=place, mood=mood)
        is_a_return = self.said.get("back") == "back"
        return GoTo(place=place, tempo=tempo, mood=mood) if action in ("walk", "jog") or is_a_return else None


def _movement(action: str, clause: Clause, amounts: tuple[Amount, ...], words: str) -> Step:
    """The action with its amount, or with the one that `words` imply: "turn around", "back up a little"."""
    count, tempo, mood = count_in(amounts), clause.tempo, clause.mood(senses(action))[0]
    amount = only(amounts, Unit.METRES, Unit.DEGREES, Unit.SECONDS, Unit.STEPS) or _implied(action, words, count)
    if amount is None:
        return Perform(action, count=count, tempo=tempo, mood=mood)
    value, sign = amount.value * (1 if count is None else count), -1 if action.endswith((RIGHT, "backward")) else 1
    if amount.unit is Unit.SECONDS:
        return Perform(action, seconds=value, tempo=tempo, mood=mood)
    if amount.unit is Unit.DEGREES and action.startswith("turn "):
        return Turn(sign * math.radians(value), tempo, mood)
    if amount.unit is Unit.STEPS and action == "march":
        return Perform(action, steps=value, tempo=tempo, mood=mood)
    if amount.unit is Unit.DEGREES or action not in STEP_LENGTHS:
        raise PamorError(f"{action!r} is not measured in {amount.unit.value}")
    metres = sign * value * (STEP_LENGTHS[action] if amount.unit is Unit.STEPS else 1)
    if action.startswith("sidestep"):
        return Walk(left=metres, tempo=tempo, mood=mood)
    return Walk(metres, jog=action == "jog", tempo=tempo, mood=mood)


def _implied(action: str, words: str, count: int | None) -> Amount | None:
    if action in STEP_LENGTHS:
        return Amount(1.0, Unit.STEPS, "") if count or _A_LITTLE.search(words.replace("side step", "")) else None
    if not action.startswith("turn "):
        return None
    for degrees, pattern in _IMPLIED_ANGLES.items():
        if pattern.search(words):
            return Amount(360.0 if count else degrees, Unit.DEGREES, "")
    if _A_LITTLE.search(words):
        return Amount(SLIGHT_TURN, Unit.DEGREES, "")
    return Amount(90.0 if re.search("left|right", words) else 360.0, Unit.DEGREES, "") if count else None


def _place_in(words: str) -> str:
    match = _IN_A_PLACE.match(words)
    return "" if not match else START if match["start"] else match["name"]


def _with_moods_marked(tokens: str) -> str:
    words = tokens.split()
    return " ".join(w.upper() if emotions().is_word(w) and not _GRAMMAR_WORDS.fullmatch(w) else w for w in words)


@cache
def _scanner() -> re.Pattern[str]:
    """Compiled when first needed, as most programs send only typed commands."""
    kinds = (f"(?P<{kind}>{'|'.join(map(str.strip, words.split(',')))})" for kind, words in _PHRASES.items())
    return re.compile(rf"(?<!\S)(?:(?:{'|'.join(kinds)})(?!\S)|(?P<other>\S+))")
