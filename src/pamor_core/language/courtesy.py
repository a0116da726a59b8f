"""The words around an order that ask for nothing. Each list is regular expressions, separated by commas."""

import re

from pamor_core.text.words import any_of

# These may stand anywhere.
COURTESY = """please, pls, plz, kindly, thanks, thank you$, for (?:me|us)(?=$| please), now, again,
    (?:will|would|can|could) you$, if you (?:can|would|will|dont mind)"""
# These lead into an order and into nothing else.
POLITE = """hey, hi(?= robot| reachy), m?kay, ok, okay, alright, all right, robot, g1, pamor, reachy(?: mini)?, buddy,
    just, and, then, next(?! to\\b), first(?:ly| of all)?, instead, (?:could|would|will|wont|may) (?:you|u)(?: mind)?,
    can (?:you|u)(?= please), (?:id|wed|i|we)(?: would)? (?:like|love|want|need) you to"""
# These also open remarks, such as "can you box?".
LEAD_IN = """yes(?= robot| please| now), yeah(?= \\w),
    so, go on(?! foot| parade| an?\\b), come on, go ahead and, (?:can|cant) (?:you|u), do you mind, excuse me,
    do you think you could, i wonder if you could, why dont you, be (?:so kind as|kind enough|good enough) to,
    try (?:to|and), you (?:should|must|need to), dont be shy, (?:start|begin|continue) to,
    (?:let me|lets|(?:id|wed|i|we)(?: would)? (?:like|love|want) to) see(?: you)?"""
# And these often open mere talk: "let's move on", "time to run".
SUGGESTION = """lets(?! hear), let us, shall we, how about(?: you)?, why not, maybe, perhaps, possibly, wanna,
    (?:its )?time (?:to|for), you (?:can|may)"""

_OPENING = re.compile(f"^(?:{any_of(f'{COURTESY}, {LEAD_IN}, {POLITE}, {SUGGESTION}').pattern}(?: ,)? )+")
_COURTESY = any_of(f"{COURTESY}, robot$, reachy$, buddy$")


def uncourteous(tokens: str) -> str:
    """The order itself: "wave", of "could you wave please". Empty for "okay"."""
    return " ".join(_COURTESY.sub("", _OPENING.sub("", f"{tokens} ").strip()).split())
