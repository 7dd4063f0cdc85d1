"""Nobody gains by stalling, or by changing the terms under a rival. The table says who has gone."""

from dataclasses import replace
from time import monotonic

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import Grudge, TableOptions
from sabacc_tui.table.frames import NewHand
from tests.ssh.books import hand, in_play, open_knockout, open_table, opened, ratings
from tests.ssh.client import enrolled, new_key
from tests.table.company import at_rest, play_until, quick, shared_plan, start, until


@pytest.fixture
async def registry(tmp_path):
    async with opened(tmp_path) as (registry, _):
        yield registry


async def test_a_knockout_has_a_clock_and_no_coach(registry):
    for room in (TableOptions("ana"), TableOptions("ana", clock=0, coach=False)):
        with pytest.raises(Illegal, match="a clock and no coach"):
            registry.open_table(replace(shared_plan(), knockout=True), room)
    host, ana, _ = open_knockout(registry, "ana", "ben")
    for change in ({"clock": 0}, {"coach": True}):
        with pytest.raises(Illegal, match="a clock and no coach"):
            ana.change_room(**change)
    assert host.table.frame("ana").night.coach_refusal


async def test_the_form_opens_a_knockout_with_a_clock_and_no_coach(server, connect):
    han = await connect(server, "Han", new_key())
    await han.click("Open a table")
    await han.sees("Turn clock")
    await han.press(*["down"] * 7, *["left"] * 3)
    await han.sees("The table waits for each move")
    await han.press(*["up"] * 3, "left")
    assert "Allowed" not in await han.sees("45 seconds")
    await han.press("enter")
    await han.sees("Taking seats")
    [host] = server.registry.tables
    assert (host.table.night.rated, host.room.clock, host.room.coach) == (True, 45, False)


async def test_whoever_drops_out_of_a_knockout_loses_it(registry):
    host, ana, ben = open_knockout(registry, "ana", "ben", seats=2)
    await hand(host, ana, ben)
    ben.detach()

    def hurried():
        for ticket in host.running():
            if ticket[0] == "ben":
                host.clock.deadlines[ticket] = monotonic()
                host.wake()
        if host.table.night.settled and (question := host.table.question("ana")):
            ana.play(NewHand(), question)
        return host.table.night.hands > 3

    await play_until(hurried, ana)
    assert host.table.night.player("ben").away and "ben" in host.table.night.sitting
    host.release("ben")
    await play_until(lambda: ratings(registry), ana)
    assert ratings(registry)["ana"] > ratings(registry)["ben"]


@pytest.mark.parametrize("game", GAMES)
async def test_in_mid_hand_an_opener_changes_no_rule_and_unseats_no_rival(registry, game):
    host, ana, ben = await in_play(registry, game)
    ben.detach()
    for change in ({"clock": 15}, {"coach": False}):
        with pytest.raises(Illegal, match="has to wait"):
            ana.change_room(**change)
    ana.remove("ben")
    ana.free_seat("ben")
    assert host.holds("ben") and host.room == TableOptions("ana", "novice", host.room.code, listed=True)


async def test_between_hands_a_change_asks_everyone_again_and_a_gone_players_seat_can_be_freed(registry):
    host, ana, ben = await in_play(registry, "denon")
    await play_until(lambda: host.table.night.settled, ana, ben)
    night = host.table.night
    host.table.night = replace(night, grudge=Grudge("ana", "ben", "cheat", thrown=True))
    with pytest.raises(Illegal, match="has to wait"):
        ana.change_room(clock=15)
    host.table.night = night
    ben.play(NewHand(), host.table.question("ben"))
    await until(lambda: host.table.waiting_for() == ["ana"])
    ana.change_room(clock=15)
    assert sorted(host.table.waiting_for()) == ["ana", "ben"]
    ana.free_seat("ben")
    assert host.holds("ben")
    ben.detach()
    ana.free_seat("ben")
    assert not host.holds("ben")


async def test_the_clock_never_deals_in_someone_who_has_gone(registry):
    host = open_table(registry)
    ana, ben = quick(host.admit("ana", "Ana")), host.admit("ben", "Ben")
    ben.detach()
    ana.play(NewHand(), host.table.question("ana"))
    await until(host.running)
    host.clock.deadlines = dict.fromkeys(host.clock.deadlines, 0)
    host.wake()
    await until(lambda: host.table.night.bouts)
    assert host.table.seat_of("ben") is None


@pytest.mark.parametrize("size", [(45, 24), (80, 24)])
@pytest.mark.parametrize("game", GAMES)
async def test_a_dropped_player_is_marked_wherever_they_are_shown(server, connect, game, size):
    han, code = enrolled(server.people, "Han")
    host = open_table(server.registry, han.id, game)
    me, ben = quick(host.admit(han.id, "Han")), quick(host.admit("ben", "Ben"))
    await start(host, me, ben)
    await play_until(lambda: host.table.waiting_for() == ["ben"], me)
    ben.detach()
    me.detach()
    await (await connect(server, "Cy", size=size)).sees("Ben (gone)")
    client = await connect(server, code, size=size)
    await client.sees("Waiting for Ben (gone)")
    if game != "brawl":
        await client.sees("Ben gone")
    await client.press("escape")
    await client.click("Players and watchers")
    await client.sees("Ben, gone")


async def test_after_a_restart_chat_is_in_its_place_among_the_hands(serve, connect):
    server = await serve()
    han, code = enrolled(server.people, "Han")
    host = open_table(server.registry, han.id, "denon")
    me = quick(host.admit(han.id, "Han"))
    me.say("before")
    await hand(host, me)
    me.say("after one")
    await start(host, me)
    await until(lambda: host.table.waiting_for() == [han.id])
    me.say("in two")
    steps = len(host.table.bout.steps)
    await play_until(lambda: len(host.table.bout.steps) > steps, me)
    await at_rest()
    await server.close()
    server = await serve()
    await (await connect(server, code)).sees("/ chat")
    lines = list(server.present[han.id].app.screen.model.lines)
    texts = [line.text for line in lines]
    assert texts[:4] == ["Ana: before", "── Hand 1 ──", "Ana: after one", "── Hand 2 ──"]
    place = texts.index("Ana: in two")
    assert any(line.event for line in lines[:place]) and any(line.event for line in lines[place:])


async def test_with_no_clock_a_long_absence_neither_freezes_the_table_nor_gives_away_the_pot(registry):
    host = open_table(registry)
    ana, ben = quick(host.admit("ana", "Ana")), quick(host.admit("ben", "Ben"))
    ana.change_room(clock=0)
    await start(host, ana, ben)
    await play_until(lambda: host.table.waiting_for() == ["ben"], ana)
    ben.detach()
    assert "gone for 10 minutes" in ana.unseating_refusal("ben")
    host.table.absent["ben"] -= 600
    ana.free_seat("ben")
    assert not host.holds("ben") and host.table.bot_task("ben").func is GAMES["sabacc"].bots()["regular"]
    await play_until(lambda: host.table.night.settled, ana)
