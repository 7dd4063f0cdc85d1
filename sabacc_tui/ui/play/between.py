"""What a player is asked between bouts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.house_rules import ante_words
from sabacc_tui.table.frames import BuyIn, ChangeGame, NewHand
from sabacc_tui.table.standing import place
from sabacc_tui.ui.paint.canvas import Span, fit, span_width
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.play.trouble import quarrel_keys
from sabacc_tui.ui.widgets.keys import Key


def between_keys(board: Board[Any], leave: Key) -> list[Key]:
    night = board.night
    if night.grudge:
        return quarrel_keys(board) if night.me and night.grudge.asked == night.me.id else []
    if night.me and not night.me.credits:
        buy_in = board.move_key("b", f"Buy back in for {night.rules.starting_credits:,}", BuyIn())
        can_watch = not night.refusal(NewHand())
        return [
            *([buy_in] if night.format.allows_rebuys else []),
            board.move_key("n", "Watch a hand" if can_watch else "", NewHand(), button=can_watch),
            replace(leave, label=leave.label.title(), button=True),
        ]
    again = board.AGAIN if night.game == board.game.name else f"Deal {GAMES[night.game].short}"
    extra = GAMES[night.game].sabacc_ante(night.rules)
    if night.format.house_names_ante:
        stake, credits = GAMES[night.game].knockout_stake(night.ante)
        again += f", {stake} {ante_words(credits, extra)}"
    elif night.my_deal:
        again += f", ante {ante_words(night.ante, extra)}"
    raised = f"Raise the ante to {ante_words(night.ante + CHIP, extra)}" if night.my_deal else ""
    return [
        board.move_key("n", again, NewHand()),
        board.move_key("r", raised, NewHand(raise_ante=True), button=night.my_deal),
        *_change_key(board),
        leave,
    ]


def _change_key(board: Board[Any]) -> list[Key]:
    """One key goes round the games."""
    games, now = list(GAMES), list(GAMES).index(board.night.game)
    game = next((game for game in games[now:] + games[:now] if game in board.night.other_games), "")
    key = game and board.move_key("o", f"Change to {GAMES[game].short}", ChangeGame(game))
    return [replace(key, label="", button=False) if key.refusal else key] if key else []


def between_prompt(board: Board[Any], has_log: bool) -> Sequence[Span]:
    night, view = board.night, board.view
    if night.me and night.me.place:
        return [(f"{fit(night.me.name, 20)}, you finish {place(night.me, night.seated)}.", "accent bold")]
    if night.me and not night.me.credits:
        return [(f"{fit(night.me.name, 20)}, you are out of credits.", "bad bold")]
    spans = [(f"{fit(night.me.name, 20)}: ", "accent bold")] if board.model.source.hot_seat and night.me else []
    if view.result and view.seat and view.setup.seats[view.seat - 1].credits and board.TELLS_WINNINGS:
        change = view.result.seats[view.seat].credits - view.setup.seats[view.seat - 1].credits
        outcome = f"You are {abs(change):,} {'up' if change > 0 else 'down'}" if change else "You break even"
        spans.append((f"{outcome} on that {GAMES[view.setup.game].bout}. ", "good bold" if change > 0 else "text"))
    if night.progress:
        spans.append((f"{night.progress}. ", "muted"))
    spans.append(("It's your deal. " if night.my_deal else "", "accent bold"))
    if has_log:
        return spans
    # With no log in sight, the latest news goes here.
    if night.notes and not night.brawling:
        return [(f"{fit(night.notes[-1].told_to(board.model.standings.me), 61)} ", "shift"), spans[-1]]
    if span_width(spans) + len(board.model.talk) < 78:
        spans.append((board.model.talk, "shift"))
    return spans
