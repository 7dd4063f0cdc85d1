"""Becoming a player, and coming back as the same one."""

import re
import time

import pytest

from sabacc_tui.server.limits import Refused
from sabacc_tui.server.people import FULL
from tests.ssh.books import full_disk, people_in
from tests.ssh.client import HOST, enrolled, new_key, until

PHONE = {"size": (45, 24)}


async def at_a_table(connect, server, name="Gus", key=None, **options):
    """A client in a seat, and its code if it is a guest's."""
    client = await connect(server, name, key, **options)
    await client.click("Quick seat")
    code = None if key else await client.note_code()
    await client.sees("TOTAL")
    return client, code


async def ways_in(client, item):
    await client.press("escape")
    await client.click("Ways in")
    await client.click(item)


async def test_whoever_has_stored_nothing_takes_no_room(server, connect):
    for key in (None, new_key()):
        client = await connect(server, "Han", key)
        await client.sees("the lobby")
        await client.press("l", "escape", "s", "escape", "o", "escape", "y", "escape", *(["p"] if key else []))
        await client.sees("Saved games" if key else "the lobby")
        client.drop()
        await until(lambda: not server.present)
    assert server.people.count() == 0 and not (server.folder / "players").exists()


async def test_a_full_server_deletes_nobody_and_refuses_a_newcomer_in_words(serve, connect):
    server = await serve(players=2)
    _, code = enrolled(server.people, "Old")
    late = await connect(server, "Late", new_key())
    await late.sees("the lobby")
    enrolled(server.people, "Leia", b"leia")
    await late.press("o")
    await late.click("Open it")
    await late.sees("no room for new players")
    assert not server.registry.summaries()
    refused = await connect(server, "Later")
    assert (await refused.last_words(), refused.status) == (FULL, 1)
    await (await connect(server, code)).sees("Welcome, Old")
    assert server.people.count() == 2


@pytest.mark.parametrize("keys", [["g"], ["o", "enter"]])
async def test_a_newcomer_who_cannot_be_kept_opens_no_table(server, connect, keys):
    client = await connect(server, "Han", new_key())
    await client.sees("the lobby")
    with full_disk():
        await client.press(*keys)
        await client.sees("no space left")
    assert not server.registry.summaries() and not server.people.count()


async def test_the_enter_that_leads_to_a_code_does_not_close_its_page(server, connect):
    client = await connect(server, "Gus")
    await client.sees("the lobby")
    await client.press("enter", "enter", "enter", "escape")
    assert "SECRET" in await client.sees("Note the code first")
    assert not server.registry.tables
    await client.note_code()
    await client.sees("Taking seats")


@pytest.mark.parametrize("options", [{}, PHONE])
async def test_a_guest_who_runs_the_same_command_is_asked_and_gets_back_to_the_seat(server, connect, options):
    first, code = await at_a_table(connect, server)
    (person,) = server.present
    first.drop()
    again = await connect(server, "gus", **options)
    await again.sees("Have you played here as gus?")
    await again.press("enter")
    await again.sees("Use this code")
    await again.press("hello", "enter")
    await again.sees("A code has five")
    await again.press("k7m2x-9qpt4", "enter")
    await again.sees("Nobody here has that code")
    await again.press(code.upper(), "enter")
    await again.sees("TOTAL")
    assert list(server.present) == [person] and server.people.count() == 1


async def test_a_namesake_may_be_somebody_else_and_a_renamed_player_is_still_found(server, connect):
    gus = await connect(server, "Gus", new_key())
    await gus.sees("the lobby")
    await gus.press("n")
    await gus.sees("call you?")
    await gus.press("\u3164", "enter")
    await gus.sees("something that others can see")
    await gus.press("k7m2x-9qpt4", "enter")
    await gus.sees("which is a secret")
    await gus.press("Gustav", "enter")
    await gus.sees("Welcome, Gustav")
    for login in ("Gus", "GUSTAV"):
        other = await connect(server, login, new_key())
        await other.click("No, I'm new here")
        await other.sees(f"Welcome, {login}")
    assert "Have you played" not in await (await connect(server, "Leia")).sees("Welcome, Leia")


async def test_asking_again_gives_a_new_code_and_the_old_one_ends_once_that_is_noted(server, connect):
    gus, old = await at_a_table(connect, server)
    await ways_in(gus, "New guest code")
    await gus.click("Make one")
    await gus.sees("SECRET")
    assert server.people.identify(old, None, HOST).name == "Gus"
    new = await gus.note_code()
    assert "Nobody here has that code" in await (await connect(server, old)).last_words()
    await (await connect(server, new)).sees("TOTAL")


