import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError
from pamor_core.language.intent import Interpreter
from pamor_core.speech.alignment import word_times
from pamor_core.speech.cues import cue_words
from pamor_core.speech.lines import read_lines
from pamor_core.speech.mood import mood_in_force, sentence_mood
from pamor_core.speech.numerals import spelled_out
from pamor_core.speech.score import Score
from voices import babble

INTERPRETER = Interpreter()


def read(text):
    lines, ignored = read_lines(text, INTERPRETER)
    gestures = [INTERPRETER.understand(each.prompt).name for line in lines for each in line.directions if each.prompt]
    return " ".join(word for line in lines for word in line.words), gestures, ignored


@pytest.mark.parametrize(
    ("text", "spoken", "gestures"),
    [
        ("*waves* Hello!", "Hello!", ["wave once"]),
        ("*wave* Hello!", "Hello!", ["wave once"]),
        ("Over *points left* there. [bows and nods]", "Over there.", ["point to the left", "bow once", "nod"]),
        ("Well *smiles* thanks 😀", "Well thanks", []),
        ("I *do* like *cats* (most of them).", "I do like cats (most of them).", []),
        ("**Robots** are fun. (Engines were loud.)", "Robots are fun. (Engines were loud.)", []),
        ("*No*, see [the docs](https://example.org/a).", "No, see the docs.", []),
    ],
)
def test_directions_are_performed_and_emphasis_is_spoken(text, spoken, gestures):
    assert read(text)[:2] == (spoken, gestures)


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("$12.50, $1, $0.05 or £3k", "twelve dollars and fifty cents, one dollar, five cents or three thousand pounds"),
        ("At 9:00, 9:05 pm or 10am-4pm", "At nine o'clock, nine oh five PM or ten AM to four PM"),
        ("1887 had 1250 visitors", "eighteen eighty-seven had one thousand two hundred and fifty visitors"),
        ("4 May 1901, 2024-03-05", "the fourth of May nineteen oh-one, March fifth, twenty twenty-four"),
        ("5\u201310 minutes", "five to ten minutes"),
        (
            "1.32 m, 1 ft, 5 m/s, -3°C",
            "one point three two metres, one foot, five metres per second, minus three degrees Celsius",
        ),
        (
            "3 \u00d7 4, 3 * 4 * 5, 7 - 2 = 5",
            "three times four, three times four times five, seven minus two equals five",
        ),
        ("under < 12 and > 3", "under twelve and more than three"),
        ("2 1/2 cups, 9/10, the 90s, R2D2", "two and a half cups, nine out of ten, the nineties, R two D two"),
        ("Louis XIV and World War II", "Louis the fourteenth and World War two"),
        ("1. **Wave**\n2. Bow\n\n| a | b |\n|-|-|\n| c | d |\n# End", "one: Wave. two: Bow. a, b. c, d. End"),
        ("    An indented\n    text", "An indented text"),
    ],
)
def test_a_reply_is_read_as_a_person_would(text, spoken):
    assert read(text) == (spoken, [], ())


def test_what_nobody_would_read_aloud_is_dropped_and_reported():
    text = f"<think>{'Hm. ' * 2000}</think>See<break/> https://example.org/{'a' * 80} or www.example.org\n```\nls\n```"
    spoken, _, ignored = read(text)
    assert spoken == "See or www.example.org"
    assert [each[:12] for each in ignored] == ["<think>", "<code>", "<break/>", "https://exam"]


def test_emoji_have_their_gestures_and_a_pause_is_silent():
    assert read("Who knows 🤷🏽\u200d♀️ Bye 👋")[:2] == ("Who knows Bye", ["shrug once", "wave once"])
    lines, ignored = read_lines("Well *pauses* press *pause* now.", INTERPRETER)
    assert [(line.pause, line.words) for line in lines] == [(0, ["Well"]), (0.8, ["press", "pause", "now."])]
    assert not ignored


def test_other_languages_keep_their_digits_and_need_no_spaces():
    assert read_lines("Um 9:00", INTERPRETER, english=False)[0][0].words == ["Um", "9:00"]
    assert read("你好" * 34)[0].replace(" ", "") == "你好" * 34


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([*"0129$£.,:-/%°²½٣ msx<+", "am", "May ", "st", "1887", "9" * 20]), max_size=9).map(
        "".join
    )
)
def test_no_digit_is_left_for_the_voice_to_guess_at(text):
    assert not any(letter.isdecimal() for letter in spelled_out(text))


@pytest.mark.parametrize("order", ["walks forward", "runs away", "turns around", "kicks", "punches", "take 2 steps"])
def test_no_direction_travels_or_strikes(order):
    assert read(f"[{order}] Fine.") == ("Fine.", [], tuple(order.split()))


@pytest.mark.parametrize("text", ["a " * 2502, " " * 50_001, "*nods* " * 51, None])
def test_a_text_past_a_limit_is_refused(text):
    with pytest.raises(PamorError, match=r"limit|must be text"):
        read_lines(text, INTERPRETER)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"*[]()_<>., \n\0\ud800é停", "nods", "no", "there", "I'm"]), max_size=14).map("".join))
def test_no_mark_is_ever_spoken(text):
    for line in read_lines(text, INTERPRETER)[0]:
        assert not set("".join(line.words)) & set("*[]<>_\0\ud800")
        assert set(cue_words(line.words)) <= set(range(len(line.words)))


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("Hello there, I'm here.", {"Hello": "greeting", "I'm": "me", "here.": "here"}),
        ("No, there is no tiny one over there.", {"No,": "no", "tiny": "small", "there.": "there"}),
        ("Of course, yours is huge.", {"course,": "yes", "yours": "you", "huge.": "big"}),
        ("It is on your left, and to my left.", {"your": "you", "left,": "right", "my": "me", "left.": "left"}),
        ("It is not very big, so turn right.", {}),
    ],
)
def test_cues_fall_on_their_words(text, cues):
    words = text.split()
    assert {words[index]: kind for index, kind in cue_words(words).items()} == cues


def test_the_words_of_a_recording_avoid_its_pauses():
    times = word_times(["one", "two,", "three", "four", "five"], babble([0.6, 3.0, 3.9], 4.5))
    assert times[1, 1] < 1.0 and times[2, 0] > 2.4 and times[-1, 1] == pytest.approx(4.2, abs=0.1)


def test_sentences_have_their_moods():
    glad, plain, denied, sad, angry = map(
        sentence_mood,
        (
            "What a wonderful surprise!",
            "The ticket office is on the first floor.",
            "I am not happy about this.",
            "My grandmother passed away, and I am heartbroken.",
            "You broke my camera, you clumsy fool!",
        ),
    )
    assert glad.valence > 0.4 > abs(plain.valence) and max(denied.valence, sad.valence, angry.valence) < -0.25
    assert angry.arousal > sad.arousal + 0.3 and angry.dominance > sad.dominance


def test_a_given_mood_comes_before_the_commanded_and_that_before_the_sentences():
    sad, glad = Mood(-0.75, -0.5, 0.0), Mood(0.75, 0.5, 0.0)
    assert mood_in_force(Mood(), Score(mood=glad)) == glad
    assert mood_in_force(sad, Score(mood=glad)) == mood_in_force(sad, Score()) == sad
    assert mood_in_force(sad, Score(mood=glad, mood_is_given=True)) == glad
