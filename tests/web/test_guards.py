"""Who and what the web port lets in."""

import asyncio
import ipaddress
import re
import socket
from dataclasses import replace

import aiohttp
import pytest

from sabacc_tui.cli import main
from sabacc_tui.server.limits import Rate
from sabacc_tui.server.people import BANNED
from sabacc_tui.server.sanctions import Sanction
from sabacc_tui.server.session import FLOODED
from sabacc_tui.ssh.authorized_keys import AuthorizedKeys, Listing
from sabacc_tui.ssh.connection import TOO_MANY_PASSWORDS, AccessPolicy
from sabacc_tui.ssh.listener import UNLISTED
from sabacc_tui.web.listener import NO_COOKIE, NO_HTTPS, NOT_ADMITTED
from sabacc_tui.web.site import Site, public_url
from tests.ssh.client import HOST, enrolled, new_key, until
from tests.web.test_playing import seated

PUBLIC = "https://sabacc.example"
HTTPS = Site(public_url(PUBLIC))
PROXIED = {"Host": "sabacc.example", "Origin": PUBLIC, "X-Forwarded-Proto": "https"}
LOCKED = AccessPolicy(password="pässword 1")
GAME = "textual-terminal"


def listing(*keys):
    return AuthorizedKeys([Listing(key.convert_to_public()) for key in keys], [])


def device_code(server, key):
    return server.people.add_device_code(enrolled(server.people, "Han", key.public_data)[0].id, 60)


@pytest.mark.parametrize("https", [False, True])
async def test_a_browser_is_known_by_a_random_cookie_that_lasts_a_year(serve, browser, https):
    server, headers = await serve(site=HTTPS if https else None), PROXIED if https else {}
    (mine,), (other,) = [(await browser(server, **headers).get()).cookies.values() for _ in range(2)]
    assert (mine["httponly"], mine["samesite"], bool(mine["secure"])) == (True, "Lax", https)
    assert int(mine["max-age"]) == 365 * 86400 and len(mine.value) == 64 and mine.value != other.value


async def test_a_cookie_is_stored_only_as_a_hash(server, browser):
    await seated(han := browser(server))
    stored = b"".join(file.read_bytes() for file in server.folder.rglob("*") if file.is_file())
    assert server.people.count() == 1 and han.cookies["sabacc"].encode() not in stored


async def test_without_a_cookie_it_says_what_to_do(server, browser):
    assert await (await browser(server).socket()).last_words() == NO_COOKIE


@pytest.mark.parametrize("origin", ["http://other.example", "null", f"http://{HOST}:1", ""])
async def test_another_sites_page_gets_no_socket_and_sends_no_form(server, browser, origin):
    await (han := browser(server)).get()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await han.socket(headers={"Origin": origin})
    assert (await han.get(word="x", Origin=origin)).status == 403


@pytest.mark.parametrize("path", ["/", "/page.js", "/socket", "/join/ABCDEF"])
async def test_every_request_must_use_one_of_our_names(server, browser, path):
    for name in ("other.example", "localhost.other.example", "[", "a:b"):
        assert (await browser(server).get(path, Host=name)).status == 421
    for name in ("localhost:80", "[::1]:8023", "192.0.2.7", socket.gethostname().upper()):
        assert (await browser(server).get(path, Host=name)).status != 421


async def test_the_page_cant_be_framed_and_names_no_other_address(server, browser):
    page = await browser(server).get()
    policy = page.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy and "default-src 'self';" in policy
    assert not re.search(r'(src|href)="(?!/\w|data:)', page.words)


async def test_only_the_listed_files_are_served_and_each_only_once(server, browser):
    han = browser(server)
    assert [(await han.get(path)).status for path in ("/game.html", "/..%2fsite.py", "/join/")] == [404] * 3
    version = (await han.get("/textual.js")).headers["ETag"]
    assert (await han.get("/textual.js", **{"If-None-Match": version})).status == 304


async def test_behind_https_the_password_is_asked_once_and_again_when_it_changes(serve, browser):
    server = await serve(LOCKED, HTTPS)
    han = browser(server, **PROXIED)
    assert 'type="password"' in (await han.get("/join/ABCDEF")).words
    assert await (await han.socket(invitation="ABCDEF")).last_words() == NOT_ADMITTED
    assert (await han.get(word="wrong")).status == 403
    assert (await han.get("/join/ABCDEF", word=LOCKED.password)).headers["Location"] == "/join/ABCDEF"
    await (tab := await han.open()).sees("Open a table")

    (thief := browser(server, **PROXIED)).cookies = han.cookies | {"__Host-sabacc": "0" * 64}
    assert GAME not in (await thief.get()).words
    server.ssh.policy = AccessPolicy(password="another")
    server.web.reload()
    assert await tab.last_words() == NOT_ADMITTED and GAME not in (await han.get()).words


async def test_guesses_are_counted_with_those_over_ssh(serve, browser):
    server = await serve(LOCKED, HTTPS, guesses=Rate(2, 0))
    await (han := browser(server, **PROXIED)).get()
    await han.get(word="wrong")
    server.people.guesses[HOST].spend()
    assert TOO_MANY_PASSWORDS in (await han.get(word=LOCKED.password)).words


