"""The screens away from the table, at the smallest size and by taps alone."""

import re
from contextlib import asynccontextmanager

import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.night import TableOptions
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.server.app import RemoteApp
from sabacc_tui.server.screens.leaders import Leaders
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.base import SMALLEST, Item, nothing
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.curtain import Curtain
from tests.helpers import plan, saved_night
from tests.ssh.books import opened
from tests.ui.driving import Player, playing


async def tap(player, *labels):
    for label in labels:
        await player.click(label)


async def read_down(player):
    """All that paging to the end shows."""
    pages = [player.text]
    while "pgdn" in player.text and pages[-2:-1] != pages[-1:]:
        await player.click("pgdn")
        pages.append(player.text)
    return "\n".join(pages)


async def step(player, label, arrow="▸"):
    """A thumb that lands just under a row's arrow."""
    y, line = next((y, line) for y, line in enumerate(player.text.splitlines()) if label in line and "◂" in line)
    await player.pilot.click(offset=(line.rindex(arrow), y + 1))
    await player.rest()


@asynccontextmanager
async def in_the_lobby(home):
    async with opened(home / "server") as (registry, _):
        app = RemoteApp(Visitor("key-1", "Han", Profile.local(), key="key-1"), Terminal(), registry)
        async with app.run_test(size=SMALLEST) as pilot:
            await Player(pilot).rest()
            yield Player(pilot), registry
    assert not app.crash


async def test_every_page_of_the_menu_has_a_way_back():
    async with playing(size=SMALLEST) as player:
        for page in ("New game", "Saved games", "Statistics", "House rules", "Learn to play"):
            await tap(player, page)
            assert len(player.app.screen_stack) == 3
            await tap(player, "Back")
        await tap(player, "Settings")
        await step(player, "Odds")
        await tap(player, "Done")
        assert not player.app.settings.odds and "Quit" in player.text


async def test_a_new_game_is_set_up_and_its_whole_note_can_be_read():
    async with playing(size=SMALLEST) as player:
        await tap(player, "New game")
        await step(player, "Seats", "◂")
        assert "Bombing" not in player.text
        await tap(player, "more ▼")
        assert "Bombing" in player.text
        await tap(player, "Sit down")
        assert len(player.night.players) == 4


async def test_the_last_house_rule_is_reached_changed_and_saved():
    async with playing(size=SMALLEST) as player:
        await tap(player, "House rules")
        await read_down(player)
        await step(player, "Brawl stake")
        await tap(player, "Save")
        assert flattened(Profile.local().rules())["brawl_stake"] > HouseRules().brawl_stake
        assert "House rules saved" in player.text and "Quit" in player.text


async def test_every_save_is_reached_and_a_notice_hides_no_button(saves):
    for _ in range(10):
        saved_night(saves, moves=1).slot.release()
    async with playing(size=SMALLEST) as player:
        await tap(player, "Saved games")
        assert set(re.findall(r"Night (\d+) ", await read_down(player))) == set(map(str, range(1, 11)))
        await tap(player, "Night 1 ", "Look back")
        assert "no finished hand" in player.text
        await tap(player, "Delete", "Delete it")
        assert {entry.name for entry in saves.entries()} == {f"Night {number}" for number in range(2, 11)}


@pytest.mark.parametrize(
    ("keys", "why"), [(["backspace"], "needs a name"), (["end", "backspace", "1"], "Another save")]
)
async def test_a_refused_name_stays_in_its_box_with_the_reason_and_no_path(saves, keys, why):
    for _ in range(2):
        saved_night(saves, moves=1).slot.release()
    async with playing(size=SMALLEST) as player:
        await tap(player, "Saved games", "Rename")
        box = player.screen
        await player.press(*keys)
        await tap(player, "Rename")
        assert player.screen is box and why in player.text
        assert "/" not in player.text and ".toml" not in player.text
        await player.press("x")
        await tap(player, "Rename")
        assert saves.find(box.line.words) and player.screen is not box


async def test_help_is_read_to_the_end_with_its_pictures_whole():
    async with playing(size=SMALLEST) as player:
        await tap(player, "Learn to play", "pgdn", "Read the rules", "▸ Sabacc")
        assert "and a 3)." in await read_down(player)
        await tap(player, "Next tab")
        page = await read_down(player)
        assert all(words in page for words in ("Idiot", "Sabers", "Staves", "15 + 8", "-17."))


async def test_a_long_dialog_pages_through_its_words_and_then_its_items():
    async with playing(size=SMALLEST) as player:
        words = "\n".join(f"line {number}" for number in range(20))
        player.app.ask("Long", words, [Item(f"item {number}", nothing) for number in range(20)])
        await player.rest()
        assert len(set(re.findall(r"(?:line|item) \d+", await read_down(player)))) == 40


async def test_a_menu_keeps_every_item_as_the_window_widens_and_narrows():
    async with playing(size=(80, 24)) as player:
        for size, rows in ((SMALLEST, 20), ((80, 24), 10), ((79, 24), 20)):
            await player.resize(*size)
            await player.until(lambda rows=rows: player.screen.menu.size.height == rows)
            await player.rest()
            assert len(player.screen.menu.in_view) == 10 and "Quit" in player.text


async def test_whos_who_the_curtain_and_the_nights_end():
    async with playing(plan(call_turn=1), SMALLEST) as player:
        await player.finish_hand()
        await tap(player, "≡", "Who's who")
        page = await read_down(player)
        assert all(name in page for name in PATRONS)
        await tap(player, "Back")
        player.app.push_screen(Curtain("Lando Calrissian"))
        await player.rest()
        await tap(player, "I am Lando Calrissian", "≡", "End Night", "End Night")
        await player.until(lambda: "Final standings" in player.text)
        await player.rest()
        assert "Credits through the night" in await read_down(player)
        await tap(player, "Leave")
        assert "New game" in player.text


async def test_the_lobby_leads_everywhere_and_back(home):
    async with in_the_lobby(home) as (player, registry):
        for number in range(7):
            registry.open_table(plan(name=f"Host{number}"), TableOptions(f"key-{number + 2}"))
        await player.rest()
        assert len(set(re.findall(r"Host\d's", await read_down(player)))) == 7
        lobby = player.screen
        for way in ("This table's rules", "Leaderboard", "Your name", "Ways in", "How to play"):
            await tap(player, "More", way)
            assert player.screen is not lobby
            await tap(player, "Back")
        await tap(player, "Play alone", "Back to the lobby", "By code", "Find it")
        assert "No table has that code" in player.text
        await tap(player, "Cancel")
        assert player.screen is lobby
        board = player.app.registry.leaderboard
        for number in range(1, 31):
            board.add(f"p{number}", f"P{number}", 1_000_000 - 10_000 * number, {})
        player.app.push_screen(Leaders(board, "nobody"))
        await player.rest()
        await player.click("Stacks won")
        await player.rest()
        assert len(set(re.findall(r"P\d+", await read_down(player)))) == 30


async def test_a_table_is_opened_talked_at_and_left(home):
    async with in_the_lobby(home) as (player, registry):
        await tap(player, "Open a table")
        assert "Your name" in player.text and "▸ Game" in player.text
        await tap(player, "pgdn")
        await step(player, "Coach")
        await tap(player, "Open it", "Chat")
        assert not registry.tables[0].room.coach
        await player.press(*"hi")
        await tap(player, "Send")
        await player.until(lambda: "Han: hi" in player.text)
        await tap(player, "≡", "pgdn", "Leave the table", "Leave")
        assert not registry.tables
