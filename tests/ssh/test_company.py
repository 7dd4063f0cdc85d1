"""What the people at a table can do about each other, and how a newcomer finds a seat."""

from dataclasses import replace
from threading import Event

import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.model.night import TableOptions
from sabacc_tui.server.listing import describe
from sabacc_tui.server.turn_alert import BELL, TITLE_OFF, TITLE_ON
from sabacc_tui.storage.settings import SPEEDS
from sabacc_tui.table.names import alike, unlike
from sabacc_tui.table.opening import NightPlan
from sabacc_tui.ui.play import guard
from tests.ssh.client import new_key, until
from tests.ssh.test_together import play_on
from tests.table.company import play_until, quick, start

PHONE = {"size": (45, 24)}
PLAN = NightPlan("sabacc", "Han", 3, "novice", HouseRules())


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setitem(SPEEDS, "normal", 0)
    monkeypatch.setattr(guard, "DOUBLED", 0)
    monkeypatch.setattr(guard, "FIRST_REPEAT", 0)


@pytest.mark.parametrize(
    "twin",
    [
        "han solo",
        "HanSolo",
        "Han  Solo.",
        "Наn Ѕоlо",
        "Ηan S0Io",
        "Hán Sølo",
        "Ｈan So1o",
        "ʜᴀɴ sᴏʟᴏ",
        "Han Solo\u3164",
        "ᎻᎪN ᏚOᏞO",
        "ꓧꓮꓠ ꓢꓳꓡꓳ",
        "Han S\u05e1l\u05e1",
        "Han So∣o",
        "Һan Solo",
    ],
)
def test_a_look_alike_gets_a_number(twin):
    assert unlike(twin, ["Han Solo"]) == f"{twin} 2"


@pytest.mark.parametrize(("one", "other"), [("Боб", "боб"), ("ΝΙΚΟΣ", "νικος"), ("Luкe", "Luke"), ("Ϲaт", "Cat")])
def test_capitals_make_no_difference_in_any_script(one, other):
    assert alike(one, other)


def test_other_names_are_left_alone_and_the_house_keeps_its_own():
    names = ["Han", "Hana", "Ham", "Han 2", "Лея", "Люк", "韓", "李", "!!", "??"]
    assert [unlike(name, set(names) - {name}) for name in names] == names
    assert [unlike(name, ["Bo"]) for name in ("The Host", "Bo (watching)")] == ["The Host 2", "Bo (watching) 2"]


async def test_neither_a_watcher_nor_a_player_borrows_a_name(server):
    host = server.registry.open_table(PLAN, TableOptions("han"))
    han = host.admit("han", "Han")
    host.admit("a", "Наn", watching=True).say("I fold")
    assert han.remarks[-1].speaker == "Наn 2 (watching)"
    host.admit("b", "Leia", watching=True)
    assert [host.admit("c", "Lela").name, host.admit("han", "Han").name] == ["Lela 2", "Han"]


async def test_a_mute_is_one_persons_own_and_outlasts_a_reconnection(server):
    host = server.registry.open_table(PLAN, TableOptions("han"))
    han, leia, rude = host.admit("han", "Han"), host.admit("leia", "Leia"), host.admit("x", "Greedo", watching=True)
    han.mute("x")
    rude.say("Boo")
    han.detach()
    heard = [any(one.words == "Boo" for one in client.remarks) for client in (han, leia)]
    assert heard == [False, True]
    assert [len(host.admit(person, "Back").earlier_chat) for person in ("han", "leia")] == [0, 1]


async def test_only_the_opener_removes_and_a_stand_in_cannot_remove_the_opener(server):
    host = server.registry.open_table(PLAN, TableOptions("han"))
    han, leia, rude = host.admit("han", "Han"), host.admit("leia", "Leia"), host.admit("x", "Greedo", watching=True)
    rude.remove("leia")
    leia.remove("x")
    assert host.holds("leia") and not rude.dismissed
    han.detach()
    leia.remove("han")
    leia.remove("x")
    assert host.holds("han") and "removed" in rude.dismissed
    host.admit("han", "Han").remove("leia")
    assert not host.holds("leia") and server.registry.quick_table("leia", "Leia") is not host
    for person, watching in [("leia", True), ("x", False), ("x", True)]:
        with pytest.raises(Illegal, match="removed"):
            host.admit(person, "New name", watching)


async def test_a_rival_is_never_removed_from_a_knockout(server):
    host = server.registry.open_table(replace(PLAN, knockout=True), TableOptions("han", coach=False))
    han, leia = quick(host.admit("han", "Han")), quick(host.admit("leia", "Leia"))
    await start(host, han, leia)
    host.admit("x", "Greedo", watching=True)
    han.remove("leia")
    han.remove("x")
    assert host.holds("leia") and not host.watchers