async def test_over_plain_http_no_password_is_asked_or_taken_and_only_a_device_code_lets_in(serve, browser):
    server = await serve(LOCKED)
    han, (_, guest_code) = browser(server), enrolled(server.people)
    assert server.troubles == [NO_HTTPS] and 'type="password"' not in (await han.get()).words
    assert [(await han.get(word=word)).status for word in (LOCKED.password, guest_code)] == [403, 403]
    assert (await han.get(word=(code := device_code(server, new_key())))).status == 303
    await (await han.open()).sees("Welcome, Han")
    await (late := browser(server)).get()
    assert (await late.get(word=code)).status == 403


@pytest.mark.parametrize("password", ["", "word"])
async def test_a_listed_keys_browser_comes_in_for_as_long_as_the_key_is_listed(serve, browser, password):
    key = new_key()
    server = await serve(AccessPolicy(listing(key), password))
    han = browser(server)
    assert await (await han.open()).last_words() == NOT_ADMITTED
    await han.get(word=device_code(server, key))
    await (tab := await han.open()).sees("Welcome, Han")
    server.ssh.policy = replace(server.ssh.policy, keys=listing(new_key()))
    server.web.reload()
    assert await tab.last_words() == (NOT_ADMITTED if password else UNLISTED)
    assert GAME not in (await han.get()).words


async def test_a_ban_holds(server, browser):
    await (await (han := browser(server)).open()).sees("Open a table")
    server.people.sanctions.put(Sanction(next(iter(server.present)), "Han", banned=True))
    assert await (await han.open()).last_words() == BANNED


@pytest.mark.parametrize(("site", "address"), [(None, HOST), (HTTPS, "192.0.2.9")])
async def test_the_last_forwarded_address_is_believed_only_behind_https(serve, browser, site, address):
    server, headers = await serve(site=site), (PROXIED if site else {}) | {"X-Forwarded-For": "192.0.2.1, 192.0.2.9"}
    await (await browser(server, **headers).open()).sees("Open a table")
    assert [session.address for session in server.present.values()] == [address]


def test_only_loopback_and_a_trusted_proxy_are_proxies():
    site = replace(HTTPS, proxies=[ipaddress.ip_network("192.0.2.0/30")])
    assert [site.is_proxy(peer) for peer in ("::1", "192.0.2.2", "192.0.2.9", "2001:db8::1")] == [1, 1, 0, 0]


async def test_there_is_no_way_round_https(serve, browser):
    page = await browser(await serve(LOCKED, HTTPS)).get()
    assert page.status == 403 and PUBLIC in page.words and not page.cookies


async def test_browsers_and_ssh_share_the_limit_of_connections(serve, browser, connect):
    server = await serve(connections=2)
    await (await connect(server)).sees("Open a table")
    await (first := await browser(server).open()).sees("Open a table")
    assert "This server is full" in await (await browser(server).open()).last_words()
    await first.connection.close()
    await until(lambda: not server.web.sessions)
    await (await browser(server).open()).sees("Open a table")


async def test_a_connection_that_asks_for_no_game_is_closed_and_a_game_isnt(serve, browser):
    server = await serve(login_seconds=0.5)
    tab = await browser(server).open()
    reader, writer = await asyncio.open_connection(HOST, server.web.port)
    writer.write(b"GET / HT")
    assert await asyncio.wait_for(reader.read(), 5) == b""
    writer.close()
    await tab.press("l")
    await tab.sees("Leaderboard")


async def test_a_flood_is_cut_off_with_the_reason(server, browser):
    await (tab := await browser(server).open()).sees("Open a table")
    tab.send("x" * 20_000)
    assert await tab.last_words() == FLOODED


async def test_a_silent_browser_is_dropped(serve, browser):
    server = await serve(keepalive_seconds=0.2)
    await (tab := await browser(server).open()).sees("Open a table")
    tab._reading.cancel()
    await until(lambda: not server.present)


async def test_nonsense_changes_nothing_and_a_window_has_limits(server, browser):
    await (tab := await browser(server).open(zone="../x")).sees("Open a table")
    for text in ("", "{", "[]", '["stdin", 1]', '["stdin", "\\ud800"]', '["text", "x"]', "[" * 5000, '["resize", 1]'):
        await tab.connection.send_str(text)
    await tab.connection.send_bytes(b"\xff")
    (session,) = server.web.sessions
    for size, clamped in (((60000, 60000), (320, 100)), ((-1, None), (80, 24))):
        tab.tell("resize", {"width": size[0], "height": size[1]})
        await until(lambda wanted=clamped: tuple(session.app.size) == wanted)
    assert not tab.closed.is_set()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--public-url https://a.example", "Add --web-port"),
        ("--web-port 0 --public-url a.example", "a whole site"),
        ("--web-port 0 --public-url https://a.example/sabacc", "no path"),
        ("--web-port 0 --public-url https://a.example --trusted-proxy nginx", "an IP address"),
        ("--web-port 0 --trusted-proxy 192.0.2.1", "only behind HTTPS"),
    ],
)
def test_a_bad_flag_is_refused_with_the_cure(flags, words, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--port", "0", *flags.split()])
    assert words in capsys.readouterr().err
