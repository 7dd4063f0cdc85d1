from dataclasses import replace

import pytest
from rich.color import ColorType

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.night import TableOptions
from sabacc_tui.server.app import RemoteApp
from sabacc_tui.server.limits import Limits
from sabacc_tui.server.people import People
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.server.upgrade import open_books
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.themes import read_themes
from sabacc_tui.ui.paint.terminal import Terminal
from tests.helpers import dealt, plan
from tests.ui.driving import Player, make_app, playing


async def tour(player):
    """Stops at each tab, the help, the menu and the end of a hand."""
    for key in ("2", "3", "4", "1", "question_mark", "escape", "escape", "escape", "f"):
        await player.press(key)
        yield


def add_theme(name, text):
    folder = Profile.local().themes_folder
    folder.mkdir(parents=True)
    (folder / f"{name}.toml").write_text(text)


@pytest.mark.parametrize(("name", "shown"), [("[/", "[/"), ("千年隼号的船长" * 3, "千年")])
async def test_an_odd_name_is_shown_as_typed_and_breaks_no_line(name, shown):
    async with playing(plan(seats=8, name=name, call_turn=1)) as player:
        assert shown in player.text
        async for _ in tour(player):
            assert {strip.cell_length for strip in player.strips} == {80}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_screen_is_the_same_when_hidden_cards_are_redealt(size):
    async def seen(*others):
        tabs = []
        async with playing(dealt("11-coins 10-flasks", *others), size) as player:
            for key in "2341":
                await player.press(key)
                tabs.append([list(strip) for strip in player.strips])
        return tabs

    assert await seen("5-coins 6-flasks", "idiot 2-coins") == await seen("9-staves balance", "8-sabers 7-sabers")


async def test_the_ascii_setting_gives_only_ascii():
    async with playing(plan(name="Zoë 千年", call_turn=1), (120, 40), ascii=True) as player:
        async for _ in tour(player):
            assert {letter for letter in player.text if not letter.isascii()} == set()


@pytest.mark.parametrize(
    ("environment", "allowed"),
    [({"NO_COLOR": "1"}, {ColorType.DEFAULT}), ({"TERM": "linux"}, {ColorType.DEFAULT, ColorType.STANDARD})],
    ids=["no colour", "sixteen"],
)
async def test_a_terminal_gets_no_colours_that_it_cannot_show(environment, allowed):
    async with playing(plan(call_turn=1), terminal=Terminal.described_by(environment)) as player:
        async for _ in tour(player):
            assert {colour.type for colour in player.colours} <= allowed


async def test_every_theme_and_a_players_own_colours_the_table():
    add_theme("mine", 'background = "#010203"')
    themes, faults = read_themes(Profile.local().themes_folder)
    assert "mine" in themes and len(themes) > 4 and not faults
    async with playing(plan()) as player:
        for name, theme in themes.items():
            player.app.change_settings(theme=name)
            await player.press("1")
            assert theme.colours["background"] in {colour.get_truecolor().hex for colour in player.colours}


async def test_a_faulty_theme_is_named_and_left_out():
    add_theme("broken", 'felt = "greenish"')
    async with playing(theme="broken") as player:
        assert "Left out" in player.text and "greenish" in player.text
        await player.press("enter")
        assert "New game" in player.text


@pytest.mark.parametrize(
    ("size", "keys", "theme"),
    [
        ((80, 24), "", "cantina"),
        ((120, 40), "", "cantina"),
        ((80, 24), "2", "twin-suns"),
        ((80, 24), "b", "high-contrast"),
    ],
    ids=["table", "large", "hand", "bet"],
)
def test_the_table_looks_as_it_did(snap_compare, size, keys, theme):
    async def arrive(pilot):
        player = Player(pilot)
        await player.rest()
        await player.press(*keys)

    hand = dealt("idiot 2-coins", "5-coins 6-flasks", "7-coins 9-flasks", "3-staves star", shift_on=(1, 2))
    assert snap_compare(make_app(hand, theme=theme), terminal_size=size, run_before=arrive)


@pytest.mark.parametrize(
    ("game", "keys", "size"),
    [
        ("denon", [], (80, 24)),
        ("denon", ["enter", "enter"], (120, 40)),
        ("spike", [], (80, 24)),
        ("kessel", [], (80, 24)),
        ("brawl", ["enter"], (80, 24)),
        (None, [], (80, 24)),
        (None, ["down", "enter"], (80, 24)),
    ],
    ids=["denon", "denon-outcome", "spike", "kessel", "brawl", "menu", "new-game"],
)
def test_the_other_screens_look_as_they_did(snap_compare, game, keys, size):
    async def arrive(pilot):
        player = Player(pilot)
        await player.rest()
        await player.press(*keys)

    assert snap_compare(make_app(game and replace(plan(seats=4), game=game)), terminal_size=size, run_before=arrive)


def test_the_lobby_looks_as_it_did(snap_compare, home):
    home.mkdir()
    database, _ = open_books(home)
    floor = TableRegistry(home / "tables", HouseRules(), database, People(database, home / "players", Limits()))
    app = RemoteApp(Visitor("key-1", "Han", Profile.local(), key="key-1"), Terminal(), floor)

    async def arrive(pilot):
        floor.open_table(plan(name="Leia"), TableOptions("key-2"))
        await Player(pilot).rest()

    assert snap_compare(app, terminal_size=(80, 24), run_before=arrive)
    database.close()
