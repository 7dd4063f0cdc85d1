"""Who people are, and who may come in."""

import asyncio
import os
import re

import asyncssh
import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.night import TableOptions
from sabacc_tui.ssh.authorized_keys import AuthorizedKeys, Listing
from sabacc_tui.ssh.connection import AccessPolicy
from sabacc_tui.ssh.limits import Limits, Rate, Refused, origin
from sabacc_tui.ssh.people import People
from sabacc_tui.ssh.sanctions import Sanctions
from sabacc_tui.table.opening import Plan
from tests.ssh.client import enrolled, log_in, new_key, until

UNKNOWN = "k7m2x-9qpt4"


async def code_of(client):
    return re.search(r"guest (\w{5}-\w{5})", await client.sees("log in as"))[1]


def people_in(folder, **limits):
    return People(folder, b"secret", Limits(**limits), lambda person: False, Sanctions(folder / "bans.toml"))


def listing(key):
    return AuthorizedKeys([Listing(key)], [])


async def test_a_key_is_who_you_are_and_the_login_only_a_first_name(server, connect):
    key = new_key()
    first = await connect(server, "Han", key)
    await first.sees("Welcome, Han. Your SSH key")
    await (await connect(server, "Han", new_key())).sees("Welcome, Han")
    assert len(server.present) == 2
    second = await connect(server, "Lando", key)
    await second.sees("Welcome, Han")
    assert "taken over" in await first.last_words()
    assert len(server.present) == 2


async def test_the_last_of_many_connections_stays(server, connect):
    key = new_key()
    first = await connect(server, "Han", key)
    await first.sees("the lobby")
    rest = await asyncio.gather(*(connect(server, "Han", key) for _ in range(3)))
    await until(lambda: sum(client.closed.is_set() for client in (first, *rest)) == 3)
    last = next(client for client in rest if not client.closed.is_set())
    await last.sees("the lobby")
    await last.press("n")
    await last.sees("call you?")
    assert len(list((server.folder / "players").iterdir())) == 1


async def test_a_public_key_without_its_private_half_is_nobody(server, connect):
    key = new_key()
    han = await connect(server, "Han", key)
    await han.sees("Welcome, Han")
    (mismatched,) = asyncssh.load_keypairs([new_key()])
    mismatched.public_data = key.public_data
    await (await connect(server, "Greedo", mismatched)).sees("Welcome, Greedo. To come back")
    assert not han.closed.is_set()


async def test_a_guests_code_outlives_the_server_wins_over_a_key_and_is_not_stored(serve, connect):
    first = await serve()
    guest = await connect(first, "Wedge")
    code = await code_of(guest)
    guest.drop()
    await first.close()
    back = await connect(await serve(), code.upper(), new_key())
    await back.sees(f"Welcome, Wedge. To come back as you, log in as {code}")
    for path in first.folder.rglob("*"):
        assert code not in str(path) and (path.is_dir() or code.encode() not in path.read_bytes())


async def test_unknown_codes_are_refused_and_then_all_codes_are(serve, connect):
    server = await serve(guesses=Rate(2, 0))
    code = await code_of(await connect(server))
    for login, words in [(UNKNOWN, "No guest here"), ("k7m2x-9qpt0", "No guest here"), (code, "Too many wrong")]:
        client = await connect(server, login)
        assert words in await client.last_words() and client.status == 1
    assert len(server.people.recent) == 1 and not any((server.folder / "players").iterdir())


@pytest.mark.parametrize(
    ("login", "name"), [("grace-adams", "grace-adams"), ("  [/]  x ", "[/] x"), ("", "Stranger"), ("x" * 99, "x" * 40)]
)
async def test_a_login_is_cleaned_into_a_name(tmp_path, login, name):
    visitor = await enrolled(people_in(tmp_path), login)
    assert visitor.name == visitor.profile.player_name() == name


async def test_only_listed_keys_come_in_whatever_their_code(serve, connect):
    first = await serve()
    guest = await connect(first, "Wedge")
    code = await code_of(guest)
    guest.drop()
    await first.close()
    server = await serve(policy=AccessPolicy(listing(key := new_key())))
    for login, offered in [("Han", None), ("Han", new_key()), (code, None)]:
        with pytest.raises(asyncssh.PermissionDenied):
            await log_in(server.port, login, offered)
    await (await connect(server, code, key)).sees("Welcome, Wedge")


