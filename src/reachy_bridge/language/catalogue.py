"""The phrases that name each move: its own, and those of the G1's actions and gestures that it stands for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from pamor_core.gestures.library import shipped_gestures
from pamor_core.language.catalogue import IMPOSSIBLE, ONCE, impossible_requests, stage_directions
from pamor_core.language.clause import bare
from pamor_core.language.meaning import MISMATCH, embedded_with_shipped, model_scores
from pamor_core.language.tokens import plain_tokens
from pamor_core.motion.actions import ACTIONS
from pamor_core.text.lexicon import contradicts, sense, senses
from pamor_core.text.phrase_model import PhraseModel
from pamor_core.text.text_encoder import load_encoder
from reachy_bridge.planning.library import Entry

ACTION_PHRASES = 25  # of each G1 action are learnt; all of them would outweigh a move's own handful
OWN_LIKENESS = 0.7  # what the G1 cannot do is possible for Reachy, if it is this like one of Reachy's own phrases
IMPOSSIBLE_WEIGHT = 0.8
WORD_BONUS, VERB_BONUS = 0.06, 0.1  # for each word of a phrase that the prompt holds whole, and if its verb is one
OTHER_VERB = 0.55  # on the score of a move whose phrases lack the prompt's verb
_BONUS_WORDS = 3

_ANTENNA = re.compile(r"\b(?:antenn?a(e|s)?|(?:feeler|aerial)(s)?)\b", re.IGNORECASE)
_MOVING_PARTS = senses("ear")


def with_ears(text: str) -> str:
    """The text with the library's word for the antennas."""
    return _ANTENNA.sub(lambda match: "ears" if match.lastindex else "ear", text)


@cache
def borrowed() -> Any:
    return yaml.load(Path(__file__).with_name("borrowed.yaml").read_bytes(), yaml.CSafeLoader)


@cache
def _situations() -> Any:
    return yaml.load(Path(__file__).with_name("situations.yaml").read_bytes(), yaml.CSafeLoader)


class MoveCatalogue:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = {entry.name: entry for entry in entries}
        self.own_phrases = {plain_tokens(phrase): entry.name for entry in entries for phrase in entry.phrases}

    @cached_property
    def stand_ins(self) -> dict[str, str]:
        """The move for each action and gesture of the G1, or IMPOSSIBLE for one that needs hands."""
        namesakes = {name: name.removesuffix(ONCE) for name in (*ACTIONS, *shipped_gestures())}
        return (
            {name: move for name, move in namesakes.items() if move in self.entries}
            | {name: move for move, names in borrowed()["moves"].items() for name in names}
            | dict.fromkeys(borrowed()["need hands"], IMPOSSIBLE)
        )

    @cached_property
    def phrases(self) -> dict[str, str]:
        """As tokens, each with its move's name or IMPOSSIBLE. Reachy's own overrule those of the G1's gestures."""
        gestures = {phrase: name for name, gesture in shipped_gestures().items() for phrase in gesture.phrases}
        refused = dict.fromkeys(map(plain_tokens, borrowed()["no move"]), IMPOSSIBLE)
        return refused | self._lent(stage_directions() | gestures) | self.own_phrases

    @cached_property
    def action_phrases(self) -> dict[str, str]:
        """Those of the G1's actions, which list many a wording only because nothing else of the G1's is nearer."""
        return self._of_actions(None)

    @cached_property
    def vocabulary(self) -> dict[str, frozenset[str]]:
        texts = defaultdict(list)
        for phrase, name in (self.action_phrases | self.phrases).items():
            texts[name].append(phrase)
        return {name: senses(" ".join(texts[name])) for name in (IMPOSSIBLE, *self.entries)}

    def scores(self, core: str, head: str) -> dict[str, float]:
        """By name, and under IMPOSSIBLE. A move to the left scores for its twin too, and the side chooses later."""
        scores, asked = model_scores(self._model, list(self.vocabulary), core, head), senses(core)
        scores[IMPOSSIBLE] *= IMPOSSIBLE_WEIGHT
        verb, contained = sense(core.partition(" ")[0]), defaultdict[str, float](float)
        for phrase, name in self._sensed:
            if phrase <= asked:
                bonus = WORD_BONUS * min(len(phrase), _BONUS_WORDS) + VERB_BONUS * (verb in phrase)
                contained[name] = max(contained[name], bonus)
        for name in self.entries:
            known = self.vocabulary[name]
            scores[name] += contained[name]
            if contradicts(asked, known) or (senses(head) & _MOVING_PARTS) - known:
                scores[name] *= MISMATCH
            elif verb in self._verbs and verb not in known:  # "tell the dog off" is not about dogs
                scores[name] *= OTHER_VERB
        return scores

    def feelings(self, situation: str) -> dict[str, float]:
        """How well the move of each feeling fits; and under IMPOSSIBLE, how well none does."""
        return model_scores(self._model_of_feelings, list(_situations()), situation, situation)

    @cached_property
    def _model_of_feelings(self) -> PhraseModel:
        labels = {plain_tokens(text): name for name, texts in _situations().items() for text in texts.split(",")}
        targets = np.array(list(labels.values()))[:, None] == np.array(list(_situations()))
        return PhraseModel(list(labels), load_encoder().embed_cached(list(labels)), targets)

    def _of_actions(self, most: int | None) -> dict[str, str]:
        return self._lent({phrase: name for name, action in ACTIONS.items() for phrase in action.phrases[:most]})

    def _lent(self, phrases: dict[str, str]) -> dict[str, str]:
        return {
            plain_tokens(phrase): self.stand_ins[name] for phrase, name in phrases.items() if name in self.stand_ins
        }

    @cached_property
    def _verbs(self) -> set[str]:
        """What opens a phrase of several words is mostly a verb."""
        openers = {sense(phrase.split()[0]) for phrase, name in self.phrases.items() if name and " " in phrase}
        return openers - senses("you me look show head ear eye") - {""}

    @cached_property
    def _sensed(self) -> list[tuple[frozenset[str], str]]:
        """A phrase of several words that has only one sense, such as "make me", says too little to be looked for."""
        pairs = ((senses(phrase), phrase, name) for phrase, name in self.phrases.items() if name)
        return [(own, self._left_twin(name)) for own, phrase, name in pairs if len(own) > (" " in phrase)]

    @cached_property
    def _model(self) -> PhraseModel:
        learnt = self._of_actions(ACTION_PHRASES) | self.phrases
        labels = {bare(phrase): self._left_twin(name) for phrase, name in learnt.items()}
        phrases, embeddings = embedded_with_shipped(labels)
        keep = np.isin(phrases, list(labels))
        beyond_the_g1 = np.isin(phrases, [bare(plain_tokens(text)) for text in impossible_requests()]) & ~keep
        own = embeddings[np.isin(phrases, list(map(bare, self.own_phrases)))]
        keep[beyond_the_g1] = (embeddings[beyond_the_g1] @ own.T).max(axis=1) < OWN_LIKENESS
        names = np.array([labels.get(phrase, IMPOSSIBLE) for phrase in phrases[keep]])
        return PhraseModel(phrases[keep].tolist(), embeddings[keep], names[:, None] == np.array(list(self.vocabulary)))

    def _left_twin(self, name: str) -> str:
        return twin if (twin := re.sub(" right$", " left", name)) in self.entries else name
