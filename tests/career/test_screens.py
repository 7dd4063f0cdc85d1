from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sabacc_tui.career import fence, progress
from sabacc_tui.career.file import Career, CareerSlot, read_career
from sabacc_tui.career.route import offers
from sabacc_tui.career.run import CHARACTERS, HEATS, LEGS, NOVELTY, End, new_run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.terms import Terms
from sabacc_tui.description.career import story, wares
from sabacc_tui.description.career.help import help_pages
from sabacc_tui.model.days import now_in
from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.career import page
from sabacc_tui.ui.career.fence import FencePage
from sabacc_tui.ui.career.map import CareerMap
from sabacc_tui.ui.career.new_run import NewRun
from sabacc_tui.ui.career.report import Report
from sabacc_tui.ui.career.story import Story
from sabacc_tui.ui.career.table import VisitScreen
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.career.playing import (
    CONTENT,
    DIVE,
    FINAL,
    KESSEL,
    SMALLEST_CHARM,
    finished,
    keep,
    opened,
    visited,
    with_markers,
    write_charm,
)
from tests.ui.driving import playing

SIZES = [(45, 24), (80, 24), (120, 40)]
PLAIN = Terminal("none", Glyphs.ASCII)
WARES = CONTENT.wares
MAGNET = WARES["magnet"]


@pytest.fixture(autouse=True)
def deliberate(monkeypatch):
    monkeypatch.setattr(page, "TOO_SOON", 0)


@asynccontextmanager
async def career(size=(80, 24), seed=None, **options):
    async with playing(size=size, **options) as player:
        player.app.show_career(seed)
        await player.rest()
        yield player


async def reopen(player, run, shelf=None):
    keep(run, shelf)
    player.app.show_career()
    await player.rest()


def on_disk():
    return read_career(Profile.local().career_file)


def words_on(player):
    return " ".join(player.text.replace("│", " ").split())


def keep_finished(run, shelf=None, cheating=None, **outcome):
    """Stores a visit that is over but not yet settled, and returns its terms."""
    cantina = offers(run, CONTENT)[0]
    run, stack = progress.buy_in(run, CONTENT, cantina)
    visit = finished(terms := Terms(run, CONTENT, cantina), stack, **outcome)
    visit = replace(visit, cheating=replace(visit.cheating, **cheating or {}))
    with CareerSlot(Profile.local().career_file) as slot:
        slot.keep(Career(run, shelf or Shelf(), visit, CONTENT.road, CONTENT.charms))
    return terms


def lost(run, **outcome):
    while not run.end:
        run = visited(run, won=False, **outcome)
    return run


async def test_it_is_first_in_the_menu_and_a_doubled_key_buys_no_seat(monkeypatch):
    monkeypatch.setattr(page, "TOO_SOON", 60)
    async with playing() as player:
        await player.press("enter", "enter")
        assert isinstance(player.screen, CareerMap)
        assert f"Beat {LEGS} champions" in player.text


async def test_a_first_run_asks_a_name_and_has_no_fence_yet():
    async with career() as player:
        assert "Fence" not in player.text
        await player.press("enter", "z", "o", "enter")
        assert isinstance(player.screen, VisitScreen)
        assert (player.app.settings.name, on_disk().visit.me.name) == ("zo", "zo")


async def test_a_first_run_explains_each_new_thing_and_a_later_run_does_not():
    async with career((45, 24)) as player:
        for leg, words in zip(NOVELTY[1:], ("You choose the way", "Champions cheat", "has a twist"), strict=True):
            await reopen(player, with_markers(leg, first=True))
            assert words in words_on(player)
            await reopen(player, with_markers(leg))
            assert words not in words_on(player)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("terminal", [Terminal(), PLAIN])
async def test_the_route_shows_each_offer_whole(size, terminal):
    async with career(size, terminal=terminal) as player:
        for leg in range(LEGS + 1):
            await reopen(player, run := with_markers(leg, slots=("sharp-eye",)))
            for cantina in offers(run, CONTENT):
                await player.click(cantina.name[:12])
                assert player.screen.chosen == cantina
                tell, goals = Terms(run, CONTENT, cantina).known_tell, [goal.words for goal in cantina.goals]
                purse = [f"Purse {cantina.purse:,}"] if cantina.purse else []
                twist = cantina.twist[:1] if cantina.twist else ()
                for wanted in (cantina.champion.name, f"Buy-in {cantina.buy_in:,}", *purse, tell, *twist, *goals):
                    assert wanted in player.text
                assert "…" not in player.text


