import shutil
from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import Grudge, Night, Player
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.model.rivals import BLUFFS_KEPT, MOST_RIVALS, Counts, Rival, with_meetings
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table import books, trouble
from sabacc_tui.table.frames import BuyRound, Fight
from sabacc_tui.table.meetings import meetings, takings
from sabacc_tui.table.opening import new_table, open_new, open_saved, table_from
from tests.helpers import ME, advance, answer, dealt, finish_hand, plan, play
from tests.table.test_scoring import play as play_hands


def night_of(*credits):
    names = ["Ana", *PATRONS]
    players = [
        Player(f"p{seat + 1}", names[seat], has, 300, "novice" if seat else "") for seat, has in enumerate(credits)
    ]
    return Night("Test", "seed", "sabacc", tuple(players), ME, 3, sitting=tuple(player.id for player in players))


@pytest.mark.parametrize(
    ("after", "taken"),
    [
        ((390, 240, 270), {"p2": 60, "p3": 30}),
        ((270, 390, 240), {"p2": -30}),
        ((240, 330, 330), {"p2": -30, "p3": -30}),
        ((900, 240, 270), {"p2": 60, "p3": 30}),
        ((270, 270, 270), {}),
    ],
)
def test_losers_pay_winners_and_the_sabacc_pot_is_nobodys(after, taken):
    assert takings(night_of(300, 300, 300), night_of(*after), ME) == taken


def orrin_after(cards, steps):
    hand = play(dealt("10-coins 11-coins", cards), steps)
    after = night_of(*(ending.credits for ending in hand.result.seats.values()))
    return meetings(night_of(300, 300), after, ME, hand.view(1))["Orrin"]


def test_a_bluff_counts_only_once_it_is_shown():
    shown = orrin_after("1-coins 2-coins", "1 check, 2 bet 6, 1 see, 1 call")
    assert shown == Rival(Counts(won=9, hands=1, betting=1, bet=1, bluffed=1), ("Sabacc: bet 6 on +3",))
    unseen = [orrin_after(cards, "1 check, 2 bet 6, 1 fold") for cards in ("1-coins 2-coins", "ace-coins 8-coins")]
    assert unseen == 2 * [Rival(Counts(lost=3, hands=1, pots=1, betting=1, bet=1))]


def test_a_fair_hand_or_one_spoiled_after_the_bet_is_no_bluff():
    assert not orrin_after("9-coins 11-sabers", "1 check, 2 bet 6, 1 see, 1 call").bluffs
    steps = "1 check, 2 bet 6, 1 see, 1 stand, 2 draw, deal 2 ace-coins, 1 check, 2 check, 1 call"
    assert orrin_after("9-coins 11-sabers", steps).counts == Counts(won=9, hands=1, bombed=1, betting=1, bet=1)


def test_bluffs_are_shown_in_spike_too():
    table, bluffs = (
        new_table(replace(plan(seats=5, starting_credits=3000, brawls="never"), game="spike", bots="novice")),
        [],
    )
    table.advance()
    while not bluffs and table.night.hands < 100:
        bluffs = list(finish_hand(table).frame(ME).view.bluffs().values())
        advance(table)
    assert bluffs and all(abs(int(words.rpartition(" on ")[2])) > 2 for words in bluffs)


def test_the_files_stay_small():
    rivals = {}
    for number in range(100):
        rivals = with_meetings(rivals, {name: Rival(Counts(hands=1), (str(number),)) for name in ("Vex", str(number))})
    assert (len(rivals), rivals["Vex"].hands, len(rivals["Vex"].bluffs)) == (MOST_RIVALS, 100, BLUFFS_KEPT)


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.mixes])
async def test_every_game_fills_the_files_and_a_crash_counts_nothing_twice(game, saves):
    profile = Profile.local()
    host = open_new(saves, replace(plan(brawls="never"), game=game, bots="novice")).host(profile)
    await play_hands(host)
    first = profile.statistics.read().rivals
    host.slot.release()
    shutil.copyfile(host.slot.previous, host.slot.file)
    host = open_saved(saves, host.slot.file).host(profile)
    assert host.table.night.hands == 0
    await play_hands(host)
    assert profile.statistics.read().rivals == first
    await play_hands(host)
    rivals = profile.statistics.read().rivals
    assert {name: rival.hands for name, rival in rivals.items()} == {
        bot.name: 2 for bot in host.table.night.players[1:]
    }
    assert any(rival.counts.won or rival.counts.lost for rival in rivals.values())


@pytest.mark.parametrize("retort", [BuyRound(), Fight()])
async def test_trouble_goes_on_file(saves, retort, monkeypatch):
    grudge = Grudge("p2", ME, "beaten", True)
    monkeypatch.setattr(trouble, "find_grudge", lambda night, *_: replace(night, grudge=grudge))
    host = open_new(saves, plan(seats=2, crowd=8)).host(profile := Profile.local())
    me, table = await play_hands(host), host.table
    [before] = profile.statistics.read().rivals.values()
    answer(table, retort)
    luck = Random("brawl")
    while not table.night.settled:
        player = table.waiting_for()[0]
        answer(table, luck.choice(table.frame(player).view.moves()), player)
    await host._publish()
    [rival] = profile.statistics.read().rivals.values()
    change = table.night.player(ME).net - me.net
    assert (rival.net - before.net, rival.hands, rival.counts.brawls) == (change, 1, retort == Fight())
    assert change and rival.last_brawl == ("" if retort == BuyRound() else "lost" if change > 0 else "won")


def with_a_broke_bot(seats=3, **choices):
    table = new_table(replace(plan(seats=seats, brawls="never"), **choices))
    table.advance()
    return broken(finish_hand(table))


def broken(table):
    bot = table.night.seated[1]
    table.night = books.with_player(table.night, replace(bot, credits=0))
    table._end_if_decided()
    return table, bot


def test_a_broke_bot_says_goodbye_once_and_by_default_nobody_comes():
    table, bot = with_a_broke_bot()
    assert [note.words.partition(".")[0] for note in table.night.notes] == [f"{bot.name} leaves, broke"]
    assert (finish_hand(advance(table)).night.notes, len(table.night.players)) == ((), 3)


def test_a_newcomer_buys_in_and_is_dealt_the_next_hand_after_a_resume_too(tmp_path):
    table, bot = with_a_broke_bot(seats=2, newcomers=True)
    (file := tmp_path / "night.toml").write_text(table.save().text(), "utf-8")
    table = table_from(read_save(file))[0]
    taker = table.night.seated[1]
    assert (taker.credits, taker.net, taker.rebuys, taker.bot) == (300, 0, (1,), bot.bot) and taker.name != bot.name
    assert finish_hand(advance(table)).night.sitting == (ME, taker.id)
    assert table.night.newcomers and [player.name for player in table.night.left] == [bot.name]


def test_each_patron_comes_once_a_night():
    table, first = with_a_broke_bot(seats=2, newcomers=True)
    names = [first.name]
    while not table.night.ended:
        names.append(broken(table)[1].name)
    assert sorted(names) == sorted(PATRONS)


@pytest.mark.parametrize("choices", [{"knockout": True}, {"length": 1}])
def test_nobody_comes_to_a_knockout_or_after_the_last_hand(choices):
    table, _ = with_a_broke_bot(newcomers=True, **choices)
    assert len(table.night.players) == 3
