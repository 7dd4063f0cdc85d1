"""Notices, against a stand-in for ntfy on loopback."""

import asyncio
import re

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from sabacc_tui.cli import main
from sabacc_tui.server.notices import Notices
from sabacc_tui.web.ntfy import Ntfy
from tests.ssh.books import opened
from tests.ssh.slow_days import FOUR, Clock, open_slow, rested, visit
from tests.table.company import until


class MockNtfy:
    """It takes a POST to a topic, as docs.ntfy.sh/publish describes. `troubles` are its next answers, if any."""

    def __init__(self):
        self.published, self.troubles, self.tries = [], [], 0

    async def publish(self, request):
        self.tries += 1
        body = await request.read()
        if not re.fullmatch(r"[-_A-Za-z0-9]{1,64}", topic := request.match_info["topic"]) or len(body) > 4096:
            return web.json_response({"code": 40009, "http": 400, "error": "invalid request"}, status=400)
        if self.troubles:
            if (trouble := self.troubles.pop(0)) == "stall":
                await asyncio.Event().wait()
            return web.json_response({"http": trouble}, status=trouble, headers={"Location": "/ntfy/elsewhere"})
        self.published.append((topic, request.headers["Title"], request.headers.get("Click"), body.decode()))
        return web.json_response({"id": "hwQ2YpKdmg", "event": "message", "topic": topic})


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
async def ntfy():
    mock, app = MockNtfy(), web.Application()
    app.router.add_post("/ntfy/{topic}", mock.publish)
    async with TestServer(app, host="127.0.0.1", handler_cancellation=True) as mock.server:
        mock.url = mock.server.make_url("/ntfy")
        yield mock


def notify_by(ntfy, registry, present=()):
    registry.notices = Notices(
        Ntfy(str(ntfy.url)), registry.slow._database, registry.slow.time.now, present, "https://play.test"
    )


@pytest.fixture
async def registry(tmp_path, clock, ntfy):
    async with opened(tmp_path, FOUR) as (registry, _):
        registry.present = set()
        notify_by(ntfy, registry, registry.present)
        registry.notices.turn("ana", True)
        yield registry


async def sent(registry):
    await rested(registry)
    await until(lambda: not registry.notices._sending or registry.notices._sending.done())


async def wait(clock, registry, hours):
    for _ in range(hours):
        await clock.run(registry, 1)
        await sent(registry)


async def test_one_goes_when_the_move_comes_and_one_when_a_fifth_is_left_even_across_a_restart(tmp_path, clock, ntfy):
    async with opened(tmp_path) as (registry, _):
        notify_by(ntfy, registry)
        registry.notices.turn("ana", True)
        topic = registry.notices.address_of("ana").removeprefix(f"{ntfy.url}/")
        open_slow(registry, "ana", "ben", game="denon")
        await sent(registry)
        assert [one[:3] for one in ntfy.published] == [(topic, "Sabacc: your move", "https://play.test")]
    async with opened(tmp_path) as (registry, _):
        notify_by(ntfy, registry)
        await wait(clock, registry, 19)
        assert len(ntfy.published) == 1
        await wait(clock, registry, 4)
        assert [one[1] for one in ntfy.published[1:]] == ["Sabacc: time is running out"]
        assert ntfy.published[0][3].endswith(": 24 hours left.") and ntfy.published[1][3].endswith(": 4 hours left.")


async def test_a_tables_name_is_only_ever_the_body(registry, ntfy):
    name = "Jabba's ☃ /../x %0d"
    host = open_slow(registry, "ana", game="denon", seats=2)
    registry.slow._database.run("UPDATE tables SET name = ?", name)
    host.admit("ben", "Ben").detach()
    await sent(registry)
    assert [one[3] for one in ntfy.published] == [f"{name}: 24 hours left."]


async def test_none_goes_to_someone_who_is_here_or_has_them_off(registry, clock, ntfy):
    registry.present.add("ana")
    open_slow(registry, "ana", "ben", game="denon")
    await wait(clock, registry, 1)
    assert ntfy.published == []
    registry.present.clear()
    await wait(clock, registry, 1)
    assert len(ntfy.published) == 1
    old = registry.notices.address_of("ana")
    registry.notices.turn("ana", False)
    await wait(clock, registry, 21)
    registry.notices.turn("ana", True)
    assert len(ntfy.published) == 1 and registry.notices.address_of("ana") not in ("", old)


@pytest.mark.parametrize(("trouble", "later"), [(429, 1), (502, 1), (403, 0), (307, 0), ("stall", 0)])
async def test_a_refusal_or_a_stall_holds_up_no_play(trouble, later, registry, clock, ntfy, monkeypatch, caplog):
    monkeypatch.setattr("sabacc_tui.web.ntfy.ANSWER_SECONDS", 1)
    ntfy.troubles.append(trouble)
    host = open_slow(registry, "ana", "ben", game="denon")
    await until(lambda: ntfy.tries)
    await visit(registry, "ben")
    assert host.table.waiting_for() == ["ana"]
    await sent(registry)
    assert ntfy.tries == 1 and "A notice wasn't sent" in caplog.text and "sabacc-" not in caplog.text
    await wait(clock, registry, 2)
    assert (len(ntfy.published), ntfy.tries) == (later, 1 + later)


async def test_a_service_that_is_down_is_sent_nothing_stale(registry, clock, ntfy, caplog):
    await ntfy.server.close()
    open_slow(registry, "ana", "ben", game="denon")
    await sent(registry)
    assert "can't be reached" in caplog.text
    await visit(registry, "ana")
    clock.seconds += 3600
    assert registry.notices._next() is None


@pytest.mark.parametrize("typed", ["", "ntfy.sh", "ftp://x", "https://me:secret@ntfy.sh", "https://ntfy.sh?auth=x"])
def test_an_address_that_would_not_work_or_would_show_a_secret_is_refused(typed, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--port", "0", "--notify-url", typed])
    assert "--notify-url must be an ntfy service" in capsys.readouterr().err
    assert Ntfy(" https://ntfy.sh/ ").address("t") == "https://ntfy.sh/t"