async def test_the_route_names_what_is_no_use_at_a_table():
    runs = (with_markers(3, seed=str(seed), slots=("magnet", "house-favour")) for seed in range(50))
    keep(next(run for run in runs if KESSEL.key in [cantina.key for cantina in offers(run, CONTENT)]))
    async with career() as player:
        assert "No use here: House Favour" in player.text


@pytest.mark.parametrize("terminal", [Terminal(), PLAIN])
async def test_from_a_report_through_the_fence_to_a_table_by_taps_on_a_phone(terminal):
    terms = keep_finished(with_markers(1))
    async with career((45, 24), terminal=terminal) as player:
        await player.click("To the fence")
        gift = WARES[terms.cantina.champion.trick]
        await player.click("half off")
        await player.click("Buy for")
        assert on_disk().run.slots == (gift.key,)
        await player.click("Reroll")
        await player.click(gift.name.split()[0])
        await player.click("Sell for")
        await player.click("Sell for")
        assert (on_disk().run.slots, len(on_disk().run.dealings)) == ((), 3)
        await player.click("To the route")
        await player.click("Fence")
        await player.click("To the route")
        await player.click("Sit down for")
        assert isinstance(player.screen, VisitScreen)


@pytest.mark.parametrize("size", SIZES)
async def test_every_ware_can_be_read_whole_at_the_fence(size):
    keys = list(WARES)
    async with career(size) as player:
        for first in range(0, len(keys), 4):
            await reopen(player, with_markers(1, stock=tuple(keys[first:][:4]), gift=""))
            await player.press("f")
            for key in keys[first:][:4]:
                assert player.screen.chosen.key == key
                assert WARES[key].about.split()[-1] in player.text
                assert f"Sells back for {fence.resale(WARES[key])}." in words_on(player)
                assert size[0] < 80 or "…" not in player.text
                await player.press("right")


async def test_the_fence_asks_before_a_purchase_that_shuts_every_table_and_refuses_one_that_ends_the_run():
    run = with_markers(2, stock=(MAGNET.key,), gift="")
    run = replace(run, bankroll=fence.price(run, CONTENT, MAGNET))
    async with career() as player:
        await reopen(player, run)
        await player.press("f", "b")
        assert "loan shark" in player.screen.words
        await player.press("enter")
        assert on_disk().run.slots == ()
        await reopen(player, replace(run, borrowed=90))
        await player.press("f", "b")
        assert "end the run" in player.screen.words
        await player.press("enter")
        assert (on_disk().run.slots, on_disk().run.end) == ((), None)
        await reopen(player, run)
        await player.press("f", "b", "down", "enter")
        assert on_disk().run.slots == (MAGNET.key,)


@pytest.mark.parametrize("size", SIZES)
async def test_a_purchase_that_only_rules_out_the_dearer_table_is_noted_and_not_questioned(size):
    run = with_markers(1, stock=("fat-fan", "magnet", "mirror"), gift="", first=True)
    cheaper, dearer = sorted(offers(run, CONTENT), key=lambda cantina: cantina.buy_in)
    keep(replace(run, bankroll=cheaper.buy_in + fence.price(run, CONTENT, WARES["fat-fan"])))
    async with career(size) as player:
        await player.press("f")
        for wanted in (f"Rules out {dearer.name}.", "pays on the same hand.", "buy-in, dear.”"):
            assert wanted in words_on(player)
        await player.press("b")
        assert on_disk().run.slots == ("fat-fan",)


async def test_extra_enters_after_a_report_stop_at_the_fence():
    keep_finished(with_markers(1))
    async with career() as player:
        await player.press("enter", "enter", "enter", "enter")
        assert isinstance(player.screen, FencePage)
        await player.press("escape")
        assert isinstance(player.screen, CareerMap)


async def test_the_fence_notes_a_debt_that_falls_due_after_the_next_visit():
    keep(with_markers(1, 600, stock=(MAGNET.key,), gift="", borrowed=360, debt=540, due=2))
    async with career((45, 24)) as player:
        await player.press("f")
        assert "Leaves under the 540 that you owe." in words_on(player)


async def test_what_another_window_bought_is_not_bought_twice():
    keep(with_markers(1, stock=(MAGNET.key,)))
    async with career() as player:
        await player.press("f")
        opened().change_run(lambda run, content: fence.buy(run, content, MAGNET))
        await player.press("b")
        assert "Another window has played on" in player.text
        assert on_disk().run.slots == (MAGNET.key,)


