"""Asking the coach, who thinks in a thread so that keys still work."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from sabacc_tui.engine.coach import Advice
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.play.board import Board


def ask_coach(board: Board[Any], then: Callable[[Advice], None], advise: Callable[[], Advice] | None = None) -> None:
    """Ask the game's own coach, or else `advise`. Advice that comes after the table has moved on is dropped."""
    model, frame = board.model, board.frame

    async def think() -> None:
        advice = await asyncio.to_thread(advise or partial(board.game.coach().advise, frame.view))
        if frame.question == model.question and (frame.question or frame is model.frame):
            then(advice)

    board.run_worker(think(), group="coach", exclusive=True)


def give_hint(board: Board[Any], speak: Callable[[str, str], None]) -> None:
    def show(advice: Advice) -> None:
        board.take_advice(advice.best)
        speak(f"Coach: {advice.do.rstrip('.')}.", advice.why)

    ask_coach(board, show)


def play_for_me(board: Board[Any]) -> None:
    if refusal := board.night.coach_refusal:
        app_of(board).say(refusal)
    else:
        ask_coach(board, lambda advice: board.model.play(advice.best))
