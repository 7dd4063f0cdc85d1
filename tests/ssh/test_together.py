"""People at one table, each through a real client."""

import asyncio
import re
import sys
from dataclasses import replace

import pytest

from sabacc_tui.games.sabacc.rules.cards import DECK
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.model.night import Grudge
from sabacc_tui.storage.saves import Save
from sabacc_tui.storage.settings import SPEEDS, read_settings
from sabacc_tui.table import turn_clock
from sabacc_tui.ui.play import guard
from tests.ssh.client import HOST, new_key, until

STEPS_TO = {"sabacc": 0, "denon": 1, "kessel": 3, "coruscant": 4, "brawl": 5}
# What a screen says when it wants a key, and the key.
ANSWERS = {
    "checking is free": "k",
    "to stay in": "e",
    "Call to end": "c",
    "Your draw": "s",
    "Nothing picked": "space",
    "Pick cards that make": "enter",
    "Pick any new cards": "enter",
    "Post and roll": "enter",
    "Post: stand": "enter",
    "A card costs": "s",
    "you must stand": "s",
    "Pick a die": "left",
    "Quick set-up": "enter",
    "Play for me": "a",
}


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setitem(SPEEDS, "normal", 0)
    monkeypatch.setattr(guard, "DOUBLED", 0)
    monkeypatch.setattr(guard, "FIRST_REPEAT", 0)


async def open_table(client, game="sabacc", private=False):
    await client.sees("Open a table")
    await client.press("o")
    await client.sees("Turn clock")
    await client.press(*["right"] * STEPS_TO[game])
    if game != "brawl":
        await client.press("down", *["left"] * (2 if game == "kessel" else 3))
    if private:
        await client.press(*["down"] * 5, "right")
    await client.press("enter")
    await client.sees("Taking seats")


async def sit_down(first, second, game="sabacc", guest=False):
    """Returns the second's code, if they are a guest."""
    await open_table(first, game)
    await second.sees("Join")
    await second.press("enter")
    code = guest and await second.note_code()
    await second.sees("Taking seats")
    await first.sees("joins the table")
    for client in (first, second):
        await client.press("n")
    for client in (first, second):
        await client.loses("Taking seats")
    return code


async def play_on(clients, done):
    async def play(client):
        while not done():
            if key := next((key for words, key in ANSWERS.items() if words in client.text), None):
                await client.press(key)
            await asyncio.sleep(0.01)

    async with asyncio.timeout(120):
        await asyncio.gather(*map(play, clients))


async def hand_of(client):
    """The rows with the player's own cards and their total."""
    await client.sees("TOTAL")
    return (await client.settled()).split("\n")[12:19]


@pytest.fixture
async def pair(server, connect):
    keys = new_key(), new_key()
    return await connect(server, "Ana", keys[0]), await connect(server, "Bo", keys[1]), keys


@pytest.mark.parametrize("game", STEPS_TO)
async def test_two_people_finish_a_bout_of_each_game(serve, connect, game):
    server = await serve(house_rules({"crowd": 8, "brawls": "never"}))
    ana, bo = await connect(server, "Ana", new_key()), await connect(server, "Bo")
    await sit_down(ana, bo, game, guest=True)
    table = server.registry.tables[0].table
    await play_on([ana, bo], lambda: table.night.settled)
    for client in (ana, bo):
        await client.sees({"brawl": "Rematch", "kessel": "New Game"}.get(game, "New Hand"))
    assert table.night.game == game
    assert [player.name for player in table.night.seated] == ["Ana", "Bo"]
    assert sum(player.credits for player in table.night.players) + table.night.sabacc_pot == 600


async def test_a_dropped_player_returns_to_the_same_cards(server, connect, pair):
    ana, bo, keys = pair
    await sit_down(ana, bo)
    hand = await hand_of(bo)
    bo.drop()
    await ana.sees("Bo has gone")
    assert await hand_of(await connect(server, "Somebody else", keys[1])) == hand
    await ana.sees("Bo is here")


async def test_a_guests_code_is_shown_once_on_its_own_page_and_gets_the_seat_back(server, connect):
    ana, guest = await connect(server, "Ana", new_key()), await connect(server, "Bo")
    code = await sit_down(ana, guest, guest=True)
    hand, page_over = await hand_of(guest), guest.raw.index(b"Taking seats")
    await guest.press("escape")
    await guest.click("Ways in")
    await guest.sees("with 1 guest code")
    await guest.press("ctrl+q")
    assert "your guest code" in await guest.last_words()
    assert await hand_of(back := await connect(server, code)) == hand
    assert code.encode() not in ana.raw + guest.raw[page_over:] + back.raw
    assert code not in (server.folder / "server.log").read_text()


