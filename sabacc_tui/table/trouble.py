"""Trouble: who bears a grudge after a hand, and what comes of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from sabacc_tui.cardkit.stakes import dealt_in
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.bout import Occasion, Result, Setup, Status
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.voice import Voice
from sabacc_tui.model.night import Grudge, GrudgeReason, Night
from sabacc_tui.model.patrons import style_of
from sabacc_tui.model.talk import saying
from sabacc_tui.table import books
from sabacc_tui.table.frames import BuyRound, Fight, LetGo, Retort, Throw, price_of_a_round, stake_of

CALM_HANDS = 5
# How often a bot throws its drink, and how often it fights when it gets one.
_TEMPERS = {Style.PLAIN: (0.5, 0.5), Style.TIGHT: (0.25, 0.35), Style.WILD: (0.9, 0.95), Style.SLY: (0.55, 0.5)}


def _grudges(setup: Setup, result: Result) -> Iterator[tuple[int, int, GrudgeReason]]:
    """Who has one against whom, and why, the weightiest first."""
    order, endings = dealt_in(setup), result.seats
    winner = max(order, key=lambda seat: endings[seat].won)
    for place, seat in enumerate(order):
        if endings[seat].status is Status.CAUGHT:
            yield (winner if endings[winner].won else order[(place + 1) % len(order)]), seat, "cheat"
    for seat in order:
        ending = endings[seat]
        if seat == winner or not endings[winner].won:
            continue
        if ending.bad_beat:
            yield seat, winner, "beaten"
        elif 2 * ending.credits <= setup.seats[seat - 1].credits:
            yield seat, winner, "fleeced"


def find_grudge(night: Night, setup: Setup, result: Result) -> Night:
    """The night with any grudge that comes of the hand that has just been settled."""
    if setup.rules.brawls != "ask" or (night.last_trouble and night.hands - night.last_trouble <= CALM_HANDS):
        return night
    for *seats, why in _grudges(setup, result):
        thrower, target = (night.player_at(seat) for seat in seats)
        if all(one.here and not one.place for one in (thrower, target)) and not (thrower.bot and target.bot):
            return replace(night, grudge=Grudge(thrower.id, target.id, why), last_trouble=night.hands)
    return night


def decide(night: Night, grudge: Grudge, luck: Random) -> Retort:
    """A bot's answer to a grudge, in character. For a person who isn't there to answer, it keeps the peace."""
    player = night.player(grudge.asked)
    throws, fights = _TEMPERS[style_of(player.name)] if player.bot and player.here else (0, 0)
    if grudge.thrown:
        return Fight() if luck.random() < fights else BuyRound()
    # A cheat gets twice the chance.
    lets_go = (1 - throws) ** (2 if grudge.why == "cheat" else 1)
    return Throw() if luck.random() < 1 - lets_go else LetGo()


def answer(night: Night, grudge: Grudge, retort: Retort, rules: HouseRules) -> Night:
    thrower, target = night.player(grudge.thrower), night.player(grudge.target)
    calm, stake = replace(night, grudge=None), stake_of(thrower, target, rules)

    def noted(after: Night, tell: Callable[[Voice], str]) -> Night:
        return books.noted(after, books.note_about(tell, thrower, target))

    match retort:
        case Throw():
            words, said = saying(thrower.name if thrower.bot else "", Occasion.THROW, night.said, Random(night.hands))
            quote = f" “{words}”" if words else ""
            wet = replace(night, grudge=replace(grudge, thrown=True), said=said)
            return noted(wet, lambda voice: f"{voice.does(1, 'throw')} a drink at {voice.whom(2)}!{quote}")
        case Fight():
            prize = f"{stake:,} credits" if stake else "pride"
            brawl = books.begin_brawl(calm, thrower.id, target.id)
            return noted(brawl, lambda voice: f"{voice.who(1)} and {voice.whom(2)} fight for {prize}.")
        case BuyRound():
            price = price_of_a_round(stake)
            if not price:
                return noted(calm, lambda voice: f"{voice.does(2, 'back')} down.")
            paid = books.with_player(calm, replace(target, credits=target.credits - price))
            paid = books.with_player(paid, replace(thrower, credits=thrower.credits + price))
            return noted(paid, lambda voice: f"{voice.does(2, 'buy')} {voice.whom(1)} a round for {price:,}.")
    return noted(calm, lambda voice: f"{voice.does(1, 'glare')} at {voice.whom(2)}, and {voice.verb(1, 'let')} it go.")
