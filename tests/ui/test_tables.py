"""Every card and dice game's table, in mid-hand and at the showdown, as text."""

from dataclasses import replace

import pytest

from sabacc_tui.ui.cardkit.felt import Felt
from tests.helpers import plan
from tests.ui.driving import playing

SIZES = ((45, 24), (80, 24), (120, 40))
# The first of these that is on offer stays in the hand, and brings it nearer its end.
CHEAPEST = {"sabacc": "k e c s", "spike": "k e s", "kessel": "s left", "denon": "enter", "coruscant": "k e enter space"}


async def resize(player, size):
    await player.resize(*size)
    await player.until(lambda: player.screen.size == size)
    await player.rest()


async def at_every_size(player):
    screens = []
    for size in SIZES:
        await resize(player, size)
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


def at_rest(game, seats):
    return replace(plan(seats=seats, brawls="never"), game=game)


@pytest.mark.parametrize("game", CHEAPEST)
@pytest.mark.parametrize("seats", [2, 5, 8])
async def test_every_rival_is_named_at_every_size_and_no_name_or_token_is_cut(game, seats):
    async with playing(at_rest(game, seats)) as player:
        for size in (*SIZES, (55, 44), (100, 30), (200, 55)):
            await resize(player, size)
            felt = player.screen.query_one(Felt)
            text = "\n".join(strip.text for strip in felt.render_lines(felt.size.region))
            assert all(rival.name in text for rival in player.night.seated if rival.bot), text
            assert "…" not in text, text


async def test_a_huge_window_is_filled_and_has_larger_cards():
    async def measure(size):
        await resize(player, size)
        lines = player.text.splitlines()
        return len(lines[size[1] // 2].rstrip()), max(line.count("━") for line in lines if "┏" in line)

    async with playing(at_rest("sabacc", 5), odds=False) as player:
        (usual_edge, usual_card), (huge_edge, huge_card) = await measure((120, 40)), await measure((200, 55))
        assert (usual_edge, huge_edge) == (120, 200) and huge_card > 1.5 * usual_card


@pytest.mark.parametrize("game", CHEAPEST)
async def test_a_key_carries_its_move_and_a_description_refuses_what_the_rules_do(game):
    async with playing(at_rest(game, 3)) as player:
        board = player.screen.board
        keys = [key for key in board.game_keys() if key.move]
        assert keys and all(key.refusal == player.view.refusal(key.move) for key in keys)
        assert all(choice.refusal == player.view.refusal(choice.move) for choice in board.table.choices)


async def test_a_list_of_moves_that_leaves_some_out_does_not_claim_them_all():
    async with playing(at_rest("spike", 5), size=(200, 55)) as player:
        assert "Gain: the new total" in player.text and "Every move" not in player.text
        await player.press("2")
        for size in (*SIZES, (200, 55)):
            await resize(player, size)
            rows = player.screen.board.table.odds.rows
            assert all(row.label in player.text for row in rows) or f"of {len(rows)} moves" in player.text
