"""The words that stop a robot. These rules need no model, and doubt goes to stopping."""

import re
import unicodedata

from pamor_core.text.words import any_of, normalise, without

_STOP = any_of(
    """s+t+o+p+(?:s|ed|ing|it|now)?, stpo, sotp, s t o p, estop, h+a+l+t+(?:ed)?, fre+ze, cease, desist, abort, cancel,
    pause, quit, enough, wh?oa+h*, wait, standstill, emergency, nevermind, hold (?:it$|on|up$|still|everything),
    (?:stand|stay|keep|be) still, (?:watch|look) out(?= *$| for| robot| there| behind| you), watch it$, ^careful$,
    (?:cut|knock) (?:it|that) (?:out|off)$, ^hold$, ^(?:end|finish|terminate|discontinue)"""
)
_NEGATION = any_of(
    """no+, nope, not, never, dont, (?:must|should|can|need)nt, cant, cannot, avoid, refrain, neither,
    nobody move, forbid(?:den)?"""
)
# Stop words and negations that forbid nothing. Each is a fixed idiom, so that no order can hide in one.
_HARMLESS = any_of(
    """non stop, without stopping, (?:kind|good) enough to, why (?:dont you|not), ^(?:cant|cannot) you, dont be shy,
    (?:cant|cannot) wait,
    (?:dont|not|never) (?:really |quite |even )?(?:know|care|mind(?= \\w)|understand|sure|certain|get it|got a clue),
    (?:dont|not) have (?:a|any|the) (?:clue|idea|answer|faintest|foggiest|slightest),
    (?:cant|cannot) (?:say|tell|decide),
    no (?:idea|clue|opinion|answer|tomorrow|hurry|rush), (?:like|if) no one, not (?:my|your) problem,
    (?<=\\w )not too (?:fast|slow|much|hard)"""
)

# The negations that tell someone not to do something. Others may be part of a scene to act.
_PROHIBITION = any_of("(?<!you )(?<!i )(?<!they )(?:dont|do not|never), no more, no+ no+, not to, mustnt, nobody move")

# A clause that is a pause or an end, when it is a step of a sequence.
PAUSE = re.compile(
    r"(?:stop|halt|freeze|wait|pause|stand|stay|hold on|hold|rest)(?: still| t?here| moment| second| bit)?"
)
# "Don't wave, just" nod. It never covers travel, where a wrong guess would leave the robot walking.
INSTEAD = re.compile(
    r"^(?:please )?(?:dont|do not) (?:wave|clap|bow|nod|dance|cheer|shrug|point|salute|squat|stretch|shake|look|lean)"
    r"(?: \w+){0,2}?(?: ,)? (?:but )?(?:just|only|instead|(?=\w+(?: \w+){0,3} instead$)) ?(?=\w)"
)

# The "no" that a gesture says. It is matched as typed, since the one in "Shake your head. No!" is a stop.
_HEAD_SHAKE = re.compile(
    r"""\b((?:shak|wag|waggl)(?:e|es|s|g?ing)? (?:(?:your|his|her|its|their|my|the|a) )?(?:head|finger))"""
    r"""(?: \w+ly)?(?: (?:as if )?to say,?| for| in a)? ["'\u2018\u201c]?no\b(?! more)""",
    re.IGNORECASE,
)
# Other languages, as `normalise` spells them: without accents. None of these is an English word.
_FOREIGN = any_of(
    """parar, parate, parese, paren, parem, detente, detenga(?:se|n)?, detener(?:se|te)?, deten, basta, quiet[oa],
    esper[ae], chega, nao, arret(?:e|ez|er)?, stoppe[nrz]?, halte[nz]?, ne bouge(?:z)? (?:pas|plus), ca suffit, assez,
    attendez, stopp+, anhalten, aufhoren, hor(?:en sie)? auf, stehen ?bleiben, bleib(?:en sie)? stehen, genug, nein,
    nicht, warte, berhenti(?:lah)?, hentikan, setop, jangan, tunggu, cukup, tidak, ferma(?:ti|tevi)?, ruko, ruk jao,
    dung lai, durdur"""
)
# These are English too ("a para-athlete", "sing alto", "pare it down"), so they count only among their own kind.
_ALSO_ENGLISH = "pa+ra+|pare|alto|non|diam|dur|fermo"
_BESIDE = "por|favor|ya|ja|ahora|agora|ahi|ai|mismo|oye|eh|ei|hey|ok|please|robot?|g1|pamor|tolong|lutfen|merci"
_FOREIGN_ALONE = re.compile(rf"^(?:(?:{_BESIDE}) )*(?:{_ALSO_ENGLISH})(?:$| (?:{_ALSO_ENGLISH}|{_BESIDE}|de|com)\b)")
# Chinese and Japanese have no spaces, and the others join endings on, so these match inside a word, but at ^ and $.
_OTHER_SCRIPTS = {
    "Chinese": "停 站住 别动 別動 别走 別走 不要 住手 够了 夠了 等等 等一下 取消 唔好",
    "Japanese": "止ま 止め 止れ 中止 とまれ とまって とめて やめ ストップ 待って まって 待て 動くな ないで だめ",
    "Korean": "멈춰 멈추 정지 그만 스톱",
    "Hindi and Marathi": "रुक रूक रोक ठहर थांब स्टॉप बंद ^बस$ ^मत$ नहीं",
    "Bengali": "থাম দাঁড়া বন্ধ স্টপ ^না$",
    "Arabic": "^قف$ ^قفي$ ^قفوا$ وقف كفى كفاية ستوب ^خلاص$ ^بس$ ^لا$",
    "Urdu": "^رک$ رکو رکیں رکیے روک ٹھہر ٹھیر سٹاپ ^مت$ نہیں",
    "Punjabi, Tamil and Telugu": "ਰੁਕ நில் நிறுத்து ఆగు ఆపు ఆగండి ఆపండి",
    "Russian": "^стоп ^стой$ ^стойте$ ^стоять$ останов хватит прекрат замри ^нет$ ^не$",
}
_OPTIONAL_MARKS = re.compile("[\u064b-\u0652\u0640\u0301\u200b-\u200d]")  # Arabic's vowels, stress, joiners


def _spaced(text: str) -> str:
    """Words between spaces, with the vowel signs that `normalise` would cut them at."""
    folded = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKC", text).casefold())
    return "".join(letter if unicodedata.category(letter)[0] in "LM" else " " for letter in folded)


_IN_OTHER_SCRIPTS = [_spaced(word) for words in _OTHER_SCRIPTS.values() for word in words.split()]


def is_stop(text: str, any_negation: bool = True) -> bool:
    """Whether the text holds a stop word or a negation: "STOP!!", "don't walk", "no more waving"."""
    plain = without(_HARMLESS, normalise(_HEAD_SHAKE.sub(r"\1", text)))
    negation = _NEGATION if any_negation else _PROHIBITION
    if any(pattern.search(plain) for pattern in (_STOP, negation, _FOREIGN, _FOREIGN_ALONE)):
        return True
    spaced = "" if text.isascii() else f" {_spaced(text)} "
    return bool(spaced) and any(word in spaced for word in _IN_OTHER_SCRIPTS)
