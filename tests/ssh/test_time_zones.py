"""A remote player's day is their own."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from sabacc_tui.storage.settings import read_settings
from tests.ssh.client import new_key, until

# They are never on the same day.
EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"


async def at_the_puzzle(connect, server, key, **env):
    client = await connect(server, "Han", key, env=env)
    await client.click("Play alone")
    await client.click("Puzzles")
    await client.sees("The next comes in")
    return client


@pytest.mark.parametrize(("first", "later"), [(EAST, WEST), (f":{WEST}", EAST)])
async def test_the_zone_is_taken_at_first_from_the_client_and_then_kept(server, connect, first, later):
    key, zone = new_key(), first.lstrip(":")
    han, today = await at_the_puzzle(connect, server, key, TZ=first), datetime.now(ZoneInfo(zone)).date()
    # Enough answers to end any puzzle, and one more to cut its right line short.
    await han.press("1", "1", "1", "1")
    await han.sees(f"Sabacc puzzle {today}")
    await (await at_the_puzzle(connect, server, key, TZ=later)).sees(f"Sabacc puzzle {today}")


async def test_with_no_zone_the_puzzle_points_to_the_setting(server, connect):
    han = await at_the_puzzle(connect, server, new_key(), TZ="../nonsense")
    await han.sees("by the server's clock: see Settings")
    await han.press("escape")
    await han.click("Settings")
    await han.click("Time zone")
    await han.press("right")
    (person,) = server.present
    await until(lambda: read_settings(server.people.profile_of(person).settings_file).time_zone)
