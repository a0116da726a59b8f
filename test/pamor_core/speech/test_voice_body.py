from dataclasses import replace

import numpy as np
import pytest
import soxr

from pamor_core.commands.commands import Cancel, CarryOn, Do, Hush, Say, Stop
from pamor_core.commands.request import REACHY, Request
from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.speech.audio import RATE, SILENCE, as_int16, packed, silence
from pamor_core.speech.body import VoiceBody
from pamor_core.speech.fragments import passages
from pamor_core.speech.score import DELAY, STRONG, Score, ScoreReader
from pamor_core.speech.streams import SoundStream, WordStream
from pamor_core.speech.timeline import SpeechTimeline
from pamor_core.speech.utterance import Composer
from voices import RecordingSpeaker, StandInComposer, babble

TICK = 0.02
SOUND = babble([0.6, 1.6], 2.0)
EIGHT_WORDS = "one two three four five six seven eight"
COMPOSER, STAND_IN = Composer(), StandInComposer()


class Session:
    def __init__(self, composer=STAND_IN, rate=RATE):
        self.speaker, self.rate = RecordingSpeaker(), rate
        self.voice = VoiceBody(self.speaker, composer)
        self.executive, self.scores, self.results = Executive(self.voice), [], []
        self.sounds, self.words = SoundStream(self.voice, self.executive, rate), WordStream(self.voice, self.executive)

    @property
    def now(self):
        return self.speaker.now

    @property
    def answers(self):
        return [(result.id, result.status.value) for result in self.results]

    @property
    def seconds_heard(self):
        return len(self.speaker.heard) / RATE

    def send(self, id, command, **options):
        self.executive.hear(self.now, Request(command, id, **options))

    def run(self, seconds, stream=None):
        size = round(TICK * self.rate)
        for tick in range(round(seconds / TICK)):
            if stream is not None:
                self.sounds.hear(self.now, as_int16(stream[tick * size : (tick + 1) * size]))
            self.executive.tick(self.now)
            self.scores.append(self.voice.play(self.now))
            self.results += self.executive.results()
            self.speaker.now += TICK


def whole_speech(*arguments):
    """The sound, and a score of all that is in it."""
    pieces, timeline = list(COMPOSER.compose(*arguments).pieces), SpeechTimeline()
    for piece in pieces:
        timeline.append(max(timeline.end, 0.0), piece)
    return np.concatenate([piece.samples for piece in pieces]), timeline.score(0.0, ahead=timeline.end + 1)


def test_a_stream_is_heard_whole_after_the_delay_and_its_stresses_are_known_ahead():
    session = Session()
    session.run(4.0, SOUND)
    assert np.abs(session.speaker.heard[round(DELAY * RATE) :][: len(SOUND)] - SOUND).max() < SILENCE
    notices = {}
    for score in session.scores:
        for accent in (each for each in score.accents if each.strength >= STRONG):
            notices.setdefault(accent.time, accent.time - score.now)
    assert list(notices) == pytest.approx([0.9, 1.9], abs=0.03) and min(notices.values()) > 0.19
    assert session.answers == [("", "accepted"), ("", "done")] and not session.scores[-1].turn


def test_a_silent_stream_moves_and_answers_nothing():
    session = Session()
    session.run(2.0, silence(2.0))
    assert not session.results and not any(score.turn for score in session.scores)


def test_a_stop_silences_a_stream_until_it_has_paused():
    session = Session()
    session.run(0.8, SOUND)
    session.send("stop", Stop())
    session.run(2.0, SOUND)
    assert len(session.speaker.heard) <= 0.86 * RATE and not any(score.turn for score in session.scores[40:])
    session.run(1.1, silence(1.1))
    session.run(1.0, SOUND)
    assert session.answers == [("", "accepted"), ("", "interrupted"), ("", "accepted")]


