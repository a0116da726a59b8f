"""What means "stand". These rules need no model, and doubt goes to stopping."""

from pamor_core.words import any_of, normalise, without

_STOP = any_of(
    """s+t+o+p+(?:s|ed|ing)?, stpo, sotp, s t o p, estop, h+a+l+t+(?:ed)?, fre+ze, cease, desist, abort, cancel,
    pause, quit, enough, whoa+, wait, standstill, emergency, nevermind, hold (?:it$|on|up$|still|everything),
    (?:stand|stay|keep|be) still,
    (?:cut|knock) (?:it|that) (?:out|off)$, ^hold$, ^(?:end|finish|terminate|discontinue)"""
)
_NEGATION = any_of(
    """no+, nope, not, never, dont, (?:must|should|can|need)nt, cant, cannot, avoid, refrain, neither,
    nobody move, forbid(?:den)?"""
)
# Stop words and negations that forbid nothing. Each is a fixed idiom, so that no order can hide in one.
_HARMLESS = any_of(
    """non stop, without stopping, (?:kind|good) enough to, why (?:dont you|not), ^(?:cant|cannot) you, dont be shy,
    (?:dont|not|never) (?:really |quite |even )?(?:know|care|mind(?= \\w)|understand|sure|certain|get it|got a clue),
    (?:dont|not) have (?:a|any|the) (?:clue|idea|answer|faintest|foggiest|slightest),
    (?:cant|cannot) (?:say|tell|decide),
    no (?:idea|clue|opinion|answer|tomorrow|hurry|rush), (?:like|if) no one, not (?:my|your) problem,
    (?<=\\w )not too (?:fast|slow|much|hard)"""
)


def is_stop(text: str) -> bool:
    """Whether the text, of any length, holds a stop word or a negation: "STOP!!", "don't walk", "no more waving"."""
    plain = without(_HARMLESS, normalise(text))
    return bool(_STOP.search(plain) or _NEGATION.search(plain))
