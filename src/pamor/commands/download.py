"""Fetch the text encoder, and the models of the `speech` and `video` extras, for a robot that will be offline."""

import argparse
from importlib.util import find_spec

PATIENCE = 20.0  # seconds for the hub to answer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the copy that is there")


def run(args: argparse.Namespace) -> None:
    from pamor_core.affect.emotions import Emotions
    from pamor_core.language.intent import Interpreter
    from pamor_core.text.text_encoder import FOLDER_VARIABLE, MODEL_NAME, download, encoder_folder, has_encoder

    folder = encoder_folder()
    if args.force or not has_encoder():
        print(f"Fetching {MODEL_NAME} (91 MB)", flush=True)
        download(folder, PATIENCE)
    Interpreter().warm_up()
    Emotions().warm_up()
    print(f"The text encoder is ready in {folder}")
    print(f"For another machine, copy that folder and name it in {FOLDER_VARIABLE}.")
    if find_spec("piper"):
        _download_voice(args.force)
    if find_spec("ai_edge_litert"):
        from pamor_offline.video.model_files import model_folder

        print(f"The pose model is ready in {model_folder()}")


def _download_voice(force: bool) -> None:
    from pamor_core.speech import voice
    from pamor_core.speech.utterance import Composer

    if force or not voice.voice_path().is_file():
        print(f"Fetching the voice {voice.NAME} (64 MB)", flush=True)
        voice.download_voice(PATIENCE)
    Composer().warm_up()
    print(f"The voice is ready: {voice.voice_path()}")
