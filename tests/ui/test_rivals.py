from dataclasses import replace

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.rivals import Counts, Rival
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.statistics import ScoreChange
from sabacc_tui.table import books
from sabacc_tui.table.opening import new_table, open_new, open_saved
from sabacc_tui.ui.play.rival_file import RivalFile
from tests.helpers import advance, finish_hand, plan
from tests.ui.driving import playing

FIRST, SECOND = (player.name for player in new_table(plan()).night.players[1:])
KNOWN = Rival(Counts(won=150, lost=27, hands=40, betting=40, folded=10, bet=8, bluffed=1), ("Sabacc: bet 24 on +9",))


@pytest.fixture
def known():
    gain = ScoreChange("old", 1, "Night", "sabacc", False, 123, {}, {SECOND: KNOWN})
    Profile.local().count([gain])


@pytest.mark.parametrize("game", GAMES)
async def test_a_key_opens_the_files_in_every_game(game):
    async with playing(replace(plan(crowd=8), game=game, bots="novice")) as player:
        name = player.night.players[1].name
        await player.press("i")
        assert f"{name} is here" in player.text and "Nothing yet." in player.text
        await player.press("escape")
        assert not isinstance(player.screen, RivalFile)


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.mixes])
async def test_a_patron_greets_you_and_a_click_on_their_plate_opens_their_file(known, game, size):
    async with playing(replace(plan(), game=game, bots="novice"), size) as player:
        await player.until(lambda: "123" in player.text)
        await player.rest()
        y, line = next((y, line) for y, line in enumerate(player.text.splitlines()) if SECOND in line)
        await player.pilot.click(offset=(line.index(SECOND), y))
        await player.rest()
        assert all(words in player.text for words in (f"{SECOND} is here", "You are up", "25%", "10 of 40", "24 on +9"))


async def test_a_greeting_is_not_repeated_after_a_resume(known, saves):
    async with playing(plan()) as player:
        await player.until(lambda: "123" in player.text)
        await player.press("k" if any(key.key == "k" and not key.refusal for key in player.screen.offered()) else "e")
    async with playing(open_saved(saves, saves.latest().file)) as player:
        await player.until(lambda: player.screen.model._greeted)
        await player.rest()
        assert not any("123" in line.text for line in player.screen.model.lines)


async def test_whos_who_leads_to_the_files_and_the_arrows_turn_them(known):
    async with playing(plan(), (120, 40)) as player:
        await player.press("escape")
        await player.choose("Who's who")
        await player.click(SECOND)
        assert "10 of 40" in player.text
        await player.press("left")
        assert f"{FIRST} is here" in player.text and "10 of 40" not in player.text


async def test_a_damaged_file_is_named_and_play_goes_on(known):
    Profile.local().statistics.spare.unlink()
    Profile.local().statistics.file.write_text("nights = [")
    async with playing(plan(), (120, 40)) as player:
        await player.press("i")
        assert "statistics.toml" in "".join(player.text.split())


@pytest.mark.parametrize("newcomers", [False, True])
async def test_a_broke_bots_seat_is_empty_or_taken(saves, newcomers):
    opened = open_new(saves, replace(plan(brawls="never"), newcomers=newcomers))
    (table := opened.table).advance()
    table.night = books.with_player(finish_hand(table).night, replace(table.night.players[1], credits=0))
    table._end_if_decided()
    advance(table)
    async with playing(opened) as player:
        assert ("empty seat" in player.text) != newcomers
        player.screen.show_tab("Pots")
        await player.rest()
        assert ("a buy-in of 300, after hand 1." in player.text) == newcomers


async def test_new_game_offers_newcomers_except_in_a_knockout():
    async with playing() as player:
        await player.choose("New game")
        form = player.screen
        form.values["newcomers"] = True
        assert form.rows["newcomers"].display and form.form.plan().newcomers
        form.values["length"] = -1
        form.edited("length")
        assert not form.rows["newcomers"].display
