"""Scores an unlisted wording against every action and gesture, by its embedding and by its words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from pamor_core.arrays import Array
from pamor_core.language.catalogue import IMPOSSIBLE, Catalogue, shipped_phrases
from pamor_core.language.clause import bare
from pamor_core.language.directions import family
from pamor_core.text.lexicon import BODY_PARTS, HANDS, contradicts, senses
from pamor_core.text.phrase_model import PhraseModel
from pamor_core.text.text_encoder import load_encoder

IMPOSSIBLE_WEIGHT = 0.85  # on the score of the impossible requests, which outnumber any one action's phrases
OWN_LIKENESS = 0.6  # an impossible request this like a user's phrase is no longer taken to be impossible
NAMED_BONUS = 0.25  # for a name whose words are all in the prompt
HEAD_SHARE = 0.3  # of the score, from the main clause alone
MISMATCH = 0.4  # on the score of what has the opposite word, or lacks the body part that is named
GESTURE_WEIGHT = 1.3  # a gesture has a tenth as many phrases as an action


class Meaning:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def scores(self, core: str, head: str) -> dict[str, float]:
        """By name, and under IMPOSSIBLE. "Look left" and "look right" share a score, and the side chooses later."""
        own, pooled = model_scores(self._model, self._names, core, head), defaultdict[str, float](float)
        asked, parts = senses(core), senses(head) & (BODY_PARTS | {"my"})
        for name, score in own.items():
            pooled[self._families[name]] += score
        scores = {IMPOSSIBLE: IMPOSSIBLE_WEIGHT * own[IMPOSSIBLE]}
        for name in self._names[1:]:
            score, known = pooled[self._families[name]], self._catalogue.vocabulary[name]
            score *= GESTURE_WEIGHT if self._catalogue.looping(name) not in self._catalogue.known else 1
            score += NAMED_BONUS * (bool(named := senses(name)) and named <= asked)
            if contradicts(asked, known) or parts - known or (asked & HANDS and name in self._handless):
                score *= MISMATCH
            scores[name] = score + 0.01 * own[name]
        return scores

    @cached_property
    def _names(self) -> list[str]:
        return list(self._catalogue.vocabulary)

    @cached_property
    def _handless(self) -> set[str]:
        catalogue = self._catalogue
        handed = {name for name, gesture in catalogue.gestures.items() if gesture.uses_a_hand}
        handed = {name for name in handed if catalogue.looping(name) == name}
        return {name for name, known in catalogue.vocabulary.items() if name not in handed and not known & HANDS}

    @cached_property
    def _families(self) -> dict[str, str]:
        def of(name: str) -> str:
            looping = self._catalogue.looping(name)
            return family(looping) if looping in self._catalogue.known else re.sub(" (?:left|right)$", " side", name)

        return {name: of(name) for name in self._names}

    @cached_property
    def _model(self) -> PhraseModel:
        labels = {bare(phrase): name for phrase, name in self._catalogue.phrases.items()}
        phrases, embeddings = embedded_with_shipped(labels)
        names = np.array([labels.get(phrase, IMPOSSIBLE) for phrase in phrases])
        keep = np.ones(len(phrases), bool)
        for name in self._catalogue.own:
            alike = (embeddings @ embeddings[names == name].T).max(axis=1, initial=0) > OWN_LIKENESS
            mentions = np.array([senses(name) <= senses(phrase) for phrase in phrases])
            keep &= ~((alike | mentions) & (names == IMPOSSIBLE))
        return PhraseModel(phrases[keep].tolist(), embeddings[keep], (names[:, None] == np.array(self._names))[keep])


def embedded_with_shipped(bare_phrases: Iterable[str]) -> tuple[Array, Array]:
    """The G1's shipped phrases [N] and then any others of these, with their embeddings [N, 384]."""
    shipped = dict.fromkeys(map(bare, shipped_phrases()))  # every catalogue shares this list's cache
    lists = [list(shipped), [phrase for phrase in bare_phrases if phrase not in shipped]]
    return np.array([*lists[0], *lists[1]]), np.concatenate([load_encoder().embed_cached(texts) for texts in lists])


def model_scores(model: PhraseModel, names: Sequence[str], core: str, head: str) -> dict[str, float]:
    """By name, for a wording's `core` and its main clause, the `head`."""
    texts = list(dict.fromkeys([core, head]))
    rows = list(map(model.scores, texts, load_encoder().embed(texts)))
    return dict(zip(names, ((1 - HEAD_SHARE) * rows[0] + HEAD_SHARE * rows[-1]).tolist(), strict=True))


def best_of(scores: dict[str, float], least: float) -> str | None:
    """The likeliest name, if any is likely enough."""
    best = max(scores, key=scores.__getitem__)
    return best if best != IMPOSSIBLE and scores[best] >= least else None
