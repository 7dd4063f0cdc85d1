"""Who people are, and who may come in."""

import asyncio

import asyncssh
import pytest

from sabacc_tui.server.limits import Rate, Refused, origin
from sabacc_tui.ssh.authorized_keys import AuthorizedKeys, Listing
from sabacc_tui.ssh.connection import AccessPolicy
from tests.ssh.books import people_in
from tests.ssh.client import HOST, enrolled, log_in, new_key, until

UNKNOWN = "k7m2x-9qpt4"


async def code_of(client):
    await client.click("Play alone")
    return await client.note_code()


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
    await last.press("p")
    await last.sees("New game")
    assert server.people.count() == 1


async def test_a_public_key_without_its_private_half_is_nobody(server, connect):
    key = new_key()
    han = await connect(server, "Han", key)
    await han.sees("Welcome, Han")
    (mismatched,) = asyncssh.load_keypairs([new_key()])
    mismatched.public_data = key.public_data
    await (await connect(server, "Greedo", mismatched)).sees("Welcome, Greedo. When you sit down")
    assert not han.closed.is_set()


async def test_a_guests_code_outlives_the_server_wins_over_a_key_and_is_not_stored(serve, connect):
    first = await serve()
    guest = await connect(first, "Wedge")
    code = await code_of(guest)
    guest.drop()
    await first.close()
    back = await connect(await serve(), code.upper(), new_key())
    await back.sees("Welcome, Wedge. Your guest code")
    for path in first.folder.rglob("*"):
        assert code not in str(path) and (path.is_dir() or code.encode() not in path.read_bytes())


async def test_unknown_codes_are_refused_and_then_all_codes_are(serve, connect):
    server = await serve(guesses=Rate(2, 0))
    code = await code_of(await connect(server))
    for login, words in [(UNKNOWN, "Nobody here"), ("k7m2x-9qpt0", "Nobody here"), (code, "Too many wrong")]:
        client = await connect(server, login)
        assert words in await client.last_words() and client.status == 1
    assert len(server.people.recent) == server.people.count() == 1


@pytest.mark.parametrize(
    ("login", "name"), [("grace-adams", "grace-adams"), ("  [/]  x ", "[/] x"), ("", "Stranger"), ("x" * 99, "x" * 40)]
)
async def test_a_login_is_cleaned_into_a_name(tmp_path, login, name):
    with people_in(tmp_path) as people:
        visitor, code = enrolled(people, login)
        assert visitor.name == people.identify(code, None, HOST).name == name


async def test_only_listed_keys_come_in_whatever_their_code(serve, connect):
    first = await serve()
    guest = await connect(first, "Wedge")
    code = await code_of(guest)
    guest.drop()
    await first.close()
    server = await serve(policy=AccessPolicy(listing(key := new_key())))
    for login, offered in [("Han", None), ("Han", new_key()), (code, None)]:
        with pytest.raises(asyncssh.PermissionDenied):
            await log_in(server.ssh.port, login, offered)
    await (await connect(server, code, key)).sees("Welcome, Wedge")


async def test_a_password_is_asked_of_all_but_listed_keys_and_a_key_still_says_who(serve, connect):
    server = await serve(policy=AccessPolicy(listing(listed := new_key()), "idiot's array"))
    key = new_key()
    code = await code_of(await connect(server, "Wedge", password="idiot's array"))
    for login, offered in [("Han", key), (code, None)]:
        with pytest.raises(asyncssh.DisconnectError):
            await log_in(server.ssh.port, login, offered, password="wrong")
    await (await connect(server, "Han", key, password="idiot's array")).sees("Welcome, Han. Your SSH key")
    await (await connect(server, "Leia", listed)).sees("Welcome, Leia. Your SSH key")


async def test_password_tries_are_limited_by_connection_and_by_address(serve):
    server = await serve(policy=AccessPolicy(password="right"), password_tries=1, guesses=Rate(1, 0))
    with pytest.raises(asyncssh.DisconnectError, match="isn't the password"):
        await log_in(server.ssh.port, password="wrong")
    with pytest.raises(asyncssh.DisconnectError, match="Too many wrong passwords"):
        await log_in(server.ssh.port, password="right")


async def test_one_address_cannot_fill_the_book(tmp_path):
    with people_in(tmp_path, newcomers=Rate(1, 0)) as people:
        code = people.enrol(guest := people.identify("Han", None, "198.51.100.1"))
        with pytest.raises(Refused, match="Too many new players"):
            people.identify("Han", None, "198.51.100.1")
        assert people.identify(code, None, "198.51.100.1").id == guest.id


def test_an_ipv6_network_counts_as_one_address():
    assert origin("2001:db8::1") == origin("2001:db8::2%eth0") != origin("2001:db8:0:1::1")
    assert origin("::ffff:198.51.100.1") == "198.51.100.1"


async def test_a_club_that_logs_in_all_at_once_is_let_in(server):
    links = await asyncio.gather(*(log_in(server.ssh.port, f"P{number}", new_key()) for number in range(40)))
    assert len(server.ssh.connections) == 40
    for link in links:
        link.abort()


async def test_the_listed_key_may_be_the_last_of_many(serve, connect):
    keys = [new_key() for _ in range(12)]
    server = await serve(policy=AccessPolicy(keys=listing(keys[-1])))
    await (await connect(server, "Han", client_keys=keys)).sees("Welcome, Han")
