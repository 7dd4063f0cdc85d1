from collections import Counter
from random import Random

import pytest

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.steps import Illegal, Play
from sabacc_tui.games.sabacc.bots import BOTS
from sabacc_tui.games.sabacc.bots.odds import unseen
from tests.helpers import advise, cards, dealt, play, positions, setup
from tests.ui.driving import playing

CLOUD_CITY = GAMES["sabacc"].presets["Cloud City"].changes


def drawing(*hands, **rules):
    checks = ", ".join(f"{seat} check" for seat in range(1, len(hands) + 1))
    return play(dealt(*hands, **{"field": True, "shift_on": (1,)} | rules), checks)


def test_a_locked_card_is_never_switched_but_its_twin_is():
    hand = play(drawing("queen queen", "5-coins 6-coins"), "1 stand, 1 lock queen, 2 stand, 2 lock 5-coins, roll 2")
    play(hand, "1 check, 2 check, 1 switch queen, deal 1 9-coins, 1 pass")
    assert hand.view(1).cards == tuple(cards("queen 9-coins")) and hand.view(None).fields[1] == tuple(cards("queen"))
    with pytest.raises(Illegal, match="locked in the field"):
        play(hand, "2 switch 5-coins")


def test_a_passing_shift_goes_round_those_with_an_unlocked_card():
    hand = drawing("1-coins", "2-coins", "3-coins")
    play(hand, "1 stand, 1 pass, 2 stand, 2 lock 2-coins, 3 stand, 3 pass, roll 1, shift 1 1-coins, shift 3 3-coins")
    assert hand.report()["totals"] == [3, 2, 1]
    play(hand, "1 check, 2 check, 3 check, 1 stand, 1 lock 3-coins, 2 stand, 3 stand, 3 pass, roll 1")
    assert hand.report()["totals"] == [3, 2, 1] and hand.waiting_for() == (1,)


def test_an_any_time_roll_comes_after_the_lock_and_the_lock_has_none():
    hand = dealt("1-coins 2-coins", "3-coins 4-coins", field=True, shift_on=(1,), shift_timing="any-time")
    play(hand, "1 check, roll 9, 2 check, roll 9, 1 draw, deal 1 9-coins, 1 lock 9-coins, roll 9")
    assert hand.waiting_for() == (2,)


def test_one_extra_card_serves_for_every_pot_and_all_bombing_splits():
    hands = ("ace-coins 7-coins", "ace-flasks 7-flasks", "ace-staves 7-staves")
    hand = dealt(*hands, credits=[3, 30, 30], ties="sudden-demise", call_penalty=True)
    play(hand, "2 bet 6, 3 see, 1 stand, 2 call, deal 1 1-coins, deal 2 9-coins, deal 3 8-coins")
    assert hand.report()["credits"] == [9, 27, 27] and hand.report()["totals"] == [22, 22, 22]


@pytest.mark.parametrize("effect", ["pass", "redeal"])
def test_the_odds_place_every_card_on_show_and_rule_out_none_in_the_deck(effect):
    for seed in range(25):
        bout = begin(setup([300] * 4, **{**CLOUD_CITY, "shift_on": (1, 2, 3), "shift_effect": effect}))
        for hand in positions(bout, Random(seed)):
            if hand.waiting_for() and hand.view(1).playing:
                pool, hidden = unseen(hand.view(1)), Counter(hand.deck)
                assert not hidden - pool
                for seat in (2, 3, 4):
                    hidden.update(hand.view(seat).loose)
                assert pool == hidden if effect == "redeal" else not pool - hidden


@pytest.mark.parametrize("level", ["novice", "regular", "master"])
def test_every_level_locks_a_sabacc_and_not_a_hand_that_needs_mending(level):
    def choice(mine):
        hand = play(drawing(mine, "5-flasks 6-flasks", **CLOUD_CITY, call_turn=3), "1 stand")
        return str(BOTS[level](hand.view(1), Random(0))), str(advise(hand.view(1)).best)

    assert all(move.startswith("lock") for move in choice("ace-coins 8-coins"))
    assert choice("ace-coins star") == ("pass", "pass")


