"""Line mode's page, behind the same guards as the game's, and in real Chromium."""

import asyncio

import aiohttp
import pytest
from selenium.webdriver import ActionChains

from sabacc_tui.ssh.connection import AccessPolicy
from sabacc_tui.web.listener import NO_COOKIE, NOT_ADMITTED
from sabacc_tui.web.pages import HEADERS
from tests.programs import needs
from tests.ssh.client import new_key
from tests.ssh.test_together import no_waiting, open_table  # noqa: F401

LOG = "document.querySelector('[role=log]')"


async def test_the_page_and_its_socket_have_the_games_guards(serve, browser):
    visitor = browser(await serve(AccessPolicy(password="corellia")))
    assert await (await visitor.socket(lines=1)).last_words() == NO_COOKIE
    page = await visitor.get("/lines/join/ABCDEF")
    assert 'role="log"' not in page.words and 'name="word"' in page.words
    assert all(page.headers[name] == value for name, value in HEADERS.items())
    assert await (await visitor.socket(lines=1)).last_words() == NOT_ADMITTED
    assert (await visitor.get("/lines", Host="elsewhere.example")).status >= 400
    assert (await visitor.get("/linesjoin/ABCDEF")).status == 404
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await visitor.socket(lines=1, headers={"Origin": "http://elsewhere.example"})


@needs("chromium", "chromedriver")
async def test_the_first_link_leads_to_a_log_and_one_box_at_the_invited_table(server, connect, chromium):
    await open_table(ana := await connect(server.ssh.port, "Ana", new_key()))
    guest = await chromium()

    async def roles():
        nodes = (await guest.command("Accessibility.getFullAXTree"))["nodes"]
        return [(node["role"]["value"], node) for node in nodes if not node["ignored"]]

    async def types(line, words):
        await asyncio.to_thread(ActionChains(guest.driver).send_keys(f"{line}\n").perform)
        await guest.until(f"{LOG}?.innerText.includes({words!r})")

    await guest.go(server.web.invitation(server.registry.tables[0].room.code))
    await guest.sees("What should the table call you?")
    assert "screen reader" in next(node for role, node in await roles() if role == "link")["name"]["value"]
    shown = "getComputedStyle(document.links[0]).clipPath === 'none'"
    assert not await guest.run(f"return {shown}") and await guest.run(f"document.links[0].focus(); return {shown}")
    await types("", "You are invited to Ana's table.")
    found = await roles()
    (log,), (box,) = ([node for role, node in found if role == wanted] for wanted in ("log", "textbox"))
    assert {one["name"]: one["value"]["value"] for one in log["properties"]}["live"] == "polite"
    assert box["name"]["value"] == "Your answer"
    assert await guest.run("return [document.documentElement.lang, document.title]") == ["en", "Sabacc"]

    await types("Bo", "1 start")
    await types("say hello there", "Sent.")
    await ana.sees("Bo: hello there")
    await ana.press("/", "<b>hi</b>", "enter")
    await ana.sees("Ana: <b>hi</b>")
    await types("", 'Chat from Ana: "<b>hi</b>"')
    assert await guest.run(f"return [{LOG}.querySelector('b'), location.pathname]") == [None, "/lines"]
    await ana.press("n")
    await types("start", "Hand 1.")
    await types("quit", "Press Enter to connect again.")
    await asyncio.to_thread(ActionChains(guest.driver).send_keys("\n").perform)
    await guest.until(f"{LOG}?.innerText.includes('Welcome, Bo.')")
