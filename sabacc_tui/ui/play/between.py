"""What a player is asked between bouts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.between import between_choices, finish_words, winnings_words
from sabacc_tui.description.table import Tone
from sabacc_tui.table.frames import ChangeGame
from sabacc_tui.ui.paint.canvas import Span, fit, span_width
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.widgets.keys import Key


def between_keys(board: Board[Any], leave: Key) -> list[Key]:
    night = board.night
    choices = between_choices(board.frame, board.AGAIN)
    keys = [board.move_key(one.key, one.label if one.due else "", one.move, button=one.due) for one in choices]
    if night.grudge:
        return keys if night.me and night.grudge.asked == night.me.id else []
    if night.me and not night.me.credits:
        return [*keys, replace(leave, label=leave.label.title(), button=True)]
    return [*keys, *_change_key(board), leave]


def _change_key(board: Board[Any]) -> list[Key]:
    """One key goes round the games."""
    games, now = list(GAMES), list(GAMES).index(board.night.game)
    game = next((game for game in games[now:] + games[:now] if game in board.night.other_games), "")
    key = game and board.move_key("o", f"Change to {GAMES[game].short}", ChangeGame(game))
    return [replace(key, label="", button=False) if key.refusal else key] if key else []


def between_prompt(board: Board[Any], has_log: bool) -> Sequence[Span]:
    night = board.night
    if (out := finish_words(night, fit)).text:
        return [(out.text, "bad bold" if out.tone is Tone.BAD else "accent bold")]
    spans = [(f"{fit(night.me.name, 20)}: ", "accent bold")] if board.model.source.hot_seat and night.me else []
    if (won := winnings_words(board.frame)).text and board.TELLS_WINNINGS:
        spans.append((won.text, "good bold" if won.tone is Tone.GOOD else "text"))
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
