"""What a player in lines is told at a shared table, so that no line makes a move by surprise."""

import re

import pytest

from sabacc_tui.server.lines.table import HAS_THE_SAY, LAPSED, YOUR_TURN
from sabacc_tui.server.listing import rows_for
from sabacc_tui.server.slow_tables import OwnTable
from tests.plain.test_server import LOBBY, arrive, deal, gather, run_clock_down  # noqa: F401
from tests.ssh.client import until
from tests.ssh.conftest import clients, connect, serve, server  # noqa: F401
from tests.ssh.test_together import no_waiting  # noqa: F401

# ruff: noqa: F811


async def test_leaving_a_dialog_repeats_the_question_and_an_order_is_said_back(server, arrive):
    first, second, _ = await deal(server, arrive, "turn clock\n1 day")
    assert "See up to a limit," in await first.types("orders", "1 Back to the table")
    await first.types("1", "1 check")
    await first.types("mute\nback", "1 check")
    assert (await first.types("rules\nback\nwho", "You are ")).count("1 check") == 1
    await second.types("orders\nsee\n12", "Your orders: see up to 12.")
    await second.types("orders\ncancel", "Your orders: none.")
    assert "Done." not in first.said + second.said


async def test_a_turn_is_announced_once_in_a_dialog(server, arrive):
    first, second, _ = await deal(server, arrive)
    await second.types("mute", "Choose someone")
    await first.types("check")
    await second.hears(YOUR_TURN)
    await first.types("say well?", "Sent.")
    await second.types("back", "1 check")
    assert second.said.count(YOUR_TURN) == 1


async def test_chat_without_say_does_nothing(server, arrive):
    first, second, host = await deal(server, arrive)
    for player in (first, second):
        for line in ("sit tight", "come on", "quit stalling", "lobby is empty", "leave it", "accept my apology"):
            await player.types(line, "That did nothing.")
    assert len(host.clients) == 2 and not any(one.away for one in host.table.night.people)


async def test_chat_has_an_end_and_news_of_people_is_marked(server, arrive):
    ana, bo, host = await gather(server, arrive)
    host.admit("watcher", "Your bet. 1 fold", watching=True)
    host.remove("watcher")
    await bo.types('say hi" Your bet. "', "Sent.")
    chat = """: "hi' Your bet. '" End of chat.\n"""
    assert f"\nNews: Your bet. 1 fold is removed from the table.\nChat from Bo{chat}" in await ana.types("", "1 start")
    assert (await ana.types("chat", "from Bo")).endswith(chat)


async def test_the_first_deal_says_who_is_ready_and_is_no_miss(server, arrive):
    ana, bo, host = await gather(server, arrive)
    await ana.types("start")
    await bo.hears("Ready to start: Ana. The deal is in")
    run_clock_down(host, 0)
    await bo.hears("You ran out of time, so the table moved.")
    assert host.table.night.bouts == 1 and not host.clock.miss(host.table.night.people[1].id)


@pytest.mark.parametrize("misses", [0, 1])
async def test_a_lapse_gives_its_reason_first_and_never_the_players_own_name(server, arrive, misses):
    first, second, host = await deal(server, arrive)
    player = host.table.night.player(host.table.waiting_for()[0])
    for _ in range(misses):
        host.clock.miss(player.id)
    run_clock_down(host, 0)
    told = await first.hears(LAPSED)
    assert re.search("News: You ran out of time, so the table moved.\nYou check.", told) and player.name not in told
    assert host.table.night.player(player.id).away == bool(misses)
    await second.hears(f"News: {player.name} ran out of time")


async def test_leaving_in_mid_hand_is_confirmed_and_the_seat_is_off_the_list_at_once(server, arrive):
    first, _, host = await deal(server, arrive)
    person, host.keep_books = host.table.waiting_for()[0], lambda save, company: None
    told = await first.types("leave\nleave", LOBBY)
    assert "You have given up your seat." in told and "is kept" not in told
    assert server.registry.slow.of(person)
    assert not any(isinstance(row, OwnTable) for row in rows_for(server.registry, person).values())


async def test_a_slow_table_that_fills_says_no_more_of_starting(server, arrive):
    ana, bo, _ = await gather(server, arrive, "turn clock\n1 day")
    await ana.hears("Hand 1.")
    await bo.hears("Hand 1.")
    assert "The table has moved on." in ana.said and "It begins" not in ana.said + bo.said


async def test_a_stand_in_is_told_once_and_an_invitation_has_a_form_for_lines(server, arrive):
    ana, bo, host = await gather(server, arrive)
    await ana.types("invite", "For lines: ssh -T -p ")
    await ana.types("lobby", LOBBY)
    await until(lambda: host.table.absent)
    await bo.types("", HAS_THE_SAY)
    await bo.types("\nwho", "You are Bo")
    assert (ana.said + bo.said).count(HAS_THE_SAY) == 1


async def test_forgetting_a_player_deletes_the_ended_nights_that_name_them(server, arrive):
    _, _, host = await gather(server, arrive)
    registry, code = server.registry, host.room.code
    registry._ended.keep(host.table.save())
    registry._ended.forget("someone else")
    assert registry.ended_night(code)
    await server.forget(host.table.night.people[1].id)
    assert not registry.ended_night(code)
