"""A fault in a typed file gets advice that fits it, or else none."""

import pytest

from sabacc_tui.schema import BadFile, Invalid, NameField, TextField, did_you_mean
from sabacc_tui.storage.toml import read_toml


@pytest.mark.parametrize("after", ["", "\nlast = 'fine'\n", "\nanother fault\n"])
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("starting_credits = 3,000", "digits alone"),
        ("Starting Credits = 3 000 000  # rich", "digits alone"),
        ("ante = 03", "the 0 at the start"),
        ("credits = 300 credits", "a number alone"),
        ("shift_on = 1, 2", "a list in [brackets]."),
        ("shift_on = 1,2", "or write a fraction"),
        ('games = "spike", "kessel"', "a list in [brackets]."),
        ("shift_on = [1 2]", "lacks a comma"),
        ("words = 'You'll lose'", "apostrophe"),
        ("words = ['Hello', 'You'll lose']", "apostrophe"),
        ("words = 'The boys' night'", "apostrophe"),
        ("words = “You’ll lose”", "straight quotes"),
        ("words = ‘You’ll lose’", "straight quotes"),
        ('words = "You’ll\xa0lose', "End the text"),
        ("words = 'Hello", "End the text"),
        ('words = "He said "no" twice"', "a quote inside quotes"),
        ('map = "C:\\maps\\den"', "backslash twice"),
        ("words = You'll lose", "Put words in"),
        ("games = [spike, kessel]", "Put words in"),
        ("game = denon, spike", "a list as"),
        ("accent = #ff8800", "Put a colour in"),
        ("field = yes", "true or false"),
        ("ante\xa0= 3", "no-break space"),
        ("ante: 3", "in place of the colon"),
        ("ante =", "Give it a value"),
        ("ante = 3,", "the mark at the end"),
        ("ante = 3;", "the mark at the end"),
        ("ante = 3 // low", "comment with #"),
        ("```toml", "Delete this line"),
        ("[rules", "End a heading"),
        ("[[goals]", "End a heading"),
        ("first = 2", "given twice"),
        ("goal = {least = 1, least = 2}", "given twice"),
        ("ante = 3 crowd = 9", ""),
        ('name = "Zoë’s den" ?', ""),
        ("Our house rules", ""),
        ("ante = 3 + 3", ""),
    ],
)
def test_a_line_that_is_not_toml(tmp_path, line, advice, after):
    (file := tmp_path / "typed.toml").write_text(f"first = 1\n{line}{after}", "utf-8")
    with pytest.raises(BadFile, match="at line 2, ") as refusal:
        read_toml(file)
    given = str(refusal.value).rpartition("`.")[2]
    assert advice in given and bool(given) == bool(advice)


@pytest.mark.parametrize(
    ("field", "value", "ending"),
    [
        (TextField(), " ", "is blank. Write something between the quotes."),
        (TextField(), 7, "must be some text in quotes."),
        (NameField(), 1138, "Put it in quotes."),
    ],
)
def test_a_value_of_the_wrong_kind(field, value, ending):
    with pytest.raises(Invalid) as refusal:
        field.read(value, "it")
    assert refusal.value.faults[0].endswith(ending)


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_a_long_text_that_is_never_closed(tmp_path, quotes):
    (file := tmp_path / "typed.toml").write_text(f"rows = {quotes}\n1..2\nname = Den\n")
    with pytest.raises(BadFile, match="above lacks its closing quotes"):
        read_toml(file)


def test_a_letter_or_two_suggest_nothing():
    assert [did_you_mean(word, ["max_turns"]) for word in ("x", "ur", "turn")] == ["", "", " Did you mean max_turns?"]
