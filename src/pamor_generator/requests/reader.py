"""Reads prompts for one generator: its model's actions, the gestures, and the user's own."""

from collections.abc import Mapping

from pamor_core.gestures.library import Gesture, load_gestures
from pamor_core.language.intent import Interpreter
from pamor_core.language.routine_reader import RoutineReader
from pamor_core.text.endpoint import ChatEndpoint
from pamor_generator.model.priors import Priors
from pamor_generator.settings import GeneratorSettings


def gestures_of(settings: GeneratorSettings) -> Mapping[str, Gesture]:
    return load_gestures([path.strip() for path in settings.gestures.split(",") if path.strip()])


def reader_of(priors: Priors, settings: GeneratorSettings) -> RoutineReader:
    url = settings.recipe_endpoint
    endpoint = ChatEndpoint(url, settings.recipe_model, settings.recipe_timeout) if url else None
    return RoutineReader(Interpreter(priors.repertoire.actions, gestures_of(settings), endpoint), priors.follows_plans)
