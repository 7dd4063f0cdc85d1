"""What a typed answer means, and how words are read aloud."""

import pytest

from sabacc_tui.description.asking import Ask, Choice, picking
from sabacc_tui.description.speech import spoken
from sabacc_tui.engine.steps import Illegal

ASK = Ask(
    "Your move.",
    [
        Choice("check", "check", "There is a bet to answer."),
        Choice("fold", "fold"),
        Choice("see 1,260", "see"),
        Choice("raise", Ask("How much?", read=int)),
        Choice("swap -7", "minus"),
        Choice("swap +7", "plus"),
    ],
    strict=True,
)


def test_only_what_is_allowed_is_numbered():
    assert spoken(str(ASK)) == "Your move. 1 fold, 2 see 1,260, 3 raise, 4 swap minus 7, 5 swap plus 7."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(typed, "fold") for typed in ("1", "1.", "f", "FOLD", "Fold!")],
        *[(typed, "see") for typed in ("se", "see 1260", "see 1,260")],
        *[(typed, 9) for typed in ("raise 9", "r 9", "3 9")],
        *[(typed, "minus") for typed in ("swap -7", "sw minus", "swap minus 7")],
        ("swap +7", "plus"),
    ],
)
def test_a_choice_is_its_number_or_its_words_cut_short(typed, meant):
    assert ASK.answer(typed) == meant


@pytest.mark.parametrize(
    "typed", ["0", "6", "s", "swap 7", "see 1", "see 12", "minus", "fold it all", "1 2", "?", "fold?", "٣", "c"]
)
def test_nothing_else_is_a_choice(typed):
    with pytest.raises(
        Illegal,
        match={"c": "bet to answer", "s": "see 1,260; or swap", "swap 7": "swap -7; or swap"}.get(typed, "choice"),
    ):
        ASK.answer(typed)


def test_a_number_in_a_detail_or_one_card_of_several_chooses_nothing():
    ask = Ask(
        "",
        [
            Choice("attack Vex", 1, detail="for 4 points"),
            Choice("keep -8 and +8", 2, whole=True),
            Choice("15 seconds", 3),
        ],
    )
    assert str(ask) == " 1 attack Vex, for 4 points; 2 keep -8 and +8; 3 15 seconds."
    assert [ask.answer(typed) for typed in ("keep", "keep -8 and +8", "15")] == [2, 2, 3]
    for typed in ("attack 4", "keep -8", "keep 8"):
        with pytest.raises(Illegal):
            ask.answer(typed)


def test_several_things_are_picked_by_number():
    ask = picking("Which?", "abc", list)
    assert ask.answer("3, 1 and 3") == [2, 0]
    for typed in ("4", "0", "a", "and"):
        with pytest.raises(Illegal):
            ask.answer(typed)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("the Queen (-2), +23 or -23", "the Queen (minus 2), plus 23 or minus 23"),
        ("★ +5▲ 0◆ · 2+● <1%", "plus 5 triangles, sylop, 2 or more circles under 1%"),
        ("R2-D2 and C-3PO, a bomb-out", "R2-D2 and C-3PO, a bomb-out"),
    ],
)
def test_signs_and_marks_are_words(written, said):
    assert spoken(written) == said
