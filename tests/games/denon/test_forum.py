"""Playing one side of a forum thread."""

from random import Random

import pytest

from sabacc_tui.catalog import begin
from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.denon.forum.files import SavedThread, read_thread, start_thread, thread_files
from sabacc_tui.games.denon.forum.thread import Thread
from sabacc_tui.games.denon.rules.posts import SPECIALS, Flash, Thunder
from sabacc_tui.model.posts import MARKUPS
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import Profile
from tests.helpers import ROOT, positions, random_setup

DEALT = Thread("Jerec").rolling("12, 1, 5")
FLASHED = DEALT.posting(Flash("core", 0, 8, SPECIALS[:1]))
THUNDERED = FLASHED.rolling("5 5").posting(Thunder("core", 5))
FINISHED = THUNDERED.rolling("5").rolling("47")


MISREAD = ["Bo 23 skifter +5", "Vex skifter 23", "Vex 20, Sil 21", "Vex 20 Sil 21", "Vex - 21", "Vex 23 caught"]


def test_the_authors_example():
    assert MARKUPS["markdown"].post(FLASHED.post) == (
        "**Jerec: Flash Round**\n\n"
        "- Deal: d20 = 12, d6 = 1, d6 = 5. Core Value 12, Jedi (0) and Evil One (-15). Net score -3.\n"
        "- InterField: Core Value 8 and Jedi (0).\n"
        "- Options: a card for the Core Value.\n"
        "- To roll: a d6 for the card and a d20 for the shift.\n"
    )
    assert MARKUPS["bbcode"].post(THUNDERED.post) == (
        "[b]Jerec: Thunder Round[/b]\n[list]\n"
        "[*]Flash Round: InterField: Core Value 8 and Jedi (0). d6 = 5 (Core +5, erased), d20 = 5 (shift, Core +5). "
        "Core Value 13 and Jedi (0). Net score +13.\n"
        "[*]Options: a card for the Core Value and a +5 Skifter.\n"
        "[*]To roll: a d6 for the card and a d100 for the Skifter.\n[/list]\n"
    )
    assert FINISHED.post[0].lines[-1] == "Final score for Jerec: +23, with a Skifter."
    assert FINISHED.scoring("Vex 23").verdict == ["The tie exposes Jerec's Skifter: caught!", "Vex wins with +23."]


def test_it_says_what_comes_next_and_a_post_is_the_same_until_its_last_die_is_in():
    assert [one.stage for one in (Thread("Jerec").rolling("12"), DEALT, FLASHED, FLASHED.rolling("5"))] == [
        "Roll a d6 for your first Special.",
        "Write your Flash post.",
        "Roll a d6 for the card.",
        "Roll a d20 for the shift.",
    ]
    assert (DEALT.post, FLASHED.rolling("5").post) == ([], FLASHED.post)


def test_standing_in_thunder_or_going_out_in_flash_still_has_a_post():
    [(title, lines)] = FLASHED.rolling("5 5").posting(Thunder()).post
    assert (title, lines[1:]) == ("Jerec: Thunder Round", ["Options: none.", "Final score for Jerec: +13."])
    caught = DEALT.posting(Flash("", 5)).rolling("67 2")
    assert caught.done and caught.post[0].lines[-1] == "Caught, and out."


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("7", "A d6 can't show 7"), ("0", "can't show 0"), ("5 21", "d20 can't"), ("5 5 5", "more rolls"), ("-1", "Type")]
    + [(typed, "Type the number") for typed in ("", "five", "٣", "1" * 99)],
)
def test_a_roll_that_the_die_cannot_show_is_refused(typed, reason):
    with pytest.raises(Illegal, match=reason):
        FLASHED.rolling(typed)


def test_anything_can_be_taken_back():
    assert FINISHED.scoring("Vex 3").taken_back() == FINISHED
    corrected = FINISHED.scoring("Vex 20").scoring("Final score for Vex: +23, with a Skifter.")
    assert [str(one.finishes[-1]) for one in (corrected, corrected.taken_back())] == [
        "Vex: +23, with a Skifter",
        "Vex: +20",
    ]
    assert FINISHED.taken_back().taken_back() == THUNDERED and FLASHED.taken_back() == DEALT


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        (["Vex: −22", "Red 5: out", "Sil bombed out", "Bo is out"], ["Jerec wins with +23."]),
        (["Vex 24", "Sil, -22 with a Skifter."], ["Jerec wins with +23."]),
        (["Vex 23", "vex 20"], ["Jerec wins with +23."]),
        (
            ["Red 5: -23", "Sil +23"],
            ["The tie exposes Jerec's Skifter: caught!", "Red 5 and Sil tie at 23, and split the pot."],
        ),
        (
            ["Vex -23 SKIFTER"],
            [f"The tie exposes {name}'s Skifter: caught!" for name in ("Jerec", "Vex")]
            + ["Nobody is left standing, so nobody wins."],
        ),
    ],
)
def test_scores_as_people_type_them(scores, verdict):
    thread = FINISHED
    for score in scores:
        thread = thread.scoring(score)
    assert thread.verdict == verdict


@pytest.mark.parametrize("typed", ["", "23", "Vex", "Vex twenty", "jerec 4", *MISREAD])
def test_a_score_that_cannot_be_read_says_what_to_type(typed):
    with pytest.raises(Illegal, match="Type"):
        FINISHED.scoring(typed)


@pytest.mark.parametrize("seed", range(40))
def test_a_thread_agrees_with_the_table(seed):
    *_, hand = positions(begin(random_setup(Random(seed), "denon")), Random(seed))
    me, *rivals = hand.order
    steps = [step.replace(f"{me} ", "1 ", 1) if step[0].isdigit() else step for step in hand.steps_seen_by(me)[1:]]
    thread = Thread(f"Seat {me}", steps=tuple(steps))
    for seat in rivals:
        held, skifter = hand.histories[seat].holding, " skifter" * hand.histories[seat].holding.skifter
        thread = thread.scoring(
            f"Seat {seat}: " + (f"{held.net}{skifter}" if hand.histories[seat].status is Status.IN else "out")
        )
    named = [seat for seat in hand.order if f"Seat {seat}" in thread.verdict[-1]]
    assert named == [seat for seat in hand.order if hand.statuses[seat] is Status.WON]


def test_each_thread_is_a_save_and_another_windows_change_is_never_written_over(home):
    profile = Profile.local()
    first, second = (start_thread(profile, Thread("../Jerec", topic)) for topic in ("One", "Two"))
    twin = SavedThread(first.file, first.thread)
    first.change(FINISHED.scoring("Vex out"))
    with pytest.raises(BadFile, match="Another window"):
        twin.change(DEALT)
    assert (
        [read_thread(file) for file in thread_files(profile)] == [twin.thread, second.thread] != [DEALT, second.thread]
    )


@pytest.mark.parametrize("steps", ['["roll 21"]', '["roll 1", "roll 1", "roll 1", "2 flash"]', '["1 ante 3"]', "7"])
def test_a_damaged_thread_is_named(steps, tmp_path):
    (file := tmp_path / "thread.toml").write_text(f'format = 4\nname = "Jerec"\nsteps = {steps}')
    with pytest.raises(BadFile, match=r"thread\.toml"):
        read_thread(file)


def test_the_sample_opens_whole():
    assert read_thread(ROOT / "saves/formats/thread.toml") == FINISHED.scoring("Vex 23").scoring("Sil out")
