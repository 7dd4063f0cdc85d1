"""Invitations and rematches, through real clients."""

import base64
import re
from dataclasses import replace

import pytest
import segno

from sabacc_tui.server.limits import Rate
from sabacc_tui.table.frames import EndNight
from tests.ssh.books import hand, open_table
from tests.ssh.client import HOST, new_key, until
from tests.table.company import quick

LINK = "http://192.168.100.100:8080/join/{}"


def copied(client):
    return base64.b64decode(re.findall(rb"\x1b\]52;c;([^\a]*)\a", client.raw)[-1]).decode()


async def invited(connect, server, host, name, key=None, **options):
    client = await connect(server, f"join-{host.room.code}", key or new_key(), **options)
    await client.sees("call you?")
    await client.press(name, "enter")
    await client.sees("Start")
    return client


async def test_a_newcomer_is_named_and_seated_and_the_same_line_brings_them_back(server, connect):
    host, key = open_table(server.registry), new_key()
    bo = await invited(connect, server, host, "Bo", key)
    assert [one.name for one in host.table.night.people][1:] == ["Bo"] and server.registry.listed() == [host]
    assert b"the lobby" not in bo.raw.partition(b"Taking seats")[0]
    bo.drop()
    await (await connect(server, f"JOIN-{host.room.code.lower()}", key)).sees("Taking seats")
    assert len(host.table.night.people) == 2
    await (await connect(server, "somebody", key)).sees("Taking seats")


async def test_a_guest_gets_a_code_and_nothing_is_kept_of_one_who_only_looks(server, connect):
    host = open_table(server.registry, private=True)
    guest = await connect(server, f"join-{host.room.code}")
    await guest.sees("You are invited to")
    assert (server.people.count(), len(host.table.night.people)) == (0, 1)
    await guest.press("Cy", "enter")
    await guest.note_code()
    await guest.sees("Taking seats")
    assert host.table.night.people[1].name == "Cy"


async def test_wrong_codes_are_metered_and_never_taken_for_guest_codes(serve, connect):
    server = await serve(guesses=Rate(2, 0))
    host = open_table(server.registry)
    for login in ("join-k7m2x9", "join-../../x"):
        assert "Was that a code" not in await (await connect(server, login)).sees("No table has that code")
    await (await connect(server, f"join-{host.room.code}")).sees("Too many wrong codes")


async def test_a_full_table_can_be_watched_and_a_removal_holds(server, connect):
    host, key = open_table(server.registry), new_key()
    await invited(connect, server, host, "Bo", key)
    host.remove(host.table.night.people[1].id)
    assert "Watch" not in await (await connect(server, f"join-{host.room.code}", key)).sees("You have been removed")
    while host.has_room_for(person := f"person-{len(host.table.night.people)}"):
        host.admit(person, person)
    late = await connect(server, f"join-{host.room.code}")
    await late.sees("Every seat has a person")
    await late.press("w")
    await late.sees("You are watching")


async def test_someone_with_a_seat_elsewhere_chooses(server, connect):
    first, second, key = open_table(server.registry), open_table(server.registry, "ben"), new_key()
    await invited(connect, server, first, "Bo", key)
    person = first.table.night.people[1].id
    bo = await connect(server, f"join-{second.room.code}", key)
    await bo.sees("but have a seat at")
    await bo.press("l")
    await bo.sees("Stay")
    await bo.press("down", "enter")
    await bo.sees("Taking seats")
    assert second.holds(person) and not first.holds(person)


@pytest.mark.parametrize("size", [(80, 24), (45, 24), (120, 40)])
async def test_the_invite_page_has_the_link_its_qr_code_and_the_ssh_line(size, server, connect):
    host, by_ssh = open_table(server.registry), server.registry.invitations
    server.registry.invitations = lambda code: [*by_ssh(code), LINK.format(code)]
    link, line = LINK.format(host.room.code), f"ssh -p {server.ssh.port} join-{host.room.code}@{HOST}"
    bo = await invited(connect, server, host, "Bo", size=size)
    await bo.click("Invite")
    assert line in await bo.sees(link)
    if size[0] < 80:
        await bo.click("QR code")
    await bo.sees("▀")
    await bo.settled()
    rows = []
    for y in range(size[1]):
        cells = [cell for x in range(size[0]) if (cell := bo.screen.buffer[y][x]).bg in ("000000", "ffffff")]
        if cells:
            rows += [[(one.fg if one.data == "▀" else one.bg) == "000000" for one in cells]]
            rows += [[one.bg == "000000" for one in cells]]
    assert rows[:-1] == [[bool(dark) for dark in row] for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
    await bo.press("c")
    assert copied(bo) == link


async def test_with_no_link_there_is_only_the_ssh_line_and_an_old_public_table_gets_a_code(server, connect):
    host = open_table(server.registry)
    host.table.night = replace(host.table.night, room=replace(host.room, code="", listed=False))
    bo = await connect(server, "Bo", new_key())
    await bo.sees("Join")
    await bo.press("enter")
    await bo.sees("Taking seats")
    await bo.press("v")
    assert "QR" not in await bo.sees(f"join-{host.room.code}@")
    await bo.press("c")
    assert copied(bo) == server.ssh.invitation(host.room.code)
    assert server.registry.listed() == [server.registry.with_code(host.room.code)] == [host]


async def test_two_people_press_rematch_and_get_one_table_and_a_recap_has_no_code(server, connect):
    host = open_table(server.registry, game="denon", private=True)
    ana = quick(host.admit("ana", "Ana"))
    await hand(host, ana)
    pair = [await connect(server, f"join-{host.room.code}", new_key()) for _ in range(2)]
    for client, name in zip(pair, ("[b]Bo", "Cy"), strict=True):
        await client.sees("call you?")
        await client.press(name, "enter")
        await client.loses("call you?")
    await until(lambda: len(host.table.night.people) == 3)
    ana.play(EndNight(), None)
    bo, cy = pair
    await bo.click("See how it went")
    await bo.sees("copy recap")
    await bo.press("c")
    recap = copied(bo)
    assert recap.startswith(f"{host.table.night.name}: Denon Rules, 1 hand\n1st ") and " [b]Bo " in recap
    assert host.room.code not in recap
    await cy.sees("Rematch")
    for client in pair:
        client.send("r")
    for client in pair:
        await client.sees("Taking seats")
    [again] = server.registry.tables
    assert (again.room, again.table.rules, again.table.night.game) == (host.room, host.table.rules, "denon")
    assert {one.id for one in again.table.night.people} == {one.id for one in host.table.night.people}
    ana.detach()
    assert not again.holds("ana") and server.registry.with_code(host.room.code) is again
