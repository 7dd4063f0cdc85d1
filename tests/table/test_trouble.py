from dataclasses import replace
from pathlib import Path

import pytest

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import Grudge, TableOptions
from sabacc_tui.model.tallies import bouts
from sabacc_tui.storage.records import Record, read_record
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table import books
from sabacc_tui.table.frames import BuyRound, ChangeGame, EndNight, Fight, LetGo, NewHand, Throw
from sabacc_tui.table.opening import save_from, table_from
from tests.helpers import ME, RECORDS, answer, dealt, finish_hand, play, started
from tests.table.company import shared_table

JUNK, GOOD = "1-coins 2-coins", "10-coins 11-coins"


def after(bout, people=(ME,), **night):
    """The table once this finished hand is settled."""
    record = bout if isinstance(bout, Record) else Record.of(bout)
    save = save_from(record, Path("Test"))
    players = tuple(replace(one, bot="" if one.id in people else "regular") for one in save.night.players)
    table = table_from(replace(save, night=replace(save.night, players=players, **night)))[0]
    table.advance()
    return table


def lost(bet, credits=300, **rules):
    return play(dealt(JUNK, GOOD, credits=[credits, 300], crowd=8, **rules), f"1 bet {bet}, 2 see, 1 call")


def credits(table):
    return [player.credits for player in table.night.players]


def reloaded(table, tmp_path):
    (file := tmp_path / "night.toml").write_text(table.save().text())
    again, remark = table_from(read_save(file))
    again.advance()
    assert (remark, again.save(), again.waiting_for()) == ("", table.save(), table.waiting_for())
    return again


@pytest.mark.parametrize(
    ("retorts", "thrower", "target", "onlooker"),
    [
        (
            [LetGo()],
            "You glare at {b}, and let it go.",
            "{a} glares at you, and lets it go.",
            "{a} glares at {b}, and lets it go.",
        ),
        ([Throw()], "You throw a drink at {b}!", "{a} throws a drink at you!", "{a} throws a drink at {b}!"),
        (
            [Throw(), Fight()],
            "You and {b} fight for 30 credits.",
            "{a} and you fight for 30 credits.",
            "{a} and {b} fight for 30 credits.",
        ),
        (
            [Throw(), BuyRound()],
            "{b} buys you a round for 9.",
            "You buy {a} a round for 9.",
            "{b} buys {a} a round for 9.",
        ),
    ],
)
def test_a_note_says_you_to_whoever_it_concerns_even_after_a_reload(tmp_path, retorts, thrower, target, onlooker):
    table = after(lost(147), people=("p1", "p2"))
    for player, retort in zip(("p1", "p2"), retorts, strict=False):
        table.play(player, retort, table.question(player))
    night = reloaded(table, tmp_path).night
    one, other = night.players
    told = [night.notes[-1].told_to(player) for player in (one, other, None)]
    assert told == [words.format(a=one.name, b=other.name) for words in (thrower, target, onlooker)]


def test_losing_half_is_a_grudge_and_a_chip_less_is_not():
    assert after(lost(147)).night.grudge == Grudge("p1", "p2", "fleeced")
    assert after(lost(144)).night.grudge is None


@pytest.mark.parametrize("knockout", [False, True])
def test_a_seat_that_is_knocked_out_starts_no_trouble(knockout):
    bout = dealt(JUNK, GOOD, "3-coins 4-coins", credits=[33, 300, 300])
    night = after(play(bout, "1 bet 30, 2 see, 3 fold, 1 call"), knockout=knockout).night
    assert (night.players[0].credits, bool(night.grudge)) == (0, not knockout)


def test_a_beaten_sabacc_is_a_grudge():
    table = after(read_record(RECORDS / "sabacc-array-after-the-call.toml"))
    assert table.night.grudge == Grudge("p1", "p2", "beaten")


def test_the_winner_has_the_grudge_against_a_cheat():
    table = after(read_record(RECORDS / "denon-skifter-caught-on-the-tie.toml"), people=("p1", "p2", "p3"))
    grudge, endings = table.night.grudge, table.bout.result.seats
    assert grudge.why == "cheat"
    assert endings[table.seat_of(grudge.thrower)].won and endings[table.seat_of(grudge.target)].status == "caught"


def test_there_is_none_between_bots_or_where_the_house_forbids_it():
    assert after(lost(147, brawls="never")).night.grudge is None
    hand = play(dealt(JUNK, GOOD, "3-coins 4-coins"), "1 bet 147, 2 see, 3 fold, 1 call")
    assert after(hand, people=("p3",)).night.grudge is None
    assert after(hand, people=("p2",)).night.grudge == Grudge("p1", "p2", "fleeced")


