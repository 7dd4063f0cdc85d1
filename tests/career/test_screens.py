from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from sabacc_tui.career.file import read_career
from sabacc_tui.career.run import End
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.career import page
from sabacc_tui.ui.career.help import help_pages
from sabacc_tui.ui.career.map import CareerMap
from sabacc_tui.ui.career.report import Report
from sabacc_tui.ui.career.story import Story, highlights
from sabacc_tui.ui.career.table import GOALS_KEY, VisitScreen
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.career.playing import (
    DIVE,
    DOCKS,
    KESSEL,
    OUTPOST,
    ROAD,
    SMALLEST,
    keep,
    visited,
    with_markers,
    write_cantina,
)
from tests.helpers import advance
from tests.ui.driving import playing

SIZES = [(45, 24), (80, 24), (120, 40)]


@pytest.fixture(autouse=True)
def deliberate(monkeypatch):
    monkeypatch.setattr(page, "TOO_SOON", 0)


@asynccontextmanager
async def career(size=(80, 24), seed=None, **options):
    async with playing(size=size, **options) as player:
        player.app.show_career(seed)
        await player.rest()
        yield player


def on_disk():
    return read_career(Profile.local().career_file)


async def test_it_is_first_in_the_menu_and_a_doubled_key_buys_no_seat(monkeypatch):
    monkeypatch.setattr(page, "TOO_SOON", 60)
    async with playing() as player:
        await player.press("enter", "enter")
        assert isinstance(player.screen, CareerMap)
        assert "Beat 5 champions" in player.text


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("terminal", [Terminal(), Terminal("none", Glyphs.ASCII)])
async def test_the_map_shows_each_cantina_whole(size, terminal):
    keep(with_markers(5))
    async with career(size, terminal=terminal) as player:
        for cantina in reversed(ROAD):
            words = " ".join(player.text.split())
            for wanted in (cantina.name, cantina.about, cantina.champion.name, *(goal.words for goal in cantina.goals)):
                assert wanted in words
            assert "…" not in words
            await player.press("left")


async def test_a_whole_visit_by_taps_on_a_phone():
    write_cantina(SMALLEST.replace("denon", "sabacc") + 'look.felt = "#123456"\nrules.brawls = "never"')
    async with career((45, 24), seed="taps") as player:
        await player.click("Sit down for 30")
        assert player.app.palette.theme.colours["felt"] == "#123456"
        assert "Level with Odo · last hand" in player.text
        await player.finish_hand(mouse=True)
        await player.click("See how it went")
        assert isinstance(player.screen, Report)
        assert player.app.palette.theme == player.app.themes["cantina"]
        await player.click("To the map")
        assert f"{on_disk().run.bankroll} credits" in player.text
        assert len(on_disk().run.stops) == 1


async def test_a_locked_cantina_says_why_and_a_visit_is_resumed_and_cashed_out():
    async with career(seed="out") as player:
        await player.press("right", "enter")
        assert "Win Pell's marker first" in player.text
        await player.press("left", "enter")
        assert "A word from the barkeep" in player.text
        view = player.view
    async with career() as player:
        assert isinstance(player.screen, VisitScreen)
        assert player.view == view
        await player.finish_hand()
        await player.press("q")
        await player.choose("Cash out")
        await player.until(lambda: isinstance(player.screen, Report))
        await player.rest()
        assert "You leave before the end." in player.text
        assert not on_disk().run.markers


async def test_borrowing_and_retiring_lead_to_the_story_and_a_new_run():
    keep(visited(with_markers(2, OUTPOST.buy_in), OUTPOST, 0, ahead=False))
    async with career() as player:
        await player.press("enter", "enter")
        assert f"You owe {OUTPOST.buy_in * 3 // 2} after 3 more visits." in player.text
        await player.press("escape")
        await player.choose("Retire from this run")
        await player.choose("Retire")
        assert isinstance(player.screen, Story)
        await player.press("enter")
        assert (on_disk().run.stops, on_disk().shelf.runs) == ((), 1)


@pytest.mark.parametrize("size", SIZES)
async def test_the_longest_story_fits_one_screen(size):
    run = with_markers(5)
    while not run.end:
        run = visited(run, DOCKS if len(run.stops) < 9 else ROAD[-1], counts={"best_pot": 1200})
    async with career(size) as player:
        for end in End:
            keep(replace(run, end=end))
            player.app.show_career()
            await player.rest()
            assert not player.screen.scroller.show_vertical_scrollbar, player.text


@pytest.mark.parametrize("size", SIZES)
async def test_a_report_says_what_won_a_trophy_and_a_broke_champion_does_not_gloat(size):
    keep(visited(with_markers(0), DIVE, 0, ahead=False, champion_credits=0, counts={"won": 3}))
    async with career(size) as player:
        player.app.start_over(Report(player.screen.ways, DIVE, False))
        await player.rest()
        assert "● Win 3 hands: Tin Cup" in player.text
        assert "It wasn't my night" in player.text


async def test_a_report_names_the_tie_break():
    keep(visited(with_markers(3), KESSEL, 330, ahead=False, champion_credits=330))
    async with career() as player:
        player.app.start_over(Report(player.screen.ways, KESSEL, False))
        await player.rest()
        assert "Level with Tessik on credits, and not ahead on rounds won." in player.text


def test_the_story_names_the_loan_and_nothing_that_was_not_won():
    assert highlights(replace(with_markers(1), borrowed=120, debt=15)) == "You won 1 marker. You borrowed 120."


def test_the_championships_help_gives_the_buy_in_that_its_kessel_has():
    blocks = help_pages(ROAD, ROAD[-1])["This cantina"]
    assert "300" in blocks[blocks.index("# Kessel Sabacc") + 2]


async def test_a_card_back_that_was_won_goes_to_every_table():
    keep(with_markers(0), Shelf(backs=("dive",)))
    async with career() as player:
        await player.press("t", "b")
        assert (player.app.palette.theme.colours["card_back"], player.app.palette.theme.mark) == (DIVE.card_back, "○")
        assert DIVE.card_back in Profile.local().settings_file.read_text()
        await player.press("b")
        assert "back_" not in Profile.local().settings_file.read_text()


async def test_a_damaged_file_is_kept_and_the_move_before_is_offered():
    keep(with_markers(1))
    keep(with_markers(2))
    file = Profile.local().career_file
    file.write_text(cut := file.read_text()[:200])
    async with career() as player:
        await player.choose("Go on from one move earlier")
        assert (on_disk().run.markers, file.with_name("career.damaged-1.toml").read_text()) == (["dive"], cut)
        assert isinstance(player.screen, CareerMap)


@pytest.mark.parametrize("place", range(4))
async def test_the_key_for_the_goals_is_no_move_in_any_game(place):
    keep(with_markers(place))
    async with career() as player:
        await player.press("enter")
        assert [key.key for key in player.screen.offered()].count(GOALS_KEY) == 1
        await player.press(GOALS_KEY)
        assert ROAD[place].goals[0].words in player.text


async def test_a_side_goal_has_its_moment_as_it_is_met():
    write_cantina(SMALLEST + 'goals = { trophy = "Beer Mat", words = "Play a hand", tally = "hands", pays = 9 }')
    async with career(seed="mat") as player:
        await player.press("enter")
        before = player.night
        while not player.table.night.settled:
            advance(player.table)
        timing = await player.screen._prepare_for(player.table.frame("p1"))
        assert [(moment.words, moment.pours) for moment in timing.moments] == [("Beer Mat: Play a hand.", 9)]
        assert not list(player.screen.stakes.moments(before, before))
