import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.table.opening import NightPlan
from tests.ui.driving import playing


@pytest.mark.parametrize("game", GAMES)
async def test_a_table_survives_any_small_window_and_comes_back_as_it_was(game):
    async with playing(NightPlan(game, "Ana", 5, "novice", HouseRules(), "small")) as player:
        await player.until(lambda: player.view.waiting_for == (1,))
        await player.rest()
        before = player.text
        for size in ((38, 15), (36, 30), (1, 1), (90, 3), (44, 24)):
            await player.resize(*size)
            assert player.screen.cramped.display
        assert "Sabacc needs 45×24" in player.text
        await player.resize(80, 24)
        await player.rest()
        assert player.text == before


@pytest.mark.parametrize("game", GAMES)
async def test_each_page_of_help_survives_a_large_window_becoming_tiny(game):
    async with playing(size=(120, 40)) as player:
        player.app.show_help(game)
        await player.rest()
        for title in player.screen.titles:
            player.screen.show(title)
            await player.resize(9, 5)
            await player.resize(120, 40)
            await player.until(lambda title=title: f"─ {title} ─" in player.text)


@pytest.mark.parametrize("game", GAMES)
async def test_no_layout_has_the_classes_of_another_size(game, monkeypatch):
    async with playing(NightPlan(game, "Ana", 5, "novice", HouseRules(), "small"), size=(120, 40)) as player:
        table, seen = player.screen, set()
        reflow = table._compositor.reflow

        def spy(screen, size):
            seen.add((size.width, *sorted(screen.classes & {"-narrow", "-usual", "-wide", "-short", "-tall"})))
            return reflow(screen, size)

        monkeypatch.setattr(table._compositor, "reflow", spy)
        await player.resize(45, 24)
        await player.press("question_mark")
        await player.resize(120, 40)
        await player.press("escape")
        assert seen == {(45, "-narrow", "-short"), (120, "-tall", "-wide")}
