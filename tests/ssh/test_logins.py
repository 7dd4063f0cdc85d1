"""Logins, passwords and typing in any script."""

import asyncssh
import pytest
import rich.cells

from sabacc_tui.ssh.connection import AccessPolicy
from sabacc_tui.ssh.link import BAD_LOGIN, BAD_PASSWORD
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.ui.widgets.form import TextBox
from tests.ssh.client import log_in, until

PERSIAN, MARATHI = "علی\u200cرضا", "दर्\u200dया"


class Bytes(str):
    """Text that asyncssh's client sends as these bytes."""

    def encode(self, *arguments, **options):
        return str.encode(self, "latin-1")


@pytest.mark.parametrize(
    ("login", "name"),
    [
        *((login, login) for login in ("Han 🎲", "Han שלום", "سارا7", "STRAẞE", "ߒߞߏ", PERSIAN, "AC/DC", "~han", "..")),
        ("\u3164", NAMELESS),
    ],
    ids=ascii,
)
async def test_any_login_comes_in_with_a_name_that_can_be_seen(server, connect, login, name):
    await connect(server, login)
    await until(lambda: [session.name for session in server.present.values()] == [name])


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
@pytest.mark.parametrize("password", ["🎲🎲", "abc שלום", PERSIAN], ids=ascii)
async def test_any_password_can_be_given(serve, password, method):
    server = await serve(policy=AccessPolicy(password=password))
    (await log_in(server.ssh.port, password=password, preferred_auth=method)).abort()
    with pytest.raises(asyncssh.DisconnectError):
        await log_in(server.ssh.port, password="🎲", preferred_auth=method)


@pytest.mark.parametrize("login", [Bytes("José"), "x" * 2000], ids=["Latin-1", "long"])
async def test_a_login_that_cannot_be_read_is_refused_with_the_cure(server, monkeypatch, login):
    # The client shares the server's filter, so this takes both away.
    monkeypatch.setattr(asyncssh.connection, "saslprep", lambda text: text)
    with pytest.raises(asyncssh.DisconnectError) as refusal:
        await log_in(server.ssh.port, login)
    assert refusal.value.reason == BAD_LOGIN


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
async def test_a_password_that_cannot_be_read_is_refused_with_the_cure(serve, method):
    server = await serve(policy=AccessPolicy(password="José"))
    with pytest.raises(asyncssh.DisconnectError) as refusal:
        await log_in(server.ssh.port, password=Bytes("José"), preferred_auth=method)
    assert refusal.value.reason == BAD_PASSWORD


@pytest.mark.parametrize("how", ["typed", "at once", "pasted"])
async def test_joiners_can_be_typed_and_do_not_widen_the_line(server, connect, how):
    text = f"{PERSIAN} {MARATHI}"
    client = await connect(server, "H")
    await client.sees("the lobby")
    await client.press("n")
    await client.sees("call you?")
    (session,) = server.present.values()
    line = session.app.screen.query_one(TextBox)
    await client.press(*{"typed": text, "at once": [text], "pasted": [f"\x1b[200~{text}\x1b[201~"]}[how])
    await until(lambda: line.words.endswith(text), complaint=lambda: ascii(line.value))
    shown = line.render_line(0).text
    assert sum(map(rich.cells.cell_len, shown)) == rich.cells.cell_len(shown)