@pytest.mark.parametrize(
    ("key", "owned", "partners", "lack"),
    [
        ("fat-fan", [], [], "a charm that pays on the same hand"),
        ("fat-fan", ["house-favour"], ["House Favour"], ""),
        ("house-favour", ["fat-fan", "mirror"], ["Fat Fan"], ""),
        ("hot-streak", ["widows-token"], [], "a charm that pays on the same hand"),
        ("pilgrims-beads", ["showmans-ring"], [], "a charm that pays on the same hand"),
        ("long-fingers", ["magnet"], [], "Second deal or Sleeve"),
        ("silk-gloves", [], [], "a trick"),
        ("magnet", ["silk-gloves"], ["Silk Gloves"], ""),
    ],
)
def test_what_combines_and_what_is_no_use_alone(key, owned, partners, lack):
    owned = [WARES[one] for one in owned]
    assert (wares.partners(WARES[key], owned), wares.lack(WARES[key], owned)) == (partners, lack)


async def test_a_players_own_charm_has_a_picture_and_its_name_stays_text_and_a_faulty_one_is_named():
    write_charm(SMALLEST_CHARM.replace("Lucky Sock", "[b]Sock[/]"))
    write_charm("name = 3", "broken")
    keep(with_markers(1, stock=("sock",), gift=""))
    async with career() as player:
        assert "broken.toml" in "".join(words_on(player).split())
        await player.press("enter", "f")
        assert "[b]Sock[/]" in player.text
        assert "▄" in "".join(player.text.splitlines()[5:8])


@pytest.mark.parametrize("size", SIZES)
async def test_a_report_follows_what_happened(size):
    async with career(size) as player:
        for outcome, saying in (({}, "loses"), ({"won": False}, "wins"), ({"credits": 0}, None)):
            champion = keep_finished(with_markers(2), **outcome).cantina.champion
            player.app.show_career()
            await player.rest()
            assert isinstance(player.screen, Report)
            said = [name for name in ("wins", "loses") if getattr(champion, name) in words_on(player)]
            assert said == ([saying] if saying else [])
            assert ("never cheated" in words_on(player)) == bool(saying)


async def test_a_report_tells_of_cheating_a_tell_and_what_trophies_open():
    run, mechanic = with_markers(2), CHARACTERS["mechanic"]
    goal = next(goal for goal in offers(run, CONTENT)[0].goals if goal.most is None)
    shelf = Shelf(trophies=tuple(map(str, range(mechanic.trophies - 1))))
    terms = keep_finished(run, shelf, {"champions_uses": 3}, won=False, tally={goal.tally: goal.least})
    async with career() as player:
        for wanted in (f"{terms.champions_trick.name} 3 times", terms.gestures[0], mechanic.name, goal.words):
            assert wanted in words_on(player)


async def test_borrowing_and_retiring_lead_to_the_story_and_a_new_run():
    keep(with_markers(2, 0))
    async with career() as player:
        await player.press("enter", "enter")
        assert progress.debt_words(on_disk().run) in player.text
        assert on_disk().run.debt
        await player.press("escape")
        await player.choose("Retire from this run")
        await player.choose("Retire")
        assert isinstance(player.screen, Story)
        await player.press("enter", "enter")
        assert (on_disk().run.stops, on_disk().shelf.runs) == ((), 1)


def test_the_accounts_add_up_whatever_happens():
    kinds = set()
    for seed in range(60):
        luck, run = Random(seed), fence.restocked(new_run(str(seed)), CONTENT)
        while not run.end:
            ware = luck.choice(fence.on_offer(run, CONTENT))
            run = run if fence.buying_refusal(run, CONTENT, ware) else fence.buy(run, CONTENT, ware)
            run = progress.borrow(run, CONTENT)
            if not (tables := [one for one in offers(run, CONTENT) if not progress.refusal(run, CONTENT, one)]):
                break
            run = visited(run, tables[0], credits=luck.choice((0, 90, 600)), won=luck.random() < 0.8)
        entries = list(story.accounts(run))
        assert sum(entry.credits for entry in entries) == run.bankroll
        kinds |= {entry.words for entry in entries}
    assert {"Borrowed from the loan shark", "The loan shark collects"} <= kinds