async def test_add_a_device_joins_a_key_with_a_code_that_works_once(serve, connect):
    server, keys = await serve(), (new_key(), new_key())
    han, _ = await at_a_table(connect, server, "Han", keys[0])
    await ways_in(han, "Add a device")
    code = await han.note_code()
    await (await connect(server, code, keys[1])).sees("This device is added")
    assert "Nobody here has that code" in await (await connect(server, code, new_key())).last_words()
    await (await connect(server, code, keys[1])).sees("TOTAL")
    await server.close()
    server = await serve()
    for key in keys:
        await (han := await connect(server, "Anybody", key)).sees("TOTAL")
    await ways_in(han, "Remove the other ways in")
    await han.click("Remove them")
    await han.sees("with 1 SSH key.")
    await (await connect(server, "Thief", keys[0])).sees("Welcome, Thief")


async def test_a_device_code_never_takes_a_key_from_its_player_unasked(server, connect):
    han, _ = enrolled(server.people, "Han", b"han")
    mistake, _ = enrolled(server.people, "Other", (key := new_key()).public_data)
    for answer, owner in (("Leave it", mistake), ("Move it to Han", han)):
        client = await connect(server, server.people.add_device_code(han.id, 600), key)
        await client.click(answer)
        await client.loses("is in use")
        await until(lambda: server.people.identify("", key.public_data, HOST).id == owner.id)  # noqa: B023
    assert server.people.knows(mistake.id)


def test_a_device_code_lasts_ten_minutes_and_a_ban_holds_for_every_key(tmp_path, monkeypatch):
    with people_in(tmp_path) as people:
        han, _ = enrolled(people, "Han", b"one")
        people.identify(people.add_device_code(han.id, 600), b"two", HOST)
        code, later = people.add_device_code(han.id, 600), time.time() + 601
        monkeypatch.setattr("sabacc_tui.server.people.time", lambda: later)
        with pytest.raises(Refused, match="Nobody here"):
            people.identify(code, b"three", HOST)
        people._database.run("INSERT INTO sanctions VALUES (?, 'Han', '', 1, 0)", han.id)
        people.forget(han.id)
        for key in (b"one", b"two"):
            with pytest.raises(Refused, match="banned"):
                people.identify("Nice", key, HOST)


@pytest.mark.parametrize("has_key", [False, True])
async def test_the_host_recovers_a_player_whose_namesake_is_connected(tended, connect, admin, has_key):
    server, key = await tended(), new_key() if has_key else None
    _, lost = enrolled(server.people, "Gus")
    await (await connect(server, "Gus")).sees("Have you played")
    code = re.search(r"(\w{5}-\w{5})@", await admin("recover", "gus"))[1]
    gus = await connect(server, code, key)
    if has_key:
        await gus.sees("This device is added")
    login = "Anybody" if has_key else await gus.note_code()
    await (await connect(server, login, key)).sees("Welcome, Gus")
    assert code not in (server.folder / "server.log").read_text()
    assert "has stored anything" in await admin("recover", "Nobody", status=1)
    # The code of a guest's first device goes on working beside the second's.
    await (await connect(server, lost)).sees("Welcome, Gus")


async def test_a_code_with_a_slip_in_it_is_never_a_name_and_a_true_one_is_never_chat(server, connect):
    gus, code = await at_a_table(connect, server)
    await gus.press("/", f"mine is {code.upper()}", "enter")
    await gus.sees("which is a secret")
    assert not server.registry.tables[0].company.chat
    assert server.people.identify(code.replace("-", ""), None, HOST).name == "Gus"
    for login in ("k7m2x-9qpt", "7m2x-9qpt4", "k7m2x9qpt", "k7m2x--9qpt4", "k7m2xx-9qpt4"):
        assert server.people.identify(login, None, HOST).name == "Stranger"
    for login in ("han42-solo", "player1234", "r2d2", "alexander99"):
        assert server.people.identify(login, None, HOST).name == login
    await (await connect(server, "k7m2x-9qpt")).sees("Was that a code?")


async def test_a_guest_who_types_their_code_is_offered_this_devices_key(server, connect):
    (_, code), key = enrolled(server.people, "Gus"), new_key()
    gus = await connect(server, "Gus", key)
    await gus.click("Yes, get me back in")
    await gus.sees("Use this code")
    await gus.press(code.replace("-", " "), "enter")
    await gus.click("Add it")
    await gus.sees("This device is added")
    assert "Have you played" not in await (await connect(server, "Gus", key)).sees("Welcome, Gus")
