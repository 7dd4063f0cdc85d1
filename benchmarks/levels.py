"""What Spike and Coruscant Shift measure alike: what the levels win, what bets give away, how long a night lasts."""

from random import Random
from statistics import mean, median

from benchmarks.pacing import play_hand, play_night
from benchmarks.report import SEED, Figure
from sabacc_tui.cardkit.moves import Bet
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.table.simulation import Trial, simulate

HANDS_WATCHED = 3000
NIGHTS = 41


def winnings(better, worse, seats, won, hands):
    detail = f"mean {won.mean:.2f}, high end {won.high:.2f}, {hands} hands"
    return Figure(f"{better} among {worse}, {seats} seats: antes a hand, low end", won.low, least=0, detail=detail)


def strength(game, matches):
    """Each match is the better bot, its rivals, and the hands at two seats and at five."""
    for better, worse, *lengths in matches:
        for seats, hands in zip((2, 5), lengths, strict=True):
            won = simulate(Trial(game, (better, *[worse] * (seats - 1)), hands, SEED, HouseRules()), cores=1)[0]
            yield winnings(better, worse, seats, won, hands)


def opening_bets(game, round_of, is_poor):
    """Each opening bet between two masters: its round and pot, its size, and whether it was a bluff."""
    bets, rng, master = [], Random(SEED), GAMES[game].bots()["master"]

    def watched(view, rng):
        move = master(view, rng)
        if isinstance(move, Bet):
            bets.append(((round_of(view), view.hand_pot), move.amount, is_poor(view)))
        return move

    for _ in range(HANDS_WATCHED):
        play_hand(Setup(game, (Seat("Bot", 300),) * 2, 1, 3, HouseRules()), watched, rng)
    return bets


def manner(game, round_of, is_poor):
    bets = opening_bets(game, round_of, is_poor)
    usual = {spot: mean(size for at, size, _ in bets if at == spot) for spot in {bet[0] for bet in bets}}
    bluffs, others = ([size / usual[at] for at, size, bluff in bets if bluff == kind] for kind in (True, False))
    yield Figure(
        "master's opening bets that are bluffs, 2 seats, %", 100 * len(bluffs) / len(bets), 5, 35, f"of {len(bets)}"
    )
    yield Figure("size of its bluffs over its other bets at that round and pot", mean(bluffs) / mean(others), 0.9, 1.1)


def pacing(game):
    for level in ("novice", "regular"):
        pots, broke, _ = zip(*(play_night(level, f"{SEED} {night}", game) for night in range(NIGHTS)), strict=True)
        yield Figure(f"{level}: median hand pot, in antes", median(pot for night in pots for pot in night), 8, 25)
        yield Figure(f"{level}: median first hand to leave a seat broke", median(broke), least=20)