async def test_a_password_is_asked_of_all_but_listed_keys_and_a_key_still_says_who(serve, connect):
    server = await serve(policy=AccessPolicy(listing(listed := new_key()), "idiot's array"))
    key = new_key()
    code = await code_of(await connect(server, password="idiot's array"))
    for login, offered in [("Han", key), (code, None)]:
        with pytest.raises(asyncssh.DisconnectError):
            await log_in(server.port, login, offered, password="wrong")
    await (await connect(server, "Han", key, password="idiot's array")).sees("Welcome, Han. Your SSH key")
    await (await connect(server, "Leia", listed)).sees("Welcome, Leia. Your SSH key")


async def test_password_tries_are_limited_by_connection_and_by_address(serve):
    server = await serve(policy=AccessPolicy(password="right"), password_tries=1, guesses=Rate(1, 0))
    with pytest.raises(asyncssh.DisconnectError, match="isn't the password"):
        await log_in(server.port, password="wrong")
    with pytest.raises(asyncssh.DisconnectError, match="Too many wrong passwords"):
        await log_in(server.port, password="right")


async def test_a_full_book_loses_those_who_never_played_and_then_the_longest_unseen(serve):
    server = await serve(players=3)

    async def come(key, plays=True):
        visitor = await enrolled(server.people, key=key)
        if plays:
            visitor.profile.saves.folder.mkdir(exist_ok=True)
        return visitor

    seated, old, passing = await come(b"seated", plays=False), await come(b"old"), await come(None, plays=False)
    server.registry.open_table(Plan("sabacc", "Han", 2, "novice", HouseRules(), None), TableOptions(seated.id))
    await come(b"first")
    assert [one.profile.data.exists() for one in (seated, old, passing)] == [True, True, False]
    await come(b"old")
    await come(b"second")
    assert [one.profile.data.exists() for one in (seated, old)] == [False, True]
    assert not server.registry.tables and len(list((server.folder / "players").iterdir())) == 3


async def test_nobody_who_is_connected_is_forgotten_and_nobody_is_refused(serve, connect):
    server = await serve(players=1)
    for name in ("Han", "Leia"):
        client = await connect(server, name, new_key())
        await client.sees("the lobby")
        await client.press("n")
        await client.sees("call you?")
    assert len(list((server.folder / "players").iterdir())) == 2


async def test_a_folder_is_made_by_the_first_key_and_not_before(server, connect):
    for key in (None, new_key()):
        client = await connect(server, "Han", key)
        await client.sees("the lobby")
        client.drop()
    await until(lambda: not server.present)
    assert not any((server.folder / "players").iterdir())
    client = await connect(server, "Leia", new_key())
    await client.click("By code")
    await client.sees("A table's code")
    [home] = (server.folder / "players").iterdir()
    assert server.people.profile_of(home.name).player_name() == "Leia"


@pytest.mark.parametrize("dates", [(1, 2, 3), (3, 2, 1)])
async def test_file_dates_never_choose_who_is_forgotten(tmp_path, dates):
    def restarted():
        return people_in(tmp_path, players=3)

    guests = [await enrolled(restarted()) for _ in dates]
    await enrolled(restarted(), guests[0].code)
    for guest, date in zip(guests, dates, strict=True):
        for path in (guest.profile.data, *guest.profile.data.iterdir()):
            os.utime(path, (date, date))
    await enrolled(restarted(), "Leia")
    assert [guest.profile.data.exists() for guest in guests] == [True, False, True]


async def test_one_address_cannot_fill_the_book(tmp_path):
    people = people_in(tmp_path, newcomers=Rate(1, 0))
    guest = people.identify("Han", None, "198.51.100.1")
    with pytest.raises(Refused, match="Too many new players"):
        people.identify("Han", None, "198.51.100.1")
    assert people.identify(guest.code, None, "198.51.100.1").id == guest.id


def test_an_ipv6_network_counts_as_one_address():
    assert origin("2001:db8::1") == origin("2001:db8::2%eth0") != origin("2001:db8:0:1::1")
    assert origin("::ffff:198.51.100.1") == "198.51.100.1"


async def test_a_club_that_logs_in_all_at_once_is_let_in(server):
    links = await asyncio.gather(*(log_in(server.port, f"P{number}", new_key()) for number in range(40)))
    assert len(server.connections) == 40
    for link in links:
        link.abort()


async def test_the_listed_key_may_be_the_last_of_many(serve, connect):
    keys = [new_key() for _ in range(12)]
    server = await serve(policy=AccessPolicy(keys=listing(keys[-1])))
    await (await connect(server, "Han", client_keys=keys)).sees("Welcome, Han")