def test_a_stream_at_another_rate_keeps_its_pitch_and_its_end():
    session = Session(rate=24_000)
    session.run(1.62, soxr.resample(SOUND, RATE, 24_000))
    session.run(2.0)
    heard = session.speaker.heard[-round(1.62 * RATE) :]
    assert session.seconds_heard == pytest.approx(1.62 + DELAY, abs=0.05)
    assert np.abs(heard - SOUND[: len(heard)]).mean() < 0.1 * np.abs(SOUND).mean()


@pytest.mark.parametrize(("command", "answer"), [(Hush(), "accepted"), (Stop(), "refused")])
def test_a_new_reply_soon_after_a_hush_plays_and_after_a_stop_is_refused(command, answer):
    session = Session()
    session.run(0.7, SOUND)
    session.send("x", command)
    session.run(0.7)
    session.run(1.0, SOUND[RATE // 2 :])
    assert [status for id, status in session.answers if not id] == ["accepted", "interrupted", answer]
    assert (session.seconds_heard > 2) == (answer == "accepted")


def test_queued_utterances_join_without_a_gap_and_another_interrupts():
    session = Session()
    session.send("a", Say(EIGHT_WORDS))
    session.send("b", Say(EIGHT_WORDS), queue=True)
    session.run(4.2)
    assert session.answers == [("a", "accepted"), ("b", "accepted"), ("a", "done"), ("b", "done")]
    assert session.seconds_heard == pytest.approx(4.0 + session.speaker.latency, abs=0.001)
    session.send("c", Say(EIGHT_WORDS))
    session.run(0.5)
    session.send("empty", Say(""))
    session.send("d", Say("hello"))
    session.run(0.5)
    assert [status for _, status in session.answers[4:]] == ["accepted", "refused", "interrupted", "accepted", "done"]


@pytest.mark.parametrize(
    "stop", [Request(Stop()), Request(Stop(), robot=REACHY), Request(Do("stand"), ""), Request(Hush(), "hush")]
)
def test_every_stop_silences_it_and_only_a_hush_is_answered(stop):
    session = Session()
    session.send("a", Say(EIGHT_WORDS))
    session.send("b", Say("stop"), queue=True)
    session.run(0.5)
    session.executive.hear(session.now, stop)
    session.run(1.0)
    hushed = [("hush", "accepted"), ("hush", "done")] * (stop.id == "hush")
    assert session.answers[2:] == [("a", "interrupted"), ("b", "interrupted"), *hushed]
    assert session.seconds_heard < 0.56 and not session.executive.is_busy and not session.scores[-1].turn


def test_an_interrupted_text_says_how_far_it_got_and_carries_on_from_its_sentence():
    session = Session(COMPOSER)
    session.send("a", Say("Come in. This engine pumped water for many years. Thanks."))
    while not any(each.step.startswith("This") for each in session.executive.feedback()):
        session.run(TICK)
    session.run(0.3)
    session.send("a", Cancel())
    session.send("answer", Say("Yes."))
    session.send("on", CarryOn("a", speech=True), queue=True)
    session.run(7.0)
    cut, last = session.results[1], session.results[-1]
    assert cut.status == "interrupted" and 0.2 < cut.progress < 0.6
    assert (last.id, last.status) == ("on", "done")
    assert last.understood == 'say "This engine pumped water for many years. Thanks."'


def test_an_interrupted_recording_carries_on_from_a_second_before():
    session = Session(COMPOSER)
    session.send("a", Say(audio=packed(babble([0.6, 1.6], 4.0))))
    session.run(3.06)
    session.send("", Hush())
    session.send("on", CarryOn(speech=True))
    session.run(0.1)
    assert session.results[1].progress == pytest.approx(0.75, abs=0.01)
    assert session.results[-1].understood == "say 2.0 s of audio"


def test_words_that_trickle_in_are_said_without_a_gap_and_as_one_turn():
    session = Session()
    for word in ["We", "are", "open.", "Do", "come", "in.", "The", "tour", "starts", "soon."]:
        session.words.hear(session.now, f" {word}")
        session.run(0.1)
    session.run(4.0)
    first_sound = np.flatnonzero(session.speaker.heard)[0] / RATE
    assert first_sound < 0.4 and session.seconds_heard - first_sound == pytest.approx(10 * 0.25, abs=0.01)
    assert session.answers == [("", "accepted"), ("", "done")]


def test_a_hush_drops_the_words_that_keep_coming_and_leaves_the_rest_to_carry_on():
    session = Session()
    session.words.hear(0.0, "One two. Three four five. Six")
    session.run(0.7)
    session.send("", Hush())
    session.words.hear(session.now - 0.3, " seven.")
    session.run(1.0)
    assert session.seconds_heard < 0.76
    session.send("on", CarryOn(speech=True))
    session.run(0.1)
    assert session.results[-1].understood == 'say "Three four five. Six"'


@pytest.mark.parametrize(
    "expected",
    [
        ["It costs $3.50. ", "Ask Dr. Li!"],
        ["<think>Hm. Say yes.\n</think>Yes. ", "*nods. smiles* Good."],
        ["1. Wave\n", "2. Bow\n", "```\na = 1.\n```\n", "Done"],
    ],
)
def test_a_passage_never_ends_inside_a_number_or_markup(expected):
    assert list(passages("".join(expected))) == expected


def test_a_stream_waits_for_an_utterance():
    session = Session()
    session.send("a", Say(EIGHT_WORDS))
    session.run(0.1)
    session.run(6.0, SOUND)
    assert session.answers == [("a", "accepted"), ("", "accepted"), ("a", "done"), ("", "done")]
    stream = session.speaker.heard[round(2.05 * RATE) :]
    assert np.square(stream).sum() == pytest.approx(np.square(SOUND).sum(), rel=0.01)


def test_a_flood_of_sound_is_refused():
    session = Session()
    session.sounds.hear(0.0, np.resize(SOUND, 599 * RATE))
    with pytest.raises(PamorError, match="10 minutes"):
        session.sounds.hear(0.0, SOUND)


def test_without_a_voice_a_text_is_refused_and_audio_plays(tmp_path):
    session = Session(Composer(tmp_path / "absent.onnx"))
    session.send("text", Say("Hello"))
    session.send("audio", Say("Hello", packed(SOUND)))
    session.run(3.0)
    assert session.answers == [("text", "refused"), ("audio", "accepted"), ("audio", "done")]
    assert "pamor download" in session.results[0].reason


def test_the_voice_says_the_words_and_not_the_directions():
    text = "Hello! *bows* That terrible old machine is huge."
    samples, score = whole_speech(text)
    seconds, (greeting, big), (bow,) = len(samples) / RATE, score.cues, score.directions
    assert (greeting.kind, big.kind) == ("greeting", "big") and score.accents and 2 < seconds < 5
    # Piper draws its lengths at random, and a phrase's edges are found by loudness, so they are rough.
    assert greeting.time < score.phrases[0].end < bow.time == pytest.approx(score.phrases[1].start, abs=0.1)
    assert seconds - big.time == pytest.approx(0.73, abs=0.15)  # on the vowel of "huge", before the closing pause
    guessed = whole_speech(text, samples)[1]
    assert [cue.time for cue in guessed.cues] == pytest.approx([greeting.time, big.time], abs=0.3)
    assert not len(whole_speech("*bows*")[0])


def test_a_score_crosses_to_another_clock_and_stays_stopped():
    score = whole_speech("*nods* No, never.", SOUND, "sad")[1]
    assert Score.from_json(score.to_json()) == score and score.mood_is_given
    reader = ScoreReader()
    reader.read(100.0, score)
    reader.read(100.6, replace(score, now=0.5))
    assert (
        reader.score(100.6).accents[0].time == pytest.approx(100 + score.accents[0].time)
        and not reader.score(102.0).turn
    )
    reader.stop()
    reader.read(100.7, score)
    assert not reader.score(100.7).turn
    for wrong in ("[]", "{}", replace(score, now=np.nan).to_json(), replace(score, mood=(0, 0, 0, 0)).to_json()):
        with pytest.raises(PamorError):
            Score.from_json(wrong)
