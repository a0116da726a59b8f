"""A body part and a place, such as "put your left hand on your head", written as a recipe."""

import re

from pamor_core.language.directions import BOTH, LEFT, OTHER_SIDE, RIGHT
from pamor_core.text.words import any_of

# A recipe's place, and the words for it.
_ON_THE_BODY = {
    "neck": "(?:back|nape) of (?:neck|head)|neck|nape",
    "head": "(?:top of )?head|hair",
    "forehead": "forehead|brow",
    "eyes": "eyes?|nose|face",
    "mouth": "mouth|lips",
    "chin": "chin|jaw|throat",
    "cheek": "cheeks?",
    "ear": "ears?|temples?",
    "other_shoulder": "(?:other|opposite) shoulders?",
    "shoulder": "shoulders?",
    "chest": "chest",
    "heart": "heart",
    "belly": "belly|stomach|tummy|abdomen",
    "hip": "hips?|waist",
    "thigh": "thighs?|legs?",
    "back": "(?:lower |small of )?back",
}
_IN_THE_AIR = {
    "overhead": "(?:high |straight )?(?:up )?(?:overhead|(?:above|over) head|(?:in|into) air|to (?:sky|ceiling))"
    "|(?:straight |high )up|up high|high",
    "raised": "up|(?:up )?(?:beside|next to) head",
    "rest": "down(?: (?:to|at|by) sides?)?|(?:at|by) sides?",
    "out": "(?:straight )?(?:out )?(?:to sides?|sideways|wide)|(?:straight )?out",
    "ahead": "(?:straight )?(?:out )?(?:straight )?(?:forwards?|ahead|in front(?: of (?:you|yourself|body))?)",
    "across": "across (?:body|chest)",
    "neck": "behind (?:head|neck)",
    "back": "behind (?:back|you|yourself)",
}
_PAIRED = ("eyes", "cheek", "ear", "shoulder", "hip", "thigh")
_VERB = "put|place|rest|lay|set|bring|move|hold|keep|press|raise|lift|stretch|extend|reach|stick|throw|plant|stand with"
_SIDE = "left|right|both|each|2"
_HAND = rf"(?:(?P<hand>{_SIDE}) (?:of )?)?(?P<limb>hand|arm|palm|fist|finger)(?P<plural>s)?"
_PART = rf"(?:(?P<part_side>{_SIDE}) (?:of )?)?(?P<part>{'|'.join(_ON_THE_BODY.values())})"
_FORMS = (
    rf"(?:(?:{_VERB}|touch) )?{_HAND} (?:up |flat )?(?:on|onto|upon|to|at|against|over) {_PART}",
    rf"(?:touch|hold|cover) {_PART}(?: (?:with|using) {_HAND})?",
    rf"(?:use )?{_HAND} (?:to )?(?:touch|hold|cover) {_PART}",
    rf"(?:(?:{_VERB}) )?(?:out |up )?{_HAND} (?P<air>.+)",
    rf"(?:{_VERB}) (?P<air>out|up) {_HAND}",
    rf"(?P<air>raise|lift|extend) {_HAND}",
    rf"(?P<air>lower|drop|uncross|unfold) {_HAND}(?: down| (?:back )?to sides?)?",
)
_BY_THE_VERB = {"raise": "raised", "lift": "raised", "extend": "ahead"}
_BY_THE_VERB |= dict.fromkeys(("lower", "drop", "uncross", "unfold"), "rest")
_UNSAID = any_of("an?, the, your, own, one")
_HOLD = "hold 2"


def placement(order: str) -> str | None:
    """The recipe for an order that only places hands. "And" may join two hands."""
    places: dict[str, str] = {}
    for clause in " ".join(_UNSAID.sub("", order).split()).split(" and "):
        if clause.startswith("other "):
            clause = clause.replace("other", OTHER_SIDE.get(next(iter(places), ""), "other"), 1)
        clause = re.sub(r"^(left|right) (?=on |behind |over )", r"\1 hand ", clause)
        if not (placed := _placed(clause)) or placed[0] in places:
            return None
        places[placed[0]] = placed[1]
    if BOTH in places and len(places) > 1:
        return None
    settings = " ".join(f"{hand}={place}" for hand, place in places.items())
    return f"go 1.2 {settings} | {_HOLD}"


def _placed(clause: str) -> tuple[str, str] | None:
    for form in _FORMS:
        if not (match := re.fullmatch(form, clause)):
            continue
        said = match.groupdict()
        words, table = (said["part"], _ON_THE_BODY) if "part" in said else (said["air"], _IN_THE_AIR)
        place = _BY_THE_VERB.get(words) or next((name for name in table if re.fullmatch(table[name], words)), None)
        if place is None:
            continue
        if place == "raised" and said["limb"] == "arm":
            place = "overhead"
        if words.endswith("out") and said["limb"] != "arm":  # arms go out to the sides, but a hand is held out ahead
            place = "ahead"
        hand, part_side = said["hand"], said.get("part_side")
        both_parts = not said["limb"] and place in _PAIRED and words.endswith("s")
        if hand not in (LEFT, RIGHT) and (hand or said["plural"] or both_parts):
            return (BOTH, "chest" if place == "heart" else place) if part_side not in (LEFT, RIGHT) else None
        if part_side not in (LEFT, RIGHT):
            return hand or RIGHT, place
        if place == "shoulder":  # most easily reached from the other side
            hand = hand or OTHER_SIDE[part_side]
            return hand, place if hand == part_side else "other_shoulder"
        return (part_side, place) if hand in (None, part_side) else None
    return None
