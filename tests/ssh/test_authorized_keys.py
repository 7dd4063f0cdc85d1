"""The options that a listed key can have."""

import time
from datetime import datetime

import asyncssh
import pytest

from sabacc_tui.schema import BadFile
from sabacc_tui.ssh.authorized_keys import read_authorized_keys
from sabacc_tui.ssh.connection import AccessPolicy
from tests.ssh.client import HOST, log_in, new_key

KEY = new_key()


@pytest.fixture
def listed(tmp_path):
    def read(*lines):
        public = KEY.export_public_key().decode().strip()
        (file := tmp_path / "friends").write_text("".join(f'{options} {public} Han "Solo\n' for options in lines))
        return read_authorized_keys(file)

    return read


@pytest.fixture
def five_hours_behind():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("written", "utc"),
    [
        ("20300102", "2030-01-02 05:00"),
        ("203001020304", "2030-01-02 08:04"),
        ("20300102030405", "2030-01-02 08:04:05"),
        ("20300102Z", "2030-01-02 00:00"),
        ("203001020304z", "2030-01-02 03:04"),
        ("20300102030405UTC", "2030-01-02 03:04:05"),
    ],
)
def test_a_key_expires_at_the_time_written(listed, five_hours_behind, monkeypatch, written, utc):
    keys, moment = listed(f'expiry-time="{written}"'), datetime.fromisoformat(f"{utc}Z").timestamp()
    for now, admitted in [(moment, True), (moment + 1, False)]:
        monkeypatch.setattr(time, "time", lambda now=now: now)
        assert keys.admit(KEY, HOST) is admitted


@pytest.mark.parametrize("written", ["", "2030-01-02", "203001", "2030010203", "20301301", "20300230", "00000101"])
def test_a_bad_date_is_a_fault_with_its_line(listed, written):
    with pytest.raises(BadFile, match=r"Line 2 has expiry-time=.*YYYYMMDD"):
        listed("", f'expiry-time="{written}"')


@pytest.mark.parametrize(
    ("options", "admitted", "named"),
    [
        ('from="127.0.0.0/8"', True, None),
        ('from="10.*,127.0.0.?"', True, None),
        ('from="*,!127.0.0.1"', False, None),
        ('FROM="10.0.0.1"', False, None),
        ('Expiry-Time="20200101"', False, "has passed"),
        ('expiry-time="20200101",expiry-time="29990101"', False, "has passed"),
        ("no-agent-forwarding,no-port-forwarding,no-X11-forwarding,no-user-rc", True, None),
        ('permitopen="a:1",permitlisten="2",tunnel="0",environment="A=b c"', True, None),
        ("restrict,pty,agent-forwarding,port-forwarding,X11-forwarding,user-rc", True, None),
        ("restrict", True, "restrict, which isn't honoured"),
        ("pty,No-Pty", True, "no-pty, which isn't honoured"),
        (r'command="echo \"a, b\",from=x"', True, "command, which isn't honoured"),
        ("verify-required", True, "verify-required, which isn't honoured"),
        ("no-touch-required", True, "no-touch-required, which isn't honoured"),
        ("Cert-Authority", False, "cert-authority isn't honoured"),
        ('principals="han"', False, "principals isn't honoured"),
        ('expiry_time="20200101"', False, "expiry_time is no option"),
    ],
)
def test_an_option_is_honoured_or_named(listed, options, admitted, named):
    keys = listed(options)
    assert keys.admit(KEY, HOST) is admitted and not keys.admit(new_key(), HOST)
    assert [named in warning and "Line 1" in warning for warning in keys.warnings] == ([True] if named else [])


def test_a_key_listed_twice_comes_in_by_either_line(listed):
    assert listed('expiry-time="20200101"', f'from="{HOST}"').admit(KEY, HOST)


async def test_a_key_that_expires_while_the_server_runs_is_refused(listed, serve, connect, monkeypatch):
    server = await serve(policy=AccessPolicy(listed('expiry-time="29990101"')))
    await (await connect(server, "Han", KEY)).sees("Welcome, Han")
    monkeypatch.setattr(time, "time", lambda: datetime(3000, 1, 1).timestamp())
    with pytest.raises(asyncssh.PermissionDenied):
        await log_in(server.ssh.port, "Han", KEY)


async def test_an_expired_key_needs_the_password_and_still_says_who(listed, serve, connect):
    server = await serve(policy=AccessPolicy(listed('expiry-time="20200101"'), "corellia"))
    with pytest.raises(asyncssh.DisconnectError):
        await log_in(server.ssh.port, "Han", KEY, password="wrong")
    await (await connect(server, "Han", KEY, password="corellia")).sees("Welcome, Han. Your SSH key")
