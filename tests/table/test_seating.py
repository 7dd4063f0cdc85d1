from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.sabacc.rules.cards import DECK
from sabacc_tui.model.night import LATEST_LEFT, MOST_REMEMBERED
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table import books
from sabacc_tui.table.frames import BuyIn, BuyRound, ChangeGame, EndNight, Fight, LetGo, NewHand, Throw
from sabacc_tui.table.opening import table_from
from tests.helpers import answer
from tests.table.company import shared_table

PEOPLE = ("ana", "ben", "cal", "dee")
each_game = pytest.mark.parametrize("game", GAMES)


def deal(table):
    for person in table.waiting_for():
        answer(table, NewHand(), person)
    return table


def finish(table):
    while not table.night.settled:
        player = table.waiting_for()[0]
        view = table.frame(player).view
        answer(table, view.safe_move() or view.moves()[-1], player)
    return table


def ids(players):
    return [player.id for player in players]


def go_broke(table, player):
    table.night = books.with_player(table.night, replace(table.night.player(player), credits=0))


def come_or_go(table, rng):
    person, night = rng.choice(PEOPLE), table.night
    if person not in ids(night.people):
        try:
            table.join(person, rng.choice(("Ana", "Vex", "you", "\x1b", "N" * 60)))
        except Illegal:
            assert table.night == night
    elif rng.random() < 0.4 and len(night.people) > 1:
        table.leave(person)
    elif rng.random() < 0.3:
        if table.absent.pop(person, None) is None:
            table.absent[person] = 0
    else:
        table.set_away(person, not night.player(person).away)


def move_on(table, rng):
    """One step towards the next bout. There must always be one, or a way to end the night."""
    night = table.night
    if not night.settled:
        player = rng.choice(table.waiting_for())
        timed_out = not night.player(player).bot and rng.random() < 0.3
        move = table.bot_task(player)() if timed_out else rng.choice(table.frame(player).view.moves())
        assert table.play(player, move, table.question(player))
    elif grudge := night.grudge:
        answer(table, rng.choice((Fight(), BuyRound()) if grudge.thrown else (Throw(), LetGo())), grudge.asked)
    elif asked := [p for p in table.waiting_for() if not table.frame(p).refusal(BuyIn()) and rng.random() < 0.8]:
        answer(table, BuyIn(), asked[0])
    elif table.moderator in table.waiting_for() and night.bouts and rng.random() < 0.2 and GAMES[night.game].mixes:
        answer(table, ChangeGame(table.frame(None).night.other_games[0]), table.moderator)
    elif night.can_deal and table.waiting_for():
        player = rng.choice(table.waiting_for())
        answer(table, NewHand(not table.frame(player).refusal(NewHand(True)) and rng.random() < 0.3), player)
    elif away := [person.id for person in night.people if person.away]:
        table.set_away(away[0], False)
    else:
        assert not night.can_deal
        assert table.frame(table.moderator).refusal(EndNight()) is None


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_any_coming_and_going_keeps_the_credits_and_reloads_the_same(game, seed, tmp_path):
    rng, file, fought = Random(seed), tmp_path / "table.toml", GAMES[game].settles_trouble
    table = shared_table(game, seats=(2, 3, 4, 8)[seed], seed=str(seed), starting_credits=30, rebuys=seed != 2)
    seats, forgotten = len(table.night.seated), 0
    for step in range(350):
        before = table.night
        (come_or_go if rng.random() < (0.4 if before.settled else 0.15) else move_on)(table, rng)
        night = table.night
        everyone = (*night.players, *night.left)
        forgotten += sum(player.net for player in before.left if player.bot and player.id not in ids(everyone))
        assert sum(player.net for player in everyone) + forgotten == -night.sabacc_pot
        assert len(night.seated) == seats
        assert len({player.name.casefold() for player in everyone}) == len(everyone)
        assert night.settled or table.waiting_for()
        if step % (40 if fought or night.brawling else 5) == 0 or night.ended:
            file.write_text(table.save().text())
            again, remark = table_from(read_save(file))
            again.advance()
            assert (remark, again.save(), again.bout.report()) == ("", table.save(), table.bout.report())
        if night.ended:
            break
    assert table.night.bouts if fought else table.night.hands


@each_game
def test_nothing_is_dealt_until_everyone_is_ready(game):
    table = shared_table(game, "ben")
    table.advance()
    answer(table, NewHand(), "ana")
    with pytest.raises(Illegal):
        answer(table, Ante(3), "ben")
    assert (table.night.bouts, table.bout.steps, table.waiting_for()) == (0, [], ["ben"])
    table.set_away("ben", True)
    assert table.night.bouts == (not GAMES[game].settles_trouble)


