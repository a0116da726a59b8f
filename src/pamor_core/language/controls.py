"""The prompts that control a robot and name no movement. They are recognised at once, before anything is read."""

import math
import re

from pamor_core.commands.commands import Again, CarryOn, Hush, Stop
from pamor_core.language.courtesy import uncourteous
from pamor_core.language.stop_words import INSTEAD, is_stop
from pamor_core.language.tokens import tokenise
from pamor_core.motion.actions import STAND
from pamor_core.text.words import MAX_CHARACTERS, any_of, normalise, without

SLOWER = 0.75  # times the last speed
SMALLER = 0.7  # times the last size

_ENDS = 1000  # characters at each end of a long text in which a stop counts
_LONGEST_CONTROL = 80  # characters
_LONGEST_ORDER = 8  # words; for Reachy, a longer text is a scene, and only its first sentence can be a stop

_FOR_NOW = "(?: (?:for )?(?:a|one) (?:little )?(?:sec|second|moment|minute|bit|while))?"
_STAY = re.compile(
    r"(?:(?:stand|stay|remain)(?: right)?(?: put| t?here| by| down| in place| where you are| as you are| motionless)?"
    r"|hang (?:on|tight)|hold (?:tight|steady|(?:your )?position|your horses)|sit tight|do nothing|idle|one moment"
    r"|(?:thats|that is) all|(?:thatll|that will) do)(?: (?:a|one) (?:sec|second|moment|minute))?"
)
_HUSH = re.compile(
    r"(?:(?:stop|quit|enough|no more|dont|do not) (?:talk|speak)(?:ing)?(?: any ?more)?|(?:be |keep )?(?:quiet|silent)"
    rf"|shut up|silence|hush|sh+){_FOR_NOW}"
)
_CARRY_ON = re.compile(
    r"(?:carry on|continue|resume|keep going|(?:go on|pick up|go ahead)(?= from| where| with))"
    r"(?: (?:from )?where you (?:left off|were|stopped)| with (?:it|that|the tour|what you were (?:doing|saying)))?"
    r"(?P<speech> (?:talk|speak)ing)?"
)
_CHANGES = {
    "same": any_of("again, once more, one more(?: time)?, repeat, encore, (?:the )?same(?: thing)?"),
    "slower": any_of("slower, more slowly, slow(?: it)? down, not so fast, too fast, slowly"),
    "faster": any_of("faster, quicker, more quickly, speed(?: it)? up, too slow, quickly"),
    "bigger": any_of("bigger, larger, wider"),
    "smaller": any_of("smaller, subtler, not so big"),
    "other_side": any_of(
        "(?:with |use |using |on )?(?:the |your )?other (?:hand|arm|side), (?:switch|swap) (?:hand|arm|side)s"
    ),
    "hold": any_of(
        """(?:hold|keep) (?:that|this|the|your) pose, hold (?:that|this) position, hold that, stay like (?:that|this),
        keep (?:it|them) (?:there|up|like that)"""
    ),
}
_ANY_CHANGE = re.compile("|".join(pattern.pattern for pattern in _CHANGES.values()))
_AROUND_A_CHANGE = any_of(
    "do, try, make, go, it, that, this, but, and, only, a, bit, little, tad, lot, much, even, this time, time, thats"
)

# The stop words that are a step of a sequence: "walk 2 m, then stop" and "wait 5 seconds".
_MOVEMENT = "walk|go|come|move|step|sidestep|back|turn|rotate|spin|jog|run|march|take|face|look|point|raise|lift|put"
_GESTURE = "wave|clap|bow|nod|dance|cheer|shrug|salute|squat|stretch|shake|kick|punch|cross|lean|tilt|reach|hold your"
_OPENS_WITH_A_MOVEMENT = re.compile(rf"(?:\w+ly )?(?:{_MOVEMENT}|{_GESTURE})\b")
_LATER_PAUSE = re.compile(
    r"\b(?:then|and)(?: ,)? (?:stop|halt|freeze|wait|pause|stand still|hold still|hold it)"
    rf"(?: t?here| for [\d.]+ \w+)?{_FOR_NOW}(?: please)?(?=$|(?: ,)? (?:then|and) )"
)
_TIMED_WAIT = re.compile(
    r"\b(?:wait|pause|stand still|hold it) (?:t?here )?(?:for )?(?:about )?"
    r"(?:(?:[\d.]+|a few) (?:s|secs?|seconds?|minutes?)\b|a (?:second|moment)(?=(?: ,)? (?:and|then) \w))"
)
# For Reachy alone, these are scenes to act and moves to play.
_SCENES = any_of("freeze (?:in|mid), wait (?:for|impatiently), (?:watch|look) out, careful")
_REACHYS_MOVES = (STAND, "one moment", "hush", "shh", "quiet", "be quiet", "keep going")


def control_in(text: str, reachy_alone: bool = False) -> Stop | Hush | CarryOn | Again | None:
    """The control that a prompt means. For Reachy alone, "stand" and "no" are moves."""
    if len(text) > 2 * _ENDS:
        text = f"{text[:_ENDS]} {text[-_ENDS:]}"
    if len(text) <= _LONGEST_CONTROL and not text.startswith(("*", "[")):
        plain = normalise(text)
        if control := _whole_control(plain, reachy_alone):
            return control
    if reachy_alone:
        order = text if len(text.split()) <= _LONGEST_ORDER else re.split(r"(?<=\w)[.!?:]\s", text, maxsplit=1)[0]
        text = _SCENES.sub("", order)
    if not is_stop(text, any_negation=not reachy_alone):
        return None
    if len(text) > MAX_CHARACTERS or "!" in text:
        return Stop()
    rest = _without_steps(tokenise(text))
    return Stop() if rest is None or is_stop(rest, any_negation=not reachy_alone) else None


def _whole_control(plain: str, reachy_alone: bool) -> Stop | Hush | CarryOn | Again | None:
    order = uncourteous(plain)
    if reachy_alone and order in _REACHYS_MOVES:
        return None
    if _STAY.fullmatch(order):
        return Stop()
    if _HUSH.fullmatch(order):
        return Hush()
    if match := _CARRY_ON.fullmatch(order) or _CARRY_ON.fullmatch(plain):
        return CarryOn(speech=bool(match["speech"]))
    if not _ANY_CHANGE.search(plain) or without(_AROUND_A_CHANGE, without(_ANY_CHANGE, order)):
        return None
    asked = {change for change, words in _CHANGES.items() if words.search(plain)}
    tempo = math.pow(SLOWER, ("slower" in asked) - ("faster" in asked))
    size = math.pow(SMALLER, ("smaller" in asked) - ("bigger" in asked))
    return Again(tempo, size, other_side="other_side" in asked, hold="hold" in asked)


def _without_steps(tokens: str) -> str | None:
    """The order without the stop words that are steps of it. None if it has no such step."""
    order = uncourteous(tokens)
    rest = _TIMED_WAIT.sub("", INSTEAD.sub("", order))
    if _OPENS_WITH_A_MOVEMENT.match(order):
        rest = _LATER_PAUSE.sub("", rest)
    return None if rest == order else rest
