"""Scores a text against labelled phrases, by kernel ridge regression on meaning and on shared words."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pamor_core.arrays import Array
from pamor_core.words import stem

SHARPNESS = 2.0  # of the kernel on embeddings: exp(SHARPNESS * (cosine - 1))
WORD_WEIGHT = 0.3  # of the kernel on words, beside it
RIDGE = 0.2


class PhraseModel:
    """Fitted in closed form when it is built, so a new action needs phrases and no training run."""

    def __init__(self, phrases: Sequence[str], embeddings: Array, targets: Array) -> None:
        """`embeddings` is [N, 384] and `targets` [N, K], a row a phrase."""
        from scipy.linalg import cho_factor, cho_solve

        self._embeddings = embeddings
        holders = defaultdict(list)
        for index, phrase in enumerate(phrases):
            for term in _terms(phrase):
                holders[term].append(index)
        self._holders = {term: np.array(indices) for term, indices in holders.items()}
        self._norms = np.array([self._norm(phrase) for phrase in phrases], np.float32)
        kernel = embeddings @ embeddings.T  # the one large array: it is filled and factored in place
        for index, phrase in enumerate(phrases):
            kernel[index] = self._kernel(phrase, kernel[index])
            kernel[index, index] += RIDGE
        factor = cho_factor(kernel.T, overwrite_a=True, check_finite=False)
        self._weights = cho_solve(factor, targets.astype(np.float32), check_finite=False)

    def scores(self, text: str, embedding: Array) -> Array:
        """[K]: near a phrase's targets for a text like it, and near zero for a text like none."""
        scores: Array = self._kernel(text, self._embeddings @ embedding) @ self._weights
        return scores

    def _kernel(self, text: str, cosines: Array) -> Array:
        shared = np.zeros(len(self._norms), np.float32)
        for term in _terms(text) & self._holders.keys():
            shared[self._holders[term]] += self._rarity(term) ** 2
        meaning = np.exp(SHARPNESS * (cosines - 1))
        row: Array = meaning + WORD_WEIGHT * shared / (self._norms * self._norm(text))
        return row

    def _rarity(self, term: str) -> float:
        return math.log(len(self._embeddings) / len(self._holders[term])) if term in self._holders else 0.0

    def _norm(self, text: str) -> float:
        return math.hypot(*map(self._rarity, _terms(text))) or 1.0


def _terms(text: str) -> set[str]:
    """The stems, and the first again under its own name: in an order, that is the verb."""
    stems = [stem(word) for word in text.split()]
    return {*stems, *(f"^{first}" for first in stems[:1])}
