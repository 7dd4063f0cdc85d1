"""The page in real Chromium, on a desk and on an emulated phone, and behind a real nginx."""

import asyncio
import re
import socket
import subprocess
import time
from pathlib import Path

from sabacc_tui.ssh.connection import AccessPolicy
from sabacc_tui.web.site import Site, public_url
from tests.programs import needs
from tests.ssh.client import HOST, new_key, until
from tests.ssh.test_real_clients import dial, in_window, keygen, run  # noqa: F401
from tests.ssh.test_together import no_waiting, play_on  # noqa: F401

pytestmark = needs("chromium", "chromedriver")
PHONE, ON_ITS_SIDE = (390, 664), (750, 340)
# What a screen says when it wants a move, and the button.
TAPS = {"checking is free": "Check", "to stay in": "See", "Call to end": "Call", "Your draw": "Stand"}
NOTICE = "document.querySelector('#notice:not([hidden])')?.innerText"


async def accept(guest, link, name):
    await guest.go(link)
    await type_name(guest, name)
    await guest.sees("Taking seats")


async def type_name(guest, name):
    await guest.sees("What should the table call you?")
    if guest.phone:
        await guest.tap_element("#typing:not([hidden]) input")
    await guest.command("Input.insertText", text=name)
    await guest.sees(name)
    await (guest.tap_element("#typing button") if guest.phone else guest.tap("Sit down"))


async def tap_on(guest, table):
    deadline = time.monotonic() + 120
    while not table.night.settled:
        text = await guest.text()
        assert time.monotonic() < deadline, text.rstrip()
        said = " ".join(text.split())
        if button := next((button for words, button in TAPS.items() if words in said and button in text), None):
            await guest.tap(button, text)
        await asyncio.sleep(0.15)


async def open_a_table(server, client):
    await client.sees("Open a table")
    await client.press("o")
    await client.sees("Turn clock")
    await client.press("enter")
    await client.sees("Taking seats")
    (host,) = server.registry.tables
    return host.table, server.web.invitation(server.registry.code_of(host))


@needs("ssh")
async def test_a_desk_and_a_phone_follow_a_link_and_finish_a_hand_with_openssh(server, chromium, dial, keygen):  # noqa: F811
    han = await dial("ssh", server.ssh.port, "Han", keygen("ssh"))
    table, link = await open_a_table(server, han)
    desk, phone = await chromium(), await chromium(PHONE)
    await accept(desk, link, "Leia")
    await accept(phone, f"{link}?ping=http://{HOST}:{server.web.port}/ping&delay=1", "Zoë")
    assert {player.name for player in table.night.people} == {"Han", "Leia", "Zoë"}
    assert desk.size >= (120, 38) and 45 <= phone.size[0] < 50
    assert 0 < phone.loaded < 300_000
    assert all(asked.startswith(server.web.link) and "ping" not in asked for asked in phone.asked[1:])
    assert await phone.run("return document.querySelector('.xterm textarea').inputMode") == "none"

    await han.press("n")
    for guest in (desk, phone):
        await guest.tap("Start")
    await until(lambda: table.night.bouts)
    await asyncio.gather(play_on([han], lambda: table.night.settled), tap_on(desk, table), tap_on(phone, table))
    for guest in (desk, phone):
        await guest.sees("New Hand")
        assert await guest.run("return location.pathname") == "/"


async def test_a_phone_comes_back_by_itself_but_waits_when_taken_over(serve, chromium):
    server, phone = await serve(), await chromium(ON_ITS_SIDE)
    await phone.go(server.web.link)
    await phone.tap("Quick seat")
    await type_name(phone, "Han")
    await phone.until("document.title == 'Your move - Sabacc'")
    assert 70 <= phone.size[0] < 80 and phone.size[1] >= 24

    await server.close()
    await phone.until(f"{NOTICE}?.includes('comes back by itself')")
    server = await serve(port=server.web.port)
    await phone.until(f"!{NOTICE} && document.title == 'Your move - Sabacc'")

    (before,) = server.web.sessions
    before.channel.request.transport.abort()
    await until(lambda: any(session.driver for session in server.web.sessions - {before}), 30)

    await phone.run("window.other = open('/')")
    await phone.until(f"{NOTICE}?.includes('Play here')")
    await asyncio.sleep(2)
    assert "Play here" in await phone.run(f"return {NOTICE}")
    assert server.people.count() == 1


async def test_a_swipe_scrolls_and_a_copy_is_offered_where_there_is_no_clipboard(server, chromium):
    # Too short for the rules.
    phone = await chromium((390, 460))
    await phone.go(server.web.link)
    await phone.sees("Open a table")
    (session,) = server.web.sessions
    session.app.call_later(session.app.show_help, "sabacc")
    await asyncio.sleep(0.5)
    before = await phone.text()
    await phone.swipe_up()
    await asyncio.sleep(0.5)
    assert before.split("\n")[5:15] != (await phone.text()).split("\n")[5:15]

    await phone.run("delete Navigator.prototype.clipboard; document.execCommand = () => false")
    session.app.copy_to_clipboard("<b>a recap")
    assert await phone.until("document.querySelector('#copying:not([hidden]) textarea')?.value") == "<b>a recap"
    page = session.app.screen
    await phone.command("Input.dispatchKeyEvent", type="keyDown", key="Escape", windowsVirtualKeyCode=27)
    await phone.until("document.querySelector('#copying').hidden")
    await asyncio.sleep(0.3)
    assert session.app.screen is page


@needs("nginx", "openssl")
async def test_the_manuals_nginx_recipe_takes_a_guest_through_the_password_to_a_seat(
    serve,
    chromium,
    connect,
    run,  # noqa: F811
    tmp_path,
):
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    server = await serve(AccessPolicy(password="pässword"), Site(public_url(f"https://{HOST}:{port}")))
    words = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=sabacc -keyout privkey.pem -out fullchain.pem"
    subprocess.run(words.split(), cwd=tmp_path, check=True, capture_output=True)
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text()
    recipe = re.search("```nginx\n(.*?)```", manual, re.DOTALL)[1]
    recipe = recipe.replace("listen 443", f"listen {HOST}:{port}").replace(":8023", f":{server.web.port}")
    recipe = re.sub("/etc/letsencrypt/live/[^/]+", str(tmp_path), recipe)
    folders = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {recipe} }}"
    (tmp_path / "nginx.conf").write_text(settings)
    await run("nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr")

    table, link = await open_a_table(server, await connect(server, "Han", new_key(), password="pässword"))
    phone = await chromium(PHONE)
    await phone.go(link)
    await phone.tap_element("input[type=password]")
    await phone.command("Input.insertText", text="pässword")
    await phone.tap_element("button")
    await phone.until("document.querySelector('.xterm')")
    await accept(phone, link, "Leia")
    assert [player.name for player in table.night.people] == ["Han", "Leia"]
    assert all(cookie["secure"] for cookie in phone.driver.get_cookies())
