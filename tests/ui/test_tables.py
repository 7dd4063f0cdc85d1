"""Every card and dice game's table, in mid-hand and at the showdown, as text."""

from dataclasses import replace

import pytest

from tests.helpers import plan
from tests.ui.driving import playing

SIZES = ((45, 24), (80, 24), (120, 40))
# The first of these that is on offer stays in the hand, and brings it nearer its end.
CHEAPEST = {"sabacc": "k e c s", "spike": "k e s", "kessel": "s left", "denon": "enter"}


async def at_every_size(player):
    screens = []
    for size in SIZES:
        await player.resize(*size)
        await player.until(lambda size=size: player.screen.size == size)
        await player.rest()
        screens += [line.rstrip() for line in player.text.splitlines()]
    return "\n".join(screens)


@pytest.mark.parametrize("game", CHEAPEST)
async def test_a_table_looks_as_it_did(snapshot, game):
    async with playing(replace(plan(seats=4, call_turn=1, brawls="never"), game=game)) as player:
        assert await at_every_size(player) == snapshot(name="mid-hand")
        while not player.night.between:
            allowed = {key.key for key in player.screen.offered() if key.button and not key.refusal}
            await player.press(next(key for key in CHEAPEST[game].split() if key in allowed))
        assert await at_every_size(player) == snapshot(name="showdown")
