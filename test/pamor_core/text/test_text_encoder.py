import os
import socket
import subprocess
import sys

import numpy as np
import pytest

from pamor_core.errors import PamorError
from pamor_core.text.text_encoder import encoder_folder, load_encoder

TEXTS = ["wave hello", "greet me with your hand", "the price of copper", "bow"]


def test_rows_are_unit_vectors_that_follow_meaning_whatever_their_batch():
    rows = load_encoder().embed(TEXTS)
    assert rows.shape == (4, 384)
    assert np.linalg.norm(rows, axis=1) == pytest.approx(1, abs=1e-5)
    assert rows[0] @ rows[1] > rows[0] @ rows[2] + 0.2
    assert load_encoder().embed(TEXTS[1:2])[0] == pytest.approx(rows[1], abs=1e-5)


@pytest.mark.parametrize(
    "damaged",
    [
        lambda whole: whole[:200],
        lambda whole: whole[:4096].ljust(len(whole), b"\0"),
        lambda whole: whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:],
        lambda whole: b"",
    ],
)
def test_embeddings_are_kept_on_disk_and_a_damaged_copy_is_replaced(monkeypatch, tmp_path, damaged):
    encoder = load_encoder()
    monkeypatch.setenv("PAMOR_CACHE", str(tmp_path))
    rows = encoder.embed_cached(TEXTS)
    (stored,) = tmp_path.rglob("*.npy")
    stored.write_bytes(damaged(stored.read_bytes()))
    assert np.array_equal(encoder.embed_cached(TEXTS), rows)
    monkeypatch.setattr(encoder, "embed", None)
    assert np.array_equal(encoder.embed_cached(TEXTS), rows)


def test_a_damaged_encoder_says_how_to_replace_it(monkeypatch, tmp_path):
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("cut short")
    monkeypatch.setenv("PAMOR_TEXT_ENCODER", str(tmp_path))
    with pytest.raises(PamorError, match="pamor download --force"):
        load_encoder()


@pytest.fixture
def silent_hub():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def load_in_a_fresh_home(hub, home, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "PAMOR_"))}
    environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
    environment |= {"HF_HOME": str(home), "PAMOR_CACHE": str(home), **variables}
    code = "from pamor_core.text.text_encoder import load_encoder; print(load_encoder().embed(['wave']).shape)"
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=60)


def test_a_hub_that_never_answers_gives_a_refusal_and_no_hang(silent_hub, tmp_path):
    result = load_in_a_fresh_home(silent_hub, tmp_path)
    assert "Run `pamor download`" in result.stderr.splitlines()[-1]


def test_a_copy_on_disk_is_used_without_the_network(silent_hub, tmp_path):
    load_encoder()
    result = load_in_a_fresh_home(silent_hub, tmp_path, PAMOR_TEXT_ENCODER=str(encoder_folder()))
    assert result.stdout == "(1, 384)\n"
    with pytest.raises(BlockingIOError):
        silent_hub.accept()
