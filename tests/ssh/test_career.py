import asyncio

from sabacc_tui.ui.career.page import TOO_SOON
from tests.ssh.client import new_key


async def open_career(client):
    await client.sees("Play alone")
    await client.press("p")
    await client.sees("Career")
    await client.click("Career")
    return client


async def test_a_dropped_line_takes_nothing_back_and_each_player_has_their_own(server, connect):
    key = new_key()
    han = await open_career(await connect(server, "Han", key))
    await han.sees("Sit down for")
    await asyncio.sleep(TOO_SOON)
    await han.press("enter")
    await han.sees("A word from the barkeep")
    total = next(line for line in han.text.splitlines() if "TOTAL" in line).split("TOTAL")[1]
    han.drop()
    again = await open_career(await connect(server, "Han", key))
    await again.sees(f"TOTAL{total}")
    assert "Hand 1" in again.text
    await (await open_career(await connect(server, "Leia", new_key()))).sees("then play for a ship")
