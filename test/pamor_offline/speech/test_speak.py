import subprocess
from dataclasses import replace

import imageio_ffmpeg
import numpy as np
import pytest
import soundfile

import pamor
from pamor.cli import main
from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Say
from pamor_core.language.intent import Interpreter
from pamor_core.speech.audio import RATE, packed, silence
from pamor_core.speech.score import Accent, Direction, Phrase, Score
from pamor_generator.plan.channels import HANDS, LEAN, read_channels
from pamor_generator.requests.director import Director
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import load_priors
from pamor_offline.speech.evaluation import EARLIEST, LATEST, hand_speeds, performed, stroke_frames
from pamor_offline.speech.files import write_speech
from pamor_offline.speech.speak import speak
from voices import babble

STRESSES = np.array([0.7, 1.6, 2.7, 3.6])


@pytest.mark.parametrize(
    "arrives", [lambda sound: sound, lambda sound: Say(audio=packed(sound))], ids=["stream", "file"]
)
def test_the_simulated_robot_strikes_on_the_stresses_however_the_sound_arrives(arrives):
    talk = performed([arrives(babble(STRESSES, 4.0))], seed=0)
    times, speeds = hand_speeds(talk.motion)
    times -= talk.spans[0, 0]
    strokes = times[stroke_frames(speeds)]
    offsets = strokes[strokes < 4.0][-len(STRESSES) :] - STRESSES
    assert not talk.fell and offsets.min() > EARLIEST and offsets.max() < LATEST
    assert speeds[times < 4].mean() > 3 * speeds[(times > 5) & (times < 6.5)].mean()


def test_speech_runs_over_a_walk_and_makes_no_stand_travel():
    walking = speak(audio=babble(STRESSES[:3], 3.0), action="walk").motion.qpos
    assert walking[-1, 0] > 1.0 and read_channels(walking)[:, [2, 5]].max() > 0.1
    standing = speak("*walks forward* Come with me. *bows*", babble(STRESSES[:1], 1.0))
    assert np.ptp(standing.motion.qpos[:, :2], axis=0).max() < 0.15 and standing.ignored == ("walks", "forward")
    assert read_channels(standing.motion.qpos)[:, LEAN].max() > 0.4


def test_a_free_hand_goes_on_talking_while_the_other_holds_a_pose():
    director = Director(load_priors(), GeneratorSettings(seed=0))
    director.perform(0, replace(Interpreter().understand("go 1 left=chest | hold 0.2"), hold=True))
    talk = Score(2.0, "turn", (Phrase(2.3, 5.5),), accents=tuple(Accent(2 + time, 1.0, 1.0) for time in STRESSES))
    frames = []
    for now in np.arange(0, 5.5, 0.1):
        if now >= 2:
            director.follow_speech(now, talk)
        frames.append(director.window(now).qpos[0])
    left, right = (read_channels(np.array(frames[20:]))[:, hand] for hand in HANDS)
    assert np.ptp(left, axis=0).max() < 0.02 and right[0, 2] < -0.1 and right[:, 2].max() > 0.05


def test_silence_moves_nothing(tmp_path):
    soundfile.write(tmp_path / "silence.wav", silence(1.5), RATE)
    assert main(["say", "--audio", str(tmp_path / "silence.wav"), "-o", str(tmp_path / "still.npz")]) == 0
    assert read_channels(pamor.load(tmp_path / "still.npz").qpos)[:, [2, 5]].max() < -0.1


def test_the_envelope_and_a_stop_hold_for_speech():
    bow = Score(0.0, "turn", (Phrase(0.3, 3.0),), directions=(Direction(0.3, 2.4, "bows", "*bows*"),))

    def deepest_lean(allowed, stop_at=None):
        director, leans = Director(load_priors(), GeneratorSettings(seed=0, allowed_actions=allowed)), []
        for tick in range(14):
            if tick == stop_at:
                director.stop(tick / 10)
            director.follow_speech(tick / 10, bow)
            leans.append(read_channels(director.window(tick / 10).qpos)[0, LEAN])
        return max(leans)

    assert deepest_lean("speech, bow") > 0.4 > 0.2 > max(deepest_lean("speech"), deepest_lean("", stop_at=1))
    with pytest.raises(pamor.PamorError, match="allowed_actions"):
        deepest_lean("bow")


def test_a_video_has_its_sound_in_time(tmp_path):
    speech = speak(audio=babble(STRESSES[:1], 1.0), emotion=Mood(0.5, 0.5, 0.0))
    write_speech(speech, tmp_path / "a.mp4", (48, 48))
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", tmp_path / "a.mp4", "-f", "s16le", "-ar", str(RATE), "-"]
    ffmpeg = subprocess.run(command, capture_output=True, check=True)
    assert b"Video: h264" in ffmpeg.stderr
    assert np.abs(np.frombuffer(ffmpeg.stdout, np.int16)).argmax() / RATE == pytest.approx(STRESSES[0], abs=0.04)