async def test_a_killed_server_comes_back_with_its_table(connect):
    started, keys = [], (new_key(), new_key())

    async def start():
        words = "-m", "sabacc_tui", "serve", "--host", HOST, "--port", "0"
        started.append(await asyncio.create_subprocess_exec(sys.executable, *words, stdout=asyncio.subprocess.PIPE))
        async for line in started[-1].stdout:
            if port := re.search(rb"-p (\d+)", line):
                return [await connect(int(port[1]), *who) for who in zip(("Ana", "Bo"), keys, strict=True)]

    try:
        clients = await start()
        await sit_down(*clients)
        await until(lambda: any("Your bet" in client.text for client in clients))
        hands = [await hand_of(client) for client in clients]
        started[0].kill()
        await started[0].wait()
        clients = await start()
        assert [await hand_of(client) for client in clients] == hands
        assert all("297 credits" in client.text for client in clients)
    finally:
        for process in started:
            if process.returncode is None:
                process.kill()
            await process.wait()


async def test_settled_screens_do_not_change_with_anothers_hidden_cards(serve, server, connect, pair):
    ana, bo, keys = pair
    await sit_down(ana, bo)
    host = server.registry.tables[0]
    host.change_room(replace(host.room, clock=0))
    save, file, watcher = host.table.save(), host.slot.file, new_key()
    await server.close()
    dealt = {step.split()[-1] for step in save.record.steps}
    spare = (card for card in map(str, DECK) if card not in dealt and card[0].isdigit())
    swapped = tuple(f"deal 2 {next(spare)}" if step.startswith("deal 2") else step for step in save.record.steps)
    seen = []
    for steps in (save.record.steps, swapped):
        file.write_text(Save(replace(save.record, steps=steps), save.night).text())
        again = await serve()
        ana, cy = await connect(again, "Ana", keys[0]), await connect(again, "Cy", watcher)
        await cy.sees("Watch")
        await cy.press("w")
        await cy.sees("You are watching")
        bo = await connect(again, "Bo", keys[1])
        own, screens = await hand_of(bo), []
        for tab in "1234":
            await asyncio.gather(ana.press(tab), cy.press(tab))
            screens += await asyncio.gather(ana.settled(), cy.settled())
        seen.append((own, screens))
        assert not any(save.night.seed.encode() in client.raw for client in (ana, bo, cy))
        await again.close()
    assert seen[0][0] != seen[1][0]
    assert seen[0][1] == seen[1][1]


async def test_chat_stays_text_and_its_letters_are_not_moves(server, pair):
    ana, bo, _ = pair
    await sit_down(ana, bo)
    table = server.registry.tables[0].table
    await until(lambda: "Your bet" in ana.text + bo.text)
    speaker, listener = (ana, bo) if "Your bet" in ana.text else (bo, ana)
    steps = len(table.bout.steps)
    speaker.send("/fold [/b] [red]now\x1b[200~\x07!\x1b[201~\r")
    await listener.sees("fold [/b] [red]now")
    assert b"\x07!" not in listener.raw and b"now\x07" not in listener.raw
    assert len(table.bout.steps) == steps


async def test_a_table_by_code_is_unlisted_and_found_by_its_code(pair):
    ana, bo, _ = pair
    await open_table(ana, private=True)
    code = re.search(r"with the code (\w+)", await ana.sees("with the code"))[1]
    assert "No table is open yet" in await bo.settled()
    await bo.press("c", "nonesuch", "enter")
    await bo.sees("No table has that code")
    await bo.press(code.lower(), "enter")
    await bo.sees("Read all its rules")
    await bo.press("enter")
    await ana.sees("Bo joins the table")
    await ana.press("n")
    await bo.press("n")
    await ana.sees("TOTAL")
    await ana.press("/", "hi", "enter")
    assert code not in await ana.settled() + await bo.settled()
    await ana.press("escape")
    await ana.sees(f"Table code {code}")


