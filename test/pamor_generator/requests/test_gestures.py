"""Gestures, recipes and manner words, from a prompt to frames."""

import numpy as np
import pytest

import generators
import pamor
from pamor_core.affect.point import Affect
from pamor_core.language.intent import Interpreter
from pamor_core.language.routine_reader import RoutineReader
from pamor_core.robot import body, kinematics
from pamor_core.robot.clearance import hand_clearance
from pamor_generator.generator import TICK
from pamor_generator.requests.director import Director
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import IgnoredWords, generate_timeline, load_priors

HANDS = [body.KEYPOINT["left_hand"], body.KEYPOINT["right_hand"]]
understand = Interpreter().understand


def heights(qpos):
    return kinematics.keypoints(kinematics.link_frames(qpos))[:, HANDS, 2]


def performed(text, seconds=5, **settings):
    director = Director(load_priors(), GeneratorSettings(seed=0, **settings))
    director.perform(0, understand(text))
    return np.concatenate([director.window(now).qpos[:2] for now in np.arange(0, seconds, 0.1)])


@pytest.mark.parametrize("side", [0, 1])
def test_a_gesture_plays_once_with_the_hand_that_was_named(side):
    qpos = pamor.generate(f"wave with your {('left', 'right')[side]} hand", seconds=10).qpos
    hands = heights(qpos)
    assert hands[:, side].max() > 1.0 and hands[:, 1 - side].max() < 0.85 and hands[-40:].max() < 0.85
    assert np.abs(qpos[:, :2]).max() < 0.1


def test_a_mood_word_shapes_that_performance_alone():
    motion = generate_timeline([(0, "wave sadly", Affect(0.8, 0)), (6, "wave", None)], 12)
    sad, happy = (pamor.measure(pamor.Motion(part, 20), "wave") for part in (motion.qpos[40:120], motion.qpos[160:]))
    assert sad.valence < -0.3 and happy.valence > 0.5


def test_slowly_slows_an_action():
    slow, usual = (pamor.generate(text, seconds=5).qpos[-1, 0] for text in ("walk slowly", "walk"))
    assert 0.5 < slow < 0.85 * usual


def test_words_without_effect_are_reported():
    with pytest.warns(IgnoredWords, match="door"):
        pamor.generate("walk 0.3 m to the door")


def test_a_users_own_gesture_needs_no_training(tmp_path):
    (path := tmp_path / "lab.yaml").write_text("lab sign:\n  do: go 1.3 left=overhead | hold 0.4\n  say: [flag it]")
    assert heights(pamor.generate("flag it", seconds=4, gestures=path).qpos)[:, 0].max() > 1.25


@pytest.mark.parametrize(
    ("settings", "text", "cause"),
    [
        ({"allowed_actions": "wave"}, "cross your arms", "allowed_actions"),
        ({"allowed_actions": "wave"}, "go 1 left=head", "allowed_actions"),
        ({"arms_only": True}, "nod", "arms-only"),
    ],
)
def test_the_envelope_refuses_a_gesture(settings, text, cause):
    with pytest.raises(pamor.PamorError, match=cause):
        performed(text, **settings)


def test_an_allowed_action_may_be_performed_once():
    assert heights(performed("wave twice", allowed_actions="wave")).max() > 1.0


def test_in_arms_only_mode_no_frame_moves_the_legs_or_the_waist():
    qpos, rest = performed("go 1 left=chest lean=30 | hold 1", arms_only=True), body.ANGLES.start + body.ARMS.start
    assert (qpos[:, :rest] == kinematics.STANDING[:rest]).all() and heights(qpos).max() > 0.9


def test_intensity_narrows_a_gesture_and_keeps_its_hands_out_of_the_body():
    full, half = (performed("put your hands behind your back", intensity=share) for share in (1.0, 0.5))
    reach = [np.abs(qpos - kinematics.STANDING)[:, body.ANGLES].max() for qpos in (full, half)]
    assert reach[1] < 0.7 * reach[0] and hand_clearance(half).min() > -0.01


def test_a_model_without_plans_performs_the_nearest_action_or_says_why_not():
    reader = RoutineReader(Interpreter(), plays_gestures=False)
    intent = reader.read("wave with your left hand").intents[0]
    assert intent.name == "wave" and "left" in intent.ignored
    with pytest.raises(pamor.PamorError, match="trained without"):
        reader.read("go 1 left=head")


class Session(generators.Session):
    def run(self, seconds, *texts):
        """Each text is sent at every tick. Returns the actions and the windows on the way."""
        first = len(self.windows)
        super().run(seconds, lambda: self.text(*texts))
        return self.actions, self.windows[first:]

    @property
    def refusals(self):
        return [result.reason for result in self.results if result.status == "refused"]


@pytest.mark.parametrize("recipe", ["go 1 left=elbow", "go 0.1 left=overhead"])
def test_a_bad_recipe_is_refused_at_its_token_and_the_robot_carries_on(recipe):
    session = Session()
    session.run(0.2, "wave")
    session.run(TICK, recipe)
    assert set(session.run(0.5)[0]) == {"wave"} and "^" in session.refusals[0]


def test_a_repeated_gesture_plays_once_and_again_after_a_pause():
    session = Session()
    actions, _ = session.run(6, "nod")
    assert actions[0] == "nod" and set(actions[actions.index("stand") :]) == {"stand"}
    session.run(1.5)
    assert session.run(TICK, "nod")[0] == ["nod"]


def test_the_last_prompt_of_a_flood_is_performed_unless_a_stop_follows():
    session, flood = Session(), ["clap", "bow", "cheer", "shrug", "salute", "wave"]
    session.run(TICK, *flood)
    assert session.run(0.1)[0][-1] == "wave"
    session.run(TICK, *flood, "stop")
    assert set(session.run(0.5)[0]) == {"stand"}


def test_a_repeated_walk_that_a_flood_hides_for_a_while_stays_stopped():
    session = Session()
    session.run(0.2, "walk")
    session.run(TICK, "stop")
    session.run(2, "clap", "bow", "cheer", "walk", "shrug")
    assert "walk" not in session.run(0.5, "walk")[0]


def test_after_a_nan_from_the_model_it_stands_in_a_new_stream_and_takes_the_next_prompt(monkeypatch):
    session, priors = Session(), load_priors()
    before, sample = session.run(1, "wave")[1][-1], priors.sample
    with monkeypatch.context() as patch:
        patch.setattr(priors, "sample", lambda *inputs: np.nan * sample(*inputs))
        broken = session.run(0.6)[1]
    actions, windows = session.run(1)
    assert all(np.isfinite(window.qpos).all() for window in broken + windows)
    assert set(actions) == {"stand"} and windows[0].stream != before.stream and "NaN" in session.refusals[0]
    assert session.run(0.1, "clap")[0][-1] == "clap"
