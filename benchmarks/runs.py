"""Whole runs of the career, played by a bot in the player's seat."""

from random import Random

from sabacc_tui.career import coach, progress
from sabacc_tui.career.content import read_content
from sabacc_tui.career.table import VisitTable
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import PLAYER, new_visit, with_duel
from sabacc_tui.catalog import GAMES
from sabacc_tui.table.frames import NewHand

CONTENT, _ = read_content()


def move_of(bot, table, luck):
    """The coach's advice on tricks, and otherwise the bot's own move. It plays every hand, and never fights."""
    if table.night.grudge:
        return table.bot_task(PLAYER)()
    frame = table.frame(PLAYER)
    if advice := coach.about_tricks(frame):
        return advice.best
    if table.night.settled:
        return NewHand()
    move = (GAMES[frame.view.setup.game].bots()[bot] if isinstance(bot, str) else bot)(frame.view, luck)
    advice = coach.with_the_marked_card(frame, move)
    return advice.best if advice else move


def play_table(bot, terms, visit):
    table, luck = VisitTable(terms, visit, visit.save.night, visit.save.record.replay()), Random(visit.save.night.seed)
    table.advance()
    while not table.night.ended:
        player = table.waiting_for()[0]
        move = move_of(bot, table, luck) if player == PLAYER else table.bot_task(player)()
        table.play(player, move, table.question(player))
    return table.visit()


def play_visit(bot, run, cantina, content=CONTENT):
    run, stack = progress.buy_in(run, content, cantina)
    terms = Terms(run, content, cantina)
    visit = play_table(bot, terms, new_visit(terms, "Bot", stack))
    if visit.duel_is_due:
        visit = play_table(bot, terms, with_duel(terms, visit))
    return progress.settle(run, content, cantina, visit)