async def test_the_clock_shows_and_two_misses_sit_a_player_out_until_they_return(server, pair, monkeypatch):
    ana, bo, _ = pair
    await sit_down(ana, bo)
    await until(lambda: re.search(r"■ +\d+s", ana.text))
    host = server.registry.tables[0]
    monkeypatch.setattr(turn_clock, "GRACE", -0.5)
    host.change_room(replace(host.room, clock=1))
    await play_on([ana], lambda: "You are sitting out" in bo.text)
    await bo.press("space")
    await bo.loses("You are sitting out")
    await ana.press("4")
    await ana.sees("Bo is back")


async def test_the_opener_can_end_the_night_while_waiting_for_the_others(server, pair):
    ana, bo, _ = pair
    await sit_down(ana, bo)
    await play_on([ana, bo], lambda: "New Hand" in ana.text)
    await ana.press("n", "escape")
    await ana.click("End Night")
    await ana.sees("End the night?")
    await ana.press("down", "enter")
    await bo.sees("The night is over")
    assert not server.registry.tables


async def test_the_standings_keep_a_seats_holder_until_the_hand_is_over(server, connect, pair):
    ana, bo, _ = pair
    await open_table(ana)
    await ana.press("enter")
    await ana.sees("TOTAL")
    holder = server.registry.tables[0].table.night.players[1].name
    await bo.press("enter")
    await bo.sees("You are in from the next hand")
    await ana.press("3")
    standings = (await ana.settled()).partition("Over time")[2].partition("╰")[0]
    assert holder in standings and "Bo " not in standings


async def test_the_others_watch_a_brawl_that_breaks_out(serve, connect):
    server = await serve(house_rules({"crowd": 8, "brawls": "never"}))
    ana, bo = await connect(server, "Ana", new_key()), await connect(server, "Bo", new_key())
    await sit_down(ana, bo, "denon")
    cy, host = await connect(server, "Cy"), server.registry.tables[0]
    await cy.sees("Watch")
    await cy.press("w")
    await play_on([ana, bo], lambda: host.table.night.settled)
    host.table.night = replace(host.table.night, grudge=Grudge(*host.table.night.sitting, "cheat"))
    host.change_room(replace(host.room, clock=0))
    await ana.sees("Throw your drink")
    await ana.press("y")
    await bo.sees("Ana throws a drink at you")
    await bo.press("y")
    await cy.sees("Round 1")
    await play_on([ana, bo], lambda: host.table.night.settled and host.table.night.brawling)
    await cy.sees("★" if host.table.bout.winner else "draw")
    for client in (ana, bo):
        await client.sees("Deal Denon")
        await client.press("n")
    await cy.sees("Hand 2 · Pot 6 · Denon")


async def test_looking_back_shows_a_newcomer_no_hidden_card(server, connect, pair):
    ana, bo, _ = pair
    await sit_down(ana, bo)
    await play_on([ana, bo], lambda: server.registry.tables[0].table.night.settled)
    cy = await connect(server, "Cy")
    await cy.sees("Watch")
    await cy.press("w")
    for client in (ana, cy):
        await client.sees("Hand over")
        await client.press("escape")
        await client.click("Look back")
    assert "TOTAL" in await ana.sees("as Ana saw it")
    assert "TOTAL" not in await cy.sees("as a spectator saw it")


async def test_the_last_to_leave_closes_the_table(server, pair):
    ana, bo, _ = pair
    await sit_down(ana, bo)
    for client, warning in ((bo, "Your seat goes to a bot"), (ana, "You are the last person")):
        await client.press("q")
        await client.sees(warning)
        await client.press("down", "enter")
        await client.sees("the lobby")
    await bo.sees("No table is open yet")
    assert not server.registry.tables


async def test_each_chooses_kessels_tokens_and_their_choice_is_kept_for_them(serve, connect, home):
    server = await serve(house_rules({"kessel_choose_tokens": True}))
    ana, ben = await connect(server, "Ana", new_key()), await connect(server, "Ben", new_key())
    await sit_down(ana, ben, "kessel")
    await ana.sees("Choose 3 tokens")
    await ana.press("up", " ", "enter")
    await ana.sees("Waiting for Ben")
    await ben.sees("[ ] Exhaustion")
    await ben.press("enter")
    await ben.sees("Turn 1 of 3")
    kept = [read_settings(file).tokens for file in home.glob("server/players/*/settings.toml")]
    assert {last["name"]: "direct-transaction" in last["chose"] for [last] in kept} == {"Ana": True, "Ben": False}
