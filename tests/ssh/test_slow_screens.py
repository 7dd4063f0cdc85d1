"""Slow tables through real clients."""

import re

import pytest

from sabacc_tui.server.notices import Notices
from sabacc_tui.web.ntfy import Ntfy
from tests.ssh.client import new_key
from tests.ssh.test_together import no_waiting  # noqa: F401


async def open_slow(client):
    """Opens a card table for two, with a day for each move."""
    await client.sees("Open a table")
    await client.press("o")
    await client.sees("Bot level")
    await client.press("down", *["left"] * 3, *["down"] * 6, *["right"] * 4)
    await client.sees("1 day")
    await client.press("enter")
    await client.sees("Nobody need wait here")


@pytest.mark.parametrize("size", [(45, 24), (80, 24)])
async def test_two_who_are_never_on_together_play_a_hand_and_each_sees_how_it_ended(size, server, connect):
    keys = {"Han": new_key(), "Leia": new_key()}

    async def come(name, words):
        client = await connect(server, name, keys[name], size=size)
        await client.sees(words)
        return client

    await open_slow(han := await come("Han", "the lobby"))
    await han.press("ctrl+q")
    await (leia := await come("Leia", "Join")).press("enter")
    await leia.sees("Waiting for Han")
    await leia.press("/", "See you [b]tomorrow", "enter", "o")
    await leia.sees("Standing orders")
    await leia.press("enter")
    await leia.sees("check or")
    await leia.press("ctrl+q")

    await (han := await come("Han", "Your move, 24h")).press("j")
    assert re.search(r"\d\d:\d\d, Leia: See you", await han.sees("Since you left"))
    await han.press("enter")
    await han.sees("checking is")
    await han.press("b", "enter")
    await han.sees("You are 3 up")
    assert "Hand 1" in await han.settled()
    await han.press("space")
    await han.sees("Waiting for Leia")
    await han.press("j")
    await han.sees("the lobby")

    await (leia := await come("Leia", "Your move")).press("enter")
    await leia.sees("You are 3 down")
    await leia.press("space")
    await leia.sees("checking is")


async def test_a_live_seat_is_kept_in_the_lobby(server, connect):
    han = await connect(server, "Han", new_key())
    await han.sees("Quick seat")
    await han.press("g")
    await han.sees("3 Pots")
    await han.press("escape")
    await han.sees("To the lobby")
    await han.press("down", "enter")
    await han.sees("Your seat is kept")
    await han.press("enter")
    await han.sees("3 Pots")


async def test_notices_are_turned_on_by_an_address_of_the_players_own(server, connect):
    han, registry = await connect(server, "Han", new_key(), size=(100, 30)), server.registry
    await han.sees("the lobby")
    await han.press("b")
    await han.sees("--notify-url")
    registry.notices = Notices(Ntfy("http://127.0.0.1:9"), registry.slow._database, registry.slow.time.now, (), "")
    await han.press("enter", "b")
    await han.sees("Notices are off")
    await han.press("enter")
    assert registry.notices.address_of(next(iter(server.present))) in await han.sees("Keep it secret")
    assert "▀" in han.text
