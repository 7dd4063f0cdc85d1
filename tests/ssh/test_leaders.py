from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import TableOptions
from sabacc_tui.server import leaderboard
from sabacc_tui.server.leaderboard import STACK
from sabacc_tui.storage.profile import Profile
from tests.ssh.books import hand, open_table, opened
from tests.ssh.client import new_key
from tests.table.company import quick, shared_plan, start


async def test_shared_play_outlives_rejoining_the_tables_closing_and_a_restart(tmp_path):
    async with opened(tmp_path) as (registry, _):
        host = open_table(registry)
        ana, ben = quick(host.admit("ana", "Ana")), quick(host.admit("ben", "Ben"))
        await hand(host, ana, ben)
        ben.leave()
        await hand(host, ana)
        await hand(host, ana, ben := quick(host.admit("ben", "Ben")))
        people = host.table.night.people
        ben.leave()
        ana.leave()
        assert not registry.tables
    async with opened(tmp_path) as (registry, troubles):
        rows = {rank.standing.name: rank.standing for rank in registry.leaderboard.ranks("ana", "winnings")}
    assert (troubles, rows.keys()) == ([], {"Ana", "Ben"})
    for person in people:
        statistics = Profile(home := tmp_path / "players" / person.id, home).statistics.read()
        assert (statistics.nights, statistics.net, statistics.tally) == (1, person.net, person.tally)
        assert (round(rows[person.name].stacks * 300), rows[person.name].tally) == (person.net, statistics.tally)


async def test_closing_the_table_in_mid_hand_saves_no_stake(tmp_path):
    async with opened(tmp_path) as (registry, _):
        host = open_table(registry, game="denon")
        await start(host, ana := quick(host.admit("ana", "Ana")))
        staked = 300 - host.table.frame("ana").view.credits(1)
        ana.leave()
        assert staked > 0
        assert round(registry.leaderboard.ranks("ana", "winnings")[0].standing.stacks * 300) == -staked


async def test_the_lobby_leads_to_the_board_with_your_row_and_names_as_text(server, connect):
    client = await connect(server, "Han", new_key())
    assert "ctrl+q quit" in await client.sees("l leaders")
    await client.press("l")
    await client.sees("Nobody has made a name here yet.")
    await client.press("escape")
    await client.sees("the lobby")
    (me,), board = server.present, server.registry.leaderboard
    board.add(me, "Han", -STACK // 10, {})
    for rival in range(20):
        board.add(f"guest-{rival}", f"[b]Rival {rival}[/]", STACK - 10_000 * rival, {})
    await client.press("l")
    await client.sees("Play a knockout")
    await client.press("\t")
    await client.sees("You are number 21 of 21, at -0.10 stacks.")
    text = await client.settled()
    assert "[b]Rival 0[/]" in text and "▸ 21  Han" in text
    assert not any(hidden in text for hidden in (me, "guest-", "Rival 19"))
    await client.press(*["down"] * 6)
    await client.sees("Rival 19")
    await client.press("s")
    await client.sees("No hands played yet.")


async def test_a_long_board_shows_its_top_and_your_own_place(tmp_path, monkeypatch):
    monkeypatch.setattr(leaderboard, "RANKS_SHOWN", 3)
    async with opened(tmp_path) as (registry, _):
        for number, stacks in enumerate((9, 7, 7, 5, 3, 3)):
            registry.leaderboard.add(f"p{number}", "Han", stacks * STACK, {})
        ranks = registry.leaderboard.ranks("p5", "winnings")
        assert [(rank.place, rank.mine) for rank in ranks] == [(1, False), (2, False), (2, False), (5, True)]
        assert (registry.leaderboard.size("winnings"), registry.leaderboard.size("points")) == (6, 0)


async def test_the_lobby_offers_the_lessons(server, connect):
    client = await connect(server)
    await client.sees("the lobby")
    await client.press("?")
    await client.sees("Rules of")
    assert (await client.settled()).count("Learn ") == len(GAMES)
    await client.press("enter")
    await client.loses("the lobby")
    assert not client.closed.is_set()


async def test_high_stakes_earn_no_more_stacks(tmp_path):
    async with opened(tmp_path) as (registry, _):
        for person, credits in (("ana", 300), ("ben", 3_000)):
            plan = shared_plan("denon", starting_credits=credits, starting_ante=credits // 100)
            await start(host := registry.open_table(plan, TableOptions(person)), me := quick(host.admit(person, "Me")))
            me.leave()
        assert [(rank.place, rank.standing.stacks) for rank in registry.leaderboard.ranks("", "winnings")] == [
            (1, -0.01)
        ] * 2
