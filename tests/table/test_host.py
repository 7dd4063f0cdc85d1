import asyncio
import errno
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Check, Fold
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table.host import Host
from sabacc_tui.table.opening import open_new, open_saved
from tests.helpers import ME, plan


@asynccontextmanager
async def hosted(saves):
    opened = open_new(saves, plan())
    host = Host(opened.table, opened.slot)
    client = host.seat(ME)
    task = asyncio.create_task(host.run())
    try:
        await until(lambda: client.frames[-1].question is not None)
        yield host, client
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        host.close()


async def until(condition):
    # The limit only turns a hang into a failure.
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


def on_disk(host):
    return host.slot.file.exists() and read_save(host.slot.file) == host.table.save()


async def play_the_hand(host, client):
    def step():
        frame = client.frames[-1]
        if frame.question is not None and not frame.night.between:
            client.play(frame.view.moves()[0], frame.question)
        client.catch_up()
        return host.table.night.settled

    await until(step)


async def test_a_hand_is_played_saved_and_put_in_the_history(saves):
    async with hosted(saves) as (host, client):
        await play_the_hand(host, client)
        await until(lambda: on_disk(host))
        assert host.slot.past(1).record.replay().result == host.table.bout.result
    deals = [frame.event for frame in client.frames if isinstance(frame.event, Dealt)]
    assert {(deal.seat, bool(deal.card)) for deal in deals} == {(1, True), (2, False), (3, False)}


async def test_a_doubled_key_moves_once_and_bots_wait_for_the_screen(saves):
    async with hosted(saves) as (host, client):
        question = client.frames[-1].question
        for move in (Fold(), Check(), Check()):
            client.play(move, question)
        await until(lambda: host.table.bot_to_move() and on_disk(host))
        assert host.table.save().record.steps[7:] == ("1 check",)
        client.catch_up()
        await until(lambda: len(host.table.bout.steps) > 8)


async def test_a_stale_move_does_not_leave_the_bots_waiting(saves):
    async with hosted(saves) as (host, client):
        question = client.frames[-1].question
        client.play(Check(), question)
        await until(lambda: host.table.bot_to_move() and on_disk(host))
        client.play(Check(), question)
        client.catch_up()
        await until(lambda: len(host.table.bout.steps) > 8)


async def test_closing_saves_a_last_move_and_gives_up_the_lock(saves):
    async with hosted(saves) as (host, client):
        client.play(Check(), client.frames[-1].question)
    assert open_saved(saves, host.slot.file).table.save().record.steps[-1] == "1 check"


@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, "no space left"), (errno.EROFS, "read-only")])
async def test_when_saving_fails_the_player_is_told_and_play_goes_on(saves, monkeypatch, number, words):
    def refuse(*_, **__):
        raise OSError(number, words)

    async with hosted(saves) as (host, client):
        await until(lambda: on_disk(host))
        good = host.table.save()
        with monkeypatch.context() as disk:
            disk.setattr(Path, "mkdir", refuse)
            await play_the_hand(host, client)
            assert words in client.save_error
            assert read_save(host.slot.file) == good
    assert (client.save_error, on_disk(host)) == ("", True)
    assert host.slot.past(1).record.replay().result


async def test_a_night_can_be_played_with_no_folder_to_save_in(saves, home):
    home.write_text("a file where the folder should be")
    async with hosted(saves) as (host, client):
        await play_the_hand(host, client)
    assert "can't be saved" in client.save_error