async def test_a_phone_takes_a_quick_seat_mutes_and_removes_by_taps(server, connect):
    han = await connect(server, "Han", new_key(), **PHONE)
    await han.sees("New here?")
    await han.click("Quick seat")
    await until(lambda: server.registry.tables and server.registry.tables[0].table.night.bouts)
    [host] = server.registry.tables
    rude = await connect(server, "Greedo", **PHONE)
    await rude.click("Watch")
    await han.sees("1 watching")
    for words in ("≡", "Players and watchers", "Greedo, watching", "Mute"):
        await han.click(words)
    await until(lambda: not host.shared_clients[0].hears(host.watchers[0].person))
    for words in ("≡", "Players and watchers", "Greedo, watching, muted", "Remove from", "Remove them"):
        await han.click(words)
    await rude.sees("You have been removed")
    await han.loses("1 watching")
    leia = await connect(server, "Leia")
    await leia.click("Quick seat")
    await leia.note_code()
    await until(lambda: len(host.table.night.people) == 2)


async def test_the_lobby_points_only_a_newcomer_to_the_lesson(server, connect):
    han = await connect(server, "Han", key := new_key(), **PHONE)
    await han.click("Take the lesson")
    await han.loses("the lobby")
    (person,) = server.present
    server.people.profile_of(person).saves.folder.mkdir(parents=True)
    assert "New here?" not in await (await connect(server, "Han", key)).sees("Play alone")


@pytest.mark.parametrize("wanted", [True, False])
async def test_the_bell_and_the_title_say_when_it_is_your_move(server, connect, wanted):
    host = server.registry.open_table(replace(PLAN, seats=2), TableOptions("han"))
    han, leia = quick(host.admit("han", "Han")), await connect(server, "Leia", new_key(), **PHONE)
    if not wanted:
        for words in ("More", "Settings", "Bell on your move"):
            await leia.click(words)
        await leia.press("right")
        await leia.click("Done")
    await leia.click("Join")
    # By key, because the lobby and the prompt have the word Start too.
    await leia.sees("Table talk")
    await leia.settled()
    await leia.press("enter")
    (person,) = server.present
    assert TITLE_ON.encode() not in leia.raw
    await start(host, han)
    await play_until(lambda: host.table.waiting_for() == [person], han)
    await leia.sees("Fold")
    await leia.settled()
    assert (leia.raw.count((TITLE_ON + BELL).encode()), TITLE_ON.encode() in leia.raw) == (int(wanted), wanted)
    await leia.press("ctrl+q")
    await leia.last_words()
    assert leia.raw.count(TITLE_ON.encode()) == leia.raw.count(TITLE_OFF.encode())


@pytest.mark.parametrize("size", [(45, 24), (80, 24)])
async def test_a_knockout_is_known_for_one_with_its_stake_before_it_starts(server, connect, size):
    host = server.registry.open_table(replace(PLAN, game="kessel", knockout=True), TableOptions("han", coach=False))
    host.admit("han", "Han")
    assert "300 credits, buy-in 30" in describe(host)
    leia = await connect(server, "Leia", size=size)
    await leia.click("Join")
    await leia.note_code()
    await leia.sees("Table talk")
    await leia.sees("Kessel Sabacc knockout")
    await leia.sees("buy-in 30")


async def test_enter_watches_a_knockout_that_has_begun_and_its_winner_is_told_their_rating(server, connect):
    han, leia = await connect(server, "Han", new_key()), await connect(server, "Leia", new_key())
    for client in (han, leia):
        await client.sees("the lobby")
    plan = replace(PLAN, game="denon", seats=2, knockout=True, rules=house_rules({"brawls": "never"}))
    host = server.registry.open_table(plan, TableOptions(next(iter(server.present)), coach=False))
    for client, way_in in ((han, "Sit down"), (leia, "Join")):
        await client.sees(way_in)
        await client.press("enter")
        await client.sees("Taking seats")
    for client in (han, leia):
        await client.press("n")
    await until(lambda: host.table.night.entrants)
    late = await connect(server, "Lando")
    assert "Join" not in await late.sees("closed")
    await late.press("enter")
    await late.sees("You are watching")
    await play_on([han, leia], lambda: host.table.night.settled)
    keep_books, disk_is_free = host.keep_books, Event()

    def keep_books_late(save, company):
        if any(player.place for player in save.night.players):
            disk_is_free.wait(30)
        keep_books(save, company)

    host.keep_books = keep_books_late
    host.clients[1].leave()
    await han.sees("See how it went")
    await han.press("enter")
    assert "Your rating" not in await han.sees("Final standings")
    disk_is_free.set()
    await han.sees("Your rating is 1,017: 1st of 2 here.")