@pytest.mark.parametrize(("last", "trouble"), [(4, True), (5, False), (9, False)])
def test_five_hands_of_calm_follow_trouble(last, trouble):
    assert bool(after(lost(147), hands=9, last_trouble=last).night.grudge) == trouble


def test_nothing_else_happens_until_it_is_answered():
    table = after(lost(147))
    for move in (NewHand(), EndNight(), Fight(), ChangeGame("denon")):
        with pytest.raises(Illegal, match="trouble to settle"):
            answer(table, move)
    answer(table, LetGo())
    assert (table.night.grudge, credits(table), table.waiting_for()) == (None, [150, 450], [ME])


@pytest.mark.parametrize(("stake", "price"), [(30, 9), (300, 48), (6, 0)])
def test_a_round_costs_a_third_of_the_stake_in_chips(stake, price):
    table = after(lost(147, brawl_stake=stake))
    answer(table, Throw())
    answer(table, BuyRound(), "p2")
    assert credits(table) == [150 + price, 450 - price]


@pytest.mark.parametrize(("rules", "short"), [({}, True), ({"trouble_brawl": "full"}, False)])
def test_a_brawl_moves_the_stake_and_leaves_the_night_as_it_was_with_a_save_at_every_point(tmp_path, rules, short):
    hand = lost(147, **rules)
    table = reloaded(after(replace(Record.of(hand), setup=replace(hand.setup, sabacc_pot=99))), tmp_path)
    answer(table, Throw())
    answer(table := reloaded(table, tmp_path), Fight(), "p2")
    assert (table.bout.setup.game, table.night.game, table.bout.arena.short) == ("brawl", "sabacc", short)
    while not table.night.settled:
        table = reloaded(table, tmp_path) if len(table.bout.steps) % 7 == 0 else table
        player = table.waiting_for()[0]
        answer(table, table.bot_task(player)(), player)
    table, winner = reloaded(table, tmp_path), table.bout.winner
    assert credits(table) == {0: [150, 450], 1: [180, 420], 2: [120, 480]}[winner]
    assert bouts(table.night.player(ME).tally) == 2 and table.night.player(ME).tally["brawl"]["brawls"] == 1
    answer(table, NewHand())
    setup = table.bout.setup
    assert (setup.game, setup.hand, setup.dealer, setup.sabacc_pot, setup.venue) == ("sabacc", 2, 1, 99, None)


def test_a_broke_seat_may_fight_for_pride_before_the_night_ends():
    table = after(play(dealt(JUNK, GOOD, credits=[3, 300], rebuys=False, crowd=8), "1 call"))
    assert table.night.grudge and not table.night.ended
    answer(table, Throw())
    answer(table, Fight(), "p2")
    assert finish_hand(table).bout.stake == 0
    assert table.night.ended and credits(table) == [0, 303]


def test_the_table_keeps_the_peace_for_a_person_who_has_gone():
    table = after(lost(147), people=("p1", "p2"), room=TableOptions("p1"))
    assert table.on_the_clock() == [table.question(ME)] and table.bot_task(ME)() == LetGo()
    answer(table, Throw())
    table.set_away("p2", True)
    assert (table.bot_to_move(), table.bot_task("p2")()) == ("p2", BuyRound())


def test_bots_throw_in_character():
    def throws(name):
        tables = (after(lost(147), people=("p2",), seed=str(seed)) for seed in range(30))
        for table in tables:
            table.night = books.with_player(table.night, replace(table.night.player("p1"), name=name))
            yield table.bot_task("p1")() == Throw()

    assert sum(throws("Vex")) > 20 and sum(throws("Odo")) < 14


def test_the_game_changes_between_hands_and_the_sabacc_pot_waits():
    table = started(brawls="never")
    assert table.frame(ME).refusal(ChangeGame("denon")) == "Finish this hand first."
    table.night = replace(finish_hand(table).night, sabacc_pot=42)
    with pytest.raises(Illegal):
        answer(table, ChangeGame("brawl"))
    seen = []
    for game in ("denon", "sabacc"):
        answer(table, ChangeGame(game))
        answer(table, NewHand())
        setup = table.bout.setup
        seen.append((setup.game, setup.hand, setup.dealer, setup.sabacc_pot))
        finish_hand(table)
    assert seen == [("denon", 2, 1, 42), ("sabacc", 3, 2, 42)]


def test_only_the_opener_changes_a_shared_tables_game():
    table = shared_table("denon", "ben", brawls="never")
    for person in ("ana", "ben"):
        answer(table, NewHand(), person)
    while not table.night.settled:
        answer(table, table.bot_task(player := table.waiting_for()[0])(), player)
    assert table.frame("ben").refusal(ChangeGame("sabacc")) == "The game is up to Ana."
    assert table.frame("ana").refusal(ChangeGame("sabacc")) is None
