"""What a browser's page is told as its visitor plays."""

import asyncio
import subprocess
import sys

from sabacc_tui.server.session import CLOSING, TAKEN_OVER
from tests.ssh.client import new_key, until
from tests.ssh.test_together import no_waiting, play_on, sit_down  # noqa: F401


async def seated(han):
    await (tab := await han.open()).click("Quick seat")
    await tab.sees("What should the table call you?")
    await tab.press("Han", "enter")
    await tab.sees("TOTAL")
    return tab


async def test_a_browser_and_an_ssh_client_finish_a_hand(server, browser, connect):
    ana, bo = await connect(server, "Ana", new_key()), await browser(server).open()
    await bo.sees("Open a table")
    await bo.press("n", "Bo", "enter")
    await bo.sees("Welcome, Bo")
    await sit_down(ana, bo)
    table = server.registry.tables[0].table
    await play_on([ana, bo], lambda: table.night.settled)
    await bo.sees("New Hand")
    assert bo.told["seated"] and "your_move" in bo.told and b"\x1b]2;" not in bo.raw


async def test_a_second_window_takes_over_and_the_first_waits(server, browser):
    first = await seated(han := browser(server))
    await (await han.open()).sees("TOTAL")
    assert await first.last_words() == TAKEN_OVER and first.told["bye"]["button"] == "Play here"


async def test_after_a_restart_the_page_comes_back_to_its_seat(serve, browser):
    server = await serve()
    tab = await seated(han := browser(server))
    await server.close()
    assert await tab.last_words() == CLOSING and not tab.told["bye"]["button"]
    await serve(port=server.web.port)
    await (await han.open()).sees("TOTAL")


async def test_the_pages_own_box_fills_in_text_which_stays_text(server, browser):
    await (tab := await browser(server).open()).sees("Open a table")
    await tab.press("n")
    await until(lambda: tab.told.get("text"))
    tab.tell("text", "[b]Zoë\x1b")
    await tab.sees("[b]Zoë")
    await tab.press("enter")
    await tab.sees("Welcome, [b]Zoë")
    assert tab.told["text"] is None


async def test_copies_and_exports_go_to_the_page_and_never_to_the_servers_disk(server, browser):
    await (tab := await browser(server).open(zone="Asia/Tokyo")).sees("Open a table")
    (session,) = server.web.sessions
    session.app.call_later(session.app.copy_to_clipboard, "a recap")
    session.app.call_later(session.app.export, "../Han's hand", "md", "a post")
    await until(lambda: "download" in tab.told)
    assert (tab.told["copy"], tab.told["download"]) == ("a recap", {"name": "han-s-hand.md", "text": "a post"})
    assert session.app.settings.time_zone == "Asia/Tokyo" and not list(server.folder.rglob("*.md"))


def test_the_local_game_imports_nothing_that_only_a_server_needs():
    code = "import sys, sabacc_tui.cli.screens, sabacc_tui.ui.local; print({'aiohttp', 'segno'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


async def test_a_host_is_asked_a_name_before_opening_a_table(server, browser):
    await (tab := await browser(server).open()).sees("Open a table")
    await tab.press("o", "Han", "enter")
    await tab.sees("Turn clock")
    await tab.press("enter")
    await tab.sees("Han's table")


async def test_a_stop_sees_out_players_of_both_kinds(server, browser, connect):
    visitors = await connect(server), await browser(server).open()
    for one in visitors:
        await one.sees("Open a table")
    await asyncio.wait_for(server.close(), 10)
    assert [await one.last_words() for one in visitors] == [CLOSING, CLOSING]
