from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Occasion
from sabacc_tui.model.night import Player
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.model.rivals import Counts, Rival
from sabacc_tui.model.sayings import BY_STYLE, OWN
from sabacc_tui.model.talk import SORE_HANDS, Talk, greetings, just_met, lines_for, saying
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table.opening import new_table, table_from
from tests.helpers import ME, advance, dealt, finish_hand, plan, play

VEX, ODO, NYM = (Player(name, name, 300, 300, "regular") for name in ("Vex", "Odo", "Nym"))


@pytest.mark.parametrize("name", PATRONS)
def test_a_patron_says_each_line_once_and_then_falls_silent(name):
    luck = Random(name)
    for occasion in Occasion:
        said, heard = 0, []
        for _ in range(400):
            words, said = saying(name, occasion, said, luck)
            heard += [words] if words else []
        assert heard and sorted(heard) == sorted(lines_for(name, occasion))


def test_no_line_is_written_twice_or_too_long_for_a_phone():
    lines = [line for style in BY_STYLE.values() for lines in style.values() for line in lines]
    lines += [line for own in OWN.values() for line in (*own.bets, *own.wins, *own[2:])]
    lines += [line for patron in PATRONS.values() for line in (patron.bets, patron.wins)]
    assert len(set(lines)) == len(lines)
    assert max(len(line.format(credits="1,000")) for line in lines) <= 40


def heard_in(table, player=ME):
    frame = table.frame(player)
    talk = Talk(frame.view.setup, list(map(frame.night.player, frame.night.sitting)), frame.night.said)
    return [line for line in (*map(talk.about, frame.view.log), *talk.after(frame.view.result)) if line]


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.mixes])
def test_a_night_never_repeats_itself_though_it_is_resumed_after_every_hand(game, tmp_path):
    table, heard = new_table(replace(plan(seats=4, starting_credits=3000), game=game, bots="novice")), []
    table.advance()
    while len(heard) < 20 and table.night.bouts < 30:
        heard += (lines := heard_in(finish_hand(table)))
        (file := tmp_path / "night.toml").write_text(table.save().text(), "utf-8")
        table, bouts = table_from(read_save(file))[0], table.night.bouts
        assert heard_in(table) == heard_in(table, None) == lines
        while table.night.bouts == bouts:
            advance(table)
    words = [line.partition(": ")[2] for line in heard]
    assert len(set(words)) == len(words) >= 10


def test_talk_is_the_same_with_a_sabacc_as_with_junk():
    def talk(cards):
        hand = play(dealt(cards, "10-coins 11-coins"), "1 bet 6")
        return [Talk(replace(hand.setup, hand=number), [VEX, ODO], 0).about(hand.events[-1]) for number in range(40)]

    assert talk("ace-coins 8-coins") == talk("1-coins 2-coins")
    assert any(talk("1-coins 2-coins"))


def test_going_all_in_has_words_of_its_own_but_not_for_a_person_with_a_patrons_name():
    hand = play(dealt("1-coins 2-coins", "10-coins 11-coins"), "1 bet 297")
    assert Talk(hand.setup, [VEX, ODO], 0).about(hand.events[-1])[6:-1] in lines_for("Vex", Occasion.ALL_IN)
    assert Talk(hand.setup, [replace(VEX, bot=""), ODO], 0).about(hand.events[-1]) == ""


@pytest.mark.parametrize(
    ("rival", "words"),
    [
        (Rival(Counts(hands=1, won=3)), OWN["Vex"].greets),
        (Rival(Counts(hands=9, won=1230, lost=30)), "I want my 1,200 back. Fast."),
        (Rival(Counts(hands=9, lost=90)), "Your 90 bought me new fins!"),
        (Rival(Counts(lost=90), last_brawl="lost"), OWN["Vex"].lost_brawl),
        (Rival(Counts(lost=90), last_brawl="won"), OWN["Vex"].won_brawl),
        (Rival(Counts(hands=99), last_brawl="lost", hands_since_brawl=SORE_HANDS), OWN["Vex"].greets),
    ],
)
def test_a_greeting_is_about_what_lies_between_you(rival, words):
    assert greetings([VEX, ODO], {"Vex": rival}) == [f"Vex: “{words}”"]


def test_only_those_with_the_most_on_their_minds_greet_you_and_only_on_meeting():
    rivals = {"Vex": Rival(Counts(won=90)), "Odo": Rival(Counts(hands=5)), "Nym": Rival(Counts(won=60))}
    assert [line[:3] for line in greetings([VEX, ODO, NYM], rivals)] == ["Nym", "Vex"]
    me, played = Player(ME, "Ana", 300, 300), {"sabacc": {"hands": 1}}
    late = replace(NYM, rebuys=(4,))
    assert just_met(replace(me, tally=played), [replace(VEX, tally=played), late]) == [late]
    assert greetings([late], {}) == [f"Nym: “{OWN['Nym'].arrives}”"]