@each_game
def test_a_bot_plays_out_its_bout_before_it_gives_up_the_seat(game):
    table = deal(shared_table(game))
    sitting = table.night.sitting
    table.join("ben", "Ben")
    assert (table.night.sitting, table.frame("ben").view.seat) == (sitting, None)
    deal(finish(table))
    assert set(table.night.sitting) - set(sitting) == {"ben"}
    assert ids(table.night.left) == list(set(sitting) - set(table.night.sitting))


def test_a_full_table_and_a_finished_one_refuse():
    table = shared_table("sabacc", "ben", "cal")
    with pytest.raises(Illegal, match="You can watch"):
        table.join("dee", "Dee")
    answer(table, EndNight(), "ana")
    with pytest.raises(Illegal, match="over"):
        table.join("dee", "Dee")


def test_a_leaver_gets_their_credits_back_however_many_have_left_since():
    table = finish(deal(shared_table("sabacc", "ben")))
    ben = table.night.player("ben")
    assert ben.net
    table.leave("ben")
    finish(deal(table))
    for number in range(LATEST_LEFT + 5):
        table.join(f"guest{number}", "Guest")
        table.leave(f"guest{number}")
    # Those who never played have nothing to keep.
    assert len(table.night.left) == LATEST_LEFT + 1
    table.join("ben", "Somebody Else")
    assert (table.night.player("ben").name, table.night.player("ben").credits) == ("Ben", ben.credits)


def test_a_table_that_can_remember_no_more_people_says_so_and_still_seats_its_own(tmp_path):
    table = finish(deal(shared_table("sabacc")))
    ana = table.night.player("ana")
    tally = {name: dict.fromkeys((tally.key for tally in game.tallies), 1) for name, game in GAMES.items()}
    left = (replace(ana, id=f"p-{n}", name=f"P{n}", tally=tally, leaving=True) for n in range(MOST_REMEMBERED - 1))
    table.night = replace(table.night, left=tuple(left))
    with pytest.raises(Illegal, match="Open a new one"):
        table.join("ben", "Ben")
    table.join("p-0", "Old")
    (file := tmp_path / "table.toml").write_text(table.save().text())
    assert len(read_save(file).night.people_ever) == MOST_REMEMBERED


def test_a_broke_leaver_cannot_stall_a_table_without_rebuys():
    table = shared_table("sabacc", "ben", rebuys=False)
    go_broke(table, "ben")
    table.leave("ben")
    with pytest.raises(Illegal, match="no rebuys"):
        table.join("ben", "Ben")


def test_the_opener_has_the_say_even_when_ready_and_hands_it_on_while_gone():
    table = shared_table("sabacc", "ben")
    with pytest.raises(Illegal, match="Only Ana"):
        answer(table, EndNight(), "ben")
    table.absent["ana"] = 0
    assert table.moderator == "ben"
    table.absent.clear()
    answer(table, NewHand(), "ana")
    answer(table, EndNight(), "ana")
    assert table.night.ended


def test_the_coach_is_banned_only_in_company():
    table = shared_table()
    table.night = replace(table.night, room=replace(table.night.room, coach=False))
    assert table.frame("ana").night.coach_refusal is None
    table.join("ben", "Ben")
    assert "isn't allowed" in table.frame("ana").night.coach_refusal


@pytest.mark.parametrize("game", ["sabacc", "denon"])
def test_a_spectator_and_a_latecomer_get_the_same_frames_from_any_deal(game):
    def watched(seed):
        table, frames = shared_table(game, "ben", "cal"), []
        table.night = replace(table.night, seed=seed)
        table.on_event = lambda event: event.seen_by(None) and frames.append(table.frame(None, event))
        deal(table).leave("cal")
        table.join("dee", "Dee")
        return [*frames, table.frame(None), table.frame("dee")], table.bout.report()

    (frames, hidden), (other_frames, other_hidden) = watched("one"), watched("two")
    assert hidden != other_hidden
    assert frames == other_frames


def test_no_frame_or_refusal_names_another_seats_card():
    table = deal(shared_table("sabacc", "ben", "cal"))
    held = {player: table.bout.cards[table.seat_of(player)] for player in table.night.sitting}
    for player in (None, *held):
        frame = table.frame(player)
        shown = repr(frame) + str(frame.refusal(Ante(3)))
        assert {card for card in DECK if repr(card) in shown} == set(held.get(player, ()))
