"""Whether a night among five bots lasts: the size of the pots, and when the first seat goes broke."""

from dataclasses import replace
from statistics import median

from benchmarks.report import Figure
from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.games.sabacc.events import SABACC_POT, Awarded
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.opening import Plan, new_table

NIGHTS = 60
MOST_HANDS = 400


def play_night(level, seed):
    """Each hand's pot in antes, the first hand to leave a seat broke, and the length of the night."""
    table = new_table(Plan("sabacc", "Five", 5, level, HouseRules(rebuys=False), seed))
    first, *others = table.night.players
    pots, broke = [], None
    while not table.night.ended and table.night.hands < MOST_HANDS:
        # The first seat is a person only for long enough to ask for the next hand.
        table.night = replace(table.night, players=(replace(first, bot=level), *others))
        table.carry_on()
        while bot := table.bot_to_move():
            table.play(bot, table.thought(bot)(), table.question(bot))
        awards = [event for event in table.bout.events if isinstance(event, Awarded) and event.pot != SABACC_POT]
        pots.append(sum(award.amount for award in awards) / table.night.ante)
        first, *others = table.night.players
        if not broke and not all(player.credits for player in table.night.players):
            broke = table.night.hands
        table.night = replace(table.night, players=(replace(first, bot=""), *others))
        table.play(first.id, NewHand(), table.question(first.id))
    return pots, broke or MOST_HANDS, table.night.hands


def measure():
    for level in ("novice", "regular"):
        pots, broke, lengths = zip(*(play_night(level, f"pacing {night}") for night in range(NIGHTS)), strict=True)
        yield Figure(f"{level}: median hand pot, in antes", median(pot for night in pots for pot in night), 8, 25)
        yield Figure(f"{level}: median first hand to leave a seat broke", median(broke), least=20)
        yield Figure(f"{level}: median hands until one seat has it all", median(lengths))
