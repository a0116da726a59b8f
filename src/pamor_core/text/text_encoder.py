"""Sentence embeddings from all-MiniLM-L6-v2, run by ONNX Runtime."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.cache import cached_array
from pamor_core.io.files import cache_folder
from pamor_core.io.hub import HubFiles

MODEL_NAME = "Xenova/all-MiniLM-L6-v2"
FOLDER_VARIABLE = "PAMOR_TEXT_ENCODER"
MODEL_FILE, TOKENIZER_FILE = "model.onnx", "tokenizer.json"
FILES = HubFiles(MODEL_NAME, "751bff37182d3f1213fa05d7196b954e230abad9", (TOKENIZER_FILE, f"onnx/{MODEL_FILE}"))
DIMENSIONS = 384
MAX_TOKENS = 128
BATCH_TOKENS = 256  # ONNX Runtime keeps the memory of the largest batch that it has run
PATIENCE = 3.0  # seconds for the hub to answer when a prompt is waiting


class TextEncoder:
    """Turns texts into unit vectors whose dot product grows with likeness of meaning."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        from pamor_core.io.onnx_model import mapped_copy, open_session

        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        except Exception as error:  # tokenizers raises plain Exception
            raise PamorError(f"{folder / TOKENIZER_FILE} is not a readable tokenizer: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._session = open_session(mapped_copy(folder / MODEL_FILE))  # half of it is a table of words
        self._fingerprint = self._probe(folder).tobytes()

    def _probe(self, folder: Path) -> Array:
        """The embeddings of a few texts, which must follow their meaning. They also tell one encoder from another."""
        damaged = PamorError(f"The text encoder in {folder} is damaged, or is not a sentence encoder of this kind")
        try:
            with np.errstate(all="ignore"):
                rows = self.embed(["wave hello", "greet me with your hand", "the price of copper"])
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise damaged from error
        greeting, alike, unlike = rows
        if not greeting @ alike > greeting @ unlike + 0.05:
            raise damaged
        return rows

    def embed(self, texts: Sequence[str]) -> Array:
        """[N, 384] unit rows. Texts of equal length share a batch, so nothing is padded."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        lengths = np.array([len(ids) for ids in tokens])
        rows = np.empty((len(texts), DIMENSIONS), np.float32)
        for length in np.unique(lengths):
            alike, size = np.flatnonzero(lengths == length), BATCH_TOKENS // length
            for start in range(0, len(alike), size):
                batch = alike[start : start + size]
                ids = np.array([tokens[i] for i in batch], np.int64)
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                rows[batch] = self._session.run(None, inputs)[0].mean(axis=1)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows

    def embed_cached(self, texts: Sequence[str]) -> Array:
        """`embed`, kept on disk under a digest of the texts: for the long lists that every start needs."""
        key = self._fingerprint + "\n".join(texts).encode()
        return cached_array("embeddings", key, lambda: self.embed(texts))


_loading = Lock()


def load_encoder() -> TextEncoder:
    """The process's one encoder, from `encoder_folder()`. It is fetched first if that folder lacks it."""
    with _loading:
        folder = encoder_folder()
        if not has_encoder():
            if os.environ.get(FOLDER_VARIABLE):
                raise PamorError(
                    f"{FOLDER_VARIABLE} names {folder}, which lacks {MODEL_FILE} or {TOKENIZER_FILE}. "
                    "`pamor download` fills it"
                )
            download(folder)
        try:
            return _open(folder)
        except PamorError as error:
            raise PamorError(f"{error}. `pamor download --force` replaces it") from error


@cache
def _open(folder: Path) -> TextEncoder:
    return TextEncoder(folder)


def encoder_folder() -> Path:
    """`$PAMOR_TEXT_ENCODER`, or `text_encoder` in the cache folder."""
    return Path(os.environ.get(FOLDER_VARIABLE) or cache_folder() / "text_encoder").expanduser()


def has_encoder() -> bool:
    """Whether `load_encoder` needs no network."""
    return all((encoder_folder() / name).is_file() for name in (MODEL_FILE, TOKENIZER_FILE))


def download(folder: Path, patience: float = PATIENCE) -> None:
    """Fetch the pinned encoder from Hugging Face into `folder`."""
    try:
        FILES.download(folder, patience)
    except PamorError as error:
        raise PamorError(
            f"Free text needs the text encoder, and {error}. "
            f"Run `pamor download` with the internet, or point {FOLDER_VARIABLE} at a copy"
        ) from error