@pytest.mark.parametrize("level", ["novice", "regular", "master"])
def test_nobody_pays_dearly_to_see_a_better_hand_that_is_locked_whole(level):
    hand = drawing("ace-coins 8-coins", "ace-flasks 6-flasks", **CLOUD_CITY)
    play(hand, "1 stand, 1 lock ace-coins, 2 stand, 2 lock ace-flasks, roll 2, 1 check, 2 check")
    play(hand, "1 stand, 1 lock 8-coins, 2 stand, 2 lock 6-flasks, roll 2, 1 bet 90")
    assert {str(Play(2, BOTS[level](hand.view(2), Random(seed)))) for seed in range(10)} == {"2 fold"}


@pytest.mark.parametrize("size", [(45, 24), (80, 24)])
async def test_a_tip_teaches_it_one_key_locks_and_space_locks_nothing(size):
    async with playing(drawing("ace-coins 8-coins", "ace-flasks 8-flasks", shift_on=(), call_turn=9), size) as player:
        await player.press("s")
        assert "interference field" in player.text
        await player.click("Lock Ace")
        assert "Locked" in player.text
        while player.view.betting:
            await player.press("e" if player.view.to_see else "k")
        await player.press("s", "space")
        assert [move for move in player.moves if move.startswith(("lock", "pass"))] == ["lock ace-coins", "pass"]


def test_the_coach_says_when_a_locked_hand_beats_yours():
    hand = play(drawing("ace-coins 8-coins", "5-coins 6-coins", **CLOUD_CITY, call_turn=5), "1 stand, 1 lock ace-coins")
    assert "locked hand" not in advise(hand.view(2)).why
    play(hand, "2 stand, 2 pass, roll 6, 1 check, 2 check, 1 stand, 1 lock 8-coins")
    play(hand, "2 stand, 2 pass, roll 6, 1 bet 9")
    assert advise(hand.view(2)).why.startswith("A locked hand beats yours.")


async def test_a_phone_keeps_rivals_locked_cards_in_sight_under_short_advice():
    hand = drawing(
        "5-coins 6-coins", "ace-coins 7-coins", "1-coins 2-coins", "3-coins 4-coins", "1-flasks 2-flasks", call_turn=5
    )
    rest = ", ".join(f"{seat} stand, {seat} pass" for seat in (3, 4, 5))
    play(hand, f"1 stand, 1 pass, 2 stand, 2 lock ace-coins, {rest}, roll 6")
    async with playing(hand, (45, 24)) as player:
        await player.press("h")
        await player.until(lambda: "Coach:" in player.text)
        assert player.screen.speech[1] in " ".join(player.text.replace("▌", " ").split())
        assert "+15" in player.text


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
async def test_discards_never_cover_a_rivals_last_move_on_a_phone(seats):
    hand = drawing(*[f"{rank}-coins {rank}-flasks" for rank in range(1, seats + 1)], call_turn=5)
    stands = ", ".join(f"{seat} stand, {seat} pass" for seat in range(2, seats + 1))
    play(hand, f"1 switch 1-coins, deal 1 9-coins, 1 pass, {stands}, roll 6")
    async with playing(hand, (45, 24)) as player:
        lines = [line for line in player.text.splitlines() if "stood" in line]
        assert "".join(lines).count("stood") == seats - 1 and not any("Discards" in line for line in lines)


def test_against_a_locked_sabacc_the_coach_quotes_the_chance_of_matching_it():
    hand = drawing("ace-coins 8-coins", "5-coins 6-coins", **CLOUD_CITY, call_turn=5)
    play(hand, "1 stand, 1 lock ace-coins, 2 stand, 2 pass, roll 6, 1 check, 2 check, 1 stand, 1 lock 8-coins")
    # Four Commanders make +23, of 72 unseen cards.
    assert advise(hand.view(2)).why.startswith("That is 6% to catch the locked hand")


def test_a_good_hand_left_unlocked_is_never_said_to_be_for_switching():
    for mine in ("ace-coins 8-coins", "ace-coins 7-coins", "ace-coins 6-coins"):
        hand = play(drawing(mine, "5-flasks 6-flasks", **CLOUD_CITY, call_turn=5), "1 stand, 1 lock ace-coins")
        play(hand, "2 stand, 2 pass, roll 6, 1 check, 2 check, 1 stand")
        assert "switch" not in advise(hand.view(1)).why
