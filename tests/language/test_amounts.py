import pytest

from voicecaller.language.amounts import amount_in


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("2.5", 2.5),
        ("2,5", 2.5),
        ("1,000", 1000),
        ("two point five", 2.5),
        ("three and a half", 3.5),
        ("7½", 7.5),
        ("half a minute", 30),
        ("a minute", 60),
        ("a minute and a half", 90),
        ("twenty one", 21),
        ("a hundred and ten", 110),
        ("two thousand five hundred", 2500),
        ("a couple of", 2),
        ("zero", 0),
        ("three seventeen", None),
        ("ten five", None),
        ("loads", None),
    ],
)
def test_an_amount_is_read_whole_or_not_at_all(text, amount):
    assert amount_in(text) == amount
