"""The English words that call for a gesture of their own."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from pamor_core.text.words import any_of, normalise

_ALONE = "(?<![^|] )"  # at the start of a clause
_LAST = r"(?= \|)"
_VERB = "(?:is|are|was|were|has|have|had|will|would|must|may|might|could|should|can|seems?|used|isnt|arent|wasnt)"
# In order of priority. The text has a | at each end and for each mark of punctuation.
_WORDS = {
    # The robot's own sides. It faces its listeners, so their left is its right.
    "left": any_of("(?:on|to) (?:my left|(?:your|the) right(?! (?:place|way|time|track|answer|direction|person)))"),
    "right": any_of("(?:on|to) (?:my right|(?:your|the) left)"),
    "greeting": any_of(
        f"""hello, hi, hey, howdy, greetings, good ?bye, bye, farewell, see you (?:later|soon|tomorrow),
        {_ALONE}(?:welcome|good (?:morning|afternoon|evening|night))"""
    ),
    "no": any_of(f"{_ALONE}no, no{_LAST}, nope, nah, never, not(?= at all|{_LAST}), disagree"),
    "yes": any_of(
        f"""yes, yeah, yep, {_ALONE}(?:sure|okay|ok|right|correct|exactly|absolutely|certainly|indeed|of course){_LAST},
        (?<=i )agree, (?<=thats )(?:right|correct|true)"""
    ),
    "big": any_of("big(?:ger|gest)?, large(?:r|st)?, huge, enormous, giant, gigantic, massive, vast, immense, wide"),
    "small": any_of("small(?:er|est)?, tiny, tiniest, little, miniature, minuscule, microscopic, narrow"),
    "here": any_of("here, heres"),
    "there": any_of(f"(?<=over )there, (?<!hi )(?<!hey )(?<!hello )there(?! {_VERB}\\b), yonder"),
    "you": any_of("you, your, yours, yourself, yourselves, youre, youve, youll, youd"),
    "me": any_of("i, me, my, mine, myself, im, ive"),
}
KINDS = tuple(_WORDS)
_DENIED = re.compile(r"\b(?:not|isnt|wasnt|arent|dont|cant)(?: (?:so|very|that|too|an?))* $")
_CLAUSE_ENDS = tuple(",.;:!?\u2026\u2014")


def cue_words(words: Sequence[str]) -> dict[int, str]:
    """From words with their punctuation, the kind of cue at each index that has one."""
    ends = [word.rstrip("\"')\u201d\u2019").endswith(_CLAUSE_ENDS) for word in words]
    parts = [f"{normalise(word)} {'| ' * end}".lstrip() for word, end in zip(words, ends, strict=True)]
    text, starts = f"| {''.join(parts)}|", list(accumulate(map(len, parts), initial=2))
    cues: dict[int, str] = {}
    for kind, pattern in _WORDS.items():
        for match in pattern.finditer(text):
            if kind in ("no", "you", "me") or not _DENIED.search(text[: match.start()][-40:]):
                cues.setdefault(bisect_right(starts, match.end() - 1) - 1, kind)
    return dict(sorted(cues.items()))
