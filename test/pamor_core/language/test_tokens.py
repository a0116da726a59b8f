import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.language.amounts import Unit, amounts_in
from pamor_core.language.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Uh, walk two and a half metres; wave!", "walk 2.5 metres then wave"),
        ("Walk 2,5m. Turn -22.5°", "walk 2.5 m , turn -22.5 degrees"),
        ("one eighty, a hundred and twenty, forty-five", "180 , 120 , 45"),
        ("1,000 or 1½ or 3/4 or .5", "1000 or 1.5 or 0.75 or 0.5"),
        ("a metre and a half", "1.5 metre"),
        ("let 's see the other one um for a second", "lets see the other one for a second"),
        ("go 5 mm", "go 5 mm"),
        ("hmm", "hmm"),
    ],
)
def test_numbers_are_kept_and_hesitations_dropped(text, tokens):
    assert tokenise(text) == tokens


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(-99_999, 99_999), st.sampled_from(["walk {} m", "walk {}m, please", "(walk: {} metres)"]))
def test_a_distance_comes_through_whole(centimetres, form):
    (amount,) = amounts_in(tokenise(form.format(centimetres / 100)))
    assert (amount.value, amount.unit) == (centimetres / 100, Unit.METRES)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=30) | st.text("0123456789/.,-½ ²m", max_size=12))
def test_any_text_is_tokenised(text):
    tokens = tokenise(text)
    amounts_in(tokens)
    assert tokens == " ".join(tokens.split())
