"""What the screens say holds under any house rules, theme and card back."""

from dataclasses import replace

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.games.kessel.rules.cards import Deck
from sabacc_tui.games.kessel.ui.cards import _BACKS
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.server.listing import rules_in_brief
from sabacc_tui.storage.themes import Theme, read_themes
from sabacc_tui.table.opening import NightPlan, new_table
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.layout import ui_of
from tests.helpers import dealt, play
from tests.ui.driving import playing

THEMES, _ = read_themes(None)


def first_page(game, **rules):
    return str(next(iter(ui_of(game).help_pages(house_rules(rules)).values())))


@pytest.mark.parametrize("game", ["sabacc", "spike"])
@pytest.mark.parametrize(("extra", "ante", "raised"), [(0, "3", "6"), (9, "3+9", "6+9")])
async def test_the_ante_on_show_is_all_that_is_taken(game, extra, ante, raised):
    rules = {f"{game}_ante": extra, "call_turn": 1, "brawls": "never"}
    assert GAMES[game].summary(house_rules(rules))[0] == f"300 credits, ante {ante}"
    assert ("9 into the Sabacc pot" in first_page(game, **rules)) == bool(extra)
    async with playing(NightPlan(game, "Kira", 2, "regular", house_rules(rules), "ante")) as player:
        assert player.view.stack == 300 - 3 - extra
        assert player.text.splitlines()[0].rstrip().endswith(f"Ante {ante}")
        told = "The ante is 3, plus 9 for the Sabacc pot." if extra else "The ante is 3."
        assert any(line.text.endswith(told) for line in player.screen.model.lines)
        await player.finish_hand()
        assert f"New Hand, ante {ante} " in player.text and f"Raise the ante to {raised} " in player.text


@pytest.mark.parametrize(
    ("game", "knockout", "stake"),
    [("sabacc", False, "ante 12"), ("spike", True, "ante 12+3"), ("kessel", True, "buy-in 120")],
)
def test_a_night_under_way_is_summed_up_at_its_present_stakes(game, knockout, stake):
    table = new_table(NightPlan(game, "Kira", 3, "regular", house_rules({}), "stakes", knockout=knockout))
    frame = table.frame(None)
    assert rules_in_brief(replace(frame, night=replace(frame.night, ante=12)))[0] == f"300 credits, {stake}"


@pytest.mark.parametrize("theme", THEMES)
def test_blood_is_red_under_any_card_back(theme):
    palette = Palette(Theme(theme, {**THEMES[theme].colours, "card_back": "#17707a"}), Terminal())
    red, green, blue = palette.style(("text", _BACKS[Deck.BLOOD])).bgcolor.get_truecolor()
    assert red > 1.5 * max(green, blue)


def test_the_help_promises_no_shift_or_token_that_the_rules_leave_out():
    assert "chance of a shift" in first_page("sabacc") and "chance of a shift" not in first_page("sabacc", shift_on=())
    assert "token" in first_page("kessel") and "token" not in first_page("kessel", kessel_tokens=0)
    assert "The field" not in ui_of("sabacc").help_pages(house_rules({"call_penalty": True}))
    assert "about once a turn" in first_page("sabacc", shift_die=2, shift_timing="any-time")


async def test_the_last_turn_says_so_and_the_pots_tab_has_all_that_feeds_the_sabacc_pot():
    hand = dealt("5-coins 6-coins", "1-coins 2-coins", max_turns=1, call_penalty=True, sabacc_ante=6)
    async with playing(play(hand, "1 check, 2 check")) as player:
        assert "The hand ends this turn, called or not. A lost call costs 3." in player.text
        await player.press("3")
        assert "lost call adds" in player.text and "Each seat adds 6 a hand." in player.text


async def test_four_cards_are_never_ticked_off_as_an_array():
    hand = play(dealt("idiot 2-coins 3-coins", "1-coins 4-coins 5-coins"), "1 check, 2 check")
    async with playing(hand) as player:
        assert "[x]3" in player.text
    async with playing(play(hand, "1 draw, deal 1 9-coins, 2 stand")) as player:
        assert "[x]" not in player.text


async def test_a_hand_that_is_won_by_folds_has_a_winner():
    async with playing(
        play(dealt("ace-coins 8-coins", "1-coins 2-coins"), "1 check, 2 bet 3"), size=(120, 40)
    ) as player:
        await player.press("f")
        assert player.screen.board.table.showdown.title.text == f"{player.view.setup.names[2]} wins"
