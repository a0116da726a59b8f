"""The closed lists of phrases that a plain order is made of.

In the patterns, "#" stands for an amount, and a word in capitals is a mood.
"""

import re
from collections.abc import Iterator
from functools import cache

from pamor_core.affect.emotions import DEGREE
from pamor_core.language.clause import (
    ADJECTIVE,
    emotions,
)
from pamor_core.language.courtesy import COURTESY, LEAD_IN, POLITE, SUGGESTION
from pamor_core.language.place_orders import NAME, START_WORDS, THING
from pamor_core.text.words import any_of, without

_ADVERB_STEMS = """slow quick brisk polite nice gent soft rapid swift careful wild vigorous loud firm heavi graceful
    casual formal smooth immediate repeated continuous dramatical fierce brief crisp smart weak steadi sharp forceful
    stiff leisure hurried hasti speedi gradual ginger stealthi sneaki purposeful deliberate elegant powerful natural
    silent clumsi theatrical tentative direct"""
_ADVERB = f"(?:(?:{'|'.join(_ADVERB_STEMS.split())})ly|[A-Z]+LY|(?:slow|quick|fast)(?:er)?|{DEGREE.pattern})"
_ADJ = f"(?:{ADJECTIVE.pattern}|[A-Z]+)"
_PERSON = "(?:me|us|him|her|them)"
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
        farther""",
    "drill": "in (?:step|time|formation), with (?:high knees|your knees (?:up|high)), soldier",
    "courtesy": f"{COURTESY}, {POLITE}, show (?:me|us) how you",
    "lead_in": LEAD_IN,
    "suggestion": SUGGESTION,
    "keep": r"(?:start|begin|keep(?: on)?|continue|carry on|try|go|do some)(?= (?:shadow )?\w+ing\b)",
    # Verbs
    "face": "(?:turn (?:a?round )?(?:to|and) )?face",
    "walk": f"""{_as_a_noun(_OUTING, "walk|stroll|amble|wander")}, (?:an? )?(?!good|nice){_ADJ} walk, walk(?:ing)?,
        stroll(?:ing)?, amble, saunter, stride, strut, trudge, plod, wander, tiptoe, advance""",
    "jog": f"{_as_a_noun(_OUTING, 'jog|trot')}, (?:an? )?{_ADJ} jog, jog(?:ging)?, trot",
    "run": f"""{_as_a_noun("go (?:for|on)|break into", "run|sprint")}, {_as_a_noun("do", "running")}, run(?:ning)?,
        sprint(?:ing)?, dash""",
    "march": f"{_as_a_noun(_DO, 'march')}, (?:an? )?{_ADJ} march, march(?:ing)?, stomp",
    "kick": f"{_as_a_noun(_DO, 'kicks?')}, give (?:it|the ball) an?(?: \\w+)? kick, kick(?:ing)?(?: out(?= with))?",
    "punch": f"""{_as_a_noun(_DO, "punch(?:es)?|jabs?|hooks?|uppercuts?|boxing(?: moves)?")}, punch(?:ing)?, jab,
        shadow ?box(?:ing)?, (?<=\\w )boxing""",
    "turn": f"""{_as_a_noun("do|take|make", "(?:left|right|hand|#|clockwise|u) turns?|(?<=a )(?:left|right|#|u) turn")},
        (?:do|take|make) an?(?: {_ADJ})? turn(?= to (?:the|your) (?:left|right)), (?:do|make)(?: an?)?(?: full)? #$,
        (?:an? )?{_ADJ} turn(?= left| right), turn(?:ing)?,
        (?:swing|wheel|whirl) (?:a?round|about), (?:veer|bear)(?= left| right| to)""",
    "spin": f"{_as_a_noun(_DO, 'spins?|twirls?|pirouettes?')}, spin(?:ning)?, twirl, rotat(?:e|ing), pivot, swivel",
    "sidestep": f"""{_as_a_noun("do|take|make", "side ?steps?")}, side ?step(?:ping)?, strafe, sidle, crab walk,
        side shuffle, (?:scoot|scooch|move|shuffle|slide) over(?! to (?!(?:the|your) (?:left|right)))(?! t?here)""",
    "back_up": "back(?:ing)? ?(?:up|away|off), revers(?:e|ing), retreat, backpedal",
    "step": """step(?:ping)?, inch, edge, creep, shuffle, slide, scoot, scooch, shift, shimmy, glide, dodge,
        (?:take|make|do)(?= (?:another )?#)""",
    "hurry": "hurry, rush, race",
    "go": """(?:go and )?stand(?= by| near| next to), go(?:ing)?, mov(?:e|ing),
        come, head, proceed, continue, travel, drive, return, make your way,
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
        (?:(?<=approach )|(?<=face ))(?:me|us), (?:past|around) {THING},
        until you (?:reach|get to) {THING},
        from (?:{_PERSON}|{THING}),
        (?:(?<=cross )|(?:across|through|along|around|up|down|out of) )(?:(?:the|my|that|this) )?{_GROUND}""",
    "place": f"""(?:(?:on )?over |up )?(?:to|towards?|near|next to|close to|(?<=stand )by) (?:{START_WORDS}|{THING}),
        (?:into |(?<=enter ))(?:the|my|that|this) {_GROUND}, (?:(?<=approach )|(?<=face )){THING}, to {NAME}$""",
    "roam": "along, over, with me, on$",
    "amount": "#",
    "hedge": """to(?: it)?, by, for, an?, about, roughly, approximately, exactly, almost, nearly, like, another,
        degrees?""",
    "number": r"[-\d.]+|or",
    "mood": "[A-Z]+",
    "stumble": "[b-df-hj-np-tv-z]",  # a word that was cut off
}
_COURTESY_OR_ADVERB = any_of(f"{COURTESY}, robot$, {_ADVERB}")
# These are moods too, but phrases above spell them out.
_GRAMMAR_WORDS = any_of(
    "like, love, wonder, kind, good, ok, okay, alright, want, mind, hurry, rush, back, close, high, low"
)


def phrases_in(tokens: str) -> Iterator[tuple[str, str]]:
    """Each phrase with its kind, from tokens with "#" for their amounts. A word of no list has the kind "other"."""
    return ((str(match.lastgroup), match[0].lower()) for match in _scanner().finditer(_with_moods_marked(tokens)))


def without_adverbs(tokens: str) -> str:
    """Without the courtesy and the adverbs that an order may have."""
    return without(_COURTESY_OR_ADVERB, _with_moods_marked(tokens)).lower()


def _with_moods_marked(tokens: str) -> str:
    words = tokens.split()
    return " ".join(w.upper() if emotions().is_word(w) and not _GRAMMAR_WORDS.fullmatch(w) else w for w in words)


@cache
def _scanner() -> re.Pattern[str]:
    """Compiled when first needed, as most programs send only typed commands."""
    kinds = (f"(?P<{kind}>{'|'.join(map(str.strip, words.split(',')))})" for kind, words in _PHRASES.items())
    return re.compile(rf"(?<!\S)(?:(?:{'|'.join(kinds)})(?!\S)|(?P<other>\S+))")