def test_the_accounts_of_stored_careers_add_up():
    careers = [read_career(file) for file in (Path(__file__).parents[2] / "saves").rglob("career.toml")]
    assert careers
    for one in careers:
        on_the_table = one.visit.at_the_open_table.bought if one.visit else 0
        assert sum(entry.credits for entry in story.accounts(one.run)) == one.run.bankroll + on_the_table


@pytest.mark.parametrize(
    ("slots", "outcome", "words"),
    [
        ((), {}, "no trick or charm"),
        ((), {"credits": 0}, "cleaned out"),
        (("fat-fan",), {}, "Fat Fan needs"),
        (("magnet",), {}, "never used it"),
        (("house-favour",), {}, "4 empty slots"),
        (("house-favour", "widows-token", "sharp-eye", "bodyguard", "deep-pockets"), {}, "No one mistake"),
    ],
)
def test_the_advice_after_a_loss_is_borne_out_by_the_run(slots, outcome, words):
    assert words in story.what_to_try(lost(with_markers(1, slots=slots), **outcome), CONTENT)


@pytest.mark.parametrize("size", SIZES)
async def test_every_ending_has_a_story_that_scrolls_to_the_last_credit(size):
    run = lost(with_markers(LEGS, slots=("magnet",), daily="2027-01-02"))
    async with career(size, terminal=PLAIN) as player:
        for end in End:
            await reopen(player, replace(run, end=end), Shelf(ship="Kite"))
            assert "Sabacc daily 2027-01-02" in player.text
            await player.press("end")
            assert FINAL.name in player.text


async def test_winning_names_the_ship_earns_the_star_and_opens_heat():
    keep_finished(with_markers(LEGS))
    async with career() as player:
        await player.press("enter", "k", "enter")
        assert on_disk().shelf.ship == "k"
        for wanted in ("leave in k.", "A star", "Heat 1 is open"):
            assert wanted in player.text
        await player.press("enter", "right", "right", "enter")
        assert isinstance(player.screen, NewRun)
        assert "Win the ship at heat 1 first." in player.text
        await player.press("left", "enter")
        assert on_disk().run.heat == 1


async def test_a_run_that_has_not_begun_can_become_another_and_the_daily_goes_by_the_players_date():
    keep(with_markers(0), Shelf(runs=1, trophies=tuple(map(str, range(CHARACTERS["mechanic"].trophies)))))
    async with career((45, 24), time_zone="Pacific/Apia") as player:
        for wanted in ("Menu", "Character, heat", "The Dealer", "Start"):
            await player.click(wanted)
        assert f"It takes {CHARACTERS['dealer'].trophies} trophies" in player.text
        for wanted in ("The Mechanic", "Start", "Fence"):
            await player.click(wanted)
        assert (type(player.screen), on_disk().run.character) == (FencePage, "mechanic")
        for wanted in ("To the route", "Menu", "Character, heat", "Daily run"):
            await player.click(wanted)
        assert on_disk().run.daily == now_in("Pacific/Apia").date().isoformat()


async def test_the_shelf_says_how_each_thing_is_earned():
    async with career((120, 120)) as player:
        await player.press("t")
        goals = [goal.words for cantina in CONTENT.road for goal in cantina.goals]
        for wanted in (*goals, *(heat.words for heat in HEATS), "beat Pell", "no hint", "The Dealer, at"):
            assert wanted in player.text


def test_the_help_gives_a_cantinas_twist():
    cantina = offers(run := with_markers(1), CONTENT)[0]
    assert cantina.twist in help_pages(run, cantina)["This cantina"]


async def test_a_card_back_that_was_won_goes_to_every_table():
    keep(with_markers(0), Shelf(backs=("dive",)))
    async with career() as player:
        await player.press("t", "b")
        assert (player.app.palette.theme.colours["card_back"], player.app.palette.theme.mark) == (DIVE.card_back, "○")
        assert DIVE.card_back in Profile.local().settings_file.read_text()
        await player.press("b")
        assert "back_" not in Profile.local().settings_file.read_text()


async def test_a_damaged_file_is_kept_and_the_move_before_is_offered():
    keep(earlier := with_markers(1))
    keep(with_markers(2))
    file = Profile.local().career_file
    file.write_text(cut := file.read_text()[:200])
    async with career() as player:
        await player.choose("Go on from one move earlier")
        assert (on_disk().run, file.with_name("career.damaged-1.toml").read_text()) == (earlier, cut)
        assert isinstance(player.screen, CareerMap)
