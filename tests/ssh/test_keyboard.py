"""A remote player's keyboard is read as a local one is."""

import asyncio

from sabacc_tui.ui.base import PASTED
from tests.ssh.client import new_key


async def test_ctrl_z_stops_nothing_and_ctrl_l_draws_again(server, connect):
    han = await connect(server, "Han", new_key())
    await han.sees("the lobby")
    await han.press("\x1a")
    await han.sees("can't be suspended over SSH")
    before = await han.settled()
    han.raw += b"\x1b[2J"
    await han.loses("the lobby")
    await han.press("\x0c")
    assert await han.settled() == before


async def test_a_line_that_arrives_whole_is_spoken_and_what_follows_it_makes_no_move(server, connect):
    han = await connect(server, "Han", new_key())
    await han.sees("the lobby")
    await han.press("o")
    await han.sees("Turn clock")
    await han.press("enter")
    await han.sees("Start when you are ready")
    await han.press("n\r")
    await han.sees(PASTED)
    await han.settled()
    await han.press("/hello there\r\rn\r")
    await han.sees("Han: hello there")
    assert "Taking seats" in await han.settled()


async def test_editing_keys_keep_their_place_among_the_letters(server, connect):
    han = await connect(server, "Han", new_key())
    await han.sees("the lobby")
    await han.press("o")
    await han.sees("Turn clock")
    await han.press("enter")
    await han.sees("Start when you are ready")
    await han.press("/helo\x7flo thre\x1b[D\x1b[De\r")
    await han.sees("Han: hello there")


async def test_a_key_that_comes_in_pieces_is_still_one_key(server, connect):
    han = await connect(server, "Han", new_key())
    await han.sees("the lobby")
    await han.press("o")
    await han.sees("Turn clock")
    await han.press("enter")
    await han.sees("Start when you are ready")
    await han.press("/helo")
    for piece in ("\x1b[", "D", b"\xc5", b"\x82"):
        han.send(piece)
        await asyncio.sleep(0.2)
    await han.press("enter")
    await han.sees("Han: helło")


async def test_a_phones_taps_open_a_table_and_start_it(server, connect):
    client = await connect(server, "Han", new_key(), size=(45, 24))
    for words in ("Open a table", "Open it", "Start  "):
        await client.sees(words)
        lines = (await client.settled()).splitlines()
        y, line = [(y, line) for y, line in enumerate(lines, 1) if words in line][-1]
        place = f"\x1b[<0;{line.index(words) + 1};{y}"
        await client.press(f"{place}M{place}m")
    await client.sees("Hand 1")
