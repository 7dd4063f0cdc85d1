"""The career in lines."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.career.file import CareerSlot, read_career
from sabacc_tui.career.run import LEGS, End
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.terms import HINTS
from sabacc_tui.career.tricks import MAGNET, MARKED_DECK, MIRROR, SECOND_DEAL, SLEEVE, TRICKS
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.plain.career import show_career
from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.career import page
from tests.career.playing import (
    CONTENT,
    DIVE,
    can_use,
    cantina_of,
    each_game,
    found,
    keep,
    keep_visit,
    offered,
    opened,
    reckless,
    step,
    table_at,
    visited,
    with_markers,
)
from tests.career.test_secrets import twin_bout, twin_table
from tests.plain.talking import MARKS, choices_in, talk
from tests.ui.driving import playing


def on_disk():
    return read_career(Profile.local().career_file)


def keep_at(table):
    """With the table's own cantina on the run's road."""
    content = replace(CONTENT, road=(table.terms.cantina, *CONTENT.road))
    terms, table.terms = table.terms, replace(table.terms, content=content)
    keep_visit(table)
    table.terms = terms


def my_move(frame):
    return frame.view.my_move


def follow_the_coach(said):
    if "Type accept" in said:
        return "accept"
    choices = choices_in(said)
    if "Marker!" in said:
        return None
    for wanted in ("challenge", "sit down", "new hand", "to the", "let it go", "buy a round", "back down", "The"):
        if choice := next((choice for choice in choices if choice.startswith(wanted)), None):
            return str(choices.index(choice) + 1)
    return "hint"


async def test_a_first_leg_is_played_from_the_text_alone():
    said = await talk(lambda console: show_career(console, "a"), then=follow_the_coach, most=2000)
    stop = on_disk().run.stops[-1]
    assert stop.marker
    for words in (
        "Barkeep:",
        "The duel for the marker.",
        "Play till one is broke.",
        "Marker! You beat Pell",
        f"Bankroll {stop.bankroll}.",
    ):
        assert said.count(words), words
    assert "with h" not in said and " v " not in said and "antes against 20" in said
    assert not MARKS.findall("\n".join(line for line in said.splitlines() if not line.startswith("> ")))


async def test_a_visit_goes_back_and_forth_with_the_screens(monkeypatch):
    monkeypatch.setattr(page, "TOO_SOON", 0)
    keep_at(table := found(DIVE, SECOND_DEAL.key, MIRROR.key, wanted=can_use(MIRROR)))
    await talk(show_career, "use mirror")
    async with playing() as player:
        player.app.show_career()
        await player.rest()
        assert f"Suspicion █░░░░░░░░░ {MIRROR.stir}%" in player.text
        await player.press("u")
        player.app.leave_table()
    assert on_disk().visit.cheating.hand.armed
    said = await talk(show_career, "tricks")
    assert f"Suspicion {MIRROR.stir}%." in said
    assert "Your trick is armed." in said
    assert "The best rival has" in said
    assert on_disk().visit.save.record == table.save().record


async def test_a_cantina_s_terms_name_it_and_a_player_with_no_tricks_is_told_so():
    said = await talk(show_career, "buy-in", "leaky", "sit 90", "sit", "tricks", "use", "use mirror")
    assert "> leaky\nThe Leaky Bulkhead. " in said and "start with 20 antes, and the champion with 20." in said
    assert (said.count("isn't one of the choices"), said.count("You have no tricks.")) == (2, 3)


async def test_a_trick_that_cannot_be_used_says_why():
    keep_at(table := found(DIVE, SLEEVE.key, wanted=lambda frame: my_move(frame) and frame.tricks[0].refusal))
    assert f"> use\n{table.frame(PLAYER).tricks[0].refusal}\n" in await talk(show_career, "use")


async def test_a_price_picks_nothing():
    keep(run := with_markers(1, stock=(MIRROR.key,), gift=""))
    said = await talk(show_career, "fence", "buy for", "reroll for")
    assert "buy Mirror, for " in said and said.count("isn't one of the choices") == 2 and on_disk().run == run


async def test_hints_are_counted_and_run_out():
    keep_at(found(DIVE, run=with_markers(1), wanted=my_move, hints=HINTS - 1))
    said = await talk(show_career, "hint", "hint", "accept", "hint", "accept")
    assert said.count("Hints left: 0.") == said.count("Coach:") == 2
    assert "no more hints" in said
    assert "Type hint first." in said
    assert on_disk().visit.cheating.hints == HINTS


@pytest.mark.parametrize(("game", "trick"), [("sabacc", SLEEVE), ("spike", MAGNET), ("denon", MAGNET)])
async def test_an_offer_says_what_each_option_makes_and_risks(game, trick):
    keep_at(table := found(cantina_of(game), trick.key, wanted=offered(trick)))
    option = table.frame(PLAYER).offer.options[1]
    said = await talk(show_career, "nonsense", "2")
    assert f"2 {option.label}, for " in said
    assert ": 0% caught" in said
    assert on_disk().visit.cheating.rolls == 1


async def test_a_marked_card_says_what_it_would_make():
    keep_at(found(DIVE, MARKED_DECK.key, wanted=lambda frame: can_use(MARKED_DECK)(frame) and not frame.view.betting))
    said = await talk(show_career, "use marked")
    assert said.count("your next card is") == 1
    assert "Draw makes" in said


async def test_a_gesture_is_told_and_accusing_is_asked_twice():
    cantina = cantina_of("sabacc", cheats=100)
    keep_at(table := found(cantina, duel=True, wanted=lambda frame: frame.gestures and my_move(frame)))
    said = await talk(show_career, "accuse", "1")
    assert f"Odo {table.hand.gestures[0]}" in said.partition("> ")[0]
    assert not on_disk().visit.cheating.accused
    assert "only once a duel" in await talk(show_career, "accuse", "2", "accuse")


@each_game
async def test_what_is_said_is_the_same_whatever_the_secrets(game):
    async def said_at(table):
        keep_at(table)
        return await talk(show_career, "tricks", "goals", "table", "hand", "accuse", "back", "hint")

    compared, luck = 0, Random(game)
    for seed in range(40):
        table = table_at(cantina_of(game, cheats=50), *TRICKS, duel=bool(seed % 2), seed=str(seed))
        choose, wanted = reckless(luck), min(compared + 2, 6)
        while compared < wanted and not table.night.ended:
            frame = table.frame(PLAYER)
            at_rest = frame.view.my_move and not (frame.offer or frame.mirrored or table.night.brawling)
            if at_rest and table.hand.used and (bout := twin_bout(table, luck)):
                assert await said_at(twin_table(table, bout, "another")) == await said_at(table)
                compared += 1
            step(table, choose)
    assert compared == 6


@each_game
async def test_any_answers_get_through_a_duel_with_every_trick(game):
    luck = Random(game)

    def answer(said):
        if "how much" in said:
            return luck.choice(["0", "all"])
        choices = choices_in(said)
        return None if "Bankroll" in said else str(luck.randint(1, len(choices) or 1))

    keep_at(table_at(cantina_of(game, cheats=100, brawls="never"), *TRICKS, duel=True))
    said = await talk(show_career, "1", then=answer, most=1000)
    assert "Bankroll" in said
    assert not MARKS.findall("\n".join(line for line in said.splitlines() if not line.startswith("> ")))


async def test_a_table_of_several_games_names_each():
    keep_at(table_at(cantina_of("sabacc", "spike", brawls="never")))
    said = await talk(show_career, then=lambda said: None if "Hand 2." in said else "1")
    assert (said.count("The game is Sabacc."), said.count("The game is Corellian Spike.")) == (1, 1)


async def test_a_catch_brings_a_fine_and_trouble():
    keep_at(found(cantina_of("denon", brawls="ask"), MIRROR.key, wanted=can_use(MIRROR), suspicion=100))
    said = await talk(show_career, "use mirror", then=lambda said: None if "Trouble!" in said else "1")
    assert [said.count(words) for words in ("Caught!", "a fine of", "for cheating", "the furniture is 60")] == [1] * 4


async def test_the_fence_asks_twice():
    keep(run := with_markers(1, stock=(MIRROR.key,), gift=""))
    await talk(show_career, "fence", "buy mirror", "1", "reroll", "back")
    assert on_disk().run == run
    said = await talk(show_career, "fence", "buy mirror", "buy", "sell", "sell", "reroll", "reroll")
    assert said.count(MIRROR.about) == 2
    assert [one.words for one in on_disk().run.dealings] == ["Bought Mirror", "Sold Mirror", "A new look at the fence"]


async def test_the_loan_retiring_and_a_new_run():
    keep(with_markers(1, bankroll=3), Shelf(ships=1, trophies=("a", "b", "c")))
    assert "You owe" in await talk(show_career, "see the loan", "borrow", "retire", "1")
    assert (bool(on_disk().run.debt), on_disk().run.end) == (True, None)
    said = await talk(show_career, "retire", "2", "every", "shelf", "new", "dealer", "mechanic", "heat 2", "heat 1")
    for words in (
        "Retired. You got up",
        "Borrowed from the loan shark: plus",
        "It takes 8 trophies",
        "at heat 1 first",
    ):
        assert words in said
    assert (on_disk().run.character, on_disk().run.heat) == ("mechanic", 1)
    await talk(show_career, "character", "daily", "start")
    assert on_disk().run.daily


async def test_the_ship_is_named():
    keep(run := visited(with_markers(LEGS)), Shelf().after_run(run))
    assert run.end is End.WON
    assert "leave in Back 2-1." in await talk(show_career, "Back 2-1")
    assert on_disk().shelf.ship == "Back 2-1"


async def test_a_damaged_file_is_mended_only_if_asked():
    opened().retire()
    (file := Profile.local().career_file).write_text("[")
    assert "is damaged" in await talk(show_career, "1")
    assert file.read_text() == "["
    assert "Where to?" in await talk(show_career, "2")


async def test_another_window():
    keep(with_markers(1))
    answers = iter(["2", None])

    def answer(said):
        opened().retire()
        return next(answers)

    said = await talk(show_career, "1", then=answer)
    assert "Another window has played on. This run is over.\nRetired." in said
    with CareerSlot(Profile.local().career_file):
        assert "open in another copy" in await talk(show_career)


def test_it_needs_no_textual():
    check = "import sys, sabacc_tui.plain.career; assert 'textual' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
