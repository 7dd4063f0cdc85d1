from sabacc_tui.catalog import GAMES
from sabacc_tui.storage.profile import Profile
from tests.ssh.client import enrolled, new_key
from tests.ssh.test_table_registry import open_table, opened
from tests.storage.test_statistics import gain
from tests.table.company import play_until, quick, start


async def hand(host, *clients):
    await start(host, *clients)
    await play_until(lambda: host.table.night.settled, *clients)


async def test_shared_play_outlives_rejoining_the_tables_closing_and_a_restart(tmp_path):
    for person in ("ana", "ben"):
        (tmp_path / "players" / person).mkdir(parents=True)
    async with opened(tmp_path / "tables") as (registry, _):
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
    async with opened(tmp_path / "tables") as (registry, troubles):
        rows = {rank.standing.name: rank.standing for rank in registry.leaderboard.ranks("ana")}
    assert (troubles, rows.keys()) == ([], {"Ana", "Ben"})
    for person in people:
        statistics = Profile(home := tmp_path / "players" / person.id, home).statistics.read()
        assert (statistics.nights, statistics.net, statistics.tally) == (1, person.net, person.tally)
        assert (round(rows[person.name].stacks * 300), rows[person.name].tally) == (person.net, statistics.tally)


async def test_closing_the_table_in_mid_hand_saves_no_stake(tmp_path):
    (tmp_path / "players" / "ana").mkdir(parents=True)
    async with opened(tmp_path / "tables") as (registry, _):
        host = open_table(registry, game="denon")
        await start(host, ana := quick(host.admit("ana", "Ana")))
        staked = 300 - host.table.frame("ana").view.credits(1)
        ana.leave()
        assert staked > 0
        assert round(registry.leaderboard.ranks("ana")[0].standing.stacks * 300) == -staked


async def test_the_lobby_leads_to_the_board_with_your_row_and_names_as_text(server, connect):
    client = await connect(server, "Han", new_key())
    assert "ctrl+q quit" in await client.sees("l leaders")
    await client.press("l")
    await client.sees("Nobody has made a name here yet.")
    await client.press("escape")
    await client.sees("the lobby")
    (me,), board = server.present, server.registry.leaderboard
    board.add(me, [gain(net=-30, name="Han")])
    for rival in range(20):
        board.add(f"guest-{rival}", [gain(net=300 - 3 * rival, name=f"[b]Rival {rival}[/]")])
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


async def test_a_forgotten_guest_leaves_the_board(serve):
    server = await serve(players=1)
    guest = await enrolled(server.people)
    server.registry.leaderboard.add(guest.id, [gain()])
    assert server.registry.leaderboard.ranks(guest.id)[0].mine
    await enrolled(server.people, "Ben")
    assert not server.registry.leaderboard.ranks(guest.id)


async def test_the_lobby_offers_the_lessons(server, connect):
    client = await connect(server)
    await client.sees("the lobby")
    await client.press("?")
    await client.sees("Rules of")
    assert (await client.settled()).count("Learn ") == len(GAMES)
    await client.press("enter")
    await client.loses("the lobby")
    assert not client.closed.is_set()
