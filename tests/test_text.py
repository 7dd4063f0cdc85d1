import pytest

from sabacc_tui.text import clean, listed, percent


@pytest.mark.parametrize(
    ("typed", "shown"),
    [(" a\n\tb ", "a b"), ("\x1b[2Ja", "[2Ja"), ("[/", "[/"), ("a\u202eb\udcff", "ab"), ("漢" * 99, "漢" * 40)],
    ids=ascii,
)
def test_a_name_becomes_one_short_harmless_line(typed, shown):
    assert clean(typed) == shown


def test_a_maybe_is_never_shown_as_never_or_always():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_lists_read_as_english():
    assert [listed(words) for words in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
